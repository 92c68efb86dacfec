"""The objective of the fit, step by step."""

from algorithms import METHODS
from algorithms.progress import Progress
from gui.views.card import PlotCard
from gui.views.view import View
from gui.widgets import column
from gui.workspace import Workspace
from workflow.plots.fitting import objective_plot


class Iterations(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.lineup_changed, workspace.worker.busy_changed)
        self.setObjectName("iterations")
        self.card = PlotCard(workspace)
        self.setLayout(column(self.card, margin=4))
        self._live: list[Progress] = []
        workspace.worker.progressed.connect(self._follow)
        workspace.worker.busy_changed.connect(self._live.clear)

    def refresh(self) -> None:
        session, run = self.document.session, self.document.run
        if session and self._live:
            self.card.show_plot(objective_plot(self._live, METHODS[session.recipe.method].objective_name))
        else:
            self.card.show_plot(
                objective_plot(run.iterations, run.model.method.objective_name) if run else None
            )

    def _follow(self, reports: list[Progress]) -> None:
        if steps := [report for report in reports if report.preview]:
            self._live += steps
            self.invalidate()
