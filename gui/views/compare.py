"""Two runs side by side, with one selection."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QSizePolicy

from gui.views.card import PlotCard, SharedLegend
from gui.views.samples import SampleGrid
from gui.views.scatter import Scatter
from gui.views.view import View
from gui.widgets import STRETCH, button, choice, column, label, offer, row
from gui.workspace import Workspace
from robustlens.inspection.sample_table import SampleTable
from robustlens.plots.samples import outlier_map, score_plot
from robustlens.plots.spec import Plot
from robustlens.results.compare import comparison, disagreements
from robustlens.results.run import Run
from robustlens.results.samples import Lineup
from robustlens.wording import shortened

PLOTS: dict[str, Callable[[Lineup], Plot]] = {"Outlier maps": outlier_map, "Scores": score_plot}


class Compare(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed, workspace.worker.busy_changed)
        self.setObjectName("compare")
        self._others: list[Run] = []
        self._shown: object = None
        self._rival = choice("Compare with", "The run on the right.", self._choose, letters=6)
        self._kind = choice("Plots", "What to show of both runs.", self.invalidate, PLOTS, letters=9)
        self._action = action = workspace.actions["counterpart"]
        self._add = button("Add classical counterpart", action.toolTip(), action.trigger)
        self._scatters = [Scatter(self.selection) for _ in range(2)]
        self.cards = [PlotCard(workspace, canvas=scatter) for scatter in self._scatters]
        self._words = label()
        self._lack = label()
        self._lack.setObjectName("rivalLack")
        self.grid = SampleGrid(self.selection)
        self.grid.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        top = row(label("Compare with", wrap=False), self._rival, self._add, STRETCH, self._kind)
        top.setStretch(1, 9)
        plots = row(*self.cards)
        for place in range(2):
            plots.setStretch(place, 1)
        layout = column(top, plots, SharedLegend(*self.cards), self._lack, self._words, self.grid, margin=4)
        layout.setStretch(1, 5)
        layout.setStretch(5, 2)
        self.setLayout(layout)
        workspace.theme_changed.connect(self._forget)

    def _forget(self) -> None:
        self._shown = None

    def refresh(self) -> None:
        session = self.document.session
        run, rival = (session.run, session.rival) if session else (None, None)
        self._others = [each for each in session.runs if each is not run] if session else []
        offer(self._rival, [each.name for each in self._others])
        self._rival.setCurrentIndex(self._others.index(rival) if rival in self._others else -1)
        self._rival.setVisible(bool(self._others))
        self._add.setEnabled(self._action.isEnabled())
        lack = session.lack(rival) if session and rival else ""
        self._lack.setText(f"The run on the right was made {lack}.")
        self._lack.setVisible(bool(lack))
        hide = bool(session and session.hide_excluded)
        if self._shown == (wanted := (run, rival, hide, self._kind.currentText())):
            return
        self._shown = wanted
        lineups = [Lineup(each, None, hide) if each else None for each in (run, rival)]
        for card, lineup in zip(self.cards, lineups, strict=True):
            draw = PLOTS[self._kind.currentText()]
            card.show_plot(replace(draw(lineup), title=shortened(lineup.run.name, 36)) if lineup else None)
        left, right = lineups
        for part in (self.cards[1], self.grid):
            part.setVisible(right is not None)
        if left and right:
            self._words.setText(comparison(left.run, right.run))
            self.grid.show_rows(
                SampleTable.beside(left, right), left.visible(disagreements(left.run, right.run))
            )
        else:
            self._words.setText("Choose a run to compare with.")
            self.grid.show_rows(None)

    def show_selection(self) -> None:
        for scatter in self._scatters:
            scatter.show_selection()
        self.grid.viewport().update()

    def _choose(self) -> None:
        self.document.edit(
            "comparison", replace(self.document.current, rival=self._others[self._rival.currentIndex()])
        )
