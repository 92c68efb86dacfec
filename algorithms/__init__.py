"""Robust dimensionality reduction: mathematics only, with no files and no window."""

from algorithms.errors import InputError
from algorithms.methods.pca import PCA
from algorithms.methods.robpca import ROBPCA
from algorithms.registry import METHODS

__all__ = ["METHODS", "PCA", "ROBPCA", "InputError"]
