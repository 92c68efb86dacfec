"""What a study hands back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from robustlens.plots.spec import Plot


@dataclass(frozen=True, eq=False)
class Findings:
    rows: list[dict[str, Any]]  # None where a figure does not apply
    plots: dict[str, Plot]  # by the name of their file
    settings: dict[str, Any] = field(default_factory=dict)  # all that is needed to repeat the study
    more_tables: dict[str, list[dict[str, Any]]] = field(default_factory=dict)  # by the name of their file
    notes: Sequence[str] = ()

    def with_settings_in_rows(self) -> "Findings":
        """Each row then tells by itself how it was measured. Its own values take precedence."""

        def filled(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
            return [row | self.settings | row for row in rows]

        more = {name: filled(rows) for name, rows in self.more_tables.items()}
        return replace(self, rows=filled(self.rows), more_tables=more, settings={})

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


def together(runs: Sequence[Findings]) -> Findings:
    """Runs of one study, the latest first, with their settings. Several are told apart by their number."""
    runs = [run.with_settings_in_rows() for run in runs]
    if len(runs) == 1:
        return runs[0]
    rows = []
    plots: dict[str, Plot] = {}
    more: dict[str, list[dict[str, Any]]] = {}
    for number, run in reversed(list(enumerate(runs, 1))):
        rows += [{"run": number} | row for row in run.rows]
        plots |= {f"{name}-{number}": plot for name, plot in run.plots.items()}
        for name, table in run.more_tables.items():
            more.setdefault(name, []).extend({"run": number} | row for row in table)
    return Findings(rows, plots, more_tables=more)


def _readable(value: Any) -> str:
    return "" if value is None else f"{round(value, 2):g}" if isinstance(value, float) else str(value)
