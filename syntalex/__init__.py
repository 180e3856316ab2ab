"""Supervised word sense disambiguation: train, answer, score and compare."""

import lazy_loader

from syntalex.core.version import __version__ as __version__

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
