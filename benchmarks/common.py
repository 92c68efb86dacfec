"""Test data, timing and tables."""

import sys
import time
import tracemalloc
from collections.abc import Callable, Iterable
from itertools import cycle
from pathlib import Path

import numpy as np

from algorithms.numerics.arrays import Array

K = 5
COMMAND = [sys.executable, str(Path(__file__).parent.parent / "main.py")]


def contaminated(n: int, p: int) -> Array:
    """Rows near a subspace of five dimensions. The first tenth lies far from it."""
    rng = np.random.default_rng(0)
    axes = np.linalg.qr(rng.standard_normal((p, K + 1)))[0].T
    X = rng.standard_normal((n, p))
    X *= 0.3
    X += rng.standard_normal((n, K)) * np.linspace(10, 4, K) @ axes[:K]
    X[: n // 10] += 25 * axes[K]
    return X


def write_csv(path: Path, X: Array, times: int = 1, sites: int = 0) -> Path:
    """With `sites`, a last column holds a category of so many levels."""
    line = "S%d" + ",%.6g" * X.shape[1]
    ends = cycle([f",site {index}\n" for index in range(sites)] or ["\n"])
    body = "".join(line % (index, *row.tolist()) + next(ends) for index, row in enumerate(X))
    names = ["sample", *(f"x{index}" for index in range(X.shape[1])), *(["site"] if sites else [])]
    with path.open("w") as file:
        file.write(",".join(names) + "\n")
        file.writelines([body] * times)
    return path


def seconds(job: Callable[[], object], repeats: int = 3, patience: float = 8) -> float:
    """The best of several runs; a slow job runs once."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < patience:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def peak_megabytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def print_table(headings: list[str], rows: Iterable[list[object]]) -> None:
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in rows:
        print(f"| {' | '.join(map(_text, row))} |", flush=True)


def _text(cell: object) -> str:
    return format(cell, ".3g" if cell < 999 else ",.0f") if isinstance(cell, float) else str(cell)
