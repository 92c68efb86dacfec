"""All that is said and shown of one sample, or of several."""

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.checks.covered import covered
from robustlens.checks.suspect_cells import lists_cells
from robustlens.data.edits import Edit, by_cell
from robustlens.data.layout import Kind
from robustlens.explain.appearance import appearance_in_words
from robustlens.explain.evidence import Evidence, contrast, evidence, regular_range
from robustlens.explain.sentences import FAR_BUT_FITTING, reasons, sentences_of
from robustlens.explain.spikes import spikes_in_words
from robustlens.explain.suspects import lasting_steps, suspects
from robustlens.inspection.rows import story
from robustlens.plots.evidence import contrast_plots, evidence_plots, subtraction_plots
from robustlens.plots.forecasts import forecast_plot
from robustlens.plots.looks import verdict_styles
from robustlens.plots.photographs import photograph_plots, selection_plots
from robustlens.plots.spec import Plot, Style
from robustlens.results.chance import chance_rate
from robustlens.results.groups import grouping_columns
from robustlens.results.run import NOT_ANALYSED, PartView, Run
from robustlens.results.samples import NEW, Lineup
from robustlens.wording import counted, listed, number, shortened, times_the_limit

MOST_LINES = 30
EDITED = "*"
TIERS = "Borderline: chance alone gives some like it.", "Strong: chance would rarely give it."
PLAIN_TIERS = "Borderline: it is not far past the limit.", "Strong: it is well past the limit."
Lines = list[list[str]]  # the first holds the headings


@dataclass(frozen=True, eq=False)
class Details:
    name: str
    badges: list[tuple[Style, str]] = field(default_factory=list)
    reason: str = ""
    words: list[str] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)
    tables: list[Lines] = field(default_factory=list)
    variable: str = ""  # of a table, the one that the reason names first
    meaning: str = ""  # of the verdict and its strength, for those who ask


def of_sample(lineup: Lineup, row: int) -> Details:
    run, index = lineup.locate(row)
    view = run.view_of(index)
    verdict = run.verdicts[index]
    rows = np.array([index])
    dataset = run.dataset
    style = verdict_styles(run)[verdict]
    name = dataset.name_of(index)
    metadata = [
        [dataset.table.heading(each), dataset.table.cell(index, each)]
        for each in dataset.metadata[:MOST_LINES]
    ]
    about = [[["Metadata", ""], *metadata]] if metadata else []
    edits = {name: edit for (line, name), edit in by_cell(run.recipe.edits).items() if line == index}
    changes = [f"{EDITED} {story(dataset.table, edit)}" for edit in edits.values()][:MOST_LINES]
    if verdict == NOT_ANALYSED:
        return Details(name, [(style, "")], reasons(run, rows)[1][0], changes, tables=about)

    found = evidence(run, rows)
    neighbours = lineup.neighbours(row)
    layout = run.model.layout
    spiked = spikes_in_words(run, index, int(found.shares[0].argmax()))
    if verdict:
        reason = sentences_of(run, rows, found)[0]
        words = spiked
    else:
        reason = " ".join(
            filter(None, [appearance_in_words(run, index), *spiked, _suspect_values(run, index)])
        )
        words = [] if reason else [run.vocabulary.meanings[verdict]]
    words = [*words, *_caveats(lineup, row, found), *changes]
    if len(neighbours):
        words.append(
            f"Its neighbours: {listed((shortened(lineup.short_label(each), 60) for each in neighbours), 10)}."
        )
    pairs = zip(run.vocabulary.measures, run.distances[index], view.part.limits.cutoffs, strict=True)
    tables = [
        [
            ["", "Value", "Limit"],
            *([what, number(value, 3), number(limit, 3)] for what, value, limit in pairs),
        ]
    ]
    if not np.isnan(lineup.weights[row]):
        tables[0].append(["Weight in the fit (0 to 1)", f"{round(lineup.weights[row], 2):g}", ""])
    if layout.kind == Kind.TABLE:
        tables.insert(0, _values(run, found, edits))
    plots = _plots(run, index, found, "neighbours" if len(neighbours) else "fitted")
    return Details(
        name,
        [(style, _after_verdict(run, index))],
        f"{covered(run).get(index, '')} {reason}".strip(),
        words,
        [*plots, *subtraction_plots(view.part.preparation, run.values(rows))],
        [*tables, *about],
        layout.names[found.leading(1)[0, 0]] if verdict and layout.kind == Kind.TABLE else "",
        _meaning(run, index),
    )


def _after_verdict(run: Run, row: int) -> str:
    """Such as " (bad leverage), 3.2 × the limit, strong"."""
    term = run.vocabulary.terms[run.verdicts[row]]
    figures = filter(None, [times_the_limit(run.severity[row]), run.plain_tier(row)])
    return ", ".join([f" ({term})" if term else "", *figures])


def _meaning(run: Run, row: int) -> str:
    if not run.flagged[row]:
        return ""
    tiers = PLAIN_TIERS if chance_rate(run) is None else TIERS
    return f"{run.vocabulary.meanings[run.verdicts[row]]} {tiers[bool(run.clear[row])]}"


def _suspect_values(run: Run, row: int) -> str:
    """Of a row that is regular but for them."""
    if not lists_cells(run):
        return ""
    found = suspects(run)
    own = found[found.rows == row]
    if not len(own):
        return ""
    worst = f"{run.model.layout.names[own.columns[0]]} is {number(own.values[0], 5)}"
    after = f", after {steps}" if (steps := lasting_steps(run)) else ""
    count = "One value is suspect:" if len(own) == 1 else f"{len(own):,} values are suspect. The worst:"
    return f"{count} {worst}, where about {number(own.expected[0], 3)} is expected{after}."


def _plots(run: Run, row: int, found: Evidence, basis: str) -> list[Plot]:
    layout = run.model.layout
    if layout.kind == Kind.PHOTOGRAPHS:
        return photograph_plots(run, row)
    shown = found
    forecasts = run.model.method.follows_time
    if forecasts:
        basis = "forecast"
    elif run.verdicts[row] == FAR_BUT_FITTING:  # it is close to its fit, which would show nothing
        shown = replace(found, fitted=found.expected)
        basis = "typical"
    plots = evidence_plots(layout, shown, regular_range(run.view_of(row)), basis, run.model.lasting_steps)
    if forecasts:
        plots.insert(0, forecast_plot(run, row, int(found.leading(1)[0, 0])))
    return plots


def _caveats(lineup: Lineup, row: int, found: Evidence) -> list[str]:
    run, index = lineup.locate(row)
    words = []
    if run.p_values is not None:
        words.append(f"About {100 * run.p_values[index]:.2g}% of the known-good samples are at least as odd.")
    if not np.isnan(lineup.stability[row]):
        words.append(f"{lineup.stability[row]:.0%} of the fits with nearby settings flag it.")
    part = run.view_of(index).part
    if run.closest is not None:
        own = part.group
        best = run.group_names(run.closest[index : index + 1])[0]
        words.append(f"Judged in the group {own}" + ("." if best == own else f", but it fits {best} best."))
    if lineup.status[row] == NEW:
        cutoffs = (
            "the limits of known-good samples" if run.recipe.known_good else f"{part.limits.kind} cutoffs"
        )
        words.append(f"A new sample, judged by {cutoffs}.")
    elif run.excluded[index]:
        words.append(f"Excluded from the fit: {run.recipe.excluded[index] or 'no reason given'}.")
    if run.model.layout.kind == Kind.SPECTRA and run.model.lasting_steps:
        words.append(f"It is compared after {run.model.lasting_steps}.")
    if gaps := int(found.filled.sum()):
        words.append(f"{counted(gaps, 'missing value')} filled in from the fit.")
    return words


def _values(run: Run, found: Evidence, edits: dict[str, Edit]) -> Lines:
    lines = [["Variable", "Observed", "Forecast" if run.model.method.follows_time else "Expected"]]
    for j in found.leading(MOST_LINES)[0]:
        observed = "filled in" if found.filled[0, j] else number(found.observed[0, j], 5)
        lines.append(
            [
                shortened(run.dataset.table.heading(run.model.layout.names[j]), 18),
                f"{EDITED} {observed}" if run.model.layout.names[j] in edits else observed,
                number(found.expected[0, j]),
            ]
        )
    return lines


def of_group(lineup: Lineup, rows: Array) -> Details:
    run = lineup.run
    layout = lineup.run.model.layout
    words = _shared(lineup, rows)
    counts = np.bincount(lineup.verdicts[rows], minlength=NOT_ANALYSED + 1)
    badges = [
        (style, f": {count:,}") for style, count in zip(verdict_styles(run), counts, strict=True) if count
    ]
    if layout.kind == Kind.PHOTOGRAPHS:
        worst = [lineup.locate(row) for row in rows[np.argsort(-lineup.severity[rows])].tolist()]
        return Details(counted(len(rows), "image"), badges, words=words, plots=selection_plots(worst))
    analysed = rows[lineup.verdicts[rows] != NOT_ANALYSED]
    if not len(analysed):
        return Details(counted(len(rows), "sample"), badges)
    own = _of_commonest_part(lineup, analysed)
    name = own[0][0].part.group
    if name:  # each group has its own regular samples
        words.append(f"Those in the group {name} are compared with its regular samples.")
    usual = regular_range(lineup.within(name).view)
    if not (group := contrast(own, usual)):
        return Details(counted(len(rows), "sample"), badges)
    sizes = np.abs(group.shifts)
    if layout.kind != Kind.TABLE:  # their plots show plain differences, and the words must agree
        sizes = np.abs(group.middle - usual.middle) * (sizes >= 1)
    order = np.argsort(-sizes)[:MOST_LINES]
    top = order[0]
    reason = "As a group, they are much like the regular samples."
    if abs(group.shifts[top]) >= 1:
        reason = (
            "Compared with the regular samples, "
            f"they differ most {'in' if layout.kind == Kind.TABLE else 'at'} {layout.names[top]}: "
            f"a median of {number(group.middle[top])}, against {number(usual.middle[top])}."
        )
    lines = [
        [shortened(layout.names[j], 18), number(group.middle[j]), number(usual.middle[j])] for j in order
    ]
    tables = [[["Median", "Selected", "Regular"], *lines]] if layout.kind == Kind.TABLE else []
    return Details(
        counted(len(rows), "sample"),
        badges,
        f"{_coverage(own, len(rows))} {reason}".strip(),
        words,
        contrast_plots(layout, group, usual, run.model.lasting_steps),
        tables,
    )


def _coverage(compared: list[tuple[PartView, Array]], selected: int) -> str:
    """Empty if the comparison leaves no selected sample out."""
    count = sum(len(some) for _, some in compared)
    if count == selected:
        return ""
    words = f"This comparison covers only {count:,} of the {selected:,} samples"
    if group := compared[0][0].part.group:
        return f"{words}, from the group {group}."
    return f"{words}, since the rest could not be analysed."


def _of_commonest_part(lineup: Lineup, rows: Array) -> list[tuple[PartView, Array]]:
    """Those of the rows that the commonest part judged, among the run's own samples and the new ones."""
    found = [(view, some[places]) for run, some in lineup.split(rows) for view, places in run.by_part(some)]
    sizes: Counter[str] = Counter()
    for view, some in found:
        sizes[view.part.group] += len(some)
    return [(view, some) for view, some in found if view.part.group == sizes.most_common(1)[0][0]]


def _shared(lineup: Lineup, rows: Array) -> list[str]:
    """The levels that most of the samples share, though few others do."""
    words = []
    dataset = lineup.run.dataset
    rows = lineup.split(rows)[0][1]
    for name in grouping_columns(dataset)[:MOST_LINES] if 1 < len(rows) < len(dataset) / 2 else ():
        if levels := dataset.table.levels(name):
            counts = np.bincount(levels[1][rows])
            top = counts.argmax()
            if counts[top] / len(rows) >= max(0.6, 2 * np.mean(levels[1] == top)):
                words.append(f"{counts[top]:,} of them have {name} = {levels[0][top]}.")
    return words[:3]
