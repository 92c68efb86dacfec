"""Flagged samples that are off in the same direction, and so probably share a cause."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from algorithms.numerics.arrays import Array, bounded, evenly_spaced, norms
from algorithms.numerics.blocks import blockwise
from algorithms.numerics.linkage import average_linkage
from robustlens.checks.alarms import in_alarm
from robustlens.checks.finding import Finding
from robustlens.data.memo import derived
from robustlens.explain.evidence import regular_range
from robustlens.explain.traits import matches, more_of, what_sets_apart
from robustlens.results.run import PartView, Run
from robustlens.results.samples import Lineup

KIND = "pattern"
CUT = 0.3  # on the cosine distance
FEWEST_ROWS = 4
FAR_WORSE = 10  # times the severity
MOST_PATTERNS = 20
MOST_CLUSTERED = 2000
MOST_CELLS = 8_000_000


@dataclass(frozen=True, eq=False)
class Pattern:
    number: int  # from 1, largest first
    rows: Array
    sentence: str  # what sets it apart
    matches: list[str]  # sentences on the run of rows and the metadata levels that it coincides with


@dataclass(frozen=True, eq=False)
class Patterns:
    numbers: Array  # each row's pattern, or 0
    found: list[Pattern]


def check(run: Run) -> Iterator[Finding]:
    for pattern in patterns(run).found:
        words = " ".join([pattern.sentence, *pattern.matches])
        yield Finding(words, KIND, rows=pattern.rows, title=f"Pattern {pattern.number}")


@derived
def patterns(run: Run) -> Patterns:
    """Among the flagged samples that are neither excluded nor part of an alarm."""
    groups = [(view, rows) for view in run.views for alike in _groups(view) for rows in _by_size(run, alike)]
    groups.sort(key=lambda group: (-len(group[1]), group[1][0]))
    numbers = np.zeros(len(run), np.int8)
    found = []
    sentences = [what_sets_apart(view, rows) for view, rows in groups[:MOST_PATTERNS]]
    for number, ((view, rows), sentence) in enumerate(zip(groups, sentences, strict=False), 1):
        numbers[rows] = number
        if sentences.count(sentence) > 1:
            sentence += f" {more_of(view, rows)}"
        found.append(Pattern(number, rows, sentence, matches(run.dataset, rows)))
    return Patterns(numbers, found)


def named_patterns(lineup: Lineup) -> list[tuple[str, Pattern, Array]]:
    """Each pattern on show, with its name and its rows in the lineup. New samples form their own."""
    parts = zip(lineup.runs, ("Pattern", "New pattern"), (0, len(lineup.run)), strict=False)
    return [
        (f"{word} {pattern.number}", pattern, rows)
        for run, word, offset in parts
        for pattern in patterns(run).found
        if len(rows := lineup.visible(pattern.rows + offset))
    ]


def _unexplained(run: Run) -> Array:
    return run.flagged & ~run.excluded & ~in_alarm(run)


def _groups(view: PartView) -> list[Array]:
    """Only clear flags found a group, since chance flags share directions too. Others may then join it."""
    run = view.run
    flagged = view.among(_unexplained(run))
    most = max(50, MOST_CELLS // len(run.model.layout.names))
    founders = _sample(run, flagged[run.clear[flagged]], min(most, MOST_CLUSTERED))
    if len(founders) < FEWEST_ROWS:
        return []
    directions = _directions(view, founders)
    if not (clusters := _clusters(directions)):
        return []
    # The product with a mean of unit vectors is the mean cosine, as in average linkage.
    means = np.array([directions[members].mean(axis=0) for members in clusters])
    usual = np.array([np.median(run.severity[founders[members]]) for members in clusters])
    labels = np.full(len(run), -1, np.int8)
    for label, members in enumerate(clusters):
        labels[founders[members]] = label
    others = flagged[labels[flagged] < 0]

    def join(block: slice) -> None:
        rows = others[block]
        cosines = _directions(view, rows) @ means.T
        nearest = cosines.argmax(axis=1)
        # Or the chance flags of a large table would swamp a small pattern that lies far beyond them.
        alike = run.clear[rows] | (run.severity[rows] >= usual[nearest] / 2)
        labels[rows] = np.where(alike & (1 - cosines.max(axis=1) <= CUT), nearest, -1)

    if len(others):
        blockwise(join, len(others), len(run.model.layout.names))
    return [flagged[labels[flagged] == label] for label in range(len(clusters))]


def _by_size(run: Run, rows: Array) -> list[Array]:
    """A direction says nothing of size, and a median would hide a few that are far worse than the rest.

    The logarithms of the severities are cut where the variance between the two sides is largest (Otsu, 1979).
    """
    rising = rows[np.argsort(run.severity[rows])]
    sizes = np.log(bounded(run.severity[rising]))
    below = np.arange(1, len(rows))
    between = np.cumsum(sizes - sizes.mean())[:-1] ** 2 / (below * (len(rows) - below))
    mild, severe = np.split(rising, [between.argmax() + 1])
    apart = np.median(run.severity[severe]) >= FAR_WORSE * np.median(run.severity[mild])
    return (
        [np.sort(mild), np.sort(severe)] if apart and min(len(mild), len(severe)) >= FEWEST_ROWS else [rows]
    )


def _sample(run: Run, rows: Array, most: int) -> Array:
    """The worst, among which a small pattern may be, and an even share of all."""
    if len(rows) <= most:
        return rows
    worst = np.argpartition(-run.severity[rows], most // 2)[: most // 2]
    return rows[np.union1d(worst, evenly_spaced(len(rows), most // 2))]


def _directions(view: PartView, rows: Array) -> Array:
    """A unit vector for each row: the way in which it departs from the model."""
    run = view.run
    part = view.part
    X = view.prepared(rows)
    if len(part.judge.training_rows()):  # it compares with neighbours, which may share the fault
        return _scaled(X - regular_range(view).center)
    scores = run.scores[rows, : part.k]
    ratios = _scaled(run.distances[rows] / part.limits.cutoffs)
    residuals = part.projection.centred(X)
    residuals -= scores @ part.projection.components
    return np.hstack(
        [_scaled(scores / np.sqrt(part.variances), ratios[:, 0]), _scaled(residuals, ratios[:, 1])]
    )


def _scaled(vectors: Array, length: Array | float = 1) -> Array:
    """In place, since they may be very long."""
    lengths = norms(vectors)
    vectors *= (length / np.where(lengths > 0, lengths, 1))[:, None]
    return vectors


def _clusters(directions: Array) -> list[Array]:
    """The members of the largest clusters, by average linkage."""
    cosines = directions @ directions.T
    clusters = average_linkage(np.fmax(cosines, -1, out=cosines), 1 - CUT)  # NaN counts as opposite
    largest = sorted(clusters, key=len, reverse=True)[:MOST_PATTERNS]
    return [np.array(members) for members in largest if len(members) >= FEWEST_ROWS]
