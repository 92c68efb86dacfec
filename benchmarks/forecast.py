"""`robustlens score` on a long series, by forecast beside PCA."""

import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow
from pyarrow.parquet import ParquetWriter
from scipy.signal import lfilter

from benchmarks.common import COMMAND, K, contaminated, print_table
from benchmarks.streaming import seconds_and_megabytes

PIECE = 100_000
VARIABLES = 50
KNOWN = 5000
LENGTHS = (1_000_000, 3_000_000)
METHODS = ("pca", "forecast")
MEMORY = 0.8  # the share of each reading that the next one keeps


def run(folder: Path) -> None:
    good = contaminated(2 * PIECE, VARIABLES)[-PIECE - KNOWN :]
    table = pd.DataFrame(lfilter([1], [1, -MEMORY], good, axis=0)).add_prefix("x")
    known = _write(folder / "known.parquet", table[:KNOWN], 1)
    for method in METHODS:
        fit = ["fit", known, "--known-good", "--method", method, "-k", str(K), "--out", folder / method]
        subprocess.run([*COMMAND, *map(str, fit)], check=True, capture_output=True)

    def measure(n: int) -> list[object]:
        path = _write(folder / "new.parquet", table[KNOWN:], n // PIECE)
        pca, forecast = (
            seconds_and_megabytes(["score", folder / method / "model.rlmodel", path, "--out", folder / "out"])
            for method in METHODS
        )
        return [f"{n:,} × {VARIABLES}", pca[0], forecast[0], pca[0] / forecast[0], pca[1], forecast[1]]

    print_table(
        ["Parquet", "PCA (s)", "Forecast (s)", "Speed over PCA's", "PCA (MB)", "Forecast (MB)"],
        map(measure, LENGTHS),
    )


def _write(path: Path, table: pd.DataFrame, repeats: int) -> Path:
    """The table over and over, under times that rise by the minute."""

    def piece(repeat: int) -> pyarrow.Table:
        minutes = np.datetime64("2026-01-01", "s") + 60 * (repeat * len(table) + np.arange(len(table)))
        return pyarrow.Table.from_pandas(table.assign(time=minutes), preserve_index=False)

    with ParquetWriter(path, piece(0).schema) as writer:
        for repeat in range(repeats):
            writer.write_table(piece(repeat))
    return path
