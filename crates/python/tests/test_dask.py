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


def test_the_lazy_array(client):
    lazy = fleetgen.dask.array(10_000, seed=2, rules="russian", chunk=3000)
    expected = fleetgen.generate(10_000, seed=2, rules="russian")
    assert lazy.chunks[0] == (3000, 3000, 3000, 1000)
    assert np.array_equal(lazy.compute(), expected)
    assert np.array_equal(lazy[2990:3010:3, 2].compute(), expected[2990:3010:3, 2])
    assert (lazy != fleetgen.dask.array(10_000, seed=3, rules="russian", chunk=3000)).any()
    huge = fleetgen.dask.array("30B", seed=2)
    assert np.array_equal(huge[-1].compute(), fleetgen.Dataset("30B", seed=2)[-1])
