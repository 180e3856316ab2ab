import click

from syntalex.cli.options import Options, encoding_option, running_options, word_list
from syntalex.cli.report import ReportOutput, report_options
from syntalex.cli.wordnet import thesaurus_option


@click.command()
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True)
@click.option("--words", multiple=True, metavar="A,B", help="Show every sense of these words only.")
@click.option(
    "--method",
    "methods",
    multiple=True,
    metavar="NAME",
    help="overlap, chains, ssi, similarity, pagerank or gloss; by default, all that can run.",
)
@click.option(
    "--combiner",
    type=click.Choice(["sum", "vote", "rank", "arbiter"], case_sensitive=False),
    default="sum",
    help="How the methods are combined; sum by default.",
)
@thesaurus_option
@click.option(
    "--min-count", type=click.IntRange(1), default=1, metavar="N", help="Leave out rarer words."
)
@encoding_option
@report_options
@running_options
def command(
    texts: tuple[str, ...],
    words: tuple[str, ...],
    methods: tuple[str, ...],
    combiner: str,
    thesaurus: str | None,
    min_count: int,
    encoding: str | None,
    report_output: ReportOutput,
    running: Options,
) -> None:
    """Find which WordNet senses dominate your text.

    TEXT is an English text file, a folder of them, or a corpus, whose targets are then ranked.
    No labels are needed.
    """
    from syntalex.experiments.rank_senses import rank_senses
    from syntalex.formats.texts import read_texts

    report_output.check([*texts, thesaurus])
    report = rank_senses(
        read_texts(*texts, encoding=encoding),
        words=word_list(words),
        methods=methods,
        combiner=combiner,
        thesaurus=thesaurus,
        min_count=min_count,
        **running,
    )
    report_output.show(report)
