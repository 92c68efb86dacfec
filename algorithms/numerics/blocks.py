"""Passes over large arrays in cache-sized blocks, on every core."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from algorithms.progress import Reporter

T = TypeVar("T")

BLOCK_CELLS = 1 << 18
THREADS = min(os.cpu_count() or 1, 8)

_lock = threading.Lock()
_users = 0
_limit = ExitStack()
_limited: ThreadpoolController | None = None


@cache
def _blas(with_scipy: bool) -> ThreadpoolController:
    """A controller knows only the libraries that were loaded before it, and SciPy brings its own BLAS."""
    return ThreadpoolController()


@contextmanager
def serial_blas() -> Iterator[None]:
    """Keep BLAS to one thread: its own threads would spin against those of `blockwise`.

    The setting is global, so it is counted: the last of several overlapping jobs restores it.
    Code that imports SciPy's linear algebra within a job must enter this again.
    """
    global _users, _limited
    with _lock:
        loaded = _blas("scipy.linalg" in sys.modules)
        if not _users or loaded is not _limited:
            _limit.enter_context(loaded.limit(limits=1, user_api="blas"))
            _limited = loaded
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()


def blockwise(
    task: Callable[[slice], T], n: int, width: int, progress: Reporter | None = None, least: int = 1
) -> list[T]:
    """Run `task` on consecutive slices of range(n), sized for rows of `width` cells. Results keep order."""
    size = max(least, BLOCK_CELLS // max(width, 1))
    blocks = [slice(start, min(start + size, n)) for start in range(0, max(n, 1), size)]
    if len(blocks) == 1:
        return [task(blocks[0])]
    results: dict[int, T] = {}
    waiting = deque(range(len(blocks)))

    def work(progress: Reporter | None) -> None:
        """Each thread takes block after block: a future for each block would cost as much as its work."""
        try:
            for _ in blocks:  # so the number of reports does not depend on which thread is quicker
                if (index := _taken(waiting)) is not None:
                    results[index] = task(blocks[index])
                if progress:
                    progress.step(len(results), len(blocks))
        finally:
            waiting.clear()  # after an error or a cancel, the others stop too

    with serial_blas(), ThreadPoolExecutor(THREADS) as pool:
        helpers = [pool.submit(work, None) for _ in range(min(THREADS, len(blocks)) - 1)]
        work(progress)
        for helper in helpers:
            helper.result()
    return [results[index] for index in range(len(blocks))]


def _taken(queue: deque[int]) -> int | None:
    try:
        return queue.popleft()
    except IndexError:
        return None
