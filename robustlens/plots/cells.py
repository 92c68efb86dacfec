"""The cell map: standardised residuals, samples by variables."""

from dataclasses import dataclass

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.explain.evidence import regular_range
from robustlens.explain.suspects import SUSPECT_Z, cell_scores
from robustlens.plots.spec import EDITED, GREY, MISSING, Curve, Dots, Layer, Picture, Plot, Scale, Style
from robustlens.results.run import NOT_ANALYSED
from robustlens.results.samples import Lineup
from robustlens.wording import shortened

MOST_COLUMNS = 600
MOST_RULED = 80
REACH = 6


@dataclass(frozen=True, eq=False)
class CellGrid:
    """The first row is at the top. Where variables share a column, the most extreme shows."""

    lineup: Lineup
    rows: Array
    starts: Array  # each column's first variable
    z: Array
    variables: Array  # the one that each cell shows

    @staticmethod
    def of(lineup: Lineup, rows: Array, most_columns: int = MOST_COLUMNS) -> "CellGrid":
        p = len(lineup.run.model.layout.names)
        order = np.argsort(rows)
        z = np.empty((len(rows), p))
        z[order] = np.vstack([cell_scores(run, some) for run, some in lineup.split(rows[order])])
        starts = evenly_spaced(p, most_columns)
        sizes = np.split(np.nan_to_num(np.abs(z), nan=-1), starts[1:], axis=1)
        variables = starts + np.column_stack([size.argmax(axis=1) for size in sizes])
        return CellGrid(lineup, rows, starts, np.take_along_axis(z, variables, axis=1), variables)

    def centers(self, rows: Array, variables: Array) -> tuple[Array, Array]:
        """Where those of these cells lie that are in the map."""
        shown = np.isin(rows, self.rows)
        order = np.argsort(self.rows)
        lines = order[np.searchsorted(self.rows[order], rows[shown])]
        return np.searchsorted(self.starts, variables[shown], "right") - 0.5, len(self.rows) - lines - 0.5

    def plot(self) -> Plot:
        run = self.lineup.run
        (height, width) = self.z.shape
        layers: list[Layer] = [_picture(self.z)]
        if width <= MOST_RULED:
            x = np.repeat(np.arange(1.0, width), 3)
            y = np.tile([0, height, np.nan], width - 1)
            layers.append(Curve(x, y, GREY, width=1, opacity=0.3))
        if np.isnan(self.z).any():
            layers.append(Dots(np.zeros(0), np.zeros(0), MISSING))
        if len((edited := self.centers(*edited_cells(self.lineup)))[0]):
            layers.append(Dots(*edited, Style("edited", EDITED, "diamond")))
        exact = not (run.model.cells or any(regular_range(view).residual_spread.any() for view in run.views))
        ticks = [(-REACH, f"≤ −{REACH}"), (-3, "−3"), (0, "0"), (3, "+3"), (REACH, f"≥ +{REACH}")]
        ramp = _picture(np.linspace(-REACH, REACH, 121)[:, None])
        return Plot(
            "Cell map of the values: the model leaves no residual" if exact else "Cell map",
            layers=layers,
            x_ticks=self._column_names(),
            y_ticks=[
                (height - at - 0.5, shortened(self.lineup.short_label(row), 32))
                for at, row in enumerate(self.rows.tolist())
            ],
            upright=True,
            scale=Scale("× the usual error (z)", ticks, ramp),
            x_range=(0, width),
            y_range=(0, max(height, 1)),
        )

    def _column_names(self) -> list[tuple[float, str]]:
        """The strongest columns first, so that they are named even where not all can be."""
        sizes = np.nan_to_num(np.abs(self.z))
        peaks = sizes.max(axis=0, initial=0)
        variables = self.starts
        if len(sizes):
            variables = self.variables[sizes.argmax(axis=0), np.arange(len(peaks))]
        names = self.lineup.run.model.layout.names
        order = np.argsort(np.where(peaks > SUSPECT_Z, -peaks, 0), kind="stable")
        return [(at + 0.5, shortened(names[variables[at]], 14)) for at in order.tolist()]


def edited_cells(lineup: Lineup) -> tuple[Array, Array]:
    """Their rows, and their places among the model's variables."""
    places = {name: place for place, name in enumerate(lineup.run.model.layout.names)}
    cells = [(edit.row, places[edit.variable]) for edit in lineup.run.recipe.edits if edit.variable in places]
    rows, variables = np.array(cells, dtype=np.intp).reshape(-1, 2).T
    return rows, variables


def cell_rows(lineup: Lineup, page: int, size: int) -> Array:
    rows = lineup.worst_first[page * size : (page + 1) * size]
    return rows[lineup.verdicts[rows] != NOT_ANALYSED]


def cell_map(lineup: Lineup, rows: Array) -> Plot:
    return CellGrid.of(lineup, rows).plot()


def worst_cells(lineup: Lineup) -> Plot:
    rows = cell_rows(lineup, 0, 25)
    if not len(rows):
        raise InputError("No sample could be analysed, so there is no map of cells.")
    return cell_map(lineup, rows)


def _picture(z: Array) -> Picture:
    """Ordinary noise, up to about two spreads, stays pale."""
    return Picture(z * np.minimum(np.abs(z) / SUSPECT_Z, 1), -REACH, REACH, signed=True)
