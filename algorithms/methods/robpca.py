"""ROBPCA: projection pursuit finds the subspace, and the MCD finds the shape within it."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.diagnosis.judge import USUAL_LEVEL
from algorithms.diagnosis.skew_judge import Whiskers, skew_diagnosis, upper_fence
from algorithms.diagnosis.subspace_judge import SubspaceJudge
from algorithms.diagnosis.textbook import HUBERT_2005, orthogonal_cutoffs
from algorithms.families.pca_family import SubspaceEstimator, start_classically
from algorithms.numerics.arrays import Array, smallest, subsample
from algorithms.numerics.linalg import moments
from algorithms.numerics.span import CHOLESKY_ORDER, REDUCING, RowSpan
from algorithms.numerics.subspace import Subspace, classical_subspace, principal_subspace
from algorithms.numerics.univariate import univariate_mcd
from algorithms.params import param
from algorithms.progress import Reporter, preview_rows
from algorithms.robust import correlation
from algorithms.robust.mcd import coverage_param, most_central, reweighted_mcd, subset_size
from algorithms.robust.outlyingness import outlyingness, pair_directions

MCD_STARTS = 100
# The searches only decide which rows to trust, and a seeded sample of this size does that as well as more.
SEARCH_ROWS = 100_000
# A row this far along the subspace would leave the others no precision in the refit.
WILD_SCORE_DISTANCE = 1e4


@dataclass(kw_only=True, eq=False)
class ROBPCA(SubspaceEstimator):
    """Robust PCA of Hubert, Rousseeuw and Vanden Branden (2005)."""

    title = "ROBPCA"
    summary = "The usual choice. It resists outliers in tables, spectra and images of any width."
    citation = HUBERT_2005
    objective_name = "Log determinant"
    plain_objective = "Spread (log)"

    alpha: float = coverage_param()
    n_directions: int | None = param(
        "Search directions",
        default=None,
        low=10,
        high=20_000,
        advanced=True,
        help="In how many directions to look for outlying samples. "
        "Automatic: through every pair of up to 150 samples, else 250.",
    )
    skew: bool = param(
        "Allow for skew",
        default=False,
        advanced=True,
        help="Spare the long tail of variables such as prices or concentrations. "
        "A group of outliers that holds over a tenth of the samples then passes for a tail.",
    )
    matrix: str = correlation.matrix_param()

    def _find(self, X: Array, most: int, progress: Reporter, span: RowSpan | None = None) -> Subspace:
        """X may be the coordinates of a `span`."""

        def classical(rows: Array, k: int, chosen: Array) -> Subspace:
            return span.classical(k, chosen) if span else classical_subspace(rows, k, chosen, progress)

        rng = np.random.default_rng(self.random_state)
        searched = subsample(len(X), SEARCH_ROWS, rng) if len(X) > SEARCH_ROWS else slice(None)
        sample = X[searched]
        h = subset_size(len(sample), min(self.n_components or most, most), self.alpha)
        share = h / len(sample)
        start_classically(X, progress)

        progress.stage(
            "Finding the least outlying samples",
            f"Keeping the {h:,} samples that stand out least in any direction",
        )
        core = smallest(self._outlyingness(sample, h, rng, progress), h)
        first = self._truncated(classical(sample, most, core))
        trusted = np.ones(len(X), bool)
        trusted[searched] = core
        progress.weigh(trusted)
        progress.iteration(first)

        progress.stage(
            "Refitting to the samples near the subspace",
            "Refitting to every sample that lies near those axes",
        )
        along, off = first.measure(X, progress)[1].T
        near = (off <= self._reach(off[searched], h)) & (along <= WILD_SCORE_DISTANCE)
        second = classical(X, first.k, near)
        progress.weigh(near)
        progress.iteration(second)
        scores = second.scores(X, progress)

        def watch(mean: Array, covariance: Array, log_determinant: float) -> None:
            progress.iteration(
                lambda: within(second, mean, covariance),
                log_determinant,
                trusted=lambda: near[preview_rows(len(X))] & most_central(scores, mean, covariance, share),
            )

        if self.skew:
            progress.stage(
                "Finding the least outlying scores", "Keeping the samples whose scores stand out least"
            )
            outlying = self._outlyingness(scores / np.sqrt(second.variances), h, rng, progress)
            central = smallest(outlying, h * len(X) // len(sample))
            shape = moments(scores, central)
            progress.weigh(near & central)
            progress.iteration(lambda: within(second, *shape), np.linalg.slogdet(shape[1])[1])
        else:
            shape = reweighted_mcd(scores, h, MCD_STARTS, rng, progress, watch, core, searched)
            progress.weigh(near & np.asarray(progress.weights))
        return replace(within(second, *shape), spectrum=first.variance_ratios)

    def _outlyingness(self, X: Array, h: int, rng: np.random.Generator, progress: Reporter) -> Array:
        if self.skew:
            return Whiskers.of(X, self.n_directions, rng, progress).outlyingness(X, progress)
        return outlyingness(X, pair_directions(X, self.n_directions, rng), h, rng, progress)

    def _reach(self, distances: Array, h: int) -> float:
        """The orthogonal distance up to which a row counts as near the subspace."""
        if self.skew:
            return upper_fence(distances)
        return orthogonal_cutoffs(distances, lambda values: univariate_mcd(values, h), USUAL_LEVEL)[0]

    def _in_large_span(self, X: Array, progress: Reporter) -> Subspace:
        """The products of the rows that give the span serve both classical fits as well."""
        most = self._most_components(X)
        progress.stage(REDUCING)
        span = RowSpan(X, progress, keep_products=True)
        rows = span.coordinates
        return span.lifted(self._find(rows, most, progress.previewing(rows, None), span))

    def _subspace(self, X: Array, progress: Reporter) -> Subspace:
        n, p = X.shape
        is_large_span = CHOLESKY_ORDER <= n < min(p, SEARCH_ROWS)
        subspace = self._in_large_span(X, progress) if is_large_span else super()._subspace(X, progress)
        if self.matrix == "correlation":
            most = max(len(subspace.variance_ratios), subspace.k)
            return correlation.from_subspace(X, subspace, most).first(subspace.k)
        return subspace

    def _diagnose(
        self, X: Array, subspace: Subspace, scores: Array, distances: Array, progress: Reporter
    ) -> tuple[SubspaceJudge, Array]:
        if self.skew:
            return skew_diagnosis(
                subspace, scores, distances[:, 1], np.random.default_rng(self.random_state), progress
            )
        return super()._diagnose(X, subspace, scores, distances, progress)


def within(subspace: Subspace, mean: Array, covariance: Array) -> Subspace:
    """Move and turn a subspace within itself, to the mean and the axes of its scores."""
    inner = principal_subspace(mean, covariance, subspace.k)
    center = subspace.center + mean @ subspace.components
    return replace(inner, center=center, components=inner.components @ subspace.components)
