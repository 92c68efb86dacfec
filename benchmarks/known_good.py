"""The false alarms of known-good limits on independent Gaussian samples, where 5% are promised."""

from pathlib import Path

import numpy as np

import robustlens
from benchmarks.common import print_table

REPEATS = 300
NEW = 500
VARIABLES = 6


def run(folder: Path) -> None:
    print_table(["Known-good samples", "Mean (%)", "Middle 80% of the models (%)"], map(_line, (20, 99, 500)))


def _line(n: int) -> list[object]:
    rates = [_false_alarms(n, seed) for seed in range(REPEATS)]
    low, high = np.quantile(rates, [0.1, 0.9])
    error = np.std(rates) / np.sqrt(REPEATS)
    return [n, f"{np.mean(rates):.1f} ± {error:.1f}", f"{low:.1f} to {high:.1f}"]


def _false_alarms(n: int, seed: int) -> float:
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n + NEW, VARIABLES)) @ rng.standard_normal((VARIABLES, VARIABLES))
    return 100 * float(robustlens.fit(X[:n], known_good=True).score(X[n:]).run.flagged.mean())
