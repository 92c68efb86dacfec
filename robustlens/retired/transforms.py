"""The first release's transforms, which were functions. Today's are in `steps`."""

from collections.abc import Callable

from algorithms.numerics.arrays import Array
from robustlens.data.layout import Kind, Layout
from robustlens.recipe import LOOSE_SETTINGS, Recipe
from robustlens.steps.log import Log
from robustlens.steps.normalising import SNV
from robustlens.steps.savgol import SavitzkyGolay


def log(X: Array, recipe: Recipe) -> Array:
    """A row with a value of zero or less becomes missing throughout."""
    return Log().apply(X, _one_piece(X), None)


def snv(X: Array, recipe: Recipe) -> Array:
    """Each row less its mean, over its standard deviation."""
    return SNV().apply(X, _one_piece(X), None)


def savgol(X: Array, recipe: Recipe) -> Array:
    """Savitzky-Golay smoothing or a derivative, as the recipe's step of that name is set."""
    step = SavitzkyGolay(**{name: getattr(recipe, name) for name in LOOSE_SETTINGS})
    layout = _one_piece(X)
    step.fit(X, layout)
    return step.apply(X, layout, None)


def _one_piece(X: Array) -> Layout:
    return Layout(tuple(map(str, range(X.shape[1]))), Kind.SPECTRA)


TRANSFORMS: dict[str, Callable[[Array, Recipe], Array]] = {"log": log, "snv": snv, "savgol": savgol}
