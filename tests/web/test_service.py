"""`syntalex serve`, on loopback."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest
import requests
from helpers import wait_for

pytestmark = pytest.mark.slow
pytest.importorskip("fastapi", reason="needs the web extra")


@contextmanager
def serving(model_file, *options, **env):
    command = [sys.executable, "-m", "syntalex", "serve", model_file, "--port", "0", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=os.environ | env, **pipes) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.kill()


@pytest.fixture(scope="module")
def address(plain_file):
    with serving(plain_file) as (_, address):
        yield address


def post(url, **options):
    with requests.Session() as session:
        session.trust_env = False
        return session.post(url, timeout=60, **options)


def test_fifty_clients_get_tags_answers(address, run, plain_file):
    texts = [f"The bank lent {n}. {'The ADA met. ' * (n % 3)}A muddy bank." for n in range(300)]
    lines = run("tag", plain_file, "-", "--lines", "--format", "documents", input="\n".join(texts))
    with ThreadPoolExecutor(50) as pool:
        given = pool.map(lambda text: post(f"{address}/tag", json={"texts": [text]}).json(), texts)
    expected = [{"results": [json.loads(line)["tags"]]} for line in lines.stdout.splitlines()]
    assert list(given) == expected


def test_one_clients_mistake_fails_no_other(address):
    texts = ["A muddy [bank].", "No mark."] * 40
    with ThreadPoolExecutor(20) as pool:
        given = list(pool.map(lambda t: post(f"{address}/predict", json={"texts": [t]}), texts))
    assert [response.status_code for response in given] == [200, 422] * 40
    assert given[0].json()["results"][0]["sense"] == "river"
    assert "no target is marked" in given[1].json()["detail"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 422),
        (b'{"text": "a"}', 422),
        (b'{"texts": "a"}', 422),
        (b'{"texts": [1]}', 422),
        (b'{"texts": ["\\ud800"]}', 422),
        (b'{"texts": ["\xff"]}', 422),
        (json.dumps({"texts": [""] * 10_001}).encode(), 422),
        (b'{"texts": []}', 200),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_malformed_request_is_refused(address, body, status):
    assert post(f"{address}/tag", data=body).status_code == status


def connect(address):
    return socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2])), timeout=60)


def test_an_oversized_request_is_refused_before_it_is_sent(address):
    with connect(address) as client:
        client.sendall(b"POST /tag HTTP/1.1\r\nHost: x\r\nContent-Length: 999999999\r\n\r\n")
        assert client.recv(100).startswith(b"HTTP/1.1 413")
    assert post(f"{address}/tag", data=iter([b" " * 2**20] * 5)).status_code == 413


def test_it_keeps_no_text_and_finishes_a_request_on_sigterm(fast_model_file, tmp_path):
    body = json.dumps({"texts": [f"Secret {n}: they line the road in line." for n in range(50)]})
    head = f"POST /tag?secret HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n\r\n"
    with serving(fast_model_file, SYNTALEX_CACHE=str(tmp_path / "cache")) as (process, address):
        listening = [
            c for c in psutil.Process(process.pid).net_connections() if c.status == "LISTEN"
        ]
        assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}
        with connect(address) as client:
            client.sendall(head.encode())
            # An answer to a later request shows that the first has been taken in.
            assert post(f"{address}/predict", json={"texts": ["Secret"]}).status_code == 422
            process.send_signal(signal.SIGTERM)
            client.sendall(body.encode())
            response = client.makefile("rb").read()
        assert len(json.loads(response.partition(b"\r\n\r\n")[2])["results"]) == 50
        assert (process.wait(60), process.stdout.read()) == (0, "")
    assert not (tmp_path / "cache").exists()


def test_the_docs_need_no_network(address, browser):
    page, asked = browser.new_page(), []

    def only_ours(route):
        asked.append(route.request.url)
        route.continue_() if route.request.url.startswith(address) else route.abort()

    page.route("**/*", only_ours)
    page.goto(f"{address}/docs")
    page.get_by_text("/predict").first.click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    page.locator(".live-responses-table").get_by_text("probabilities").wait_for()
    assert all(url.startswith(address) for url in asked)


def test_a_port_in_use_gets_a_message(address, run, plain_file):
    done = run("serve", plain_file, "--port", address.rpartition(":")[2], status=2)
    assert "cannot listen" in done.stderr


@pytest.mark.parametrize("kills_worker", [False, True])
def test_under_load_workers_help_and_end_with_the_server(plain_file, kills_worker):
    texts = [f"The bank lent {n}. A muddy bank." for n in range(300)]
    with serving(plain_file, "--jobs", "2") as (process, address), ThreadPoolExecutor(50) as pool:
        asked = [pool.submit(post, f"{address}/tag", json={"texts": texts}) for _ in range(60)]
        children = psutil.Process(process.pid).children
        wait_for(lambda: any("spawn_main" in " ".join(child.cmdline()) for child in children()))
        workers = children()
        for worker in workers if kills_worker else ():
            if "spawn_main" in " ".join(worker.cmdline()):
                worker.kill()
        assert len({future.result().content for future in asked}) == 1
        process.terminate()
        assert process.wait(60) == 0
    wait_for(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))
