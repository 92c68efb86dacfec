"""Keeps the import paths of earlier releases working, from two tables for each package.

`MOVED` leads from the old path of a module or folder to its new one. `NAMES` does so for a single function,
class or constant. Paths are written without the package, except for a name that went to `algorithms`.
Nothing is imported until its old path is asked for, and that gives the very object that took its place.
"""

import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any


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
        if package == self._old:
            place = f"{self._new}.{_place_of(rest, self._moved)}"
        elif package == self._new and "." in rest and rest in self._moved:
            # `from old.folder import module` asks under the folder's own name, which is the new one.
            place = f"{self._new}.{self._moved[rest]}"
        else:
            return None
        if not rest or place == name:
            return None
        return ModuleSpec(name, self, loader_state=place)

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        sys.modules[module.__name__] = import_module(module.__spec__.loader_state)


class NameForwarder(MetaPathFinder):
    """Gives each module that has lost a name a `__getattr__` that fetches it from its new place."""

    def __init__(self, package: str, moved: Mapping[str, str], names: Mapping[str, str]) -> None:
        self._lost: dict[str, dict[str, str]] = {}
        for old, new in names.items():
            module, _, name = old.rpartition(".")
            holder = f"{package}.{_place_of(module, moved)}".removesuffix(".")
            if not new.startswith("algorithms."):
                new = f"{package}.{new}"
            self._lost.setdefault(holder, {})[name] = new

    def install(self) -> None:
        sys.meta_path.insert(0, self)
        for name in self._lost.keys() & sys.modules.keys():
            _add_names(sys.modules[name], self._lost[name])

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self._lost:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.loader:
            spec.loader = _NamingLoader(spec.loader, self._lost[name])
        return spec


class _NamingLoader(Loader):
    def __init__(self, loader: Loader, places: Mapping[str, str]) -> None:
        self._loader = loader
        self._places = places

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        # Tracebacks and `inspect` ask a module's loader for its source, so the real one is put back.
        module.__spec__.loader = self._loader
        module.__loader__ = self._loader
        self._loader.exec_module(module)
        _add_names(module, self._places)


def keep_earlier_paths(package: str, moved: Mapping[str, str], names: Mapping[str, str]) -> None:
    """Put a package's two tables to work. Call it last in the package's `__init__`."""
    Forwarder(package, package, moved).install()
    NameForwarder(package, moved, names).install()


def _place_of(module: str, moved: Mapping[str, str]) -> str:
    """A module that is not listed goes with its folder."""
    if module in moved:
        return moved[module]
    folder, _, name = module.rpartition(".")
    if not folder:
        return module
    return f"{_place_of(folder, moved)}.{name}"


def _add_names(module: ModuleType, places: Mapping[str, str]) -> None:
    own_getattr = vars(module).get("__getattr__")

    def fetch(name: str) -> Any:
        if name in places:
            holder, _, new_name = places[name].rpartition(".")
            return getattr(import_module(holder), new_name)
        if own_getattr:
            return own_getattr(name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = fetch
