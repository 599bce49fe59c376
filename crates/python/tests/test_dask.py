import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from distributed import Client, LocalCluster

import fleetgen
import fleetgen.dask


@pytest.fixture(scope="module")
def client():
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **loopback) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_a_killed_worker_changes_no_byte(client, tmp_path):
    settings = {"shards": 4, "seed": 7, "level": 9, "shots": ["A1 miss"]}
    (tmp_path / "one").mkdir()
    alone = fleetgen.write(tmp_path / "one/b.tar.gz", "160k", **settings)
    victim = next(iter(client.run(os.getpid).values()))
    with ThreadPoolExecutor() as pool:
        run = pool.submit(
            fleetgen.dask.write, tmp_path / "b.tar.gz", "160k", client=client, **settings
        )
        while len(list(tmp_path.glob("*.partial"))) < 2:
            assert not run.done(), run.result()
            time.sleep(0.005)
        os.kill(victim, signal.SIGKILL)
        spread = run.result(300)
    assert [file.read_bytes() for file in spread.files] == [f.read_bytes() for f in alone.files]
    assert sorted(tmp_path.glob("b*")) == spread.files
    assert (spread.boards, spread.bytes) == (alone.boards, alone.bytes)

    spread.files[2].unlink()
    kept = spread.files[0].stat().st_mtime_ns
    assert fleetgen.dask.write(tmp_path / "b.tar.gz", "160k", **settings) == spread
    assert spread.files[0].stat().st_mtime_ns == kept


def test_an_interrupted_write_stops_its_shards(client, tmp_path, monkeypatch):
    def interrupted(_futures):
        while not list(tmp_path.glob("*.journal")):
            time.sleep(0.005)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(client, "gather", interrupted)
        # The traceback keeps the futures alive, as it does in a notebook.
        with pytest.raises(KeyboardInterrupt) as caught:
            fleetgen.dask.write(tmp_path / "b.tar.gz", "8B", shards=8, seed=1, level=9)
    # Each worker has one thread, so this runs only once the worker's shard has stopped.
    for worker in client.nthreads():
        assert client.submit(abs, -1, workers=[worker], pure=False).result(60) == 1
    assert caught.traceback
    assert 1 <= len(list(tmp_path.glob("*.partial"))) <= 2

    with pytest.raises(ValueError, match="cannot resume"):
        fleetgen.dask.write(tmp_path / "b.tar.gz", 80, shards=8, seed=2)
    written = fleetgen.dask.write(tmp_path / "b.tar.gz", 80, shards=8, seed=2, force=True)
    assert sorted(tmp_path.iterdir()) == written.files
    assert written.boards == 80


def test_the_lazy_array(client):
    lazy = fleetgen.dask.array(10_000, seed=2, rules="russian", chunk=3000)
    expected = fleetgen.generate(10_000, seed=2, rules="russian")
    assert lazy.chunks[0] == (3000, 3000, 3000, 1000)
    assert np.array_equal(lazy.compute(), expected)
    assert np.array_equal(lazy[2990:3010:3, 2].compute(), expected[2990:3010:3, 2])
    assert (lazy != fleetgen.dask.array(10_000, seed=3, rules="russian", chunk=3000)).any()
    huge = fleetgen.dask.array("30B", seed=2)
    assert np.array_equal(huge[-1].compute(), fleetgen.Dataset("30B", seed=2)[-1])


def test_positions_are_written_and_computed_across_the_cluster(client, tmp_path):
    settings = {"seed": 7, "odds": True, "split": "train", "size": 6, "fleet": [3, 2]}
    (tmp_path / "one").mkdir()
    alone = fleetgen.write(tmp_path / "one/p.parquet", 900, shards=3, **settings)
    spread = fleetgen.dask.write(tmp_path / "p.parquet", 900, shards=3, client=client, **settings)
    assert [file.read_bytes() for file in spread.files] == [f.read_bytes() for f in alone.files]
    lazy = fleetgen.dask.positions(900, chunk=400, **settings)
    computed = client.compute(lazy, sync=True)
    np.testing.assert_equal(computed, fleetgen.positions(900, **settings))
