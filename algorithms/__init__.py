"""Robust dimensionality reduction: mathematics only, with no files and no window."""

from importlib import import_module
from types import ModuleType

from algorithms.errors import InputError
from algorithms.forwarding import keep_earlier_paths
from algorithms.methods.cellwise import CellwisePCA
from algorithms.methods.lpp import LPP
from algorithms.methods.lpp_l1 import LPPL1
from algorithms.methods.lpp_mcc import LPPMCC
from algorithms.methods.mcd_pca import MCDPCA
from algorithms.methods.pca import PCA
from algorithms.methods.pca_l1 import PCAL1
from algorithms.methods.pca_mcc import PCAMCC
from algorithms.methods.projection_pursuit import ProjectionPursuitPCA
from algorithms.methods.robpca import ROBPCA
from algorithms.moved import MOVED, NAMES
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
    "CellwisePCA",
    "InputError",
    "ProjectionPursuitPCA",
]


def __getattr__(name: str) -> ModuleType:
    """`algorithms.scaling`, and the like, were there after a plain `import algorithms`."""
    if name not in MOVED:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")


keep_earlier_paths(__name__, MOVED, NAMES)
