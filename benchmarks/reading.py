"""Reading CSV, beside a bare pandas.read_csv."""

from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.common import contaminated, print_table, seconds, write_csv
from robustlens.readers import read_table


def run(folder: Path) -> None:
    def measure(n: int, p: int) -> list[object]:
        path = write_csv(folder / "table.csv", contaminated(n, p))
        ours, bare = (seconds(partial(reader, path)) for reader in (read_table, pd.read_csv))
        return [f"{n:,} × {p:,}", ours, bare, ours / bare]

    print_table(["CSV", "Ours (s)", "pandas (s)", "Ratio"], [measure(200_000, 50), measure(200, 20_000)])
