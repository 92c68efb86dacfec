"""All the spectra in one plot, as read or as prepared."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array, evenly_spaced
from algorithms.progress import Reporter
from robustlens.data.dataset import Dataset, spelling
from robustlens.data.layout import Layout
from robustlens.plots.curves import bands, spectral_plot
from robustlens.plots.looks import ColorBy, cloud, column_colors, short_legend
from robustlens.plots.spec import BLUE, GREY, PURPLE, Band, Plot, Span, Style, Traces, padded
from robustlens.preprocessing.bands import in_band, in_range
from robustlens.preprocessing.preparation import Preparation, prepare
from robustlens.recipe import Recipe
from robustlens.results.samples import NEW, Lineup

MOST_LINES = 400  # up to here, every spectrum gets a line; beyond, so many of each sort do:
MOST_FLAGGED = 150
MOST_NEW = 50
MOST_OTHERS = 60
MOST_PREPARED = 1000
MOST_PREPARED_CELLS = 2_000_000
CUT = "cut out"


@dataclass(frozen=True, eq=False)
class Spectra:
    layout: Layout
    rows: Array  # as the lineup numbers them
    values: Array


def as_read(dataset: Dataset, recipe: Recipe, lineup: Lineup | None, layout: Layout) -> Spectra:
    rows = np.arange(len(lineup or dataset))
    return Spectra(layout, rows, _values(dataset, recipe, lineup, layout, rows))


def as_prepared(
    dataset: Dataset, recipe: Recipe, lineup: Lineup | None, selected: Array, progress: Reporter
) -> Spectra:
    """Of many spectra an even sample is prepared, and with it the worst, the new and the selected."""
    most = np.clip(MOST_PREPARED_CELLS // len(dataset.variables), 50, MOST_PREPARED)
    sample = evenly_spaced(len(dataset), int(most))
    if lineup and not lineup.run.is_fit and preparing(recipe) == preparing(lineup.run.recipe):
        preparation = lineup.within().view.part.preparation
        rows = sample[:0]
        values = np.empty((0, len(preparation.layout.names)))
    else:
        rows = sample
        (preparation, values) = _prepare_rows(dataset, recipe, sample, progress)
    wanted = [sample, selected]
    if lineup:
        new = np.arange(len(dataset), len(lineup))
        wanted += [lineup.flagged_rows[:MOST_FLAGGED], new[evenly_spaced(len(new), int(most))]]
    if len(others := np.setdiff1d(np.concatenate(wanted), rows)):
        more = preparation.apply(_values(dataset, recipe, lineup, preparation.layout, others))
        rows = np.r_[rows, others]
        values = np.vstack([values, more])
    return Spectra(preparation.layout, rows, values)


def preparing(recipe: Recipe) -> Recipe:
    """Without the choices that leave the prepared values alone."""
    return replace(recipe, method=Recipe().method, parameters={})


def _prepare_rows(
    dataset: Dataset, recipe: Recipe, rows: Array, progress: Reporter
) -> tuple[Preparation, Array]:
    if len(rows) < len(dataset):
        table = dataset.table
        places = {row: place for place, row in enumerate(rows.tolist())}
        text = {name: column[rows] for name, column in table.text.items()}
        dataset = replace(dataset, table=replace(table, numbers=table.numbers[rows], text=text))
        recipe = replace(
            recipe,
            excluded={places[row]: why for row, why in recipe.excluded.items() if row in places},
            edits=tuple(replace(edit, row=places[edit.row]) for edit in recipe.edits if edit.row in places),
        )
    return prepare(dataset, recipe, progress)[:2]


def _values(dataset: Dataset, recipe: Recipe, lineup: Lineup | None, layout: Layout, rows: Array) -> Array:
    """Of rows in order. New samples have gaps where their file lacks a variable."""
    old, new = np.split(rows, [np.searchsorted(rows, len(dataset))])
    values = _columns(dataset, layout, slice(None) if len(old) == len(dataset) else old)
    values = recipe.overlay(layout.names).over(values, old)
    if not (lineup and lineup.new and len(new)):
        return values
    more = _columns(lineup.new.dataset, layout, new - len(dataset))
    return np.vstack([values, recipe.for_other_samples().overlay(layout.names).over(more)])


def _columns(dataset: Dataset, layout: Layout, rows: Array | slice) -> Array:
    table = dataset.table
    if all(name in table.positions for name in layout.names):
        return table.numbers[rows][:, table.places(layout.names)]
    known = {spelling(name): place for name, place in table.positions.items()}
    places = np.array([known.get(spelling(name), -1) for name in layout.names])
    return np.where(places < 0, np.nan, table.numbers[rows][:, places])


def band_between(layout: Layout, one: float, other: float) -> tuple[str, str] | None:
    """The first and the last variable from one position to the other."""
    inside = np.flatnonzero((layout.positions >= min(one, other)) & (layout.positions <= max(one, other)))
    return (layout.names[inside[0]], layout.names[inside[-1]]) if len(inside) else None


def cut_spans(layout: Layout, recipe: Recipe) -> dict[Span, tuple[str, ...]]:
    spans = {}
    for ends in recipe.cuts:
        try:
            inside = np.flatnonzero(in_band(layout.names, ends))
        except InputError:
            continue  # it has no place on the axis; the prepared view and the run say so
        spans[_span(layout, inside[0], inside[-1], PURPLE, CUT)] = ends
    return spans


def range_spans(dataset: Dataset, layout: Layout, recipe: Recipe) -> list[Span]:
    try:
        kept = in_range(dataset, recipe).variables
    except InputError:
        return []  # as above
    sides = (0, layout.names.index(kept[0]) - 1), (layout.names.index(kept[-1]) + 1, len(layout.names) - 1)
    return [_span(layout, first, last, GREY, "outside the range") for first, last in sides if first <= last]


def _span(layout: Layout, first: int, last: int, color: str, name: str) -> Span:
    """It reaches halfway to the neighbours, so that one variable has a width too."""
    x = layout.positions
    ends = (x[max(first - 1, 0)] + x[first]) / 2, (x[last] + x[min(last + 1, len(x) - 1)]) / 2
    return Span(float(min(ends)), float(max(ends)), color, name)


def spectra_plot(
    title: str,
    spectra: Spectra,
    dataset: Dataset,
    lineup: Lineup | None,
    by: ColorBy | None,
    spans: list[Span],
) -> Plot:
    layout = spectra.layout
    rows = spectra.rows
    values = spectra.values
    if lineup and lineup.hidden[rows].any():
        rows, values = rows[~lineup.hidden[rows]], values[~lineup.hidden[rows]]
    flagged = lineup.flagged[rows] if lineup else np.zeros(len(rows), dtype=bool)
    groups, styles, key = _looks(dataset, lineup, by)
    drawn = _drawn(rows, flagged, lineup)
    label = lineup.short_label if lineup else dataset.name_of
    traces = Traces(layout.positions, values, layout.pieces, rows, drawn, groups[rows], styles, key, label)
    bulk = (
        _bulk(layout, values, ~flagged, "the unflagged" if lineup else "all")
        if len(drawn) < len(rows)
        else []
    )
    return replace(
        spectral_plot(title, layout, "Value", [*bulk, traces, *spans]),
        x_range=padded(layout.positions, below=0.01, above=0.01),
        y_range=padded(
            np.r_[np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)]
        ),
    )


def _drawn(rows: Array, flagged: Array, lineup: Lineup | None) -> Array:
    severity = np.nan_to_num(lineup.severity[rows]) if lineup else np.zeros(len(rows))
    order = np.argsort(severity, kind="stable")
    if len(rows) <= MOST_LINES:
        return order
    new = lineup.status[rows] == NEW if lineup else np.zeros_like(flagged)
    others = np.flatnonzero(~flagged & ~new)
    fresh = np.flatnonzero(~flagged & new)
    return np.r_[
        others[evenly_spaced(len(others), MOST_OTHERS if lineup else MOST_OTHERS + MOST_FLAGGED)],
        fresh[evenly_spaced(len(fresh), MOST_NEW)],
        order[flagged[order]][-MOST_FLAGGED:],
    ]


def _bulk(layout: Layout, values: Array, members: Array, name: str) -> list[Band]:
    low = np.fmin.reduce(values, where=members[:, None], initial=np.inf)
    high = np.fmax.reduce(values, where=members[:, None], initial=-np.inf)
    return bands(layout, low, high, GREY, f"range of {name}", 0.3)


def _looks(
    dataset: Dataset, lineup: Lineup | None, by: ColorBy | None
) -> tuple[Array, list[Style], list[Style]]:
    """Each sample's style, the styles, and the legend."""
    if lineup and by:
        points = cloud(lineup, np.zeros(len(lineup)), np.zeros(len(lineup)), by, shaped=False)
        return points.groups, list(map(_line, points.styles)), list(map(_line, points.key))
    if not by:
        return np.zeros(len(lineup or dataset), dtype=int), [Style("", BLUE, "line")], []
    key, codes = column_colors(dataset.table, by.name, dataset.table.column(by.name))
    legend = short_legend(key, np.bincount(codes, minlength=len(key)) > 0, f"{by.name}: ")
    return codes, list(map(_line, key)), list(map(_line, legend))


def _line(marker: Style) -> Style:
    """Excluded samples are dotted, and new ones dashed."""
    return Style(
        marker.name,
        marker.color,
        "dots" if marker.hollow else "dashes" if marker.symbol == "star" else "line",
    )
