"""Known classes, and the graph that ties samples within them (Zhong, Li and Zhang 2014)."""

import numpy as np

from algorithms.errors import InputError
from algorithms.numerics.arrays import Array
from algorithms.numerics.graph import Graph
from algorithms.numerics.neighbours import nearest
from algorithms.progress import Reporter

NO_CLASS = -1


def class_codes(y: object, n: int) -> Array:
    """A number for the class of each of n rows. None, NaN and empty text give NO_CLASS."""
    if y is None:
        raise InputError("graph='classes' needs the class of each row: call fit(X, y).")
    labels = np.asarray(y, dtype=object)
    if labels.shape not in ((n,), (n, 1)):
        raise InputError(f"y must hold one class for each of the {n:,} rows, but has shape {labels.shape}.")
    codes: dict[object, int] = {}
    return np.array(
        [NO_CLASS if _is_missing(label) else codes.setdefault(label, len(codes)) for label in labels.ravel()]
    )


def _is_missing(label: object) -> bool:
    if isinstance(label, str):
        return not label.strip()
    return str(label) in ("None", "nan", "<NA>", "NaT")  # pandas' NA cannot be compared, even with itself


def class_graph(X: Array, classes: Array, most: int, heat: float, progress: Reporter) -> Graph:
    """Ties each of the distinct rows to the others of its class, or to the `most` nearest of them."""
    rows = []
    others = []
    lengths = []
    tied = 0
    for code in np.unique(classes[classes != NO_CLASS]):
        members = np.flatnonzero(classes == code)
        count = min(most, len(members) - 1)
        if count:
            neighbours, gaps = nearest(X[members], X[members], count, progress)
            rows.append(members.repeat(count))
            others.append(members[neighbours.ravel()])
            lengths.append(gaps.ravel())
            tied += len(members)
    if not tied:
        raise InputError("No two different samples share a class, so there is nothing to tie.")
    if len(rows) == 1:
        progress.warn("Only one class has several samples, so the ties cannot set classes apart.")
    if tied < len(X):
        progress.warn(
            f"{len(X) - tied:,} of {len(X):,} samples have no class, or are alone in theirs. "
            "They have no ties, but are projected and judged."
        )
    return Graph.tying(len(X), np.concatenate(rows), np.concatenate(others), np.concatenate(lengths), heat)
