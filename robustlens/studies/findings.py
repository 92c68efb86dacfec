"""What a study hands back."""

import re
from dataclasses import dataclass
from typing import Any

from robustlens.plots.spec import Plot


@dataclass(frozen=True, eq=False)
class Findings:
    rows: list[dict[str, Any]]  # None where a figure does not apply
    plots: dict[str, Plot]  # by the name of their file

    @property
    def headings(self) -> list[str]:
        return list(self.rows[0])

    @property
    def titles(self) -> list[str]:
        """The headings, for people."""
        return [
            re.sub(r"\b(evr|odr|sd)\b", lambda word: word[0].upper(), name.replace("_", " "))
            for name in self.headings
        ]

    def lines(self) -> list[list[str]]:
        return [[_readable(value) for value in row.values()] for row in self.rows]


def _readable(value: Any) -> str:
    return "" if value is None else f"{round(value, 2):g}" if isinstance(value, float) else str(value)
