"""Dates whose day and month could be the other way round."""

from collections.abc import Iterator

from robustlens.checks.finding import Finding
from robustlens.results.run import Run
from robustlens.results.timeline import timeline
from robustlens.wording import flag

KIND = "date order"


def check(run: Run) -> Iterator[Finding]:
    line = timeline(run)
    if not (line and line.ambiguous):
        return
    taken, other = ("day", "month") if line.day_first else ("month", "day")
    yield Finding(
        f"Day and month cannot be told apart in column {line.column}. The {taken} is taken to come first; "
        f"if the {other} does, say so{flag(f'--{other}-first')}.",
        KIND,
        line.column,
    )
