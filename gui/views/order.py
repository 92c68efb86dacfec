"""The samples in the order in which they came."""

from dataclasses import replace
from typing import Any

from algorithms.progress import Callback
from gui.fitting import ready, refit_as
from gui.views.card import PlotCard
from gui.views.clouds import CloudView
from gui.widgets import button, checkbox, choice, column, holding, label, offer, row
from gui.workspace import Workspace
from robustlens.analysis.batches import score_batches
from robustlens.plots.order import SEVERITY, Quantity, order_plot, quantities, shifts
from robustlens.plots.spec import Plot
from robustlens.results.run import Run
from robustlens.results.samples import Lineup
from robustlens.results.timeline import time_columns, timeline

BY_ROW = "row order"


class Order(CloudView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "order")
        self.scatter.selects_spans = True
        self._start_over()
        self._offered: list[Quantity] = []
        self._log = checkbox("Log scale", "Spread out what far outliers flatten.", self._choose_scale)
        self._up = choice("Show", "The figure or the variable to follow.", self._choose_quantity, letters=14)
        self._across = choice("Against", "What puts the samples in order.", self._choose_time, letters=10)
        self._up.setObjectName("quantity")
        self._across.setObjectName("time")
        self._question = label()
        self._news = label()
        self._news.setObjectName("shift")
        self._answers = [
            button("Day First", "05/03 is the 5th of March.", lambda: self._read_times(day_first=True)),
            button("Month First", "05/03 is the 3rd of May.", lambda: self._read_times(day_first=False)),
        ]
        asking = row(self._question, *self._answers)
        asking.setStretch(0, 1)
        self._asking = holding(asking)
        controls = self._log, self._up, label("against", wrap=False), self._across
        self.card = PlotCard(workspace, *controls, canvas=self.scatter)
        layout = column(self._asking, self.card, self._news, margin=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.document.opened.connect(self._start_over)

    def _start_over(self) -> None:
        self._chosen: Quantity | None = None
        self._logarithmic: bool | None = None
        self._timed = True
        self.invalidate()

    def plot(self, lineup: Lineup) -> Plot:
        self._offered = quantities(lineup.run)
        quantity = self._quantity(lineup)
        offer(self._up, [each.name for each in self._offered])
        self._up.setCurrentIndex(self._offered.index(quantity))
        self._offer_times(lineup)
        self._news.setText(" ".join(found.sentence for _, found in shifts(lineup)))
        self._news.setVisible(bool(self._news.text()))
        plot = order_plot(lineup, quantity, self._timed, self._logarithmic)
        self._log.setVisible(quantity.kind in ("severity", "distance"))
        self._log.setChecked(plot.y_ruler is not None)
        return plot

    def _quantity(self, lineup: Lineup) -> Quantity:
        """A fit can absorb a lasting shift, so that only the shifted variable shows it."""
        if self._chosen and self._chosen in self._offered:
            return self._chosen
        fit_alone = lineup.run.is_fit and not lineup.new
        moved = [found.variables[0] for _, found in shifts(lineup) if fit_alone]
        return next((q for q in self._offered if q.kind == "variable" and q.name in moved), SEVERITY)

    def _offer_times(self, lineup: Lineup) -> None:
        lines = [line for line in map(timeline, lineup.runs) if line]
        names = list(dict.fromkeys([*(line.column for line in lines[:1]), *time_columns(lineup.run.dataset)]))
        offer(self._across, [BY_ROW, *names])
        self._across.setCurrentIndex(1 if lines and self._timed else 0)
        doubtful = next((line for line in lines if line.ambiguous and self._timed), None)
        self._asking.setVisible(doubtful is not None)
        if doubtful:
            self._question.setText(
                f"Which comes first in column {doubtful.column}, the day or the month? "
                "Until you say, the samples are in row order."
            )

    def _choose_quantity(self) -> None:
        self._chosen = self._offered[self._up.currentIndex()]
        self.invalidate()

    def _choose_scale(self) -> None:
        self._logarithmic = self._log.isChecked()
        self.invalidate()

    def _choose_time(self) -> None:
        lineup = self.document.lineup
        name = self._across.currentText()
        self._timed = self._across.currentIndex() > 0
        if (
            lineup
            and self._timed
            and not any(line and line.column == name for line in map(timeline, lineup.runs))
        ):
            self._read_times(time=name)
        self.invalidate()

    def _read_times(self, **settings: Any) -> None:
        run = self.document.run
        session = self.document.current
        if not run or not self.workspace.idle():
            return
        recipe = replace(run.recipe, **settings)
        if run.is_fit:
            refit_as(self.workspace, "time", recipe)
            return
        session = replace(session, recipe=replace(session.recipe, **settings))

        def keep(timed: Run) -> None:
            self.document.edit("time", session.with_amended(run, timed))

        # A saved model is never refitted, and only a forecast's verdicts depend on the times.
        model = run.model.with_recipe(recipe)
        if not model.method.follows_time:
            keep(replace(run, model=model))
            return

        def judge(progress: Callback) -> Run:
            return ready(score_batches(model, run.batches, progress).amended(heading=run.heading), progress)

        self.workspace.start("Judging", judge, keep)
