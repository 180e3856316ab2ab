"""The time of the SyntaLex paper's 22 rows on Senseval-2, against that of one row.

    python benchmarks/reproduce.py [--corpora FOLDER]

Each is a whole command, with the annotations cached. The best of three runs counts.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import time

from syntalex.papers.datasets import DATASETS


def run(*arguments: object) -> tuple[float, float, dict]:
    """A command's processor seconds, its seconds by the clock, and its report."""
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    command = [sys.executable, "-m", "syntalex", *map(str, arguments), "--json"]
    report = json.loads(subprocess.check_output(command))
    after, clock = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter() - started
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, clock, report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", default=os.environ.get("SYNTALEX_CORPORA", "."))
    folder = parser.parse_args().corpora
    train, test, key = DATASETS["Senseval-2"].files(folder)
    commands = {
        "one row": ["evaluate", train, "--test", test, "--test-key", key, "--system", "tree:pos3"],
        "22 rows": ["reproduce", "syntalex", folder, "--only", "Senseval-2"],
    }
    seconds, reports = {}, {}
    print("| Rows | Processor, s | Clock, s |\n|---|--:|--:|")
    for name, command in commands.items():
        *_, reports[name] = run(*command)  # This run fills the cache.
        runs = [run(*command) for _ in range(3)]
        seconds[name] = min(its[0] for its in runs), min(its[1] for its in runs)
        print("| {} | {:.1f} | {:.1f} |".format(name, *seconds[name]), flush=True)
    processor, clock = (a / b for a, b in zip(seconds["22 rows"], seconds["one row"], strict=True))
    print(f"\n22 rows take {processor:.1f} times one row, {clock:.1f} by the clock (target: 5)")
    print(f"tree:pos3: {reports['one row']['accuracy']:.1%} (the paper: 54.6%)")
    preset = reports["22 rows"]["corpora"]["Senseval-2"]["preset"]
    print(f"The syntalex preset: {preset:.1%} (the paper: 57.0%)")


if __name__ == "__main__":
    main()
