"""Kills, full disks, shared and damaged caches, closed pipes and a missing network."""

import importlib.util
import os
import shutil
import signal
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, suppress
from functools import partial

import psutil
import pytest
from helpers import wait_for, write_corpus

resource = pytest.importorskip("resource", reason="needs POSIX limits and signals")


@pytest.fixture(autouse=True)
def no_bytecode(monkeypatch):
    """Under a file size limit, Python would leave truncated bytecode files behind."""
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")


TAGGING = "--system", "nb:pos3"


def start(*arguments, env=None, **options):
    command = [sys.executable, "-m", "syntalex", *map(str, arguments)]
    return subprocess.Popen(
        command, env={**os.environ, **(env or {})}, stderr=subprocess.PIPE, text=True, **options
    )


def cached(folder):
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"file:{folder}/annotations.sqlite?mode=ro", uri=True)) as database,
    ):
        return dict(database.execute("SELECT key, rowid FROM entries"))
    return {}


def file_size_limit(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_a_stopped_run_leaves_no_worker_and_resumes(how, run, tmp_path):
    model, env = tmp_path / "m.slx", {"SYNTALEX_CACHE": str(tmp_path / "cache")}
    model.write_text("old")
    training = (
        "train",
        write_corpus(tmp_path / "data.csv", 3000),
        "-o",
        model,
        *TAGGING,
        "--jobs",
        2,
    )
    # A shell starts background jobs with Ctrl-C ignored, and children would inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = start(*training, env=env, start_new_session=True, preexec_fn=heed)
    wait_for(lambda: cached(tmp_path / "cache"))
    workers = psutil.Process(process.pid).children(recursive=True)
    # Ctrl-C goes to the whole group.
    (os.killpg if how == signal.SIGINT else os.kill)(process.pid, how)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == (-how if how == signal.SIGKILL else 130)
    assert workers
    wait_for(lambda: not any(map(is_alive, workers)))
    assert model.read_text() == "old"
    if how == signal.SIGTERM:
        before = cached(tmp_path / "cache")
        run(*training, env=env)
        # An entry that was computed again would have a new row.
        assert before.items() < cached(tmp_path / "cache").items()


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_kill_while_writing_keeps_the_old_answers(how, fast_model_file, tmp_path):
    answers = tmp_path / "answers"
    answers.write_text("old")
    process = start(
        "predict", fast_model_file, write_corpus(tmp_path / "data.csv", 90_000), "-o", answers
    )
    wait_for(lambda: any(size(path) for path in tmp_path.glob(".answers*.partial")))
    process.send_signal(how)
    process.communicate()
    assert answers.read_text() == "old"
    assert how == signal.SIGKILL or not list(tmp_path.glob(".*"))


def size(path):
    with suppress(FileNotFoundError):
        return path.stat().st_size
    return 0


@pytest.mark.parametrize("command", ["train", "predict"])
def test_a_full_disk_keeps_the_old_file(command, run, sample, fast_model_file, tmp_path):
    output = tmp_path / "output"
    output.write_text("old")
    inputs = ["--preset", "fast"] if command == "train" else [fast_model_file]
    done = run(
        command,
        *inputs,
        sample / "train.xml",
        "-o",
        output,
        status=2,
        preexec_fn=file_size_limit(1000),
    )
    assert f"{output}: File too large" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_an_output_that_is_an_input_is_refused(run, sample, fast_model_file, tmp_path):
    data, model = (
        shutil.copy(sample / "train.xml", tmp_path),
        shutil.copy(fast_model_file, tmp_path),
    )
    (tmp_path / "link").symlink_to(data)
    for arguments in [
        ("train", data, "-o", tmp_path / "link"),
        ("train", tmp_path, "-o", data),
        ("predict", model, data, "-o", model),
        ("tag", model, data, "-o", data),
        ("evaluate", data, "--html", data),
    ]:
        assert "input" in run(*arguments, status=2).stderr
    assert (tmp_path / "train.xml").read_bytes() == (sample / "train.xml").read_bytes()


def test_an_unwritable_output_is_found_before_the_data_is_read(run, tmp_path):
    done = run("train", "missing.xml", "-o", tmp_path / "nowhere" / "m.slx", status=2)
    assert "cannot write" in done.stderr


@pytest.fixture(scope="module")
def tagging(run, sample, tmp_path_factory):
    """The arguments of a run that needs spaCy, and what it prints without any cache."""
    model = tmp_path_factory.mktemp("tagging") / "m.slx"
    run("train", sample / "train.xml", "-o", model, *TAGGING)
    arguments = "predict", model, sample / "train.xml", "--probabilities"
    return arguments, run(*arguments, "--no-cache").stdout


def test_two_runs_share_one_private_cache(tagging, tmp_path):
    arguments, expected = tagging
    cache = tmp_path / "cache"
    runs = [
        start(*arguments, env={"SYNTALEX_CACHE": str(cache)}, stdout=subprocess.PIPE) for _ in "ab"
    ]
    assert [process.communicate() for process in runs] == [(expected, "")] * 2
    assert len(cached(cache)) == 192
    assert [stat.S_IMODE(path.stat().st_mode) for path in (cache, *cache.iterdir())] == [
        0o700,
        0o600,
    ]


def test_a_faulty_cache_changes_no_answer(run, tagging, tmp_path):
    arguments, expected = tagging
    env, file = {"SYNTALEX_CACHE": str(tmp_path)}, tmp_path / "annotations.sqlite"
    assert run(*arguments, env=env, preexec_fn=file_size_limit(16_000)).stdout == expected
    assert run(*arguments, env=env).stdout == expected
    whole = file.read_bytes()
    assert b'"NN"' in whole
    for damaged in (whole.replace(b'"NN"', b'"JJ"'), whole[: len(whole) // 2], b"junk" * 999):
        file.write_bytes(damaged)
        assert run(*arguments, env=env).stdout == expected
    # Not even root can make a folder inside a file.
    (tmp_path / "file").touch()
    unwritable = run(*arguments, env={"SYNTALEX_CACHE": str(tmp_path / "file" / "cache")})
    assert unwritable.stdout == expected
    assert unwritable.stderr.count("without the annotation cache") == 1


def test_the_cache_keeps_to_its_limit_and_drops_the_oldest(run, tmp_path, monkeypatch):
    from syntalex.annotation.cache import Cache

    monkeypatch.setenv("SYNTALEX_CACHE", str(tmp_path))
    monkeypatch.setenv("SYNTALEX_CACHE_MB", "1")
    for batch in range(50):
        Cache().put({f"{batch} {n}".encode(): bytes(1000) for n in range(100)})
    assert list(Cache().get([b"0 0", b"49 0"])) == [b"49 0"]
    assert size(tmp_path / "annotations.sqlite") < 1.25 * 2**20
    assert "(0.0 of 1 MB)" in run("cache", "--clear").stdout


@pytest.fixture
def dead_network():
    """A proxy of our own that accepts connections and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}"
        names = "http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"
        yield server, {**dict.fromkeys(names, address), "no_proxy": "", "NO_PROXY": ""}


@pytest.mark.parametrize("preset", ["fast", "standard", "contextual"])
def test_what_is_downloaded_works_without_the_network(preset, run, sample, dead_network, tmp_path):
    server, env = dead_network
    run("download", preset)
    run(
        "train",
        sample / "train.xml",
        "-o",
        tmp_path / "m.slx",
        "--preset",
        preset,
        "--no-cache",
        env=env,
        timeout=200,
    )
    asking = "predict", tmp_path / "m.slx", "--text", "She waited in [line] for an hour."
    assert "queue" in run(*asking, env=env, timeout=200).stdout
    server.setblocking(False)
    with pytest.raises(BlockingIOError):
        server.accept()


@pytest.mark.slow
def test_a_closed_pipe_is_quiet(fast_model_file, tmp_path):
    process = start(
        "predict",
        fast_model_file,
        write_corpus(tmp_path / "data.csv", 9000),
        stdout=subprocess.PIPE,
    )
    assert process.stdout.readline()
    process.stdout.close()
    assert process.stderr.read() == ""
    assert process.wait() == 1


@pytest.mark.slow
def test_a_killed_worker_gets_one_message(tmp_path):
    env = {"SYNTALEX_CACHE": str(tmp_path / "cache")}
    process = start(
        "train",
        write_corpus(tmp_path / "data.csv", 6000),
        "-o",
        tmp_path / "m.slx",
        *TAGGING,
        "-j",
        2,
        env=env,
    )
    wait_for(lambda: cached(tmp_path / "cache"))
    max(psutil.Process(process.pid).children(), key=lambda child: child.memory_info().rss).kill()
    assert process.communicate()[1].startswith("Error: a worker was killed")
    assert process.returncode == 2


def test_a_file_that_was_read_but_never_named_is_not_replaced(
    run, sample, fast_model_file, tmp_path
):
    data = tmp_path / "data.xml"
    shutil.copy(sample / "test.xml", data)
    with data.open() as redirected:
        assert (
            "also an input"
            in run("predict", fast_model_file, "-", "-o", data, stdin=redirected, status=2).stderr
        )
    assert data.read_bytes() == (sample / "test.xml").read_bytes()


@pytest.mark.parametrize(
    ("preset", "advice"),
    [("standard", "`--preset fast` needs nothing"), ("contextual", "name a folder")],
)
def test_without_the_network_a_missing_download_gets_advice(
    preset, advice, run, sample, dead_network, tmp_path
):
    if preset == "standard" and importlib.util.find_spec("en_core_web_sm"):
        pytest.skip("the pipeline is installed, so nothing is fetched")
    server, env = dead_network
    server.close()
    env |= {"SYNTALEX_DOWNLOADS": str(tmp_path), "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    arguments = sample / "train.xml", "-o", tmp_path / "m.slx", "--preset", preset, "--no-cache"
    assert advice in run("train", *arguments, env=env, status=2).stderr
