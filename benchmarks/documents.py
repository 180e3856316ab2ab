"""`tag` on collections: its accuracy end to end, its speed, and a cluster's client.

python benchmarks/documents.py [accuracy] [speed] [cluster]
"""

import json
import logging
import random
import resource
import subprocess
import sys
import tempfile
from itertools import accumulate
from pathlib import Path

import glossary_data
from measure import SYNTALEX, corpora, measure, median, print_table

import syntalex
from syntalex.core.parallel import chunked

SENTENCES, FEWEST_DOCUMENTS, SMALL_FILES = 5, 3, 10_000


def acronym_documents(name, defines):
    """Rows for documents of five sentences with one sense. The first may spell its acronym out."""
    groups = {}
    for instance in glossary_data.acronyms(name).test:
        own = groups.setdefault(instance.word, {}).setdefault(instance.senses[0], {})
        own[instance.document.text] = instance
    for word, senses in groups.items():
        ample = {
            s: [*own.values()]
            for s, own in senses.items()
            if len(own) >= SENTENCES * FEWEST_DOCUMENTS
        }
        for sense, own in ample.items() if len(ample) > 1 else ():
            random.Random(0).shuffle(own)
            for number, group in enumerate(
                chunked(own[: len(own) - len(own) % SENTENCES], SENTENCES)
            ):
                sides = [[i.left, i.right.rstrip(" .") + " . "] for i in group]
                if defines:
                    sides[0] = [f"{sides[0][0]}{sense} (", f"){sides[0][1]}"]
                pieces = [left + word + right for left, right in sides]
                starts = accumulate(map(len, pieces), initial=0)
                for start, (left, _) in zip(starts, sides, strict=False):
                    place = {"start": start + len(left), "end": start + len(left + word)}
                    about = {"document": f"{word} {sense} {number}", "word": word, "sense": sense}
                    yield {"text": "".join(pieces), **place, **about}


def accuracy(folder):
    def row(name, preset, data, **options):
        tag = syntalex.evaluate(data, preset, tag=True, **options)["tag"]
        shares = (
            f"{100 * tag[key]:.1f}" for key in ("accuracy_marked", "accuracy_alone", "accuracy")
        )
        return [
            name,
            f"`{preset}`",
            *shares,
            *(f"{tag[k]:,}" for k in ("targets", "missed", "added")),
        ]

    def rows():
        for name in ("UAD", "SciAD"):
            for defines in (False, True):
                documents = list(acronym_documents(name.lower(), defines))
                yield row(name + ", defined" * defines, "fast", documents)
        task = glossary_data.senseval3()
        for preset in ("fast", "contextual"):
            yield row("Senseval-3", preset, task.training, test=task.test)
        test, development = (
            syntalex.read(corpora() / "raganato" / n) for n in ("ALL", "semeval2007")
        )
        yield row("ALL", "contextual", development, test=test, senses="wordnet", labels=0)
        yield row("ALL", "standard", syntalex.read("nltk:semcor"), test=test)

    columns = [
        "Data",
        "Preset",
        "Marked",
        "`tag`, each alone",
        "`tag`",
        "Targets",
        "Missed",
        "Added",
    ]
    print_table(columns, rows())


def senseval_text(folder, preset="fast"):
    """A model of Senseval-3, and its test set's text."""
    task = glossary_data.senseval3()
    syntalex.train(task.training, preset).save(folder / f"{preset}.slx")
    return folder / f"{preset}.slx", "\n\n".join(i.document.text.strip() for i in task.test)


def speed(folder):
    def row(name, model, path):
        command = [*SYNTALEX, "tag", model, path, "-o", (out := folder / "out.jsonl")]
        cost = median(measure(command, cache=tempfile.mkdtemp(dir=folder)) for _ in range(3))
        return [name, f"{len(out.read_bytes().splitlines()):,}", f"{cost.seconds:.1f}"]

    (fast, text), (standard, _) = (senseval_text(folder, preset) for preset in ("fast", "standard"))
    (one := folder / "text.txt").write_text(text, "utf-8")
    (many := folder / "many").mkdir()
    words = text.split(" ")
    for number, piece in enumerate(chunked(words, len(words) // SMALL_FILES)):
        (many / f"{number}.txt").write_text(" ".join(piece), "utf-8")
    jobs = [
        ("`fast`", fast, one),
        ("`standard`", standard, one),
        ("`fast`, 10,000 files", fast, many),
    ]
    print_table(["Job", "Targets", "Seconds"], (row(*job) for job in jobs))


def cluster(folder):
    """The scheduler and the workers are other processes than the client."""
    import psutil
    from distributed import LocalCluster

    rows = list(acronym_documents("sciad", defines=True))
    syntalex.train(rows, "fast").save(model := folder / "acronyms.slx")
    texts = list(dict.fromkeys(row["text"] for row in rows))
    abstracts = [f"{one} {other}" for one in texts for other in texts] * 20
    lines = (json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(abstracts))
    (path := folder / "abstracts.jsonl").write_text("".join(lines))

    def used():
        others = (psutil.Process(), *psutil.Process().children(recursive=True))
        client = resource.getrusage(resource.RUSAGE_CHILDREN)
        return client.ru_utime + client.ru_stime, sum(sum(p.cpu_times()[:2]) for p in others)

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as local:
        before, out = used(), folder / "out.jsonl"
        subprocess.run(
            [*SYNTALEX, "tag", model, path, "-o", out, "--cluster", local.scheduler_address],
            check=True,
        )
        client, rest = (after - earlier for after, earlier in zip(used(), before, strict=True))
    print(
        f"\n{len(abstracts):,} documents, {sum(map(len, abstracts)):,} characters, "
        f"{len(out.read_bytes().splitlines()):,} targets: {client:.1f} CPU seconds on the client, "
        f"{rest:.1f} on the cluster; the client's share is {client / (client + rest):.1%}"
    )


if __name__ == "__main__":
    logging.getLogger("syntalex").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as scratch:
        for part in (accuracy, speed, cluster):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(Path(scratch))
