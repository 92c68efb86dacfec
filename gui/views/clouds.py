"""The outlier map and the scores."""

from PySide6.QtWidgets import QWidget

from algorithms.progress import Progress
from gui.views.card import PlotCard
from gui.views.scatter import Scatter
from gui.views.view import View
from gui.widgets import checkbox, choice, column, offer, tooltip
from gui.workspace import Workspace
from workflow.lineup import Lineup
from workflow.plots.fitting import live_scores
from workflow.plots.samples import outlier_map, score_plot
from workflow.plots.spec import Plot


class CloudView(View):
    """A plot of the samples on show, tied to the selection."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(workspace, workspace.document.lineup_changed)
        self.setObjectName(name)
        self.scatter = Scatter(self.selection)
        self.scatter.describe_sample = self._describe

    def arrange(self, *controls: QWidget) -> None:
        self.card = PlotCard(self.workspace, *controls, canvas=self.scatter)
        self.setLayout(column(self.card, margin=4))

    def plot(self, lineup: Lineup) -> Plot:
        raise NotImplementedError

    def refresh(self) -> None:
        lineup = self.document.lineup
        self.card.show_plot(self.plot(lineup) if lineup else None)

    def show_selection(self) -> None:
        self.scatter.show_selection()

    def _describe(self, row: int) -> str:
        lineup = self.document.lineup
        return (
            tooltip(f"{lineup.label(row)}: {lineup.run.verdict_names[lineup.verdicts[row]]}")
            if lineup
            else ""
        )


class OutlierMap(CloudView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "outlierMap")
        self._log = checkbox(
            "Log axes", "Spread out the points that far outliers squeeze together.", self.invalidate
        )
        self.arrange(self._log)

    def plot(self, lineup: Lineup) -> Plot:
        return outlier_map(lineup, self._log.isChecked())


class Scores(CloudView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "scores")
        self._across = choice("Across", "The component on the horizontal axis.", self.invalidate, letters=1)
        self._up = choice("Up", "The component on the vertical axis.", self.invalidate, letters=1)
        self.arrange(self._across, self._up)
        self._live = False
        workspace.worker.progressed.connect(self._follow)
        workspace.worker.busy_changed.connect(self._end_following)

    def plot(self, lineup: Lineup) -> Plot:
        names = lineup.run.model.component_names
        offer(self._across, names)
        offer(self._up, names if len(names) > 1 else [], default=1)
        self._up.setVisible(len(names) > 1)
        return score_plot(lineup, self._across.currentIndex(), self._up.currentIndex())

    def _follow(self, reports: list[Progress]) -> None:
        if previews := [report.preview for report in reports if report.preview]:
            self._live = True
            self.card.show_plot(live_scores(previews[-1]))

    def _end_following(self) -> None:
        if self._live:
            self._live = False
            self.invalidate()
