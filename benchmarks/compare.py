"""Time `compare` on Senseval-2's 37 systems, and on a few of them.

    python benchmarks/compare.py [--corpora FOLDER]

FOLDER holds senseval2. The target for all 37, with the HTML page, is 10 seconds.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TARGET_SECONDS = 10


def timed(name: str, *arguments: object) -> float:
    """Run `compare` three times, and print the fastest run."""
    command = [sys.executable, "-m", "syntalex", "compare", *map(str, arguments)]
    runs = []
    for _ in range(3):
        start, before = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        runs.append((time.perf_counter() - start, sum(os.times()[2:4]) - before))
    wall, cpu = min(runs)
    print(f"{name}: {wall:.1f} s, {cpu:.1f} s of CPU")
    return wall


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=os.environ.get("SYNTALEX_CORPORA", "."))
    folder = parser.parse_args().corpora / "senseval2"
    systems, key = folder / "system-answers", ("--key", folder / "key")
    timed("2 systems, terminal", *sorted(systems.iterdir())[:2], *key)
    timed("37 systems, terminal", systems, *key)
    timed("37 systems, JSON", systems, *key, "--json")
    with tempfile.TemporaryDirectory() as scratch:
        page, data = Path(scratch, "report.html"), folder / "eng-lex-samp.evaluation.xml"
        seconds = timed("37 systems, HTML", systems, *key, "--data", data, "--html", page)
        print(f"The page takes {page.stat().st_size / 1e6:.1f} MB")
    if seconds > TARGET_SECONDS:
        sys.exit(f"slower than the target of {TARGET_SECONDS} s")


if __name__ == "__main__":
    main()
