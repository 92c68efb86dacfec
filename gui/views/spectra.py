"""All spectra, as read or as the next run will prepare them."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QMenu

from algorithms.numerics.arrays import evenly_spaced
from algorithms.progress import Callback, Reporter
from gui.selection import Mode, Selection
from gui.views.card import PlotCard
from gui.views.traces import MOST_SELECTED, TracesCanvas
from gui.views.view import View
from gui.widgets import choice, column, label
from gui.worker import Worker
from gui.workspace import Workspace
from robustlens.data.dataset import Dataset
from robustlens.data.layout import Kind, Layout, whole_layout
from robustlens.plots.looks import MOST_OFFERED, ColorBy, color_choices
from robustlens.plots.spec import Plot, Span
from robustlens.plots.spectra import (
    Spectra,
    as_prepared,
    as_read,
    band_between,
    cut_spans,
    preparing,
    range_spans,
    spectra_plot,
)
from robustlens.steps import Step

READ = "As read"
PREPARED = "As prepared"
CLICK = "Click a curve to select it."
GESTURES = f"{CLICK} Drag across a band to cut it out."


class SpectraView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self.setObjectName("spectra")
        self.worker = Worker(self)
        self.canvas = TracesCanvas()
        self._own_selection = Selection(self)  # the shared one has no rows before a fit
        self._spectra: Spectra | None = None
        self._source: object = None  # what `_spectra` were made from
        self._request: object = None  # what the plot is, or is being, made from
        self._steps: tuple[Step, ...] = ()
        self._colorings: list[ColorBy | None] = []
        self._cuts: dict[Span, tuple[str, ...]] = {}
        self._state = choice(
            "Values",
            "As in the file, or as the next run will see them.",
            self.invalidate,
            (READ, PREPARED),
            11,
        )
        self._color = choice("Colour", "What the colours of the curves show.", self.invalidate, (), 12)
        self._caption = label(size=0.9)
        self._state.setObjectName("spectraState")
        self._color.setObjectName("spectraColor")
        self._caption.setObjectName("spectraCaption")
        self.card = PlotCard(
            workspace, self._state, label("Colour", wrap=False), self._color, canvas=self.canvas
        )
        layout = column(self.card, self._caption, margin=4)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.worker.failed.connect(self._fail)
        self.canvas.picked.connect(self._pick)
        self.canvas.dragged.connect(self._cut)
        self.canvas.span_closed.connect(lambda span: self._take_back(self._cuts[span]))
        self.card.menu_opening.connect(self._offer_cuts)
        self._own_selection.changed.connect(self._catch_up_soon)
        self.document.opened.connect(self._start_over)
        self.document.changed.connect(self._follow_steps)
        workspace.theme_changed.connect(self._forget_plot)

    def whole_layout(self) -> Layout | None:
        """Of all the variables, if they are spectra."""
        session = self.document.session
        layout = whole_layout(session.dataset) if session else None
        return layout if layout and layout.kind == Kind.SPECTRA else None

    def _start_over(self) -> None:
        self.worker.cancel()
        self._spectra = self._source = self._request = None
        self._colorings = []
        self._own_selection.resize(len(self.document.current.dataset) if self.whole_layout() else 0, 0)
        self._state.setCurrentText(READ)
        self.card.show_plot(None)
        self.invalidate()

    def _forget_plot(self) -> None:
        self._request = None

    def _follow_steps(self) -> None:
        steps = self.document.session.recipe.steps if self.document.session else ()
        if steps != self._steps:
            self._steps = steps
            self._state.setCurrentText(PREPARED)
            self.invalidate()

    def _selection(self) -> Selection:
        return self.selection if self.document.lineup else self._own_selection

    def _gestures(self) -> str:
        return GESTURES if self.canvas.can_cut else CLICK

    def _coloring(self, dataset: Dataset) -> ColorBy | None:
        """Offer those that there are now. The user's column stays chosen when a result comes or goes."""
        run = self.document.run
        columns = (*dataset.metadata, *dataset.variables)[:MOST_OFFERED]
        offered: list[ColorBy | None] = (
            [*color_choices(run)] if run else [None, *(ColorBy(name, True) for name in columns)]
        )
        chosen = self._colorings[self._color.currentIndex()] if self._colorings else None
        if offered != self._colorings:
            self._colorings = offered
            with QSignalBlocker(self._color):
                self._color.clear()
                self._color.addItems([by.name if by else "plain" for by in offered])
                self._color.setCurrentIndex(offered.index(chosen) if chosen in offered else 0)
        return offered[self._color.currentIndex()]

    def refresh(self) -> None:
        if not (whole := self.whole_layout()):
            return
        self.canvas.can_cut = not self.document.current.saved_model
        dataset = self.document.current.dataset
        recipe = self.document.current.recipe
        lineup = self.document.lineup
        prepared = self._state.currentText() == PREPARED
        by = self._coloring(dataset)
        source = dataset, preparing(recipe), lineup, prepared
        if (source, by) == self._request:
            return
        self._request = (source, by)
        known = self._spectra if source == self._source else None
        selected = self._selection().rows
        selected = selected[evenly_spaced(len(selected), MOST_SELECTED)]

        def work(report: Callback) -> tuple[Spectra, Plot, dict[Span, tuple[str, ...]]]:
            if prepared:
                spectra = known or as_prepared(dataset, recipe, lineup, selected, Reporter(report))
                cuts = {}
                spans = []
            else:
                spectra = known or as_read(dataset, recipe, lineup, whole)
                cuts = cut_spans(whole, recipe)
                spans = [*range_spans(dataset, whole, recipe), *cuts]
            title = f"Spectra as {'prepared' if prepared else 'read'}"
            return spectra, spectra_plot(title, spectra, dataset, lineup, by, spans), cuts

        self._caption.setText("Preparing…" if prepared else self._gestures())
        self.worker.start("Drawing the spectra", work, lambda result: self._show(source, *result))

    def _show(self, source: object, spectra: Spectra, plot: Plot, cuts: dict[Span, tuple[str, ...]]) -> None:
        before = self.canvas.plot_shown
        (across, up) = self.canvas.box.viewRange()
        zoomed = self.canvas.zoomed
        self._source = source
        self._spectra = spectra
        self._cuts = cuts
        self.card.show_plot(plot)
        if zoomed and before and before.x_title == plot.x_title:
            same_values = before.y_range == plot.y_range
            self.canvas.box.setRange(xRange=across, yRange=up if same_values else plot.y_range, padding=0)
            self.canvas.zoomed = True
        assert plot.traces
        count = len(self.document.lineup or self.document.current.dataset)
        words = [self._gestures()]
        if len(spectra.rows) < count:
            words.append(f"This preview holds {len(spectra.rows):,} of the {count:,} spectra.")
        if len(plot.traces.drawn) < len(plot.traces.rows):
            words.append(f"{len(plot.traces.drawn):,} have a line; the others can be clicked too.")
        self._caption.setText(" ".join(words))
        self.show_selection()

    def _fail(self, error: Exception) -> None:
        self._spectra = self._source = None
        self.card.show_plot(None)
        self._caption.setText(f"⚠ {self.workspace.explain(error)}")

    def show_selection(self) -> None:
        rows = self._selection().rows
        self.canvas.show_selection(rows)
        wanted = rows[evenly_spaced(len(rows), MOST_SELECTED)]
        if self._spectra and not self.worker.busy and not np.isin(wanted, self._spectra.rows).all():
            self._source = self._request = None  # the preview's sample lacks them
            self.invalidate()

    def _pick(self, rows: list[int], mode: Mode) -> None:
        selection = self._selection()
        selection.select([row for row in rows if row < len(selection.mask)], mode)

    def _cut(self, one: float, other: float) -> None:
        if not self._spectra or not (ends := band_between(self._spectra.layout, one, other)):
            return
        names = self._spectra.layout.names
        cuts = self.document.current.recipe.cuts
        if ends == (names[0], names[-1]):
            self.workspace.announced.emit("That would cut out the whole spectrum.")
        elif ends not in cuts:
            self.document.change_recipe("cutting out a band", cuts=(*cuts, ends))
            self.workspace.announced.emit(f"Cut out {ends[0]} to {ends[1]}.")

    def _take_back(self, ends: tuple[str, ...]) -> None:
        cuts = self.document.current.recipe.cuts
        if ends in cuts:
            self.document.change_recipe("taking back a cut", cuts=tuple(cut for cut in cuts if cut != ends))

    def _offer_cuts(self, menu: QMenu) -> None:
        if not self.canvas.can_cut:
            return
        menu.addSeparator()
        for ends in self.document.current.recipe.cuts:
            text = f"Take Back the Cut from {ends[0]} to {ends[1]}".replace("&", "&&")
            menu.addAction(text, partial(self._take_back, ends))
