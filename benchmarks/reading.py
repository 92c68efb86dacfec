"""Reading CSV, beside a bare pandas.read_csv."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import contaminated, print_table, seconds, write_csv
from robustlens.readers import read_table

TURNS = 5


def run(folder: Path) -> None:
    def measure(n: int, p: int) -> list[object]:
        path = write_csv(folder / "table.csv", contaminated(n, p))
        # They take turns, since a shared machine changes its speed from one second to the next.
        turns = [
            [seconds(partial(read, path), 1) for read in (read_table, pd.read_csv)] for _ in range(TURNS)
        ]
        ours, bare = np.min(turns, axis=0)
        return [f"{n:,} × {p:,}", ours, bare, ours / bare]

    print_table(["CSV", "Ours (s)", "pandas (s)", "Ratio"], [measure(200_000, 50), measure(200, 20_000)])
