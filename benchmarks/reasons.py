"""Decimal slips in real tables: are they named and listed? The sets are those of `quality`."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import robustlens
from algorithms.numerics.arrays import Array
from benchmarks.common import print_table
from benchmarks.peers import HERE, ROBPY
from robustlens.explain.evidence import evidence
from robustlens.explain.suspects import suspects
from robustlens.results.run import Run

MOST_ROWS = 600
SPOILED_SHARE = 1 / 12
Z_LIMIT = 3.5  # Iglewicz and Hoaglin's, for the robust z-score
FIGURES = ["Reason names a slip", "Slips among the first m", "Slips listed", "List's length over m"]

Answer = tuple[Array, Array]  # each row's top variable, and the flat places of the suspects, worst first


def run(folder: Path) -> None:
    tables = {name: spoiled(X) for name, X in regular_rows(folder)}
    found: dict[str, dict[str, list[float]]] = {}
    with TemporaryDirectory() as scratch:
        for name, (X, _) in tables.items():
            np.save(Path(scratch, f"{name}.npy"), X)
        subprocess.run([*ROBPY, str(HERE / "robpy_cells.py"), scratch], check=True)
        for name, (X, slips) in tables.items():
            ours = robustlens.fit(X, suggested=True).run
            answers = {
                "Cell model": of_run(ours),
                "Cellwise PCA": of_run(robustlens.fit(X, method="cellwise").run),
                "Robust z-score": of_scores(robust_z(X), Z_LIMIT),
            }
            if (path := Path(scratch, f"{name}.npz")).exists():
                with np.load(path) as ddc:
                    answers["robpy's DDC"] = of_scores(ddc["z"], float(ddc["limit"]))
            for method, answer in answers.items():
                found.setdefault(method, {})[name] = figures(answer, slips, ours.flagged)
    means = [
        [method, len(own), *np.nanmean(list(own.values()), axis=0).round(2).tolist()]
        for method, own in found.items()
    ]
    print_table(["Means", "Tables", *FIGURES], means)
    firsts: list[list[object]] = [
        [name, *(own[name][1] if name in own else "" for own in found.values())] for name in tables
    ]
    print_table([FIGURES[1], *found], firsts)


def regular_rows(folder: Path) -> Iterator[tuple[str, Array]]:
    """Of each set with 5 to 60 variables that take over 20 values, and with 100 regular rows or more."""
    for path in sorted(folder.glob("*.npz")):
        with np.load(path) as stored:
            X = stored["X"].astype(float)
            regular = stored["y"] == 0
        X = X[regular][:, [len(np.unique(column)) > 20 for column in X.T]]
        if 5 <= X.shape[1] <= 60 and len(X) >= 100:
            yield path.stem, X


def spoiled(X: Array) -> tuple[Array, Array]:
    """Some rows get one or two slips. Each takes a usual value well out of its variable's central 98%."""
    rng = np.random.default_rng(0)
    X = X[rng.permutation(len(X))[:MOST_ROWS]]
    low, high = np.quantile(X, [0.01, 0.99], axis=0)
    slipped = X * 10.0 ** rng.choice([-1, 1], X.shape)
    possible = (low <= X) & (high >= X) & ((slipped < low) | (slipped > high))
    possible &= np.abs(slipped - X) > (high - low) / 10
    slips = np.zeros(X.shape, bool)
    for row in range(int(SPOILED_SHARE * len(X))):
        slips[row, rng.permutation(np.flatnonzero(possible[row]))[: rng.integers(1, 3)]] = True
    return np.where(slips, slipped, X), slips


def of_run(run: Run) -> Answer:
    cells = suspects(run)
    top = evidence(run, np.arange(len(run))).leading(1)[:, 0]
    return top, cells.rows * len(run.model.layout.names) + cells.columns


def robust_z(X: Array) -> Array:
    """Where the MAD is zero, the mean absolute deviation stands in."""
    deviations = X - np.median(X, axis=0)
    mad = 1.4826 * np.median(np.abs(deviations), axis=0)
    return deviations / np.maximum(np.where(mad > 0, mad, 1.2533 * np.abs(deviations).mean(axis=0)), 1e-300)


def of_scores(z: Array, limit: float) -> Answer:
    sizes = np.nan_to_num(np.abs(z))
    return sizes.argmax(axis=1), np.argsort(-sizes, axis=None)[: np.count_nonzero(sizes > limit)]


def figures(answer: Answer, slips: Array, flagged: Array) -> list[float]:
    """Every method gives its reasons for the same rows: the spoiled ones that the suggested settings flag."""
    top, listed = answer
    rows = np.flatnonzero(flagged & slips.any(axis=1))
    hits = slips.ravel()[listed]
    m = int(slips.sum())
    named = slips[rows, top[rows]].mean() if len(rows) else np.nan
    return [named, hits[:m].sum() / m, hits.sum() / m, len(listed) / m]
