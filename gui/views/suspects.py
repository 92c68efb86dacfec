"""The list of suspect cells, worst first, with the buttons that mend them."""

from typing import Any

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal

from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from gui import theme
from gui.views.cell_editor import CellEditor, Chosen
from gui.views.grid import ALIGNMENT, BACKGROUND, RIGHT, Grid, GridModel
from gui.views.view import View
from gui.widgets import button, column, describe, label, row
from gui.worker import Worker
from gui.workspace import Workspace
from robustlens.data.table import as_text
from robustlens.explain.slips import shifted, slip_words
from robustlens.explain.suspects import Suspects, are_at_hand, lasting_steps
from robustlens.inspection.findings import suspects_on_show
from robustlens.inspection.fixing import decimal_slips
from robustlens.inspection.rows import expected_values
from robustlens.plots.cells import edited_cells
from robustlens.plots.spec import EDITED
from robustlens.results.samples import STATUS_NAMES, Lineup
from robustlens.wording import counted, number

NONE = Suspects.ranked([])
# Qt's selections grow slow with many separate ranges.
MOST_LISTED = 5000


class SuspectModel(GridModel):
    def __init__(self, lineup: Lineup, found: Suspects, slips: Array) -> None:
        after = f" after {steps}" if (steps := lasting_steps(lineup.run)) else ""
        headings = ["Row", "Sample", "Variable", f"Value{after}", f"Expected{after}", "z", "Remark"]
        super().__init__(len(found), headings)
        self._lineup = lineup
        self._found = found
        self._slips = slips
        self._edited = set(zip(*edited_cells(lineup), strict=True))

    def _is_edited(self, line: int) -> bool:
        return (self._found.rows[line], self._found.columns[line]) in self._edited

    def text(self, row: int, column: int) -> str:
        found = self._found
        lineup = self._lineup
        sample = int(self._found.rows[row])
        slip = int(self._slips[row])
        remarks = [
            f"perhaps {slip_words(found.values[row], slip)}" if slip else "",
            "edited" if self._is_edited(row) else "",
            "the whole sample is odd" if found.odd[row] else "",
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
        if role == ALIGNMENT and column in (0, 5):  # apart from the text that follows
            return Qt.AlignmentFlag.AlignCenter
        if role == ALIGNMENT and column in (3, 4):
            return RIGHT
        return theme.faded(EDITED, 0.4) if role == BACKGROUND and self._is_edited(row) else None


class SuspectList(View):
    chose = Signal(int)  # the sample of the one cell that was chosen

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.lineup_changed)
        self._found = NONE
        self._slips = np.zeros(0, dtype=int)
        self._unlisted = NONE  # a cell that was chosen on the map
        self._kept = NONE  # the cells that the user had chosen, while the next list is made
        self._scrolled = 0
        self._current = 0  # the line from which the arrow keys go on
        self._following = False
        self._answered = self.selection.rows  # the selection that the chosen lines stand for
        self._finder = Worker(self)
        self._finder.failed.connect(workspace.report)
        self._title = label(bold=True)
        self._grid = Grid("Suspect values")
        self._title.setObjectName("suspectCount")
        self._grid.setObjectName("suspects")
        self._grid.horizontalHeader().setStretchLastSection(True)
        tip = (
            "Choose every listed cell, except in samples that are odd as a whole: their values may be right."
        )
        self._all = button("Choose All but Odd Samples", tip, self._choose_all)
        self._offered = workspace.actions["accept expected"]
        self._fix = button("Accept expected", self._offered.toolTip(), lambda: self._offered.trigger())
        self._fix.setObjectName("fixValues")
        self.editor = CellEditor(workspace, self._editable, ["confirm value"])
        self.editor.serve(self._grid)
        self.editor.choice_changed.connect(self._show_offer)
        self.editor.edited.connect(self._choose_none)
        tip = "Show the chosen cell's variable against the one that best predicts it."
        self._plot = button("Plot", tip, self._plot_cell)
        self._plot.setObjectName("plotCell")
        self.editor.choice_changed.connect(lambda: self._plot.setEnabled(len(self.chosen()) > 0))
        heading = row(self._title, self._plot, self._all)
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self._grid, row(self._fix, self.editor, spacing=4), spacing=3))
        self.document.lineup_changed.connect(self._await_list)
        self.document.opened.connect(self._start_afresh)
        self.document.changed.connect(self.editor.update_buttons)

    def refresh(self) -> None:
        self._forget()
        if not (lineup := self.document.lineup):
            return
        if all(map(are_at_hand, lineup.runs)):
            self._show(lineup, suspects_on_show(lineup))
            return
        self._title.setText("Looking for suspect values…")
        self._finder.start(
            "Listing the suspect values",
            lambda progress: suspects_on_show(lineup, Reporter(progress)),
            lambda found: self._show(lineup, found),
        )

    def show_selection(self) -> None:
        if self._grid.model() and self.selection.rows is not self._answered:
            self._mark(self.selection.mask[self._found.rows])

    def chosen(self) -> Suspects:
        if len(self._unlisted) or not len(self._found):
            return self._unlisted
        return self._found[self._chosen_lines()]

    def _chosen_lines(self) -> Array:
        selection = self._grid.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        lines = {line for span in spans for line in range(span.top(), span.bottom() + 1)}
        return np.array(sorted(lines), dtype=np.intp)

    def prefer(self, sample: int, variable: int) -> None:
        """Choose this cell alone, listed or not."""
        wanted = (self._found.rows == sample) & (self._found.columns == variable)
        self._mark(wanted)
        if not wanted.any():
            unknown = np.array([np.nan])
            self._unlisted = Suspects(
                np.array([sample]), np.array([variable]), unknown, unknown, unknown, np.array([False])
            )
            self.editor.update_buttons()

    def _start_afresh(self) -> None:
        self._kept = NONE
        self._scrolled = 0
        self._current = 0

    def _await_list(self) -> None:
        """The selected samples stay selected, but their other cells must not become the chosen ones."""
        self._answered = self.selection.rows
        self._forget()

    def _forget(self) -> None:
        """At once, so that no button acts on the cells of an earlier result."""
        self._finder.cancel()
        if self._grid.model():
            self._kept = self.chosen()
            self._scrolled = self._grid.verticalScrollBar().value()
            self._current = self._grid.currentIndex().row()
        self._unlisted = NONE
        self._found = NONE
        self._grid.show_model(None)
        self._title.setText("")
        self._all.setEnabled(False)
        self.editor.update_buttons()

    def _show(self, lineup: Lineup, found: Suspects) -> None:
        self._found = found[:MOST_LISTED]
        self._slips = decimal_slips(lineup, self._found)
        self._grid.show_model(SuspectModel(lineup, self._found, self._slips))
        self._grid.selectionModel().selectionChanged.connect(self._pass_on)
        self._grid.resizeColumnsToContents()
        for place in range(self._grid.model().columnCount() - 1):
            self._grid.setColumnWidth(place, self._grid.columnWidth(place) + 16)
        title = counted(len(found), "suspect value")
        if slips := np.count_nonzero(self._slips):
            title += f", {slips:,} like decimal slips"
        if odd := int(found.odd.sum()):
            title += f", {odd:,} in odd samples"
        if len(found) > MOST_LISTED:
            title += f". The worst {MOST_LISTED:,} are listed; an export has all"
        self._title.setText(title)
        self._all.setEnabled(not self._found.odd.all())
        self._grid.updateGeometries()  # which gives the scroll bar its range
        if self.selection.rows is self._answered:
            current = self._grid.model().index(self._current, 0)
            self._grid.selectionModel().setCurrentIndex(current, QItemSelectionModel.SelectionFlag.NoUpdate)
            self._mark(_among(self._found, self._kept))
            self._grid.verticalScrollBar().setValue(self._scrolled)
        else:
            self.show_selection()

    def _editable(self) -> list[Chosen]:
        """New samples cannot be edited, and an expectation is of use only in the input's units."""
        run = self.document.run
        cells = self.chosen()
        if not (run and len(cells)):
            return []
        names = run.model.layout.names
        places = [
            (int(row), names[variable]) for row, variable in zip(cells.rows, cells.columns, strict=True)
        ]
        known = run.dataset.table.positions
        editable = [at for at, (row, name) in enumerate(places) if row < len(run) and name in known]
        if lasting_steps(run) or not editable:
            return [Chosen(*places[at]) for at in editable]
        if cells is self._unlisted:
            return [Chosen(*places[0], expected_values(run, places).get(places[0]))]
        slips = self._slips[self._chosen_lines()].tolist()
        unslipped = [
            shifted(value, slip) if slip else None for value, slip in zip(cells.values, slips, strict=True)
        ]
        return [Chosen(*places[at], float(cells.expected[at]), unslipped[at]) for at in editable]

    def _show_offer(self) -> None:
        """A power of ten comes first, since it keeps the digits that were measured."""
        values = [cell.unslipped for cell in self.editor.cells if cell.unslipped is not None]
        text = "Accept expected"
        key = "accept expected"
        if values:
            text = f"Correct {counted(len(values), 'decimal slip')}"
            key = "correct slips"
        if values and len(self.editor.cells) == 1:
            text = f"Correct to {as_text(values[0])}"
        self._offered = self.workspace.actions[key]
        self._fix.setText(text)
        describe(self._fix, text, self._offered.toolTip())
        self._fix.setEnabled(any(cell.expected is not None for cell in self.editor.cells))

    def _plot_cell(self) -> None:
        """Of several, the worst."""
        cells = self.chosen()
        if self.document.run and len(cells):
            name = self.document.run.model.layout.names[cells.columns[0]]
            self.workspace.plot_wanted.emit(int(cells.rows[0]), name)

    def _choose_none(self) -> None:
        """After an edit, so that a second press finds nothing to overwrite."""
        self._grid.setFocus()
        self._mark(np.zeros(len(self._found), dtype=bool))

    def _choose_all(self) -> None:
        self._mark(~self._found.odd)
        self._pass_on()

    def _mark(self, wanted: Array) -> None:
        self._unlisted = NONE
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
        self.editor.update_buttons()

    def _pass_on(self) -> None:
        if not self._following:
            self._unlisted = NONE
            rows = self.chosen().rows
            self.selection.select(rows)
            self._answered = self.selection.rows
            self.editor.update_buttons()
            if len(rows) == 1:
                self.chose.emit(int(rows[0]))


def _among(found: Suspects, others: Suspects) -> Array:
    cells = set(zip(others.rows.tolist(), others.columns.tolist(), strict=True))
    listed = zip(found.rows.tolist(), found.columns.tolist(), strict=True)
    return np.array([cell in cells for cell in listed], dtype=bool)
