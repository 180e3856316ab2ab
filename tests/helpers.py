"""What tests of several packages share."""

import random
import time
from pathlib import Path

from syntalex.core.corpus import Document, Instance

ROOT = Path(__file__).parent.parent
FILES = ROOT / "tests" / "files"
CASES = FILES / "cases"

SENSEVAL1 = {
    "DICT/drum.dic": (
        "<entry done=TRUE>drum\n<sen uid=100001  ord=1 tag=music>\n<gr>nc</gr>\n"
        "<sen tag=oil.can uid=100002>\n<gr>nc</gr>\n<sen ord=2 uid=100003 tag=tap>\n<gr>vi</gr>\n"
        "<sen uid=100004 tag=up>\n<idi>drum up</idi>\n<gr>phr/v</gr>\n"
    ),
    "TRAIN/drum.cor": (
        '800001\nThe cafe&acute. was full &dash. as ever. \nRene &and. I heard a <tag "100001-p">'
        "drum</> &ellip \n\n"
        '800002\n\nThey <guess>rolled</guess> the <tag "100002? or 100001">drums</> away.\n\n'
        '800003\nRain <tag "100003">drummed</> on the roof.\n\n'
        '800004\nWe <tag "100004">drum</> up trade.\n\n'
        '800005\nThe <tag "100003-n">drumming</> stopped.\n'
    ),
    "TEST/drum-n.eval": "n\n700001\nShe bought a <tag>drum</>.\n\n700002\nA <tag>Drum</> Lane.\n",
    "TEST/drum-v.eval": "700001\nHis fingers <tag>drummed</>.\n",
    "GOLD/drum-n": "700001:music or oil.can\n700002:P\n",
    "GOLD/drum-v": "700001:tap\n",
}


def write_senseval1(folder, change=lambda text: text):
    for name, text in SENSEVAL1.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(change(text).encode())
    return folder


def instance(marked, sense="", word="w", id_=None):
    start, end = marked.index("["), marked.index("]") - 1
    text = marked.replace("[", "").replace("]", "")
    return Instance(Document(text), start, end, word, id_ or marked, tuple(sense.split()))


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def write_corpus(path, count):
    rng = random.Random(0)
    words = ["the", "long", "phone", "waited", "in", "was", "we", "drew", "of"]
    rows = (
        f"{' '.join(rng.choices(words, k=14))} {n} [line],{rng.choice('ab')},line\n"
        for n in range(count)
    )
    path.write_text("text,sense,word\n" + "".join(rows))
    return path
