"""Downloads, against servers of our own on loopback."""

import os
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec

import pytest
from helpers import wait_for

needs_fetching = pytest.mark.skipif(find_spec("en_core_web_sm"), reason="the pipeline is installed")


@pytest.fixture
def server(tmp_path):
    """It gives its `replies` in turn, the last for ever. A status of None is silence."""
    released = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            served.paths.append(self.path)
            status, headers = served.replies[min(len(served.paths), len(served.replies)) - 1]
            if status is None:
                released.wait(60)
                return
            self.send_response(status)
            for header in {"Content-Length": "0", **headers}.items():
                self.send_header(*header)
            self.end_headers()

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as served:
        served.paths, address = [], f"http://127.0.0.1:{served.server_port}"
        served.env = dict.fromkeys(["SYNTALEX_MIRROR", "HF_ENDPOINT", "NLTK_DOWNLOAD_URL"], address)
        served.env |= dict.fromkeys(
            ["SYNTALEX_DOWNLOADS", "HF_HOME", "HOME", "NLTK_DATA"], str(tmp_path)
        )
        served.env |= {"no_proxy": "127.0.0.1", "SYNTALEX_TIMEOUT": "1"}
        threading.Thread(target=served.serve_forever, daemon=True).start()
        yield served
        released.set()
        served.shutdown()


@needs_fetching
@pytest.mark.parametrize(
    ("statuses", "cause"),
    [([503, 503, 200], "wrong checksum"), ([404], "404"), ([None] * 3, "timed out")],
)
def test_a_download_is_tried_again_and_its_failure_explained(
    run, server, statuses, cause, tmp_path
):
    server.replies = [(status, {}) for status in statuses]
    assert cause in run("download", "standard", env=server.env, status=2).stderr
    assert len(server.paths) == len(statuses)
    assert [path.name for path in tmp_path.iterdir() if path.is_dir()] == []


@needs_fetching
@pytest.mark.slow
def test_ctrl_c_ends_a_silent_download(server):
    server.replies = [(None, {})]
    env = {**os.environ, **server.env, "SYNTALEX_TIMEOUT": "600"}
    with subprocess.Popen(
        [sys.executable, "-m", "syntalex", "download"],
        env=env,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        wait_for(lambda: server.paths)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130


@pytest.mark.parametrize(
    ("reply", "env", "cause"),
    [
        ((403, {"X-Error-Code": "GatedRepo"}), {}, "gated"),
        ((404, {"X-Error-Code": "RepoNotFound"}), {}, "no such model"),
        ((404, {"X-Error-Code": "EntryNotFound"}), {}, "no such file"),
        ((None, {}), {}, "timed out"),
        ((200, {}), {"HF_HUB_OFFLINE": "1"}, "HF_HUB_OFFLINE is set"),
    ],
)
def test_an_encoder_that_cannot_be_fetched_names_the_cause(run, server, reply, env, cause):
    server.replies = [reply]
    assert cause in run("download", "someone/encoder", env=server.env | env, status=2).stderr


def test_nltks_own_reason_is_given(run, server):
    server.replies = [(503, {})]
    env = server.env | {"http_proxy": server.env["HF_ENDPOINT"], "no_proxy": "", "NO_PROXY": ""}
    assert "Security Violation" in run("download", "wordnet", env=env, status=2).stderr


def test_a_damaged_conversion_is_made_again_and_a_killed_one_cleared(run, tmp_path):
    env = {"SYNTALEX_DOWNLOADS": str(tmp_path)}
    (tmp_path / "encoders/.partial/draft").mkdir(parents=True)
    run("download", "all-MiniLM-L6-v2", env=env)
    assert not (tmp_path / "encoders/.partial").exists()
    [weights] = tmp_path.glob("encoders/*/encoder.weights")
    whole = weights.read_bytes()
    weights.write_bytes(whole[:-1] + bytes([whole[-1] ^ 1]))
    run("download", "all-MiniLM-L6-v2", env=env)
    assert weights.read_bytes() == whole


def test_the_runtime_leaves_nothing_in_a_fresh_home(run, sample, tmp_path):
    from huggingface_hub.constants import HF_HOME

    from syntalex.resources.downloads import downloads_folder

    (home := tmp_path / "home").mkdir()
    env = {"HOME": str(home), "XDG_CACHE_HOME": "", "ORT_DISABLE_TELEMETRY": "", "CI": ""}
    env |= {"HF_HOME": HF_HOME, "SYNTALEX_DOWNLOADS": str(downloads_folder())}
    run(
        "train",
        sample / "train.xml",
        "--preset",
        "contextual",
        "--no-cache",
        "-o",
        tmp_path / "m",
        env=env,
    )
    assert list(home.rglob("*")) == []
