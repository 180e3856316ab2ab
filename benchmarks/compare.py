"""Time `compare` on two of Senseval-2's systems, on all 37, and on 200 files made from them.

    SYNTALEX_CORPORA=FOLDER python benchmarks/compare.py

FOLDER holds senseval2. The target for 200 files with their page is about 5 s and 300 MB.
"""

import os
import random
import tempfile
from pathlib import Path

from measure import SENSEVAL2_TEST, SYNTALEX, corpora, measure, print_table

FILES = 200


def write_variants(systems: Path, folder: Path) -> None:
    """The systems, and copies that each lack another 3% of their answers."""
    folder.mkdir()
    originals, rng = sorted(systems.iterdir()), random.Random(0)
    for number in range(FILES):
        copy, place = divmod(number, len(originals))
        lines = originals[place].read_bytes().splitlines(keepends=True)
        kept = [line for line in lines if not copy or rng.random() > 0.03]
        (folder / f"{originals[place].name}-{copy}").write_bytes(b"".join(kept))


def timed(name: str, *arguments: object) -> list[str]:
    """The best of three runs, by processor time."""
    runs = []
    for _ in range(3):
        before = sum(os.times()[2:4])
        cost = measure([*SYNTALEX, "compare", *arguments])
        runs.append((sum(os.times()[2:4]) - before, *cost))
    cpu, wall, megabytes = min(runs)
    return [name, f"{cpu:.1f}", f"{wall:.1f}", f"{megabytes:.0f}"]


def main() -> None:
    systems = corpora() / "senseval2" / "system-answers"
    key = "--key", corpora() / "senseval2" / "key"
    with tempfile.TemporaryDirectory() as scratch:
        many, page = Path(scratch, "many"), ("--html", Path(scratch, "report.html"))
        write_variants(systems, many)
        jobs = {
            "2 systems": [*sorted(systems.iterdir())[:2]],
            "37 systems": [systems],
            "37 systems, JSON": [systems, "--json"],
            "37 systems, page with contexts": [
                systems,
                "--data",
                corpora() / SENSEVAL2_TEST,
                *page,
            ],
            f"{FILES} files, page": [many, *page],
        }
        rows = (timed(name, *arguments, *key) for name, arguments in jobs.items())
        print_table(["Job", "CPU seconds", "Seconds", "Peak MB"], rows)


if __name__ == "__main__":
    main()
