"""The plots by number of components, where a click sets that number, and the loadings."""

from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtGui import QHideEvent, QResizeEvent

from algorithms.numerics.arrays import Array
from gui.fitting import refit_with
from gui.views.card import PlotCard
from gui.views.groups import chosen_group, group_choice
from gui.views.view import View
from gui.widgets import choice, column, label, offer, row, tooltip
from gui.worker import Worker
from gui.workspace import Workspace
from robustlens.analysis.stability import errors_by_k, flagged_by_k
from robustlens.data.layout import Kind
from robustlens.plots.components import errors_plot, flags_plot, loadings_plot, scree_plot
from robustlens.plots.variables import loadings_map
from robustlens.results.model import Part
from robustlens.results.run import PartView, Run

ERRORS = (
    "Each value of the regular samples is left out and predicted from the sample's other values. "
    "100% is the error of guessing the mean. Components beyond the lowest point describe noise."
)


class Components(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.lineup_changed)
        self.setObjectName("components")
        self._which = choice("Component", "Whose loadings to show.", self.invalidate, letters=6)
        self._against = choice(
            "Against",
            "Plot the loadings by variable, or against another component's.",
            self.invalidate,
            letters=9,
        )
        self._which.setObjectName("component")
        self._against.setObjectName("against")
        self._group = group_choice(self.invalidate)
        self.scree = PlotCard(workspace, self._group)
        self.errors = PlotCard(workspace)
        self.flags = PlotCard(workspace, height=110)
        self.loadings = PlotCard(workspace, self._which, self._against)
        self.loadings.setObjectName("loadings")
        for name, card in {"scree": self.scree, "errors": self.errors, "flags": self.flags}.items():
            card.setObjectName(name)
            card.canvas.clicked.connect(self._set_k)
        self.errors.canvas.setToolTip(tooltip(ERRORS))
        self._hint = label(size=0.9)
        self.counter = Worker(self)
        self.counter.failed.connect(workspace.report)
        self._counts: WeakKeyDictionary[Part, dict[int, int]] = WeakKeyDictionary()
        self._errors: WeakKeyDictionary[Part, Array] = WeakKeyDictionary()
        by_k = column(self.scree, self.errors, self.flags, spacing=2)
        plots = row(by_k, self.loadings)
        plots.setStretch(0, 2)
        plots.setStretch(1, 3)
        layout = column(plots, self._hint, margin=4, spacing=2)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        self.counter.cancel()
        if not (lineup := self.document.lineup):
            for card in (self.scree, self.errors, self.flags, self.loadings):
                card.show_plot(None)
            self._hint.clear()
            return
        run = lineup.run
        shown = chosen_group(self._group, lineup).view
        self.scree.show_plot(scree_plot(shown.part), x_title="", y_title="Variance (%)")
        self._show_by_k(run, shown)
        self._show_loadings(shown.part)

    def _show_by_k(self, run: Run, shown: PartView) -> None:
        """`shown` is one group's part of the run, or all of it."""
        part = shown.part
        validates = run.is_fit and part.judge.own_subspace is not None  # the other family's flags ignore k
        counts = validates and not run.model.groups
        errors = self._errors.get(part)
        flagged = self._counts.get(part)
        self.errors.setVisible(validates)
        self.flags.setVisible(counts)
        self.errors.show_plot(
            errors_plot(part, errors) if errors is not None and len(errors) else None, x_title=""
        )
        self.flags.show_plot(flags_plot(part, flagged) if flagged else None, x_title="")
        words = "Click a bar or a point to refit with that many components."
        if not run.is_fit:
            words = "The components of the saved model."
        elif validates and errors is None:
            words += " Cross-validating…"
            self.counter.start("Validating", partial(errors_by_k, shown), partial(self._keep_errors, part))
        elif counts and flagged is None:
            words += " Counting the flags for each…"
            self.counter.start("Counting", partial(flagged_by_k, run), partial(self._keep_counts, part))
        elif errors is not None and not len(errors):
            words += " There are too few regular samples or variables to cross-validate."
        self._hint.setText(words)

    def _show_loadings(self, part: Part) -> None:
        names = part.component_names
        has_map = part.k > 1 and part.layout.kind != Kind.PHOTOGRAPHS
        offer(self._against, ["by variable", *(f"against {name}" for name in names if has_map)])
        self._against.setVisible(has_map)
        if (across := self._against.currentIndex() - 1) >= 0:
            others = [name for name in names if name != names[across]]
            offer(self._which, others)
            up = names.index(self._which.currentText())
            on_screen = loadings_map(part, across, up, self.loadings.canvas.area().size().toTuple())
            self.loadings.show_plot(loadings_map(part, across, up), layers=on_screen.layers)
        else:
            offer(self._which, ["Leading", *names])
            chosen = self._which.currentIndex()
            self.loadings.show_plot(loadings_plot(part, [chosen - 1] if chosen else None))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._against.currentIndex() > 0:  # the names were placed for the old size
            self.invalidate()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.counter.busy:
            self.counter.cancel()
            self.invalidate()

    def _keep_errors(self, part: Part, errors: Array) -> None:
        self._errors[part] = errors
        self.invalidate()

    def _keep_counts(self, part: Part, counts: dict[int, int]) -> None:
        self._counts[part] = counts
        self.invalidate()

    def _set_k(self, x: float, y: float) -> None:
        run = self.document.run
        k = round(x)
        if not run or all(part.k == k for part in run.model.parts):
            return
        if 1 <= k <= max(len(part.variance_ratios) for part in run.model.parts):
            refit_with(self.workspace, "components", n_components=k)
