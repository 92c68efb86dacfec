"""The scree plot, where a click sets the number of components, and the loadings."""

from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtGui import QHideEvent

from gui.fitting import refit_with
from gui.views.card import PlotCard
from gui.views.groups import chosen_group, group_choice
from gui.views.view import View
from gui.widgets import choice, column, label, offer, row
from gui.worker import Worker
from gui.workspace import Workspace
from robustlens.analysis.stability import flagged_by_k
from robustlens.plots.components import loadings_plot, scree_plot
from robustlens.results.run import Model


class Components(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.lineup_changed)
        self.setObjectName("components")
        self._which = choice("Component", "Whose loadings to show.", self.invalidate, letters=6)
        self._group = group_choice(self.invalidate)
        self.scree, self.loadings = PlotCard(workspace, self._group), PlotCard(workspace, self._which)
        self.scree.setObjectName("scree")
        self.scree.canvas.clicked.connect(self._set_k)
        self._hint, self.counter = label(size=0.9), Worker(self)
        self.counter.failed.connect(workspace.report)
        self._counts: WeakKeyDictionary[Model, dict[int, int]] = WeakKeyDictionary()
        layout = row(column(self.scree, self._hint), self.loadings, margin=4)
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setLayout(layout)

    def refresh(self) -> None:
        self.counter.cancel()
        if not (lineup := self.document.lineup):
            self.scree.show_plot(None)
            self.loadings.show_plot(None)
            return
        run, model, chosen = lineup.run, chosen_group(self._group, lineup).run.model, self._which
        offer(chosen, ["Leading", *model.component_names])
        self.scree.show_plot(scree_plot(model, self._counts.get(model)))
        self.loadings.show_plot(
            loadings_plot(model, [chosen.currentIndex() - 1] if chosen.currentIndex() else None)
        )
        words = "Click a bar to refit with that many components."
        if not run.is_fit:
            words = "The components of the saved model."
        elif model in self._counts:
            words += " Above each is the number of samples that would be flagged."
        elif model.judge.own_subspace and not run.members:  # the other family's flags do not depend on k
            words += " Counting the flags for each…"
            self.counter.start("Counting", partial(flagged_by_k, run), partial(self._keep, model))
        self._hint.setText(words)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.counter.busy:
            self.counter.cancel()
            self.invalidate()

    def _keep(self, model: Model, counts: dict[int, int]) -> None:
        self._counts[model] = counts
        self.invalidate()

    def _set_k(self, x: float, y: float) -> None:
        run, k = self.document.run, round(x)
        if run and 1 <= k <= len(run.model.spectrum) and (run.members or k != run.model.k):
            refit_with(self.workspace, "components", n_components=k)
