"""The estimator contract, after scikit-learn's, which is too slow to import at run time."""

import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from algorithms.diagnosis.judge import Judge
from algorithms.errors import InputError
from algorithms.families.docstrings import docstring
from algorithms.families.frames import as_frame, check_columns, column_names
from algorithms.numerics.arrays import Array, as_matrix
from algorithms.numerics.blocks import serial_blas
from algorithms.numerics.subspace import Projection
from algorithms.params import declared, param
from algorithms.progress import Callback, Reporter

FEWEST_ROWS = 3


@dataclass(frozen=True, eq=False, kw_only=True)
class Fit:
    """What a method found: a model that stands alone, and the places of the training rows in it."""

    projection: Projection
    judge: Judge
    variances: Array  # along each component
    variance_ratios: Array  # share of the total variance on each leading component
    scores: Array
    distances: Array
    edges: Array | None = None  # pairs of rows, for methods that have a graph to draw
    weights: Array | None = None  # how far each row was trusted, for methods that weigh them

    @property
    def spectrum(self) -> Array:
        """The earlier name of `variance_ratios`."""
        return self.variance_ratios


@dataclass(kw_only=True, eq=False)
class Estimator(ABC):
    """A projection that also judges rows. Rows are samples, and no scaling is done."""

    title: ClassVar[str]
    summary: ClassVar[str]
    citation: ClassVar[str]  # a `Citation` also has a short form, for running text
    objective_name: ClassVar[str] = "Objective"
    plain_objective: ClassVar[str] = "Objective"  # short, for the axis of a small plot
    counterpart: ClassVar[str] = "pca"  # the key of the classical method to compare with
    iterates: ClassVar[bool] = True  # a classical method is solved at once, and has no iterations to show
    judges_cells: ClassVar[bool] = False  # if so, it also takes missing ones
    follows_time: ClassVar[bool] = False  # if so, a row's verdict depends on the rows before it
    attributes: ClassVar[dict[str, str]] = {
        "components_": "The k × p loadings, one component in each row.",
        "center_": "The point whose scores are zero.",
        "n_components_": "k. It is lower than was asked for if the rank of the data is.",
        "explained_variance_": "The variance along each component.",
        "explained_variance_ratio_": "The share of the total variance on each component.",
        "outliers_": "Whether each training row is flagged.",
        "severity_": "For each training row, the larger ratio of distance to cutoff. Over 1 is flagged.",
        "weights_": "How far each training row was trusted, from 0 to 1. None if the method weighs no rows.",
        "objective_": "The objective at each iteration, if the method iterates.",
        "warnings_": "What the fit has to say about the data or the settings.",
        "n_features_in_": "p, the number of variables.",
        "feature_names_in_": "Their names, if X was a DataFrame whose column names are all text.",
    }

    n_components: int | None = param(
        "Components", default=None, low=1, help="How many directions describe the regular samples."
    )
    random_state: int | None = param(
        "Seed", default=0, low=0, high=2**31 - 1, advanced=True, help="The same seed gives the same result."
    )

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if all(hasattr(cls, name) for name in ("title", "summary", "citation")):
            cls.__doc__ = docstring(cls)

    @abstractmethod
    def _fit(self, X: Array, progress: Reporter) -> Fit: ...

    def _fit_given(self, X: Array, y: object, progress: Reporter) -> Fit:
        """Most methods have no use for y."""
        return self._fit(X, progress)

    def fit(self, X: ArrayLike, y: object = None, *, progress: Callback | None = None) -> Self:
        """Fit the rows of X. An exception raised by the `progress` callback ends the fit and propagates.

        With `random_state=None`, each fit draws a fresh seed. Only `graph="classes"` uses y, the classes.
        """
        for name, declaration in declared(self).items():
            # The declaration refuses None, since the window and the commands must be able to repeat a run.
            if name != "random_state" or self.random_state is not None:
                declaration.check(name, getattr(self, name))
        columns = column_names(X)
        X = as_matrix(X, self.judges_cells)
        if len(X) < FEWEST_ROWS:
            raise InputError(
                f"At least {FEWEST_ROWS} rows are needed, but there are only {len(X)} sample(s)."
            )
        reporter = Reporter(progress).previewing(X)
        with serial_blas():
            fit = self._fit_given(X, y, reporter)
        if reporter.weights is not None:
            fit = replace(fit, weights=reporter.weights.astype(float))
        k = fit.projection.k
        if self.n_components and k < self.n_components:
            reporter.warn(
                f"The fit has {k} component(s), not the {self.n_components} asked for: "
                "that is the rank of the rows it rests on."
            )
        self.fit_ = fit
        self.n_components_ = k
        self.n_features_in_ = X.shape[1]
        self._columns = columns
        self.components_ = fit.projection.components
        self.center_ = fit.projection.center
        self.explained_variance_ = fit.variances
        self.explained_variance_ratio_ = fit.variance_ratios[:k]
        self.severity_ = fit.judge.limits.severity(fit.distances)
        self.outliers_ = self.severity_ > 1
        self.weights_ = fit.weights
        self.objective_ = np.array(reporter.objectives)
        self.warnings_ = reporter.warnings
        return self

    @property
    def feature_names_in_(self) -> Array:
        if self._columns is None or not all(isinstance(name, str) for name in self._columns):
            raise AttributeError("feature_names_in_ needs a fit to a DataFrame whose column names are text.")
        return np.array(self._columns, dtype=object)

    def transform(self, X: ArrayLike) -> Array:
        """The scores of the rows."""
        return self._output(self._fitted().projection.scores(self._new_rows(X)), X)

    def fit_transform(self, X: ArrayLike, y: object = None, *, progress: Callback | None = None) -> Array:
        """Fit, and give the scores of the training rows."""
        return self._output(self.fit(X, y, progress=progress).fit_.scores.copy(), X)

    def predict(self, X: ArrayLike) -> Array:
        """+1 for a regular row, -1 for an outlier."""
        return np.where(self.decision_function(X) < 0, -1, 1)

    def fit_predict(self, X: ArrayLike, y: object = None, *, progress: Callback | None = None) -> Array:
        """Fit, and give `outliers_` as +1 and -1. Under calibrated cutoffs each row is judged held out."""
        return np.where(self.fit(X, y, progress=progress).outliers_, -1, 1)

    def score_samples(self, X: ArrayLike) -> Array:
        """Minus the severity of each row: lower is odder."""
        judge = self._fitted().judge
        return -judge.limits.severity(judge.distances(self._new_rows(X)))

    def decision_function(self, X: ArrayLike) -> Array:
        """One minus the severity of each row: negative is flagged."""
        return 1 + self.score_samples(X)

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> Array:
        """C1, C2 and so on. Any `input_features` must be those of the fit."""
        k = self._fitted().projection.k
        if input_features is not None:
            names = np.asarray(input_features, dtype=object).tolist()
            check_columns(names, self._columns if hasattr(self, "feature_names_in_") else None)
            if len(names) != self.n_features_in_:
                raise InputError(f"input_features should have length equal to {self.n_features_in_}.")
        return np.array([f"C{index + 1}" for index in range(k)], dtype=object)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Have scores come as a DataFrame ("pandas") or an array ("default"). None changes nothing."""
        if transform not in (None, "default", "pandas"):
            raise InputError(f"transform must be 'default' or 'pandas', not {transform!r}.")
        if transform:
            # Under this name, scikit-learn's `clone` keeps the choice.
            self._sklearn_output_config = {"transform": transform}
        return self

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

    def _output(self, scores: Array, X: ArrayLike) -> Array:
        chosen = getattr(self, "_sklearn_output_config", {}).get("transform", _global_output())
        if chosen == "pandas":
            return as_frame(scores, self.get_feature_names_out(), like=X)
        return scores

    def _fitted(self) -> Fit:
        if not hasattr(self, "fit_"):
            raise _not_fitted(f"This {type(self).__name__} is not fitted yet; call fit first.")
        return self.fit_

    def _new_rows(self, X: ArrayLike) -> Array:
        check_columns(column_names(X), self._columns)
        name = type(self).__name__
        X = as_matrix(X, self.judges_cells)
        if X.shape[1] != self.n_features_in_:
            raise InputError(
                f"X has {X.shape[1]} features, but {name} is expecting "
                f"{self.n_features_in_} features as input."
            )
        return X

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags, TransformerTags

        return Tags(
            estimator_type=None,
            target_tags=TargetTags(False),
            transformer_tags=TransformerTags(),
            input_tags=InputTags(allow_nan=self.judges_cells),
        )


def _global_output() -> str:
    """What `sklearn.set_config` asks of every transformer."""
    if sklearn := sys.modules.get("sklearn"):
        return sklearn.get_config()["transform_output"]
    return "default"


def _not_fitted(message: str) -> InputError:
    if sys.modules.get("sklearn"):
        from algorithms.families.not_fitted import NotFittedError

        return NotFittedError(message)
    return InputError(message)
