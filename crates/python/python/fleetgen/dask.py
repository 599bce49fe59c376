"""Datasets across a Dask cluster. This needs the extra `fleetgen[dask]`."""

import json
import os
import time
from typing import Any, SupportsIndex

import numpy as np

from . import _arguments as arguments
from . import _commands, _native
from ._arguments import Count, Path
from ._commands import Written
from ._dataset import Dataset

try:
    import dask.array
    import distributed
    from dask.base import tokenize
except ImportError as error:
    raise ImportError('fleetgen.dask needs Dask: pip install "fleetgen[dask]"') from error

__all__ = ["array", "write"]

# A worker that the scheduler gave up on may still be writing its shard. This is how long another
# waits for it before the task fails and is retried.
_PATIENCE_SECONDS = 600


def write(
    path: Path,
    n: Count,
    *,
    shards: int,
    seed: SupportsIndex,
    client: distributed.Client | None = None,
    retries: int = 2,
    **settings: Any,
) -> Written:
    """Writes the files of `fleetgen.write(path, n, shards=shards, seed=seed)`, a task a shard.

    `path` must be on a file system that all the workers share. Finished shards are skipped and
    unfinished ones resumed, so it is safe to retry a task, or the whole call.

    Args:
        client: The cluster; by default that of the current `distributed.Client`.
        retries: How often a task that raises is run again.
        settings: The other arguments of `fleetgen.write`. Rules and shots are read here, so their
            files need not be shared. Each task uses one thread unless `threads` says otherwise.
    """
    if clashing := {"shard", "resume"} & settings.keys():
        raise TypeError(f"fleetgen.dask.write sets {clashing.pop()} itself")
    parts = (settings.pop(name, None) for name in ("rules", "size", "fleet", "spacing", "shots"))
    rules, shots = arguments.game(*parts)
    settings = {"threads": 1, **settings, "rules": json.loads(rules), "shots": shots.splitlines()}
    settings["seed"] = arguments.whole("seed", seed)
    path, shards = os.path.abspath(path), arguments.whole("shards", shards, 32)
    _native.shard_path(path, 1, shards)

    client = client or distributed.get_client()
    tasks = [(path, n, (number, shards), settings) for number in range(1, shards + 1)]
    futures = client.map(_write_shard, *zip(*tasks, strict=True), pure=False, retries=retries)
    done: list[Written] = client.gather(futures)
    files = [file for shard in done for file in shard.files]
    return Written(files, sum(s.boards for s in done), sum(s.bytes for s in done), done[0].seed)


def _write_shard(path: str, n: Count, shard: tuple[int, int], settings: dict[str, Any]) -> Written:
    name, deadline = _native.shard_path(path, *shard), time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return _commands.write(name, n, shard=shard, resume=True, **settings)
        except BlockingIOError:
            if time.monotonic() > deadline:
                raise
            time.sleep(1)


def array(n: Count, *, chunk: int | None = None, **settings: Any) -> dask.array.Array:
    """A lazy array of the boards of `fleetgen.Dataset(n, **settings)`.

    Args:
        chunk: The boards in each chunk; by default about 100 MB of them.
    """
    boards = Dataset(n, **settings)
    if chunk is None:
        chunk = 100_000_000 // (boards.shape[1] * boards.shape[2])
    elif chunk < 1:
        raise ValueError(f"a chunk has at least 1 board, not {chunk}")
    name = f"fleetgen-{tokenize(vars(boards), chunk)}"
    meta = np.empty((0, 0, 0), np.uint8)
    lazy: dask.array.Array = dask.array.from_array(
        boards, chunks=(chunk, -1, -1), name=name, meta=meta, fancy=False, inline_array=True
    )
    return lazy
