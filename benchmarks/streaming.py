"""The peak memory of `robustlens score`, as its input grows."""

import subprocess
import time
from pathlib import Path

import pandas as pd
import psutil
import pyarrow
from pyarrow.parquet import ParquetWriter

from benchmarks.common import COMMAND, K, contaminated, print_table, write_csv

PIECE = 100_000


def run(folder: Path) -> None:
    X = contaminated(PIECE, 10)
    training = write_csv(folder / "training.csv", X)
    subprocess.run(
        [*COMMAND, "fit", training, "-k", str(K), "--out", folder], check=True, capture_output=True
    )
    piece = pyarrow.Table.from_pandas(pd.read_csv(training))

    def measure(suffix: str, n: int) -> list[object]:
        path = folder / f"new.{suffix}"
        if suffix == "csv":
            write_csv(path, X, n // PIECE)
        else:
            with ParquetWriter(path, piece.schema) as writer:
                for _ in range(n // PIECE):
                    writer.write_table(piece)
        costs = seconds_and_megabytes(["score", folder / "model.rlmodel", path, "--out", folder / "out"])
        return [f"{n:,} × 10, {suffix}", path.stat().st_size / 1e6, *costs]

    print_table(
        ["Input", "File (MB)", "Time (s)", "Peak memory (MB)"],
        (measure(suffix, n) for suffix in ("csv", "parquet") for n in (1_000_000, 10_000_000)),
    )


def seconds_and_megabytes(words: list[str | Path]) -> tuple[float, float]:
    """The time that a command takes, and its peak memory."""
    start = time.perf_counter()
    peak = 0
    job = psutil.Popen([*COMMAND, *words], stdout=subprocess.DEVNULL)
    while job.poll() is None:
        peak = max(peak, job.memory_info().rss)
        time.sleep(0.01)
    assert job.returncode == 0
    return time.perf_counter() - start, peak / 1e6
