import click

from syntalex.cli.options import Function, Options, running_options
from syntalex.cli.report import ReportOutput, report_options
from syntalex.cli.wordnet import unsupervised_ensembles


@click.group()
def command() -> None:
    """Print a paper's tables, with our figures beside them."""


def _corpora_options(function: Function) -> Function:
    folder = click.argument("folder", required=False, envvar="SYNTALEX_CORPORA")
    only = click.option("--only", multiple=True, metavar="A,B", help="Run just these corpora.")
    return folder(only(report_options(running_options(function))))


@command.command("syntalex")
@_corpora_options
def syntalex(
    folder: str | None, only: tuple[str, ...], report_output: ReportOutput, running: Options
) -> None:
    """Mohammad and Pedersen (2004): lexical and syntactic features, and their ensembles.

    FOLDER, or else $SYNTALEX_CORPORA, holds Senseval-2 and Senseval-1, at any depth. NLTK has line,
    hard, serve and interest. The report says where to get what is missing.
    """
    from syntalex.experiments.syntalex_paper import reproduce_syntalex

    report_output.check([folder])
    report_output.show(reproduce_syntalex(folder, only, **running))


@command.command("optimal-ensembling")
@_corpora_options
def optimal_ensembling(
    folder: str | None, only: tuple[str, ...], report_output: ReportOutput, running: Options
) -> None:
    """Saarikoski et al. (2007): the gains of choosing a system for each word.

    FOLDER, or else $SYNTALEX_CORPORA, holds Senseval-2, Senseval-3 and SemEval-2007, at any depth.
    The report says where to get what is missing.
    """
    from syntalex.experiments.optimal_ensembling_paper import reproduce_optimal_ensembling

    report_output.check([folder])
    report_output.show(reproduce_optimal_ensembling(folder, only, **running))


command.add_command(unsupervised_ensembles)
