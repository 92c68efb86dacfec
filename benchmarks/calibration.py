"""False alarms on clean data, under textbook and calibrated cutoffs."""

from pathlib import Path

import numpy as np

from algorithms import ROBPCA
from benchmarks.common import print_table


def run(folder: Path) -> None:
    def rates(n: int, p: int, k: int, cutoffs: str) -> str:
        found = []
        spreads = np.sqrt(np.r_[np.linspace(20, 8, k), np.linspace(0.5, 0.1, p - k)])
        for seed in range(20):
            training, new = np.split(np.random.default_rng(seed).normal(size=(n + 300, p)) * spreads, [n])
            model = ROBPCA(n_components=k, cutoffs=cutoffs).fit(training)
            found.append([model.outliers_.mean(), np.mean(model.predict(new) == -1)])
        return " / ".join(f"{100 * rate:.1f}" for rate in np.mean(found, axis=0))

    print_table(
        ["Data", "Textbook: own / new rows", "Calibrated: own / new rows"],
        (
            [f"{n} × {p}, k = {k}", rates(n, p, k, "textbook"), rates(n, p, k, "calibrated")]
            for n, p, k in ((100, 10, 3), (50, 100, 3), (50, 75, 10))
        ),
    )
