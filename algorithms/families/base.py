"""The estimator contract, after scikit-learn's, which is too slow to import at run time."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from algorithms.diagnosis.judge import Judge
from algorithms.errors import InputError
from algorithms.numerics.arrays import Array, as_matrix
from algorithms.numerics.blocks import serial_blas
from algorithms.numerics.subspace import Projection
from algorithms.params import declared, param, validate
from algorithms.progress import Callback, Reporter

FEWEST_ROWS = 3


@dataclass(frozen=True, eq=False, kw_only=True)
class Fit:
    """What a method found: a model that stands alone, and the places of the training rows in it."""

    projection: Projection
    judge: Judge
    variances: Array  # along each component
    spectrum: Array  # share of the total variance on each leading component
    scores: Array
    distances: Array
    edges: Array | None = None  # pairs of rows, for methods that have a graph to draw


@dataclass(kw_only=True, eq=False)
class Estimator(ABC):
    """A projection that also judges rows. Rows are samples, and no scaling is done."""

    title: ClassVar[str]
    summary: ClassVar[str]
    citation: ClassVar[str]
    objective_name: ClassVar[str] = "Objective"
    counterpart: ClassVar[str] = "pca"  # the key of the classical method to compare with

    n_components: int | None = param(
        "Components", default=None, low=1, help="How many directions describe the regular samples."
    )
    random_state: int = param(
        "Seed", default=0, low=0, high=2**31 - 1, advanced=True, help="The same seed gives the same result."
    )

    @abstractmethod
    def _fit(self, X: Array, progress: Reporter) -> Fit: ...

    def fit(self, X: ArrayLike, y: object = None, *, progress: Callback | None = None) -> Self:
        """Fit the rows of X. An exception raised by the `progress` callback ends the fit and propagates."""
        validate(self)
        X = as_matrix(X)
        if len(X) < FEWEST_ROWS:
            raise InputError(
                f"At least {FEWEST_ROWS} rows are needed, but there are only {len(X)} sample(s)."
            )
        reporter = Reporter(progress).previewing(X)
        with serial_blas():
            fit = self._fit(X, reporter)
        k = fit.projection.k
        if self.n_components and k < self.n_components:
            reporter.warn(
                f"The fit has {k} component(s), not the {self.n_components} asked for: "
                "that is the rank of the rows it rests on."
            )
        self.fit_ = fit
        self.n_features_in_ = X.shape[1]
        self.components_, self.center_ = fit.projection.components, fit.projection.center
        self.explained_variance_, self.explained_variance_ratio_ = fit.variances, fit.spectrum[:k]
        self.severity_ = fit.judge.limits.severity(fit.distances)
        self.outliers_ = self.severity_ > 1
        self.objective_, self.warnings_ = np.array(reporter.objectives), reporter.warnings
        return self

    def transform(self, X: ArrayLike) -> Array:
        """The scores of the rows."""
        X = self._new_rows(X)
        return self.fit_.projection.scores(X)

    def fit_transform(self, X: ArrayLike, y: object = None, *, progress: Callback | None = None) -> Array:
        return self.fit(X, progress=progress).fit_.scores.copy()

    def predict(self, X: ArrayLike) -> Array:
        """+1 for a regular row, -1 for an outlier."""
        X = self._new_rows(X)
        judge = self.fit_.judge
        return np.where(judge.limits.severity(judge.distances(X)) > 1, -1, 1)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in declared(self)}

    def set_params(self, **values: Any) -> Self:
        for name, value in values.items():
            if name not in declared(self):
                raise InputError(
                    f"{self.title} has no parameter {name!r}. It has {', '.join(declared(self))}."
                )
            setattr(self, name, value)
        return self

    def _new_rows(self, X: ArrayLike) -> Array:
        name = type(self).__name__
        if not hasattr(self, "fit_"):
            raise InputError(f"This {name} is not fitted yet; call fit first.")
        X = as_matrix(X)
        if X.shape[1] != self.n_features_in_:
            raise InputError(
                f"X has {X.shape[1]} features, but {name} is expecting "
                f"{self.n_features_in_} features as input."
            )
        return X

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags, TransformerTags

        return Tags(estimator_type=None, target_tags=TargetTags(False), transformer_tags=TransformerTags())
