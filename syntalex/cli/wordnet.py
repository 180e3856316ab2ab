"""`reproduce unsupervised-ensembles`, and the option that it shares with `rank-senses`."""

import click

import syntalex
from syntalex.cli.options import Options, running_options
from syntalex.cli.report import ReportOutput, report_options

thesaurus_option = click.option(
    "--thesaurus", metavar="FILE", help="What `syntalex thesaurus` wrote, for `similarity`."
)


@click.command("unsupervised-ensembles")
@thesaurus_option
@click.option(
    "--documents", type=click.IntRange(1), metavar="N", help="Read only SemCor's first N texts."
)
@report_options
@running_options
def unsupervised_ensembles(
    thesaurus: str | None, documents: int | None, report_output: ReportOutput, running: Options
) -> None:
    """Brody, Navigli and Lapata (2006): WordNet methods and their ensembles, on SemCor's nouns."""
    from itertools import groupby, islice

    from syntalex.annotation.annotator import Annotator
    from syntalex.experiments.unsupervised_ensembles import reproduce_unsupervised_ensembles
    from syntalex.knowledge.thesaurus import read_thesaurus

    report_output.check([thesaurus])
    neighbours = read_thesaurus(thesaurus) if thesaurus else None
    texts = groupby(syntalex.stream("nltk:semcor"), lambda instance: id(instance.document))
    semcor = (instance for _, text in islice(texts, documents) for instance in text)
    seed = running.pop("seed")
    annotator = Annotator.create("en", **running)
    report_output.show(reproduce_unsupervised_ensembles(semcor, neighbours, annotator, seed))
