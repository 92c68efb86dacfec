"""The plots in which each point is a sample."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QSlider, QWidget

from algorithms.progress import Progress
from gui.views.card import PlotCard
from gui.views.groups import chosen_group, group_choice
from gui.views.scatter import Scatter
from gui.views.thumbnails import as_html, thumbnail
from gui.views.view import View
from gui.widgets import choice, column, describe, label, offer, tooltip
from gui.workspace import Workspace
from robustlens.plots.fitting import live_scores
from robustlens.plots.looks import color_choices
from robustlens.plots.replay import can_show_directions, directions_plot, replayed_scores, with_graph
from robustlens.plots.samples import outlier_map, score_plot
from robustlens.plots.spec import Plot
from robustlens.plots.variables import can_show_arrows, with_arrows
from robustlens.results.samples import Lineup


class CloudView(View):
    """A plot of the samples on show, tied to the selection."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(workspace, workspace.document.lineup_changed)
        self.setObjectName(name)
        self.scatter = Scatter(self.selection)
        self.scatter.describe_sample = self._describe

    def arrange(self, *controls: QWidget, below: Sequence[QWidget] = ()) -> None:
        self.card = PlotCard(self.workspace, *controls, canvas=self.scatter, below=below)
        self.card.menu_opening.connect(self._offer_switches)
        self.setLayout(column(self.card, margin=4))

    def switch(self, text: str, tip: str, checked: bool = False) -> QAction:
        """An entry of the plot's right-click menu, which is on or off."""
        action = QAction(text, self, checkable=True, checked=checked, toolTip=tip)
        action.triggered.connect(self.invalidate)
        self.addAction(action)
        return action

    def _offer_switches(self, menu: QMenu) -> None:
        menu.setToolTipsVisible(True)
        menu.addSeparator()
        menu.addActions(self.actions())

    def plot(self, lineup: Lineup) -> Plot | None:
        raise NotImplementedError

    def refresh(self) -> None:
        lineup = self.document.lineup
        self.card.show_plot(self.plot(lineup) if lineup else None)

    def show_selection(self) -> None:
        lineup = self.document.lineup
        single = self.selection.single
        self.scatter.show_selection(lineup.neighbours(single) if lineup and single is not None else None)

    def _describe(self, row: int) -> str:
        lineup = self.document.lineup
        if not lineup:
            return ""
        words = tooltip(f"{lineup.label(row)}: {lineup.run.plain_verdicts[lineup.verdicts[row]]}")
        return words + as_html(thumbnail(lineup, row)) if lineup.run.model.layout.holds_images else words


class OutlierMap(CloudView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "outlierMap")
        self._log = self.switch("Log Axes", "Spread out the points that far outliers squeeze together.")
        self.arrange(QWidget())  # as high a heading as the scores have beside it

    def plot(self, lineup: Lineup) -> Plot:
        return replace(outlier_map(lineup, self._log.isChecked()), hint=lineup.run.vocabulary.elsewhere)


class Scores(CloudView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "scores")
        self._across = choice("Across", "The component on the horizontal axis.", self.invalidate, letters=1)
        self._up = choice("Up", "The component on the vertical axis.", self.invalidate, letters=1)
        self._graph = self.switch("Ties", "Draw the ties between neighbours, faded by their weight.", True)
        self._arrows = self.switch(
            "Arrows", "Draw the loadings: where a sample would move if a variable rose."
        )
        self._color = choice(
            "Colour", "What the colour shows. The shape always shows the verdict.", self.invalidate, letters=4
        )
        self._color.setObjectName("colour")
        self._group = group_choice(self.invalidate)
        self.arrange(
            self._across, self._up, below=(self._group, label("Colour", wrap=False, muted=True), self._color)
        )
        workspace.replay.changed.connect(self.invalidate)
        workspace.replay.moved.connect(self.invalidate)
        self._live = False
        self._followed: int | None = None
        workspace.worker.progressed.connect(self._follow)
        workspace.worker.busy_changed.connect(self._end_following)

    def plot(self, lineup: Lineup) -> Plot:
        lineup = chosen_group(self._group, lineup)
        names = lineup.view.part.component_names
        offer(self._across, names)
        offer(self._up, names if len(names) > 1 else [], default=1)
        step = self.workspace.replay.step
        self._across.setVisible(step is None)
        self._up.setVisible(step is None and len(names) > 1)
        self._graph.setVisible(lineup.run.edges is not None)
        self._arrows.setVisible(step is None and can_show_arrows(lineup.view.part))
        choices = color_choices(lineup.run)
        offer(self._color, [each.name for each in choices])
        by = choices[self._color.currentIndex()]
        if step is None:
            plot = score_plot(lineup, self._across.currentIndex(), self._up.currentIndex(), by)
        else:
            plot = replayed_scores(lineup, step, by, self.workspace.replay.arrived)
        return with_graph(plot, lineup.run, step) if self._graph.isChecked() else plot

    def refresh(self) -> None:
        """The names of the arrows are placed twice: for the window, and for an exported figure."""
        lineup = self.document.lineup
        plot = self.plot(lineup) if lineup else None
        if not (lineup and plot and self._arrows.isChecked() and self._arrows.isVisible()):
            self.card.show_plot(plot)
            return
        shown = (
            chosen_group(self._group, lineup).view.part,
            self._across.currentIndex(),
            self._up.currentIndex(),
        )
        on_screen = with_arrows(plot, *shown, self.scatter.area().size().toTuple())
        self.card.show_plot(with_arrows(plot, *shown), layers=on_screen.layers)

    def show_selection(self) -> None:
        """A sample of another group brings that group on show."""
        lineup = self.document.lineup
        single = self.selection.single
        if lineup and lineup.run.model.groups and single is not None and single != self._followed:
            run, index = lineup.locate(single)
            self._group.setCurrentText(run.view_of(index).part.group)
            self.refresh()
        self._followed = single
        super().show_selection()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._arrows.isChecked():  # their names were placed for the old size
            self.invalidate()

    def _follow(self, reports: list[Progress]) -> None:
        if previews := [report.preview for report in reports if report.preview]:
            self._live = True
            self.card.show_plot(live_scores(previews[-1]))

    def _end_following(self) -> None:
        if self._live:
            self._live = False
            self.invalidate()


class Directions(CloudView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "directions")
        self._turn = QSlider(Qt.Orientation.Horizontal)
        self._turn.setRange(0, 360)
        self._turn.setValue(30)
        self._turn.setFixedWidth(180)
        describe(self._turn, "Turn", "Turn the points about the vertical axis.")
        self._turn.valueChanged.connect(self.invalidate)
        self.arrange(self._turn)
        workspace.replay.changed.connect(self.invalidate)
        workspace.replay.moved.connect(self.invalidate)

    def plot(self, lineup: Lineup) -> Plot | None:
        self._turn.setVisible(len(lineup.run.model.layout.names) == 3)
        if not can_show_directions(lineup.run):
            return None
        replay = self.workspace.replay
        return directions_plot(lineup, replay.step, self._turn.value(), replay.arrived)
