import click

from syntalex.cli.wordnet import unsupervised_ensembles


@click.group()
def command() -> None:
    """Run a paper's experiments, and print our figures beside the published ones."""


command.add_command(unsupervised_ensembles)
