"""False alarms and detected faults on the Tennessee Eastman process.

The folder holds the runs of Braatz's group: d00.dat to fit, the steady d00_te.dat, and d01_te.dat onwards.
"""

from pathlib import Path

import numpy as np
import pandas as pd

import robustlens
from algorithms.numerics.arrays import Array
from benchmarks.common import print_table

METHODS = {"Forecast": "forecast", "PCA": "pca", "LPP": "lpp"}
VARIABLES = [*(f"XMEAS{j}" for j in range(1, 42)), *(f"XMV{j}" for j in range(1, 12))]
BEFORE_FAULT = 160  # rows
FAIR_RISK = 0.01


def run(folder: Path) -> None:
    known = _read(folder / "d00.dat", "2026-01-01")
    models = [robustlens.fit(known, known_good=True, method=key).model for key in METHODS.values()]

    def severities(path: Path) -> Array:
        """A row for each method."""
        table = _read(path, "2026-03-01")
        return np.array([model.score(table).run.severity for model in models])

    steady = severities(folder / "d00_te.dat")
    # A method that cries wolf also sees more faults, so each gets a second limit at one rate for all.
    fair = np.quantile(steady, 1 - FAIR_RISK, axis=1, keepdims=True)

    def line(name: str, severity: Array) -> list[object]:
        shares = [*np.mean(severity > 1, axis=1), *np.mean(severity > fair, axis=1)]
        return [name, *(f"{100 * share:.1f}" for share in shares)]

    paths = sorted(set(folder.glob("d[0-9][0-9]_te.dat")) - {folder / "d00_te.dat"})
    faults = {f"Fault {int(path.name[1:3])}": severities(path) for path in paths}
    lines = [line("Steady run", steady)]
    if faults:
        lines.append(
            line("Before the faults", np.hstack([each[:, :BEFORE_FAULT] for each in faults.values()]))
        )
    lines += [line(name, each[:, BEFORE_FAULT:]) for name, each in faults.items()]
    print_table(["Rows flagged (%)", *METHODS, *(f"{name} at {FAIR_RISK:.0%}" for name in METHODS)], lines)


def _read(path: Path, start: str) -> pd.DataFrame:
    """The plant is sampled every three minutes."""
    values = np.loadtxt(path)
    if len(values) == len(VARIABLES):  # d00.dat alone has its samples in columns
        values = values.T
    times = pd.date_range(start, periods=len(values), freq="3min").astype(str)
    return pd.DataFrame(values, columns=VARIABLES).assign(time=times)
