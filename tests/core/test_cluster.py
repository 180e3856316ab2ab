import subprocess
import sys

import joblib
import pytest
from helpers import wait_for, write_corpus

import syntalex
from syntalex.core.parallel import run_tasks

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed", reason="needs the cluster extra")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    unused = tmp_path_factory.mktemp("workers") / "cache"
    options = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "env": {"SYNTALEX_CACHE": str(unused)},
    }
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=2, **options) as cluster,
        distributed.Client(cluster, set_as_default=True) as client,
    ):
        yield client
    assert not unused.exists(), "only the client touches the cache"


def tasks_done(client):
    return client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)


@pytest.mark.parametrize("system", ["standard", "contextual", "svm:topic"])
def test_the_dask_backend_gives_the_local_answers(system, client, sample_train, sample_test):
    local = syntalex.train(sample_train, system).probabilities(sample_test)
    before = tasks_done(client)
    with joblib.parallel_config(backend="dask"):
        spread = syntalex.train(sample_train, system, cache=False).probabilities(sample_test)
    assert tasks_done(client) > before
    assert spread == [pytest.approx(row, abs=1e-6) for row in local]


def test_a_worker_killed_midway_changes_nothing(client, run, tmp_path):
    import os

    import psutil

    training = [
        "train",
        write_corpus(tmp_path / "data.csv", 3000),
        "--system",
        "svm:pos5",
        "--no-cache",
    ]
    run(*training, "-o", tmp_path / "local.slx")
    pids = client.run(os.getpid)
    spread = [*training, "-o", tmp_path / "spread.slx", "--cluster", client.scheduler.address]
    process = subprocess.Popen([sys.executable, "-m", "syntalex", *map(str, spread)])
    busy = []
    wait_for(lambda: busy.extend(w for w, tasks in client.processing().items() if tasks) or busy)
    psutil.Process(pids[busy[0]]).kill()
    assert process.wait(200) == 0
    assert (tmp_path / "spread.slx").read_bytes() == (tmp_path / "local.slx").read_bytes()


@pytest.mark.parametrize("backend", ["multiprocessing", "threading"])
def test_any_joblib_backend_serves(backend):
    with joblib.parallel_config(backend=backend):
        assert list(run_tasks(abs, range(-20, 0), 2, worthwhile=True)) == list(range(20, 0, -1))


def test_a_cluster_with_no_workers_yet_is_waited_for(sample, tmp_path):
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, threads_per_worker=1, **options) as cluster:
        arguments = "train", sample / "train.xml", "--preset", "fast", "-o", tmp_path / "m"
        command = [
            sys.executable,
            "-m",
            "syntalex",
            *arguments,
            "--cluster",
            cluster.scheduler_address,
        ]
        with subprocess.Popen(command) as process:
            wait_for(lambda: cluster.scheduler.tasks)
            # joblib's own patience is ten seconds.
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(11)
            cluster.scale(1)
            assert process.wait(120) == 0


def test_a_clusters_workers_find_and_answer(client, fast_model_file):
    tagger = syntalex.Tagger(syntalex.load(fast_model_file))
    texts = [f"They line road {n}, and we waited in line." for n in range(20)]
    before = tasks_done(client)
    with joblib.parallel_config(backend="dask"):
        spread = [tags for _, tags in tagger.tag_collection(syntalex.read_collection(texts))]
    assert tasks_done(client) == before + 1
    assert spread == tagger.tag_each(texts)
