"""What judging single cells costs, and what it gains, beside ROBPCA."""

from functools import partial
from pathlib import Path

import numpy as np
from scipy.linalg import subspace_angles

from algorithms import PCA, ROBPCA, CellwisePCA
from benchmarks.common import K, contaminated, peak_megabytes, print_table, seconds

WRONG_SHARE = 0.1
WRONG_BY = 6


def run(folder: Path) -> None:
    headings = ["Data", "Cellwise PCA (s)", "ROBPCA (s)", "Ratio", "Extra memory (MB)"]
    headings += ["Degrees off: cellwise / ROBPCA", "Wrong cells found", "Good cells flagged"]
    print_table(headings, (_measure(n, 50) for n in (1000, 100_000)))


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
