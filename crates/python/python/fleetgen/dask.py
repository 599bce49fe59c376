"""Datasets across a Dask cluster. This needs the extra `fleetgen[dask]`."""

import functools
import operator
import os
import time
import uuid
from collections.abc import Callable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from . import _native
from ._commands import Written
from ._dataset import Dataset
from ._positions import Positions
from ._settings import Count, GameSettings, Path, RunSettings

try:
    import dask.array
    import distributed
    from dask.base import tokenize
    from dask.delayed import delayed
except ImportError as error:
    raise ImportError('fleetgen.dask needs Dask: pip install "fleetgen[dask]"') from error

__all__ = ["array", "positions", "write"]

# A worker that the scheduler gave up on may still be writing its shard. This is how long another
# waits for it before the task fails and is retried.
_PATIENCE_SECONDS = 600

_GAME_SETTINGS = ("rules", *GameSettings.__annotations__)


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
    unfinished ones resumed, so it is safe to retry a task, or the whole call. With `force=True`,
    files and unfinished runs of other settings are replaced. If the call is interrupted or fails,
    the shards that have not begun are cancelled, and those that have are stopped.

    Args:
        client: The cluster; by default that of the current `distributed.Client`.
        retries: How often a task that raises is run again.
        settings: The other arguments of `fleetgen.write`, such as `positions=True`. Rules and
            shots are read here, so their files need not be shared. Each task uses one thread
            unless `threads` says otherwise.
    """
    if clashing := {"shard", "resume"} & settings.keys():
        raise TypeError(f"fleetgen.dask.write sets {clashing.pop()} itself")
    force = settings.pop("force", False)
    settled = _native.settle(arguments.call(RunSettings, settings, seed=operator.index(seed)))
    settings = {
        "threads": 1,
        **{name: value for name, value in settings.items() if name not in _GAME_SETTINGS},
        "force": force,
        "rules": settled["rules"],
        "shots": None if settled["grid"] else settled["shots"],
        "grid": settled["grid"],
        "announce": settled["announce"],
        "seed": settled["seed"],
    }
    path = os.path.abspath(path)
    # This refuses a number of shards that is out of range.
    _native.shard_path(path, 1, shards)

    client = client or distributed.get_client()
    parts = [(number, shards) for number in range(1, shards + 1)]
    task = functools.partial(_write_shard, path=path, n=n, settings=settings)
    futures = client.map(task, parts, key=f"fleetgen-write-{uuid.uuid4().hex}", retries=retries)
    try:
        done: list[Written] = client.gather(futures)
    except BaseException:
        client.cancel(futures)
        raise
    files = [file for shard in done for file in shard.files]
    return Written(files, sum(s.boards for s in done), sum(s.bytes for s in done), done[0].seed)


def _write_shard(shard: tuple[int, int], path: str, n: Count, settings: dict[str, Any]) -> Written:
    own = {**settings, "path": _native.shard_path(path, *shard), "n": n, "shard": shard}
    is_cancelled = _cancellation()
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return _resume_or_replace(own, is_cancelled)
        except BlockingIOError:
            if time.monotonic() > deadline or is_cancelled():
                raise
            time.sleep(1)


def _resume_or_replace(settings: dict[str, Any], is_cancelled: Callable[[], bool]) -> Written:
    try:
        return Written(
            **_native.write(arguments.call(RunSettings, {}, **settings, resume=True), is_cancelled)
        )
    except ValueError:
        if not settings["force"]:
            raise
    # An unfinished run of other settings is replaced only by a run that does not resume.
    return Written(**_native.write(arguments.call(RunSettings, {}, **settings), is_cancelled))


def _cancellation() -> Callable[[], bool]:
    """A test of whether the running task has been cancelled. Dask does not stop such a task."""
    worker = distributed.get_worker()
    key = worker.get_current_task()

    def is_cancelled() -> bool:
        task = worker.state.tasks.get(key)
        return task is None or task.state == "cancelled"

    return is_cancelled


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


def positions(n: Count, *, chunk: int = 65536, **settings: Any) -> dict[str, dask.array.Array]:
    """Lazy arrays by the keys of `fleetgen.Positions(n, **settings)`.

    Arrays that are computed together share the work of each chunk.

    Args:
        chunk: The positions in each chunk.
    """
    if chunk < 1:
        raise ValueError(f"a chunk has at least 1 position, not {chunk}")
    source = Positions(n, **settings)
    places = range(len(source))
    runs = [places[first : first + chunk] for first in places[::chunk]] or [places]
    token = tokenize(vars(source), chunk)
    batches = [
        delayed(_positions_in)(source, run, dask_key_name=(f"fleetgen-{token}", run.start))
        for run in runs
    ]

    def column(name: str, empty: NDArray[Any]) -> dask.array.Array:
        parts = [
            dask.array.from_delayed(batch[name], (len(run), *empty.shape[1:]), empty.dtype)
            for batch, run in zip(batches, runs, strict=True)
        ]
        whole: dask.array.Array = dask.array.concatenate(parts)
        return whole

    return {name: column(name, empty) for name, empty in source[:0].items()}


def _positions_in(source: Positions, run: range) -> dict[str, NDArray[Any]]:
    return source[run.start : run.stop]
