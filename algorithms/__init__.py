"""Robust dimensionality reduction: mathematics only, with no files and no window."""

from algorithms.errors import InputError
from algorithms.methods.lpp import LPP
from algorithms.methods.lpp_l1 import LPPL1
from algorithms.methods.lpp_mcc import LPPMCC
from algorithms.methods.mcd_pca import MCDPCA
from algorithms.methods.pca import PCA
from algorithms.methods.pca_l1 import PCAL1
from algorithms.methods.pca_mcc import PCAMCC
from algorithms.methods.projection_pursuit import ProjectionPursuitPCA
from algorithms.methods.robpca import ROBPCA
from algorithms.registry import METHODS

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
