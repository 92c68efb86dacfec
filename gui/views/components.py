"""The scree plot and the loadings."""

from gui.views.card import PlotCard
from gui.views.view import View
from gui.widgets import choice, offer, row
from gui.workspace import Workspace
from workflow.plots.components import loadings_plot, scree_plot


class Components(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.lineup_changed)
        self._which = choice("Component", "Whose loadings to show.", self.invalidate, letters=6)
        self.scree, self.loadings = PlotCard(workspace), PlotCard(workspace, self._which)
        layout = row(self.scree, self.loadings, margin=4)
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setLayout(layout)

    def refresh(self) -> None:
        if run := self.document.run:
            offer(self._which, ["Leading", *run.model.component_names])
            chosen = self._which.currentIndex()
            self.scree.show_plot(scree_plot(run.model))
            self.loadings.show_plot(loadings_plot(run.model, [chosen - 1] if chosen else None))
