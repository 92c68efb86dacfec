"""What ten times the rows cost each method, in time and in memory."""

from functools import partial
from pathlib import Path

from algorithms import METHODS
from benchmarks.common import K, contaminated, peak_megabytes, print_table, seconds

ROWS = 10_000, 100_000, 1_000_000


def run(folder: Path) -> None:
    tables = [contaminated(n, 50) for n in ROWS]

    def measure(key: str) -> list[object]:
        fits = [partial(METHODS[key](n_components=K).fit, X) for X in tables]
        return [METHODS[key].title, *map(seconds, fits), *map(peak_megabytes, fits)]

    headings = [f"{n:,} rows ({unit})" for unit in ("s", "MB") for n in ROWS]
    print_table(["50 variables", *headings], map(measure, METHODS))
