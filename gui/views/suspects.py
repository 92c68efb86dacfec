"""The list of suspect cells, worst first, with the buttons that mend them."""

from typing import Any

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, Signal

from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from gui import theme
from gui.views.cell_editor import CellEditor
from gui.views.grid import ALIGNMENT, BACKGROUND, RIGHT, Grid, GridModel
from gui.views.view import View
from gui.widgets import button, column, label, row
from gui.worker import Worker
from gui.workspace import Workspace
from robustlens.explain.suspects import Suspects, are_at_hand, lasting_steps
from robustlens.inspection.findings import suspects_on_show
from robustlens.plots.cells import edited_cells
from robustlens.plots.spec import GREEN
from robustlens.results.samples import STATUS_NAMES, Lineup
from robustlens.wording import counted, number

NONE = Suspects.ranked([])
# Qt's selections grow slow with many separate ranges.
MOST_LISTED = 5000


class SuspectModel(GridModel):
    def __init__(self, lineup: Lineup, found: Suspects) -> None:
        after = f" after {steps}" if (steps := lasting_steps(lineup.run)) else ""
        headings = ["Row", "Sample", "Variable", f"Value{after}", f"Expected{after}", "z", "Remark"]
        super().__init__(len(found), headings)
        self._lineup = lineup
        self._found = found
        self._edited = set(zip(*edited_cells(lineup), strict=True))

    def _is_edited(self, line: int) -> bool:
        return (self._found.rows[line], self._found.columns[line]) in self._edited

    def text(self, row: int, column: int) -> str:
        found = self._found
        lineup = self._lineup
        sample = int(self._found.rows[row])
        remarks = [
            "edited" if self._is_edited(row) else "",
            "odd as a whole" if found.odd[row] else "",
            STATUS_NAMES[lineup.status[sample]],
        ]
        return (
            str(lineup.locate(sample)[1] + 1),
            lineup.label(sample),
            lineup.run.model.layout.names[found.columns[row]],
            number(found.values[row], 6),
            number(found.expected[row]),
            number(found.z[row], 3),
            ", ".join(filter(None, remarks)),
        )[column]

    def extra(self, row: int, column: int, role: int) -> Any:
        if role == ALIGNMENT and column in (0, 3, 4, 5):
            return RIGHT
        return theme.faded(GREEN, 0.25) if role == BACKGROUND and self._is_edited(row) else None


class SuspectList(View):
    chose = Signal(int)  # the sample of the one cell that was chosen

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.lineup_changed)
        self._found = NONE
        self._following = False
        self._answered = self.selection.rows  # the selection that the chosen lines stand for
        self._finder = Worker(self)
        self._finder.failed.connect(workspace.report)
        self._title = label(bold=True)
        self._grid = Grid("Suspect cells")
        self._title.setObjectName("suspectCount")
        self._grid.setObjectName("suspects")
        self._grid.horizontalHeader().setStretchLastSection(True)
        tip = (
            "Choose every listed cell, except in samples that are odd as a whole: their values may be right."
        )
        self._all = button("Choose All but Odd Samples", tip, self._choose_all)
        self._editor = CellEditor(workspace, self._editable)
        heading = row(self._title, self._all)
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self._grid, self._editor, spacing=3))
        self.document.lineup_changed.connect(self._forget)
        self.document.changed.connect(self._editor.update_buttons)

    def refresh(self) -> None:
        self._forget()
        if not (lineup := self.document.lineup):
            return
        if all(map(are_at_hand, lineup.runs)):
            self._show(lineup, suspects_on_show(lineup))
            return
        self._title.setText("Looking for suspect cells…")
        self._finder.start(
            "Listing the suspect cells",
            lambda progress: suspects_on_show(lineup, Reporter(progress)),
            lambda found: self._show(lineup, found),
        )

    def show_selection(self) -> None:
        if self.selection.rows is not self._answered:
            self._mark(self.selection.mask[self._found.rows])

    def chosen(self) -> Suspects:
        if not len(self._found):
            return NONE
        selection = self._grid.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        lines = {line for span in spans for line in range(span.top(), span.bottom() + 1)}
        return self._found[np.array(sorted(lines), dtype=np.intp)]

    def prefer(self, sample: int, variable: int) -> None:
        """Choose this cell alone, if it is listed."""
        if (wanted := (self._found.rows == sample) & (self._found.columns == variable)).any():
            self._mark(wanted)

    def _forget(self) -> None:
        """At once, so that no button acts on the cells of an earlier result."""
        self._finder.cancel()
        self._found = NONE
        self._grid.show_model(None)
        self._title.setText("")
        self._all.setEnabled(False)
        self._editor.update_buttons()

    def _show(self, lineup: Lineup, found: Suspects) -> None:
        self._found = found[:MOST_LISTED]
        self._grid.show_model(SuspectModel(lineup, self._found))
        self._grid.selectionModel().selectionChanged.connect(self._pass_on)
        self._grid.resizeColumnsToContents()
        for place in range(self._grid.model().columnCount() - 1):
            self._grid.setColumnWidth(place, self._grid.columnWidth(place) + 16)
        title = counted(len(found), "suspect cell")
        if odd := int(found.odd.sum()):
            title += f", {odd:,} in odd samples"
        if len(found) > MOST_LISTED:
            title += f". The worst {MOST_LISTED:,} are listed; an export has all"
        self._title.setText(title)
        self._all.setEnabled(not self._found.odd.all())
        self._mark(self.selection.mask[self._found.rows])

    def _editable(self) -> list[tuple[int, str, float | None]]:
        """New samples cannot be edited, and an expectation is of use only in the input's units."""
        if not (run := self.document.run):
            return []
        cells = self.chosen()
        names = run.model.layout.names
        steps = lasting_steps(run)
        return [
            (sample, names[variable], None if steps else expected)
            for sample, variable, expected in zip(
                cells.rows.tolist(), cells.columns.tolist(), cells.expected.tolist(), strict=True
            )
            if sample < len(run)
        ]

    def _choose_all(self) -> None:
        self._mark(~self._found.odd)
        self._pass_on()

    def _mark(self, wanted: Array) -> None:
        self._answered = self.selection.rows
        if model := self._grid.model():
            spans = QItemSelection()
            edges = np.flatnonzero(np.diff(wanted, prepend=False, append=False)).reshape(-1, 2).tolist()
            for start, stop in edges:
                spans.select(model.index(start, 0), model.index(stop - 1, model.columnCount() - 1))
            self._following = True
            self._grid.selectionModel().select(spans, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self._following = False
            if edges:
                self._grid.scrollTo(model.index(edges[0][0], 0))
        self._editor.update_buttons()

    def _pass_on(self) -> None:
        if not self._following:
            rows = self.chosen().rows
            self.selection.select(rows)
            self._answered = self.selection.rows
            self._editor.update_buttons()
            if len(rows) == 1:
                self.chose.emit(int(rows[0]))
