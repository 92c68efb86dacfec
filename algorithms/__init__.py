"""Robust dimensionality reduction: mathematics only, with no files and no window."""

from algorithms.errors import InputError
from algorithms.registry import (
    LPP,
    LPPL1,
    LPPMCC,
    MCDPCA,
    METHODS,
    PCA,
    PCAL1,
    PCAMCC,
    ROBPCA,
    ProjectionPursuitPCA,
)

__all__ = [
    "LPP",
    "LPPL1",
    "LPPMCC",
    "MCDPCA",
    "METHODS",
    "PCA",
    "PCAL1",
    "PCAMCC",
    "ROBPCA",
    "InputError",
    "ProjectionPursuitPCA",
]
