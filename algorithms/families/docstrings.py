"""What `help` says of a method, written from its declarations."""

import textwrap
from dataclasses import Field
from inspect import cleandoc
from typing import Any

from algorithms.params import Param

EXAMPLE = """\
A hundred samples lie near a plane, but for one wrong cell.

>>> import numpy as np
>>> from {module} import {name}
>>> rng = np.random.default_rng(0)
>>> X = rng.normal(size=(100, 2)) @ rng.normal(size=(2, 6)) + rng.normal(scale=0.1, size=(100, 6))
>>> X[7, 0] += 10
>>> model = {name}(n_components=2).fit(X)
{finding}
>>> model.transform(X).shape
(100, 2)"""
ODD_ROW = ">>> print(model.severity_.argmax(), model.outliers_[7])\n7 True"
WRONG_CELL = ">>> print(np.flatnonzero(model.cell_outliers_[7]), model.outliers_[7])\n[0] False"


def docstring(method: Any) -> str:
    settings = {
        f"{name} : {param.allowed}, default {param.default!r}": _explained(param)
        for name, param in _settings(method).items()
    }
    sections = {
        "Parameters": _entries(settings),
        "Attributes": _entries(method.attributes),
        "References": _filled(method.citation),
        "Examples": EXAMPLE.format(
            module=method.__module__,
            name=method.__name__,
            finding=WRONG_CELL if method.judges_cells else ODD_ROW,
        ),
    }
    opening = [cleandoc(method.__doc__ or f"{method.title}."), _filled(method.summary)]
    return "\n\n".join(opening + [f"{head}\n{'-' * len(head)}\n{text}" for head, text in sections.items()])


def _settings(method: Any) -> dict[str, Param]:
    """As `declared` will give them. A class is described before `dataclass` has gathered its own fields."""
    members = method.__dataclass_fields__ | vars(method)
    return {
        name: item.metadata["param"]
        for name, item in members.items()
        if isinstance(item, Field) and "param" in item.metadata
    }


def _explained(param: Param) -> str:
    return f"{param.help} None means automatic." if param.default is None else param.help


def _entries(texts: dict[str, str]) -> str:
    return "\n".join(f"{head}\n{textwrap.indent(_filled(text), '    ')}" for head, text in texts.items())


def _filled(text: str) -> str:
    return textwrap.fill(text, 88)
