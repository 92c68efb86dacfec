"""Any column, score or distance against any other."""

from dataclasses import replace
from typing import Any

from algorithms.progress import Callback
from gui.fitting import ready, refit_as
from gui.views.card import PlotCard
from gui.views.chooser import Chooser
from gui.views.clouds import CloudView
from gui.views.groups import chosen_group, group_choice
from gui.views.map_colour import MapColour
from gui.widgets import button, checkbox, column, holding, label, row
from gui.workspace import Workspace
from robustlens.analysis.batches import score_batches
from robustlens.data.layout import Kind
from robustlens.data.places import places_named, places_of
from robustlens.explain.predictor import best_predictor
from robustlens.plots.order import shifts
from robustlens.plots.positions import opens_on_map, positions_plot
from robustlens.plots.quantities import ROW_ORDER, SEVERITY, Quantity, courses, quantities
from robustlens.plots.spec import Plot
from robustlens.plots.ticks import log_ticks
from robustlens.plots.values import values_plot
from robustlens.results.run import Run
from robustlens.results.samples import Lineup
from robustlens.results.timeline import timeline

MAP_GESTURES = (
    "Click a pixel, or drag around a region. For a band, type its ends into Colour, as in 10 to 20."
)


class Values(CloudView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "values")
        self._start_over()
        self._offered_up: list[Quantity] = []
        self._offered_across: list[Quantity] = []
        self._log = checkbox("Log scale", "Spread out what far outliers flatten.", self._choose_scale)
        self._up = Chooser("Show", "What the vertical axis shows.", self._choose_up)
        self._across = Chooser("Against", "What the horizontal axis shows.", self._choose_across)
        self._up.setObjectName("quantity")
        self._across.setObjectName("against")
        self._group = group_choice(self.invalidate)
        self._colour = MapColour(self.invalidate)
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
        self.card = PlotCard(workspace, *controls, canvas=self.scatter, below=[self._group, self._colour])
        layout = column(self._asking, self.card, self._news, margin=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.document.opened.connect(self._start_over)
        self.document.opened.connect(self._colour.start_over)
        workspace.plot_wanted.connect(self._show_variable)

    def _start_over(self) -> None:
        self._chosen_up: Quantity | None = None
        self._chosen_across: Quantity | None = None
        self._logarithmic: bool | None = None
        self.invalidate()

    def plot(self, lineup: Lineup) -> Plot:
        up, across = self._offer(lineup)
        places = places_named(lineup.run.dataset, up.name, across.name)
        self._colour.setVisible(places is not None)
        shade = self._colour.offer(lineup.run) if places else SEVERITY
        kinds = [each.kind for each in (up, across, shade) if isinstance(each, Quantity)]
        if "score" in kinds:  # each group has its own components
            lineup = chosen_group(self._group, lineup)
        else:
            self._group.hide()
        if places:
            plot = positions_plot(lineup, shade, places)
        else:
            plot = values_plot(lineup, up, across, self._logarithmic)
        self.scatter.selects_spans = across.is_course
        self._log.setVisible(up.is_size or across.is_size)
        self._log.setChecked(log_ticks in (plot.x_ruler, plot.y_ruler))
        news = [found.sentence for _, found in shifts(lineup) if across.is_course]
        if places and lineup.run.model.layout.kind == Kind.SPECTRA:
            news.append(MAP_GESTURES)
        self._news.setText(" ".join(news))
        self._news.setVisible(bool(news))
        self._ask_about_dates(lineup, across)
        return plot

    def _offer(self, lineup: Lineup) -> tuple[Quantity, Quantity]:
        """Fill both lists, and return what is chosen in them."""
        self._offered_up = quantities(lineup.run)
        in_order = courses(lineup)
        self._offered_across = [*in_order, *self._offered_up]
        first_up, first_across = self._opening(lineup)
        up = _place(self._offered_up, self._chosen_up, first_up)
        chosen = self._chosen_across
        if chosen and chosen.kind == "time":  # the refit for another column may be undone or cancelled
            chosen = _course_in_use(lineup)
        across = _place(self._offered_across, chosen, first_across)
        names = [each.name for each in self._offered_up]
        self._up.offer(names, up)
        self._across.offer([*map(_name_of_course, in_order), *names], across)
        return self._offered_up[up], self._offered_across[across]

    def _opening(self, lineup: Lineup) -> tuple[Quantity, Quantity]:
        """What goes up and across until the user chooses."""
        if opens_on_map(lineup.run) and (places := places_of(lineup.run.dataset)):
            columns = {each.name: each for each in self._offered_up if each.name in places.names}
            return columns[places.up], columns[places.across]
        # A fit can absorb a lasting shift, so that only the shifted variable shows it.
        fit_alone = lineup.run.is_fit and not lineup.new
        moved = [Quantity("variable", found.variables[0]) for _, found in shifts(lineup) if fit_alone]
        return next(iter(moved), SEVERITY), _course_in_use(lineup)

    def _ask_about_dates(self, lineup: Lineup, across: Quantity) -> None:
        lines = map(timeline, lineup.runs) if across.kind == "time" else ()
        doubtful = next((line for line in lines if line and line.ambiguous), None)
        self._asking.setVisible(doubtful is not None)
        if doubtful:
            self._question.setText(
                f"Which comes first in column {doubtful.column}, the day or the month? "
                "Until you say, the samples are in row order."
            )

    def show_control_chart(self) -> None:
        """Only it has the alarms."""
        if lineup := self.document.lineup:
            self._chosen_across = _course_in_use(lineup)
            self.invalidate()

    def _show_variable(self, sample: int, name: str) -> None:
        if lineup := self.document.lineup:
            partner = best_predictor(lineup, sample, name)
            self._chosen_up = Quantity("variable", name)
            self._chosen_across = Quantity("variable", partner) if partner else ROW_ORDER
            self.invalidate()

    def _choose_up(self) -> None:
        self._chosen_up = self._offered_up[self._up.currentIndex()]
        self.invalidate()

    def _choose_scale(self) -> None:
        self._logarithmic = self._log.isChecked()
        self.invalidate()

    def _choose_across(self) -> None:
        lineup = self.document.lineup
        chosen = self._offered_across[self._across.currentIndex()]
        self._chosen_across = chosen
        in_use = [line.column for line in map(timeline, lineup.runs if lineup else ()) if line]
        if chosen.kind == "time" and chosen.name not in in_use:
            self._read_times(time=chosen.name)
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


def _course_in_use(lineup: Lineup) -> Quantity:
    return next((Quantity("time", line.column) for line in map(timeline, lineup.runs) if line), ROW_ORDER)


def _place(offered: list[Quantity], *wanted: Quantity | None) -> int:
    """Of the first that is still on offer. Names are much quicker to compare than whole quantities."""
    for one in filter(None, wanted):
        for place, each in enumerate(offered):
            if each.name == one.name and each.kind == one.kind:
                return place
    return 0


def _name_of_course(course: Quantity) -> str:
    """The same column is also on offer as a plain one."""
    return f"{course.name} (as time)" if course.kind == "time" else course.name
