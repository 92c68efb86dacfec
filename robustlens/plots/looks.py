"""The colour and the shape of each sample."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import cycle, pairwise

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.checks.patterns import named_patterns, patterns
from robustlens.data.columns import has_decimal_commas, holds_numbers
from robustlens.data.table import Table, as_text, table_of
from robustlens.data.times import numbers_in
from robustlens.plots.spec import GREEN, GREY, ORANGE, PALETTE, PURPLE, SKY, VERMILION, Cloud, Style
from robustlens.results.run import Run
from robustlens.results.samples import EXCLUDED, STATUS_NAMES, Lineup
from robustlens.wording import number

VERDICT_LOOKS = (
    (SKY, "circle"),
    (PURPLE, "diamond"),
    (ORANGE, "square"),
    (VERMILION, "triangle"),
    (GREY, "cross"),
)
# Paul Tol's muted colours follow the usual ones; steps of viridis show amounts.
GROUP_COLORS = (
    *PALETTE,
    "#882255",
    "#44AA99",
    "#6A5ACD",
    "#999933",
    "#AA4499",
    "#117733",
    "#CC6677",
    "#8B5A2B",
)
# Green would say that all is well, and sky blue is the colour of the regular samples.
PATTERN_COLORS = [color for color in GROUP_COLORS if color not in (SKY, GREEN, "#44AA99", "#117733")]
RAMP = ("#E5CF1E", "#7AD151", "#22A884", "#2A788E", "#5560B0", "#8B2F9E")
SHARE_EDGES = (0.1, 0.3, 0.5, 0.7, 0.9)
MOST_NAMED = 12
MOST_IN_LEGEND = 15
MOST_OFFERED = 300


@dataclass(frozen=True)
class ColorBy:
    """A figure of the result if `column` is false, else a column of the input."""

    name: str = "verdict"
    column: bool = False


BY_PATTERN = ColorBy("pattern")


def color_choices(run: Run) -> list[ColorBy]:
    figures = ["verdict", "severity"] + ([] if run.stability is None else ["stability"])
    if run.weights is not None:
        figures.append("weight")
    if patterns(run).found or (run.new and patterns(run.new).found):
        figures.insert(1, "pattern")
    variables = () if run.model.layout.holds_images else run.dataset.variables
    return [
        *map(ColorBy, figures),
        *(ColorBy(name, True) for name in (*run.dataset.metadata, *variables)[:MOST_OFFERED]),
    ]


def verdict_styles(run: Run) -> list[Style]:
    return [Style(name, *look) for name, look in zip(run.plain_verdicts, VERDICT_LOOKS, strict=True)]


def cloud(lineup: Lineup, x: Array, y: Array, by: ColorBy | None = None, shaped: bool = True) -> Cloud:
    """The shape always gives the verdict. Excluded samples are hollow, and new ones are stars.

    Samples that will be drawn as lines are not `shaped`, and their legend leaves the verdicts' shapes out.
    """
    verdicts = verdict_styles(lineup.run)
    x = lineup.shown(x)
    y = lineup.shown(y)
    plain = by in (None, ColorBy())
    key, codes = (verdicts, lineup.verdicts) if by is None or plain else _colors(lineup, by)
    styles = [
        Style("", color.color, "star" if status == "new sample" else verdict.symbol, status == "excluded")
        for color in key
        for status in STATUS_NAMES
        for verdict in verdicts
    ]
    groups = (codes.astype(np.int16) * len(STATUS_NAMES) + lineup.status) * len(verdicts) + lineup.verdicts
    present = np.bincount(groups[~np.isnan(x + y)], minlength=len(styles)).reshape(
        len(key), len(STATUS_NAMES), -1
    )
    prefix = "" if by is None or plain or by == BY_PATTERN else f"{by.name}: "
    if plain:
        key = list(map(_as_drawn, key, present.sum(axis=2)))
    legend = short_legend(key, present.sum(axis=(1, 2)) > 0, prefix)
    shapes = present[:, : STATUS_NAMES.index("new sample")].sum(axis=(0, 1)) > 0
    if shaped and not plain:
        legend += short_legend([replace(verdict, color=GREY) for verdict in verdicts], shapes, "shape: ")
    marks = Style(STATUS_NAMES[1], GREY, hollow=True), Style(STATUS_NAMES[2], GREY, "star")
    legend += [mark for mark, counts in zip(marks, present.sum(axis=(0, 2))[1:], strict=True) if counts]
    named = lineup.flagged_rows[:MOST_NAMED].tolist()
    return Cloud(x, y, groups, styles, legend, lineup.worst_first, lineup.short_label, named)


def _as_drawn(verdict: Style, counts: Array) -> Style:
    """The mark of a verdict that only excluded or new samples have. `counts` are by status."""
    if counts[0]:
        return verdict
    return replace(verdict, hollow=True) if counts[EXCLUDED] else replace(verdict, symbol="star")


def short_legend(key: list[Style], present: Array, prefix: str) -> list[Style]:
    legend = [style for style, shown in zip(key, present, strict=True) if shown]
    legend[:1] = [replace(style, name=prefix + style.name) for style in legend[:1]]
    if len(legend) > MOST_IN_LEGEND:
        legend[MOST_IN_LEGEND:] = [
            Style(f"and {len(legend) - MOST_IN_LEGEND} more, in repeated colours", GREY)
        ]
    return legend


def _colors(lineup: Lineup, by: ColorBy) -> tuple[list[Style], Array]:
    if by == BY_PATTERN:
        return _pattern_colors(lineup)
    if by == ColorBy("weight"):
        return _weight_colors(lineup.weights)
    if not by.column:
        edges = (0.5, 1, 1.5, 2, 5) if by.name == "severity" else SHARE_EDGES
        return _steps(getattr(lineup, by.name), np.array(edges))
    table = lineup.run.dataset.table
    if lineup.new and _are_names(table, by.name):
        words = np.concatenate([run.dataset.table.words(by.name) for run in lineup.runs])
        together = table_of(np.empty((len(words), 0)), words=words.tolist())
        return _named_colors(together.levels("words") or commonest_levels(words))
    return column_colors(table, by.name, lineup.column(by.name))


def _are_names(table: Table, name: str) -> bool:
    """Words, codes or a few numbers, as against amounts."""
    levels = table.levels(name)
    is_code = name in table.text and name in table.positions
    return is_code or not holds_numbers(table, name) or bool(levels and len(levels[0]) <= len(PALETTE))


def column_colors(table: Table, name: str, values: Array) -> tuple[list[Style], Array]:
    """`values` are the table's column, and then those of any new samples."""
    if _are_names(table, name):
        levels = table.levels(name) if len(values) == len(table) else None
        return _named_colors(levels or commonest_levels(values))
    if values.dtype == object:  # new samples bring their metadata as text
        values = numbers_in(values, has_decimal_commas(table))
    known = values[evenly_spaced(len(values), 20_000)]
    known = known[~np.isnan(known)]
    return _steps(
        values, np.unique(np.quantile(known if len(known) else 0, np.arange(1, len(RAMP)) / len(RAMP)))
    )


def _named_colors(levels: tuple[list[str], Array]) -> tuple[list[Style], Array]:
    names, codes = levels
    return list(map(Style, names, cycle(GROUP_COLORS))), codes


def _weight_colors(weights: Array) -> tuple[list[Style], Array]:
    key, codes = _steps(weights, np.array(SHARE_EDGES))
    return [*key[:-1], Style("not fitted", GREY)], codes


def _pattern_colors(lineup: Lineup) -> tuple[list[Style], Array]:
    named = named_patterns(lineup)
    codes = np.where(lineup.flagged, len(named), len(named) + 1)
    for code, (_, _, rows) in enumerate(named):
        codes[rows] = code
    key = list(map(Style, (name.lower() for name, _, _ in named), cycle(PATTERN_COLORS)))
    return [*key, Style("other flags", GREY), Style("not flagged", SKY)], codes


def commonest_levels(values: Array) -> tuple[list[str], Array]:
    texts = [as_text(value) for value in values.tolist()]
    names = [name for name, _ in Counter(texts).most_common(len(GROUP_COLORS) - 1)]
    places = {name: place for place, name in enumerate(names)}
    codes = np.array([places.get(text, len(names)) for text in texts])
    return [*(name or "(empty)" for name in names), "others"], codes


def _steps(values: Array, edges: Array) -> tuple[list[Style], Array]:
    ends = [number(edge, 3) for edge in edges]
    names = [f"under {ends[0]}", *(f"{a} to {b}" for a, b in pairwise(ends)), f"from {ends[-1]}"]
    key = [
        Style(name, RAMP[index])
        for name, index in zip(names, evenly_spaced(len(RAMP), len(names)), strict=True)
    ]
    codes = np.where(np.isnan(values), len(key), np.searchsorted(edges, values, side="right"))
    return [*key, Style("missing", GREY)], codes
