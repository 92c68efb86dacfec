"""Finding components one after another, each at right angles to the earlier ones."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced, norms, unit_rows
from algorithms.numerics.linalg import leading_eigenpairs
from algorithms.numerics.subspace import NEGLIGIBLE_RESIDUAL, Projection, Subspace
from algorithms.numerics.univariate import median, median_spread
from algorithms.progress import Reporter

MOST_STEPS = 200
# With very many rows a few signs go on changing long after the direction has stopped.
SETTLED = 1e-8
VARIANCE_ROWS = 5000


def deflated(rows: Array, components: Array) -> Array:
    return rows - rows @ components.T @ components


def joined(components: Array, direction: Array) -> Array:
    """Twice deflated, since once leaves rounding error where little of the direction remains."""
    return np.vstack(
        [components, unit_rows(deflated(unit_rows(deflated(direction, components)), components))]
    )


def residual_axes(rows: Array, components: Array, count: int) -> Array:
    """The leading principal axes of what the components leave of the rows; none where nothing is left."""
    rest = deflated(rows, components)
    rest = rest[norms(rest) > NEGLIGIBLE_RESIDUAL * norms(rows)]
    values, axes = leading_eigenpairs(rest.T @ rest, count)
    return axes[values > 1e-13 * values[0]]


def maximise_l1(
    X: Array,
    k: int,
    coefficients: Callable[[Array], Array],
    progress: Reporter,
    edge_weights: Array | None = None,
) -> Projection:
    """Maximise c(y)·y over the scores y, where c is piecewise constant: repeat w ← Xᵀc (Kwak 2008).

    The objective that is reported sums over the components so far, so it never falls.
    """
    center = X.mean(axis=0)
    Z = X - center
    found = np.zeros((0, X.shape[1]))
    total = 0.0
    for index in range(k):
        progress.stage(f"Component {index + 1}", f"Turning component {index + 1} to spread the samples out")
        starts = residual_axes(
            Z if len(Z) <= VARIANCE_ROWS else Z[evenly_spaced(len(Z), VARIANCE_ROWS)], found, 1
        )
        starts = starts if len(starts) else residual_axes(Z, found, 1)
        if not len(starts):
            break
        components = joined(found, starts[0])
        reached = 0.0
        for _ in range(MOST_STEPS):
            y = Z @ components[-1]
            c = coefficients(y)
            before = reached
            reached = float(c @ y)
            state = Projection(center=center, components=components)
            progress.iteration(state, total + reached, edge_weights)
            if reached <= before * (1 + SETTLED):
                break
            components = joined(found, c @ Z)
        found = components
        total = total + reached
    return Projection(center=center, components=found)


def spread_of(values: Array) -> Array:
    return median_spread(values)[1]


def with_spreads(
    X: Array, projection: Projection, most: int, scale: Callable[[Array], Array] = spread_of
) -> Subspace:
    """Give each component its squared robust scale as variance.

    The centre moves within the subspace to the median score: measured from a mean that outliers have
    dragged away, against a robust scale, every row would be flagged.
    The total variance, which these methods do not define, is the same measure summed over a whole basis.
    """
    scores = np.ascontiguousarray(projection.scores(X).T)
    projection = replace(projection, center=projection.center + median(scores) @ projection.components)
    variances = scale(scores) ** 2
    kept = variances > 0
    components = projection.components[kept]
    variances = variances[kept]
    rows = projection.centred(X[evenly_spaced(len(X), VARIANCE_ROWS)])
    further = residual_axes(rows, components, most)[: most - len(components)]
    beyond = np.sort(spread_of(further @ rows.T) ** 2)[::-1]
    rest = np.sum(spread_of(deflated(rows, np.vstack([components, further])).T) ** 2)
    leading = np.r_[variances, beyond]
    return Subspace(
        center=projection.center,
        components=components,
        variances=variances,
        spectrum=leading / (leading.sum() + rest),
    )
