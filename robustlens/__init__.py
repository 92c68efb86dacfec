"""Robust dimensionality reduction and outlier inspection, from a file to a report. It needs no Qt.

    result = robustlens.fit("data.csv", n_components=3)
    result.samples                       # a verdict and a reason for each row
    result.export("report.html")

`read`, `fit` and `load` take the same path as the commands. The estimators follow scikit-learn.
"""

from typing import TYPE_CHECKING, Any

import algorithms
from algorithms import *  # noqa: F403 (the estimators, METHODS and InputError)
from algorithms.forwarding import keep_earlier_paths
from robustlens.moved import MOVED, NAMES

if TYPE_CHECKING:
    from robustlens.api.functions import Result, SavedModel, fit, load, read

__all__ = ["Result", "SavedModel", "fit", "load", "read"]
__all__ += algorithms.__all__


def __getattr__(name: str) -> Any:
    """The functions load pandas, which the window and `--help` should not wait for."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from robustlens.api import functions

    return getattr(functions, name)


def __dir__() -> list[str]:
    return sorted(__all__)


keep_earlier_paths(__name__, MOVED, NAMES)
