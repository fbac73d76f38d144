"""Where tasks run: in threads here, each of which drives one worker process, or on a dask cluster."""

import os
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from lemmacheck.errors import InputError, LemmacheckError
from lemmacheck.run import workers


class Pool(NamedTuple):
    executor: Executor
    width: int
    """How many tasks it can run at once."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def opened(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Pool]:
    """If the block is interrupted, every task ends at once."""
    if scheduler:
        with _cluster(scheduler) as pool:
            yield pool
        return
    width = jobs or cores()
    with ThreadPoolExecutor(width) as executor:
        try:
            yield Pool(executor, width)
        except BaseException:
            with workers.halted():
                executor.shutdown(cancel_futures=True)
            raise


@contextmanager
def _cluster(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError('`--scheduler` needs dask: pip install "dask[distributed]"') from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a dask scheduler at {address}: {error}") from None
    with client:
        try:
            yield Pool(client.get_executor(pure=False), max(sum(client.nthreads().values()), 1))
        except (CancelledError, KilledWorker) as error:
            raise LemmacheckError(f"the cluster at {address} gave up a task: {error!r}") from None
