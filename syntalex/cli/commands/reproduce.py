from itertools import groupby, islice
from typing import Any

import click

import syntalex
from syntalex.cli import options
from syntalex.cli.paths import Command
from syntalex.cli.reporting import shows_report

_corpora = options.stack(
    click.argument("folder", required=False, envvar="SYNTALEX_CORPORA"),
    options.text("A,B", "--only", multiple=True, help="Run just these corpora."),
    shows_report,
    options.running,
)


@click.group()
def command() -> None:
    """Print a paper's tables, with our figures beside them."""


@command.command("syntalex", cls=Command)
@_corpora
def lexical_and_syntactic(**settings: Any) -> "syntalex.Report":
    """Mohammad and Pedersen (2004): lexical and syntactic features, and their ensembles.

    FOLDER, or else $SYNTALEX_CORPORA, holds Senseval-2 and Senseval-1, at any depth. NLTK has line,
    hard, serve and interest. The report says where to get what is missing.
    """
    from syntalex.papers.lexical_and_syntactic import reproduce_syntalex

    return reproduce_syntalex(**settings)


@command.command("optimal-ensembling", cls=Command)
@_corpora
def optimal_ensembling(**settings: Any) -> "syntalex.Report":
    """Saarikoski et al. (2007): the gains of choosing a system for each word.

    FOLDER, or else $SYNTALEX_CORPORA, holds Senseval-2, Senseval-3 and SemEval-2007, at any depth.
    The report says where to get what is missing.
    """
    from syntalex.papers.optimal_ensembling import reproduce_optimal_ensembling

    return reproduce_optimal_ensembling(**settings)


@command.command("unsupervised-ensembles", cls=Command)
@options.thesaurus
@options.number("--documents", help="Read only SemCor's first N texts.")
@shows_report
@options.running
def unsupervised(thesaurus: str, documents: int, seed: int, **tools: Any) -> "syntalex.Report":
    """Brody, Navigli and Lapata (2006): WordNet methods and their ensembles, on SemCor's nouns."""
    from syntalex.annotation.annotator import Annotator
    from syntalex.papers.unsupervised_ensembles import reproduce_unsupervised_ensembles
    from syntalex.wordnet.thesaurus import read_thesaurus

    neighbours = read_thesaurus(thesaurus) if thesaurus else None
    texts = groupby(syntalex.stream("nltk:semcor"), lambda instance: instance.document.id)
    semcor = (instance for _, text in islice(texts, documents) for instance in text)
    return reproduce_unsupervised_ensembles(
        semcor, neighbours, Annotator.create("en", **tools), seed
    )
