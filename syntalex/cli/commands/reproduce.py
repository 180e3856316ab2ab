import click


@click.group()
def command() -> None:
    """Run a paper's experiments, and print our figures beside the published ones."""
