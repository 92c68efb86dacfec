"""What ten times the rows cost each method, in time and in memory."""

from functools import partial
from itertools import pairwise
from pathlib import Path

from algorithms import METHODS
from benchmarks.common import K, contaminated, peak_megabytes, print_table, seconds

ROWS = 10_000, 100_000, 1_000_000


def run(folder: Path) -> None:
    tables = [contaminated(n, 50) for n in ROWS]

    def measure(key: str) -> list[object]:
        fits = [partial(METHODS[key](n_components=K).fit, X) for X in tables]
        times = [seconds(fit) for fit in fits]
        growth = [f"{longer / shorter:.1f} ×" for shorter, longer in pairwise(times)]
        return [METHODS[key].title, *growth, times[-1], *map(peak_megabytes, fits)]

    headings = [
        *(f"Time, {fewer:,} to {more:,} rows" for fewer, more in pairwise(ROWS)),
        f"{ROWS[-1]:,} rows (s)",
        *(f"{n:,} rows (MB)" for n in ROWS),
    ]
    print_table(["50 variables", *headings], map(measure, METHODS))
