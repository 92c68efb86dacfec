"""Flagged samples that are off in the same direction, and so probably share a cause."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced, norms
from algorithms.numerics.linkage import average_linkage
from robustlens.data.dataset import Dataset
from robustlens.explain.evidence import baseline
from robustlens.explain.traits import matches, what_sets_apart
from robustlens.results.run import Model, Placement, Run
from robustlens.results.samples import Lineup
from robustlens.wording import counted

CUT = 0.3  # on the cosine distance
FEWEST_ROWS = 4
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


# By the parts of a run, since an amended run is another object with the same patterns.
_known: WeakKeyDictionary[Placement, dict[tuple[Model, Dataset], Patterns]] = WeakKeyDictionary()


def patterns(run: Run) -> Patterns:
    known = _known.setdefault(run.placement, {})
    key = (run.model, run.dataset)
    if key not in known:
        numbers = np.zeros(len(run), np.int8)
        found = []
        groups = (rows for part in run.members or [run] for rows in _groups(part))
        for number, rows in enumerate(
            sorted(groups, key=lambda rows: (-len(rows), rows[0]))[:MOST_PATTERNS], 1
        ):
            numbers[rows] = number
            found.append(
                Pattern(number, rows, what_sets_apart(run.judging(rows[0]), rows), matches(run.dataset, rows))
            )
        known[key] = Patterns(numbers, found)
    return known[key]


def patterns_in_words(run: Run) -> str:
    """Such as "2 patterns and 3 others". Empty if there is no pattern."""
    if not (found := patterns(run).found):
        return ""
    others = np.count_nonzero(run.flagged) - sum(len(pattern.rows) for pattern in found)
    return counted(len(found), "pattern") + (f" and {counted(int(others), 'other')}" if others else "")


def named_patterns(lineup: Lineup) -> list[tuple[str, Pattern, Array]]:
    """Each pattern on show, with its name and its rows in the lineup. New samples form their own."""
    parts = zip(lineup.parts, ("Pattern", "New pattern"), (0, len(lineup.run)), strict=False)
    return [
        (f"{word} {pattern.number}", pattern, rows)
        for run, word, offset in parts
        for pattern in patterns(run).found
        if len(rows := lineup.visible(pattern.rows + offset))
    ]


def _groups(run: Run) -> list[Array]:
    """Only clear flags found a group, since chance flags share directions too. Others may then join it."""
    flagged = np.flatnonzero(run.flagged)
    step = max(50, MOST_CELLS // len(run.model.layout.names))
    founders = _sample(run, np.flatnonzero(run.clear), min(step, MOST_CLUSTERED))
    if len(founders) < FEWEST_ROWS:
        return []
    directions = _directions(run, founders)
    if not (clusters := _clusters(directions)):
        return []
    # The product with a mean of unit vectors is the mean cosine, as in average linkage.
    means = np.array([directions[members].mean(axis=0) for members in clusters])
    usual = np.array([np.median(run.severity[founders[members]]) for members in clusters])
    labels = np.full(len(run), -1, np.int8)
    for label, members in enumerate(clusters):
        labels[founders[members]] = label
    others = flagged[labels[flagged] < 0]
    for start in range(0, len(others), step):
        rows = others[start : start + step]
        cosines = _directions(run, rows) @ means.T
        nearest = cosines.argmax(axis=1)
        # Or the chance flags of a large table would swamp a small pattern that lies far beyond them.
        alike = run.clear[rows] | (run.severity[rows] >= usual[nearest] / 2)
        labels[rows] = np.where(alike & (1 - cosines.max(axis=1) <= CUT), nearest, -1)
    return [flagged[labels[flagged] == label] for label in range(len(clusters))]


def _sample(run: Run, rows: Array, most: int) -> Array:
    """The worst, among which a small pattern may be, and an even share of all."""
    if len(rows) <= most:
        return rows
    worst = np.argpartition(-run.severity[rows], most // 2)[: most // 2]
    return rows[np.union1d(worst, evenly_spaced(len(rows), most // 2))]


def _directions(run: Run, rows: Array) -> Array:
    """A unit vector for each row: the way in which it departs from the model."""
    X = run.prepared(rows)
    model = run.model
    if len(model.judge.training_rows()):  # it compares with neighbours, which may share the fault
        return _scaled(X - baseline(run).center)
    scores = run.scores[rows]
    ratios = _scaled(run.distances[rows] / run.limits.cutoffs)
    residuals = model.projection.centred(X)
    residuals -= scores @ model.projection.components
    return np.hstack(
        [_scaled(scores / np.sqrt(model.variances), ratios[:, 0]), _scaled(residuals, ratios[:, 1])]
    )


def _scaled(vectors: Array, length: Array | float = 1) -> Array:
    """In place, since they may be very long."""
    lengths = norms(vectors)
    vectors *= (length / np.where(lengths > 0, lengths, 1))[:, None]
    return vectors


def _clusters(directions: Array) -> list[Array]:
    """The members of the largest clusters, by average linkage."""
    clusters = average_linkage(np.nan_to_num(directions @ directions.T, copy=False, nan=-1), 1 - CUT)
    largest = sorted(clusters, key=len, reverse=True)[:MOST_PATTERNS]
    return [np.array(members) for members in largest if len(members) >= FEWEST_ROWS]
