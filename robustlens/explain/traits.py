"""What a group of flagged samples has in common, in sentences."""

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.quantiles import binomial_tail
from robustlens.data.dataset import Dataset
from robustlens.data.layout import Kind
from robustlens.data.places import places_of, points_at
from robustlens.explain.appearance import ODD_SPOT, faults
from robustlens.explain.evidence import Evidence, contrast, evidence, regular_range, some_of
from robustlens.explain.sentences import of_images
from robustlens.explain.spectra import of_pattern
from robustlens.results.groups import grouping_columns
from robustlens.results.run import PartView, Run
from robustlens.steps.step import bridged
from robustlens.wording import listed, number

MOST_NAMED = 3
PLAIN_SHIFT = 2  # in spreads of the regular samples
MOST_OF_THEM = 0.8
STRAYS = 0.025  # on each side of a region
MOST_OF_THE_MAP = 0.25
BY_CHANCE = 0.01


def what_sets_apart(view: PartView, rows: Array) -> str:
    """How these rows of a part differ from its regular ones."""
    run = view.run
    if run.model.layout.kind == Kind.PHOTOGRAPHS:  # no variable has a name that would tell more
        return "What they show differs from the regular images in a similar way."
    usual = regular_range(view)
    rows = some_of(rows, run, 200_000)
    group = contrast([(view, rows)], usual)
    assert group
    sizes = np.abs(group.shifts)
    if run.model.layout.kind != Kind.TABLE:
        # The band or the region of their median, as if it were one sample.
        parts = (group.middle - usual.middle) ** 2 * np.where(sizes >= min(1, sizes.max()), 1, 0)
        typical = usual.middle[None]
        shares = parts[None] / (parts.sum() or 1)
        nowhere = np.zeros(shares.shape, bool)
        median = Evidence(group.middle[None], typical, typical, nowhere, shares, nowhere)
        if run.model.layout.kind == Kind.SPECTRA:
            underived = np.median(bridged(view.part.preparation.underived(run.values(rows))), axis=0)
            return of_pattern(view, median, underived)
        return " ".join([*_exposure(run, rows), *of_images(run, median, np.array([True]))])
    if sizes.max() >= PLAIN_SHIFT:
        return _of_variables(run, sizes, group.middle, usual.middle, "typical", run.model.lasting_steps)
    # Each value is ordinary, and only their combination is not.
    found = evidence(run, rows[:200])
    steps = "" if found.blame else run.model.lasting_steps
    observed = np.median(found.observed, axis=0)
    expected = np.median(found.expected, axis=0)
    return _of_variables(run, found.shares.mean(axis=0), observed, expected, "expected", steps)


def _exposure(run: Run, rows: Array) -> list[str]:
    """The faults that nearly all of these images have."""
    return [
        f"{'All' if marked[rows].all() else 'Most'} are {kind}."
        for kind, marked in faults(run).items()
        if kind != ODD_SPOT and marked[rows].mean() >= MOST_OF_THEM
    ]


def more_of(view: PartView, rows: Array) -> str:
    """For rows whose sentence is also that of others: their middle one, and how far off it is."""
    run = view.run
    middle = int(rows[np.argsort(run.severity[rows])[len(rows) // 2]])
    among = f" in the group {view.part.group}" if view.part.group else ""
    return f"A typical one{among} is {run.name_of(middle)}, at {number(run.severity[middle], 3)} × the limit."


def _of_variables(run: Run, weights: Array, values: Array, references: Array, basis: str, steps: str) -> str:
    names = run.model.layout.names
    units = {} if steps else run.dataset.table.units
    leading = np.argsort(-weights)[: np.count_nonzero(weights >= weights.max() / 2)]
    clauses = []
    for j in leading[:MOST_NAMED].tolist():
        value = values[j]
        reference = references[j]
        # Enough digits to show the difference, and no more.
        digits = int(np.clip(2 + np.log10(abs(value) / (abs(value - reference) or 1) + 1), 3, 10))
        amount = f"{number(value, digits)} {units.get(names[j], '')}".strip()
        side = "high" if value > reference else "low"
        clauses.append(f"{names[j]} ({side}: about {amount}, {basis} {number(reference, digits)})")
    if len(leading) > MOST_NAMED:
        clauses.append(f"{len(leading) - MOST_NAMED:,} more")
    return f"They differ most in {listed(clauses)}" + (f", after {steps}." if steps else ".")


def matches(dataset: Dataset, rows: Array) -> list[str]:
    """The region or run of rows, and the metadata levels, that hold nearly all of these rows, in order."""
    where = _region(dataset, rows) or _run_of_rows(rows, len(dataset))
    return [*where, *_levels(dataset, rows)[:MOST_NAMED]]


def _region(dataset: Dataset, rows: Array) -> list[str]:
    """The box around them but for a few strays, unless it holds much of the map."""
    if not (places := places_of(dataset)):
        return []
    points = points_at(dataset, places.names)
    known = points[rows][~np.isnan(points[rows]).any(axis=1)]
    if not len(known):
        return []
    low, high = np.quantile(known, (STRAYS, 1 - STRAYS), axis=0, method="nearest")
    inside = np.all((points >= low) & (points <= high), axis=1)
    count = int(inside[rows].sum())
    if count < MOST_OF_THEM * len(rows) or inside.mean() > MOST_OF_THE_MAP:
        return []
    sides = [
        f"{name} {number(a, 7)}" + (f" to {number(b, 7)}" if b > a else "")
        for name, a, b in zip(places.names, low, high, strict=True)
    ]
    return [f"{_how_many(count, len(rows))} lie at {listed(sides)}."]


def _run_of_rows(rows: Array, n: int) -> list[str]:
    stretch = max(np.split(rows, np.flatnonzero(np.diff(rows) > 2 * len(rows)) + 1), key=len)
    first = stretch[0] + 1
    last = stretch[-1] + 1
    span = last - first + 1
    where = f"rows {first:,} to {last:,}"
    if span == len(rows) == len(stretch):
        return [f"They are {where}."]
    if len(stretch) >= MOST_OF_THEM * len(rows) and span <= min(3 * len(stretch), n / 3):
        return [f"{_how_many(len(stretch), len(rows))} lie in {where}."]
    return []


def _levels(dataset: Dataset, rows: Array) -> list[str]:
    found = []
    for name in grouping_columns(dataset):
        levels = dataset.table.levels(name)
        assert levels
        names, codes = levels
        counts = np.bincount(codes[rows])
        top = counts.argmax()
        count = counts[top]
        overall = float(np.mean(codes == top))
        surprising = binomial_tail(count, np.array(len(rows)), overall) < BY_CHANCE
        if surprising and count / len(rows) >= max(MOST_OF_THEM, 1.5 * overall):
            words = f"{_how_many(count, len(rows))} have {name} = {names[top] or '(empty)'}."
            found.append((-count, overall, words))
    return [words for *_, words in sorted(found)]


def _how_many(count: int, total: int) -> str:
    return "All" if count == total else f"{count:,} of them"
