from typing import Any

import syntalex
from syntalex.cli import options
from syntalex.core.errors import ResourceError


@options.command
@options.model
@options.text("HOST", "--host", default="127.0.0.1", help="By default, this machine alone.")
@options.number("--port", bounds=(0, 65535), default=8000, help="8000 by default; 0 for any.")
@options.min_confidence
@options.senses
@options.spacy_model
@options.jobs
def command(
    model_file: str, host: str, port: int, min_confidence: float, senses: str, **loading: Any
) -> None:
    """Answer over HTTP: POST /tag and POST /predict, with {"texts": [...]}."""
    try:
        from syntalex.web.server import run
        from syntalex.web.service import service
    except ImportError:
        raise ResourceError(
            'serving needs the web extra: run `pip install ".[web]"` in the syntalex checkout'
        ) from None

    model = syntalex.load(model_file, cache=False, **loading)
    if senses:
        model = model.with_senses(syntalex.read_senses(senses))
    run(service(model, min_confidence), host, port)
