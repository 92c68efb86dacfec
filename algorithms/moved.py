"""Import paths of earlier releases. Each gives the very module that took its place."""

import sys
from collections.abc import Mapping
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "arrays": "numerics.arrays",
    "base": "families.base",
    "blocks": "numerics.blocks",
    "calibration": "diagnosis.calibration",
    "correlation": "robust.correlation",
    "diagnostics": "diagnosis.judge",
    "graph": "numerics.graph",
    "greedy": "robust.greedy",
    "linalg": "numerics.linalg",
    "lpp_family": "families.lpp_family",
    "mcd": "robust.mcd",
    "neighbour_judge": "diagnosis.neighbour_judge",
    "neighbours": "numerics.neighbours",
    "outlyingness": "robust.outlyingness",
    "pairwise": "robust.pairwise",
    "pca_family": "families.pca_family",
    "quantiles": "numerics.quantiles",
    "scaling": "robust.scaling",
    "skew": "diagnosis.skew_judge",
    "span": "numerics.span",
    "spatial": "robust.spatial",
    "subspace": "numerics.subspace",
    "subspace_judge": "diagnosis.subspace_judge",
    "univariate": "numerics.univariate",
}


class Forwarder(MetaPathFinder, Loader):
    """Answers an import from the package `old` with a module of the package `new`."""

    def __init__(self, old: str, new: str, moved: Mapping[str, str]) -> None:
        self._old = old
        self._new = new
        self._moved = moved

    def install(self) -> None:
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, rest = name.partition(".")
        # `from old.folder import module` asks under the folder's own name, which is the new one.
        moved = package in (self._old, self._new) and "." in rest and rest in self._moved
        renamed = package == self._old and (rest in self._moved or self._old != self._new)
        if not (moved or renamed):
            return None
        return ModuleSpec(name, self, loader_state=f"{self._new}.{self._moved.get(rest, rest)}")

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        sys.modules[module.__name__] = import_module(module.__spec__.loader_state)
