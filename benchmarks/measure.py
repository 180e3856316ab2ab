"""Timing whole processes, and printing the results."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

SYNTALEX = [sys.executable, "-m", "syntalex"]
FOUR_WORDS = ("line", "hard", "serve", "interest")
SENSEVAL2_TRAIN = "senseval2/eng-lex-sample.training.xml"
SENSEVAL2_TEST = "senseval2/eng-lex-samp.evaluation.xml"


class Cost(NamedTuple):
    seconds: float
    #: The peak memory of the largest process.
    megabytes: float


def corpora() -> Path:
    if "SYNTALEX_CORPORA" not in os.environ:
        sys.exit("Point SYNTALEX_CORPORA at the folder of corpora")
    return Path(os.environ["SYNTALEX_CORPORA"])


def measure(*commands, cache=None) -> Cost:
    """Run commands one after another, with the given annotation cache."""
    env = {**os.environ, **({"SYNTALEX_CACHE": str(cache)} if cache else {})}
    start, peak = time.perf_counter(), 0
    for command in commands:
        process = subprocess.Popen([*map(str, command)], env=env, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"This failed: {command}")
        peak = max(peak, usage.ru_maxrss)
    return Cost(time.perf_counter() - start, peak / 1024)


def median(costs) -> Cost:
    costs = sorted(costs)
    return costs[len(costs) // 2]


def print_table(columns, rows) -> None:
    """Print Markdown, a row at a time as `rows` yields them."""
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
