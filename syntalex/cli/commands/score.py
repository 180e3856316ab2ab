from typing import Any

import click

import syntalex
from syntalex.cli import options
from syntalex.cli.reporting import shows_report


@options.command
@click.argument("answers")
@click.argument("key")
@click.argument("sensemap", required=False)
@options.grain
@options.flag("-m", "--minimal", help="Score only instances with one gold sense.")
@options.flag("-v", "--verbose", help="List each instance's score.")
@options.flag("--confusion", help="Show each word's confusion matrix and senses.")
@options.senses
@shows_report
@options.group("reading", dict, "word columns offsets encoding", options.table)
def command(answers: str, key: str, sensemap: str, reading: Any, **shown: Any) -> "syntalex.Report":
    """Score an answer file, as Senseval's scorer2 does.

    KEY is a key file or any labelled data.
    """
    from syntalex.evaluation.score_report import score_report

    given = syntalex.read_answers(answers, reading["encoding"])
    sense_map = syntalex.read_sense_map(sensemap, reading["encoding"]) if sensemap else None
    shown["senses"] = shown["senses"] and syntalex.read_senses(shown["senses"], **reading)
    return score_report(given, syntalex.read_key(key, **reading), sense_map, **shown)
