"""`serve` beside `tag`: its throughput, the time that it adds, and its memory over many requests.

python benchmarks/service.py
"""

import asyncio
import json
import logging
import re
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from documents import acronym_documents
from measure import SYNTALEX, measure

import syntalex

CLIENTS, REQUESTS = 50, 100_000


async def client(port, texts):
    """Bare sockets, since a client library would take most of the cores. Gives each one's time."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    seconds = []
    for text in texts:
        body, start = json.dumps({"texts": [text]}).encode(), time.perf_counter()
        writer.write(
            b"POST /tag HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
        )
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        seconds.append(time.perf_counter() - start)
    writer.close()
    return seconds


async def load(port, texts):
    await asyncio.gather(*(client(port, texts[n::CLIENTS]) for n in range(CLIENTS)))


def main(folder):
    rows = list(acronym_documents("sciad", defines=True))
    (model := syntalex.train(rows, "fast")).save(folder / "m.slx")
    documents = list(dict.fromkeys(row["text"] for row in rows))
    # A new token in each, or nothing would test what the server remembers.
    texts = [f"{documents[n % len(documents)]} See note{n}x." for n in range(REQUESTS)]
    (folder / "texts.txt").write_text("\n".join(texts), "utf-8")
    tag = [*SYNTALEX, "tag", folder / "m.slx", folder / "texts.txt", "--lines"]
    print(f"tag: {REQUESTS / measure(tag).seconds:,.0f} documents a second")

    tagger, alone = syntalex.Tagger(model), []
    for text in texts[:1000]:
        start = time.perf_counter()
        tagger.tag_each([text])
        alone.append(time.perf_counter() - start)
    serve = [*SYNTALEX, "serve", folder / "m.slx", "--port", "0"]
    with subprocess.Popen(serve, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r":(\d+) ", server.stderr.readline())[1])
            served = asyncio.run(client(port, texts[:1000]))
            print(f"Alone: {1000 * median(served):.2f} ms; library: {1000 * median(alone):.2f} ms")
            start, sizes = time.perf_counter(), []
            for first in range(0, REQUESTS, REQUESTS // 5):
                asyncio.run(load(port, texts[first : first + REQUESTS // 5]))
                own = psutil.Process(server.pid)
                sizes.append(sum(p.memory_info().rss for p in (own, *own.children())) // 2**20)
            print(f"{CLIENTS} clients: {REQUESTS / (time.perf_counter() - start):,.0f} a second")
            print(f"MB after each fifth of {REQUESTS:,} requests: {sizes}")
        finally:
            server.terminate()


if __name__ == "__main__":
    logging.getLogger("syntalex").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
