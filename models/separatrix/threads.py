"""Long passes over the points, shared among a few cores."""

import gc
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from functools import cache, partial, reduce
from itertools import pairwise, starmap
from threading import Lock
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from separatrix.arrays import blocks

T = TypeVar("T")

LANES = min(os.cpu_count() or 1, 4)  # more would only queue for memory
# With fewer cells, starting threads costs more than they save.
SHARED_FROM = 2_500_000

_cores_in_use, _counting = Lock(), Lock()
_pauses: list[bool] = []  # the first says whether the collector was on


def over_blocks(work: Callable[[slice], T], merge: Callable[[T, T], T], rows: int, width: int) -> T:
    """Do `work` on each block of one or more rows, and merge the results in their order."""

    def lane(start: int, stop: int) -> T:
        return reduce(merge, map(work, blocks(stop, width, start)))

    if rows * width < SHARED_FROM or LANES == 1:
        return lane(0, rows)
    first, *others = pairwise(rows * index // LANES for index in range(LANES + 1))
    if not _cores_in_use.acquire(blocking=False):
        return reduce(merge, starmap(lane, (first, *others)))  # the same sums, to the last digit
    try:
        # BLAS gains little from threads on tall thin blocks, and its own would make ours queue.
        with _blas().limit(limits=1), collector_paused(), ThreadPoolExecutor(LANES - 1) as pool:
            later = [pool.submit(copy_context().run, partial(lane, *ends)) for ends in others]
            return reduce(merge, (each.result() for each in later), lane(*first))
    finally:
        _cores_in_use.release()


@contextmanager
def collector_paused() -> Iterator[None]:
    """A collection set off on another thread would destroy a program's widgets there."""
    with _counting:
        _pauses.append(gc.isenabled())
        gc.disable()
    try:
        yield
    finally:
        with _counting:
            if _pauses.pop() and not _pauses:
                gc.enable()


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
