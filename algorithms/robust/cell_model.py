"""What each cell of a row should be, by the other cells that can be trusted."""

from dataclasses import dataclass

import numpy as np

from algorithms.numerics.arrays import Array, squared_norms
from algorithms.numerics.blocks import blockwise
from algorithms.numerics.checks import ANY, LONGEST, bounded_by, finite, positive, require
from algorithms.numerics.quantiles import chi2_quantile
from algorithms.numerics.subspace import Subspace
from algorithms.progress import Reporter
from algorithms.robust.factors import CELL_CUTOFF, Factors, Prediction, soft_weights

# In standard deviations. A cell out here is as wrong as any.
FARTHEST = 1e6
SOFT_ROUNDS = 3
# In a row this short, one wrong cell can pull the scores so far that good cells take the blame.
FEW_VARIABLES = 20


def standardised(X: Array, center: Array, scale: Array) -> tuple[Array, Array]:
    """The rows with zero for each missing cell, and which cells are observed."""
    observed = ~np.isnan(X)
    reach = FARTHEST * scale
    return np.where(observed, np.clip(X - center, -reach, reach) / scale, 0), observed


@dataclass(frozen=True, eq=False)
class Reading:
    expected: Array
    z: Array  # 0 for a missing cell
    observed: Array
    t2: Array  # each row's squared score distance

    @property
    def flagged(self) -> Array:
        return np.abs(self.z) > CELL_CUTOFF

    def imputed(self, X: Array) -> Array:
        """The rows, with the expected value in each flagged or missing cell."""
        return np.where(self.observed & ~self.flagged, X, self.expected)

    mended = imputed  # its earlier name


@dataclass(frozen=True, eq=False, kw_only=True)
class CellModel:
    center: Array
    scale: Array
    factors: Factors  # of the standardised rows
    rows: int  # how many it was fitted to
    for_new_rows: bool = False

    def check(self, p: int) -> None:
        factors = self.factors
        finite((p,), self.center, factors.mean)
        finite((p, ANY), factors.B)
        positive((p,), self.scale, factors.v)
        bounded_by(LONGEST, self.center, self.scale)
        bounded_by(FARTHEST**3, factors.mean, factors.B, 1 / np.maximum(factors.v, 1e-300))
        require(factors.k and self.rows > 0, "the size of the fit")

    def read(self, X: Array, progress: Reporter | None = None) -> Reading:
        """Each row on its own. Missing cells are NaN."""
        expected = np.empty(X.shape)
        z = np.empty(X.shape)
        t2 = np.empty(len(X))

        def fill(block: slice) -> None:
            Y, observed = standardised(X[block], self.center, self.scale)
            E, z[block], t2[block] = self._settled(Y, observed)
            expected[block] = self.center + self.scale * (Y - E)

        blockwise(fill, len(X), 2 * (X.shape[1] + self.factors.k**2), progress, least=16)
        return Reading(expected, z, ~np.isnan(X), t2)

    def _settled(self, Y: Array, observed: Array) -> tuple[Array, Array, Array]:
        """The cells' errors and z, and the squared score distances, once the doubtful cells have no say."""
        factors = self.factors
        z2 = (Y - factors.mean) ** 2 / factors.variances
        for _ in range(SOFT_ROUNDS):
            z2 = self._z2(factors.predict(Y, observed * soft_weights(z2)))
        kept = observed & (z2 < CELL_CUTOFF**2)
        found = factors.predict(Y, kept)
        E = found.E
        z2 = self._z2(found)
        t2 = squared_norms(found.t)
        # Rows whose flags agree with the cells that were left out are settled, and most are.
        trusted = observed & (z2 < CELL_CUTOFF**2)
        if Y.shape[1] <= FEW_VARIABLES:
            rows = np.flatnonzero(((kept & trusted) != observed).any(axis=1))
            trusted[rows] = self._simplest(Y[rows], observed[rows], trusted[rows])
        rows = np.flatnonzero((trusted != kept).any(axis=1))
        found = factors.predict(Y[rows], trusted[rows])
        E[rows] = found.E
        z2[rows] = self._z2(found)
        t2[rows] = squared_norms(found.t)
        return E, observed * np.copysign(np.sqrt(z2), E), t2

    def _simplest(self, Y: Array, observed: Array, kept: Array) -> Array:
        """Drop only the worst cell, again and again, and take that account of a row where it costs less."""
        factors = self.factors
        rows = np.arange(len(Y))
        price = CELL_CUTOFF**2 + np.log(factors.v)
        least = factors.deviance(factors.predict(Y, kept), kept) + (observed & ~kept) @ price
        trial = observed.copy()
        found = factors.predict(Y, observed)
        for _ in range(Y.shape[1] // 3):
            trial[rows, (trial * found.z2).argmax(axis=1)] = False
            found = factors.predict(Y, trial)
            cost = factors.deviance(found, trial) + (observed & ~trial) @ price
            kept = np.where((cost < least)[:, None], trial, kept)
            least = np.minimum(cost, least)
        return kept

    def _z2(self, found: Prediction) -> Array:
        """A fit leans towards its own rows, and errs the more for others. Remote rows were not its own."""
        t2 = squared_norms(found.t)
        leverage = np.minimum((1 + t2) / self.rows, 1 / 2)
        if not self.for_new_rows:
            leverage[t2 < chi2_quantile(0.995, self.factors.k)] *= -1
        return found.z2 / (1 + leverage)[:, None]


@dataclass(frozen=True, eq=False, kw_only=True)
class ImputingSubspace(Subspace):
    """Projects rows after replacing their wrong and missing cells."""

    model: CellModel

    def check(self, p: int) -> None:
        super().check(p)
        self.model.check(p)

    def scores(self, X: Array, progress: Reporter | None = None) -> Array:
        return super().scores(self.model.read(X, progress).imputed(X))
