"""What judging single cells costs: Cellwise PCA beside ROBPCA, and the cell model within a command."""

import os
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from scipy.linalg import subspace_angles

from algorithms import PCA, ROBPCA, CellwisePCA
from algorithms.progress import Reporter
from benchmarks.common import COMMAND, K, contaminated, peak_megabytes, print_table, seconds
from robustlens.analysis.cell_models import with_cell_model
from robustlens.analysis.fitting import verdicts_only
from robustlens.data.dataset import Dataset
from robustlens.data.table import table_of
from robustlens.explain.sentences import reasons
from robustlens.explain.suspects import suspects
from robustlens.recipe import Recipe

WRONG_SHARE = 0.1
WRONG_BY = 6


def run(folder: Path) -> None:
    headings = ["Data", "Cellwise PCA (s)", "ROBPCA (s)", "Ratio", "Extra memory (MB)"]
    headings += ["Degrees off: cellwise / ROBPCA", "Wrong cells found", "Good cells flagged"]
    print_table(headings, (_measure(n, 50) for n in (1000, 100_000)))
    headings = ["Data", "`fit` (CPU s)", "Of that, the cell model", "It adds"]
    print_table(headings, (_cell_model(n, 50, folder) for n in (10_000, 100_000, 1_000_000)))


def _cell_model(n: int, p: int, folder: Path) -> list[object]:
    """Its fit, its search of every row, and what its reasons cost more than the method's own."""
    X = contaminated(n, p)
    np.save(source := folder / "table.npy", X)
    words = [*COMMAND, "fit", "-k", str(K), str(source), "--out", str(folder / "fit")]
    whole = _cpu_seconds(partial(subprocess.run, words, check=True, capture_output=True))
    plain = verdicts_only(Dataset.of(table_of(X)), Recipe(parameters={"n_components": K}))
    rows = np.flatnonzero(plain.flagged)

    def explain() -> None:
        modelled = with_cell_model(plain, Reporter(None))
        suspects(modelled)
        reasons(modelled, rows)

    added = _cpu_seconds(explain) - _cpu_seconds(partial(reasons, plain, rows))
    return [f"{n:,} × {p}", whole, added, f"{added / (whole - added):.0%}"]


def _cpu_seconds(job: Callable[[], object]) -> float:
    """The best of two runs, with any child processes."""

    def clock() -> float:
        return time.process_time() + os.times().children_user + os.times().children_system

    times = []
    for _ in range(2):
        start = clock()
        job()
        times.append(clock() - start)
    return min(times)


def _measure(n: int, p: int) -> list[object]:
    X = contaminated(n, p)
    regular = slice(n // 10, None)
    truth = PCA(n_components=K).fit(X[regular]).components_
    wrong = np.random.default_rng(1).random(X.shape) < WRONG_SHARE
    X += wrong * WRONG_BY * X[regular].std(axis=0)
    cellwise = CellwisePCA(n_components=K)
    robpca = ROBPCA(n_components=K)
    ours, theirs = (seconds(partial(model.fit, X), repeats=15) for model in (cellwise, robpca))
    angles = (np.degrees(subspace_angles(truth.T, model.components_.T).max()) for model in (cellwise, robpca))
    flagged = cellwise.cell_outliers_[regular]
    wrong = wrong[regular]
    return [
        f"{n:,} × {p}",
        ours,
        theirs,
        f"{ours / theirs:.1f} ×",
        peak_megabytes(partial(cellwise.fit, X)),
        " / ".join(f"{angle:.2f}" for angle in angles),
        f"{flagged[wrong].mean():.1%}",
        f"{flagged[~wrong].mean():.1%}",
    ]
