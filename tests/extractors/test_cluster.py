"""A real Dask cluster of separate processes, on loopback."""

import socket

import psutil
import pytest
from distributed import Client, LocalCluster

from paperatlas import Atlas
from paperatlas.examples import PAPERS
from paperatlas.extractors import cluster as module
from paperatlas.records import Paper
from tests.support import contents, run


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as started:
        yield started


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    atlas = Atlas(tmp_path_factory.mktemp("local"))
    atlas.build(PAPERS, page=False)
    return atlas


def workers(cluster, function):
    with Client(cluster, set_as_default=False) as client:
        return list(client.run(function).values())


def test_same_graph_as_a_local_build(cluster, local, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_TEXTS_PER_TASK", 4)
    assert run("build", PAPERS, "--atlas", tmp_path, "--cluster", cluster.scheduler_address).exit_code == 0
    assert contents(Atlas(tmp_path)) == contents(local)
    loads = workers(cluster, lambda: module._pipeline.cache_info().misses)
    assert max(loads) == 1


def test_same_graph_when_a_worker_is_killed(cluster, local, tmp_path, monkeypatch):
    pids = workers(cluster, lambda: psutil.Process().pid)
    victim, waited, wait = psutil.Process(pids[0]), [], module.result_of

    def kill_midway(*arguments):
        waited.append(arguments)
        if len(waited) == 4:
            victim.kill()
        return wait(*arguments)

    monkeypatch.setattr(module, "_TEXTS_PER_TASK", 4)
    monkeypatch.setattr(module, "result_of", kill_midway)
    Atlas(tmp_path).build(PAPERS, cluster=cluster.scheduler_address)
    assert not victim.is_running()
    assert contents(Atlas(tmp_path)) == contents(local)


def test_a_bounded_amount_is_in_flight(cluster, monkeypatch):
    monkeypatch.setattr(module, "_TEXTS_PER_TASK", 1)
    texts = iter([Paper(abstract="We study regret.")] * 1000)
    stream = module.extract_on_cluster(cluster.scheduler_address, texts)
    assert next(stream).text == "We study regret."
    stream.close()
    assert len(list(texts)) >= 1000 - 2 * module._TASKS_PER_THREAD


def test_no_scheduler(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_CONNECT", 0.5)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = run("build", PAPERS, "--atlas", tmp_path, "--cluster", f"127.0.0.1:{unused.getsockname()[1]}")
    assert result.exit_code == 1
    assert "cannot reach a Dask scheduler" in result.stderr
