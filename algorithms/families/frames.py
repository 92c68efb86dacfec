"""Tables with named columns, going into an estimator and coming out."""

from typing import Any

from algorithms.errors import InputError
from algorithms.numerics.arrays import Array

MOST_LISTED = 5


def column_names(X: object) -> list[Any] | None:
    """None for a plain array."""
    return list(X.columns) if hasattr(X, "columns") else None


def check_columns(given: list[Any] | None, fitted: list[Any] | None) -> None:
    """Columns are used by position, so any other names or order would give wrong results in silence."""
    if given is None or fitted is None or given == fitted:
        return
    faults = [
        f"{what}: {_listed(names)}."
        for what, names in (("Missing", _absent(fitted, given)), ("Not in the fit", _absent(given, fitted)))
        if names
    ]
    fault = " ".join(faults) or f"They must come in the same order: {_listed(fitted)}."
    raise InputError(f"The column names differ from those of the fit. {fault}")


def _absent(names: list[Any], among: list[Any]) -> list[Any]:
    present = set(among)
    return [name for name in names if name not in present]


def _listed(names: list[Any]) -> str:
    shown = ", ".join(map(repr, names[:MOST_LISTED]))
    return shown if len(names) <= MOST_LISTED else f"{shown} and {len(names) - MOST_LISTED} more"


def as_frame(values: Array, columns: Array, like: object) -> Any:
    """A pandas DataFrame, with the index of `like` if that is one too."""
    import pandas as pd

    return pd.DataFrame(values, columns=columns, index=like.index if isinstance(like, pd.DataFrame) else None)
