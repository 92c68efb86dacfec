"""The reweighted minimum covariance determinant, by FAST-MCD (Rousseeuw and Van Driessen 1999)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced, smallest
from algorithms.numerics.blocks import blockwise
from algorithms.numerics.linalg import moments
from algorithms.numerics.quantiles import chi2_quantile, consistency_factor
from algorithms.numerics.univariate import REWEIGHTING_LEVEL, median_spread
from algorithms.params import param
from algorithms.progress import Reporter, preview_rows

GROUP_ROWS = 300
MOST_GROUPS = 5
FINALISTS = 10
MOST_STEPS = 100
# Keeps an exact fit invertible. Relative to the second moments, it outweighs their rounding errors.
RIDGE = 1e-12
# Rows further out than this many MADs are outliers wherever exactly they lie.
FURTHEST = 1e7
# A step that lowers the log determinant by less than this has converged.
SETTLED = 1e-6

Watcher = Callable[[Array, Array, float], None]


def coverage_param() -> float:
    return param(
        "Trusted share",
        default=0.75,
        low=0.5,
        high=1,
        advanced=True,
        help="The share of the samples that the fit trusts, or coverage. "
        "Lower it if over a quarter may be outliers.",
    )


def subset_size(n: int, k: int, coverage: float) -> int:
    """h: from just over half of the rows at a coverage of 0.5, to all of them at 1."""
    half = min((n + k + 1) // 2, n)
    return int(2 * half - n + 2 * (n - half) * coverage + 1e-9)


@dataclass(frozen=True, eq=False)
class Candidates:
    """A stack of means and covariances, so that one matrix product advances many starts."""

    means: Array
    covariances: Array

    def __len__(self) -> int:
        return len(self.means)

    def __getitem__(self, which: Array | slice) -> "Candidates":
        return Candidates(self.means[which], self.covariances[which])

    @staticmethod
    def joined(parts: list["Candidates"]) -> "Candidates":
        return Candidates(np.vstack([c.means for c in parts]), np.vstack([c.covariances for c in parts]))

    @staticmethod
    def from_sums(count: Array, sums: Array, products: Array) -> "Candidates":
        means = sums / count[:, None]
        second = products / count[:, None, None]
        ridge = RIDGE * (1 + np.einsum("sii->s", second))
        covariances = second - means[:, :, None] * means[:, None, :]
        return Candidates(means, covariances + ridge[:, None, None] * np.eye(sums.shape[1]))

    @staticmethod
    def of(Z: Array, subsets: Array) -> "Candidates":
        """The moments of subsets of the columns of Z, each given as a mask."""
        k, n = Z.shape

        def accumulate(block: slice) -> tuple[Array, Array]:
            # Σ w z zᵀ for every mask w is one product. Its cheaper half is multiplied out first.
            w = subsets[:, block].astype(float)
            z = Z[:, block]
            left, right = (w, z[:, None] * z) if len(w) > k else (w[:, None] * z, z)
            products = left.reshape(-1, z.shape[1]) @ right.reshape(-1, z.shape[1]).T
            return w @ z.T, products.reshape(-1, k, k)

        sums, products = zip(*blockwise(accumulate, n, k * min(len(subsets), k), least=2000), strict=True)
        return Candidates.from_sums(
            np.count_nonzero(subsets, axis=1), np.sum(sums, axis=0), np.sum(products, axis=0)
        )

    @property
    def log_determinants(self) -> Array:
        return np.linalg.slogdet(self.covariances)[1]

    def best(self, count: int) -> "Candidates":
        return self[np.argsort(self.log_determinants, kind="stable")[:count]]

    def squared_distances(self, Z: Array) -> Array:
        """Mahalanobis distances of the columns of Z: one row for each candidate."""
        k, n = Z.shape
        whiteners = np.linalg.inv(np.linalg.cholesky(self.covariances))
        # With a row of ones under Z, the same product also subtracts the means.
        affine = np.dstack([whiteners, -whiteners @ self.means[:, :, None]]).reshape(-1, k + 1)

        def measure(block: slice) -> Array:
            z = Z[:, block]
            white = (affine @ np.vstack([z, np.ones(z.shape[1])])).reshape(len(self), k, -1)
            return np.einsum("skn,skn->sn", white, white)

        return np.hstack(blockwise(measure, n, k * len(self), least=2000))

    def concentrated(self, Z: Array, h: int) -> "Candidates":
        """One C-step: the moments of the h nearest rows, whose determinant is never larger."""
        return Candidates.of(Z, smallest(self.squared_distances(Z), h))


def random_starts(Z: Array, count: int, rng: np.random.Generator) -> Candidates:
    """The moments of random sets of k + 1 rows."""
    k, n = Z.shape
    size = min(k + 1, n)
    chosen = Z.T[rng.random((count, n)).argpartition(size - 1, axis=1)[:, :size]]
    return Candidates.from_sums(np.full(count, size), chosen.sum(axis=1), chosen.transpose(0, 2, 1) @ chosen)


def converged(
    candidates: Candidates, Z: Array, h: int, each_step: Callable[[Candidates], None]
) -> Candidates:
    """Run C-steps until no determinant falls, and return the lowest."""
    finished: list[Candidates] = []
    before = np.full(len(candidates), np.inf)
    for _ in range(MOST_STEPS):
        candidates = candidates.concentrated(Z, h)
        each_step(Candidates.joined([*finished, candidates]))
        now = candidates.log_determinants
        falling = now < before - SETTLED
        finished.append(candidates[~falling])
        candidates = candidates[falling]
        before = now[falling]
        if not falling.any():
            break
    return Candidates.joined([*finished, candidates]).best(1)


def finalists(Z: Array, h: int, starts: int, rng: np.random.Generator, progress: Reporter) -> Candidates:
    """The most promising of many random starts, tried on small nested subsets of the rows."""
    k, n = Z.shape
    group_rows = max(GROUP_ROWS, 6 * k)
    count = int(np.clip(n // group_rows, 1, MOST_GROUPS))
    pool = rng.choice(n, min(n, MOST_GROUPS * group_rows), replace=False)

    def two_steps(candidates: Candidates, rows: Array) -> Candidates:
        part = Z[:, rows]
        covered = -(-h * len(rows) // n)

        def advance(block: slice) -> Candidates:
            return candidates[block].concentrated(part, covered).concentrated(part, covered)

        return Candidates.joined(blockwise(advance, len(candidates), part.size, progress)).best(FINALISTS)

    groups = np.array_split(pool, count)
    found = [two_steps(random_starts(Z[:, rows], starts // count, rng), rows) for rows in groups]
    best = found[0] if count == 1 else two_steps(Candidates.joined(found), pool)
    if n == len(pool):
        return best
    return converged(best, Z[:, pool], -(-h * len(pool) // n), lambda _: progress.step(0, 0))


def reweighted_mcd(
    X: Array,
    h: int,
    starts: int,
    rng: np.random.Generator,
    progress: Reporter,
    watch: Watcher,
    current: Array | None = None,
    searched: Array | slice = slice(None),
) -> tuple[Array, Array]:
    """Robust mean and covariance of the rows, both consistent at the Gaussian.

    The subset of h is sought among the `searched` rows, and then all rows are reweighted. `current` marks
    searched rows that make one more start. `watch` receives the best mean, covariance and log determinant
    after each C-step. The rows that the reweighting keeps go to `progress` as weights.
    """
    center, spread = median_spread(X[evenly_spaced(len(X), 5000)].T)
    spread = np.where(spread > 0, spread, 1)

    def standardised(rows: Array) -> Array:
        Z = np.subtract(rows.T, center[:, None], order="C")
        Z /= spread[:, None]
        return np.clip(Z, -FURTHEST, FURTHEST, out=Z)

    def report(candidates: Candidates) -> None:
        best = candidates.best(1)
        covariance = best.covariances[0] * np.outer(spread, spread)
        watch(
            center + spread * best.means[0], covariance, best.log_determinants[0] + 2 * np.log(spread).sum()
        )

    subset = f"{h * len(X) // len(X[searched]):,} most central samples"
    progress.stage("Trying starts", f"Looking for the {subset}")
    Z = standardised(X[searched])
    candidates = finalists(Z, h, starts, rng, progress)
    if current is not None:
        start = Candidates.of(Z, current[None])
        report(start)
        candidates = Candidates.joined([start, candidates])
    progress.stage("Concentration steps", f"Keeping the {subset}, and refitting until they settle")
    raw = converged(candidates, Z, h, report)

    # In an exact fit only the ridge is left of some eigenvalues, and those are no degrees of freedom.
    variances = np.linalg.eigvalsh(raw.covariances[0])
    dof = max(1, int(np.count_nonzero(variances > 10 * RIDGE * (1 + variances.sum() + np.sum(raw.means**2)))))
    cutoff = chi2_quantile(REWEIGHTING_LEVEL, dof) * consistency_factor(h / Z.shape[1], dof)
    progress.stage("Reweighting", "Taking back every sample that lies close enough")
    blocks = blockwise(lambda block: raw.squared_distances(standardised(X[block]))[0] <= cutoff, *X.shape)
    near = np.concatenate(blocks)
    progress.weigh(near)
    mean, covariance = moments(X, near, progress)
    return mean, covariance * consistency_factor(REWEIGHTING_LEVEL, dof)


def most_central(X: Array, mean: Array, covariance: Array, share: float) -> Array:
    """Marks, among the previewed rows, the share that a C-step from this mean and covariance keeps."""
    spread = np.sqrt(np.diag(covariance))
    Z = np.clip((X[preview_rows(len(X))] - mean) / spread, -FURTHEST, FURTHEST)
    shape = covariance / np.outer(spread, spread) + RIDGE * np.eye(len(spread))
    squared = np.sum(Z * np.linalg.solve(shape, Z.T).T, axis=1)
    return smallest(squared, max(1, round(share * len(Z))))
