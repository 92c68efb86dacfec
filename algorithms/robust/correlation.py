"""PCA of a robust correlation matrix (Bulut, Öner and Sözen, eq. 6 and 9)."""

from dataclasses import replace

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced, squared_norms
from algorithms.numerics.linalg import LANCZOS_ORDER, count_significant, lanczos, leading_eigenpairs
from algorithms.numerics.subspace import Subspace, principal_subspace
from algorithms.numerics.univariate import mad
from algorithms.params import param, plain

RESIDUAL_ROWS = 20_000


def matrix_param() -> str:
    return param(
        "Based on",
        default="covariance",
        choices=plain("covariance", "correlation"),
        advanced=True,
        help="Correlation divides each variable by its robust standard deviation from the fit.",
    )


def from_covariance(center: Array, covariance: Array, most: int) -> Subspace:
    spread = _divisors(np.diag(covariance), center)
    subspace = principal_subspace(center / spread, covariance / np.outer(spread, spread), most)
    return replace(subspace, center=center, spread=spread)


def from_subspace(X: Array, subspace: Subspace, most: int) -> Subspace:
    """The subspace's own scatter has rank k, so each variable's residual variance is added to it."""
    rows = subspace.centred(X[evenly_spaced(len(X), RESIDUAL_ROWS)])
    rows -= rows @ subspace.components.T @ subspace.components
    factors = np.sqrt(subspace.variances)[:, None] * subspace.components
    residual = mad(rows.T) ** 2
    spread = _divisors(squared_norms(factors.T) + residual, subspace.center)
    factors = factors / spread
    residual = residual / spread**2
    if len(spread) < max(LANCZOS_ORDER, 2 * most):
        variances, components = leading_eigenpairs(factors.T @ factors + np.diag(residual), most)
    else:
        variances, components = lanczos(lambda v: factors.T @ (factors @ v) + residual * v, len(spread), most)
    variances = variances[: max(1, count_significant(variances, subspace.center / spread))]
    return Subspace(
        center=subspace.center,
        spread=spread,
        components=components[: len(variances)],
        variances=variances,
        spectrum=variances / (np.sum(factors**2) + residual.sum()),
    )


def _divisors(variances: Array, center: Array) -> Array:
    """A variable without spread has no correlation. Divided by the largest spread, it stays quiet."""
    spread = np.sqrt(np.maximum(variances, 0))
    return np.where(spread > 1e-14 * (spread.max() + np.abs(center)), spread, spread.max() or 1)
