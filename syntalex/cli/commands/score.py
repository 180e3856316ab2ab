import click

import syntalex
from syntalex.cli.options import encoding_option, grain_option, json_option
from syntalex.cli.output import print_json, write_lines


@click.command()
@click.argument("answers")
@click.argument("key")
@click.argument("sensemap", required=False)
@grain_option
@click.option("-m", "--minimal", is_flag=True, help="Score only instances with one gold sense.")
@click.option("-v", "--verbose", is_flag=True, help="List each instance's score.")
@json_option
@encoding_option
def command(
    answers: str,
    key: str,
    sensemap: str | None,
    grain: str,
    minimal: bool,
    verbose: bool,
    as_json: bool,
    encoding: str | None,
) -> None:
    """Score an answer file, as Senseval's scorer2 does.

    KEY is a key file or any labelled data.
    """
    given = syntalex.read_answers(answers, encoding)
    gold = syntalex.read_key(key, encoding=encoding)
    sense_map = syntalex.read_sense_map(sensemap, encoding) if sensemap else None
    result = syntalex.score(given, gold, sense_map, grain, minimal)
    if as_json:
        print_json(result.as_dict())
        return
    write_lines([f"{result}\n"])
