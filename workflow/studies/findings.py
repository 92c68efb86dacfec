"""What a study hands back."""

from dataclasses import dataclass
from typing import Any

from workflow.plots.spec import Plot


@dataclass(frozen=True, eq=False)
class Findings:
    rows: list[dict[str, Any]]  # None where a figure does not apply
    plots: dict[str, Plot]  # by the name of their file

    @property
    def headings(self) -> list[str]:
        return list(self.rows[0])

    def lines(self) -> list[list[str]]:
        return [[_readable(value) for value in row.values()] for row in self.rows]


def _readable(value: Any) -> str:
    return "" if value is None else f"{round(value, 2):g}" if isinstance(value, float) else str(value)
