"""Objects as JSON, and back. Only the types of the schema are ever built, so a file cannot run code."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.steps import Step, parse_step
from robustlens.storage.checks import check, require
from robustlens.storage.schema import KEYS, TYPES

_hints = cache(get_type_hints)


class UnknownContent(InputError):
    """A type, or a field of one, that only a later release can have written."""


class Encoder:
    """Lists each object once, after those that it holds. A field gives an object's place in the list."""

    def __init__(self, store_array: Callable[[Array], str]) -> None:
        self.objects: list[dict[str, Any]] = []
        self._store_array = store_array
        self._stored: dict[int, int | str] = {}

    def encode(self, value: Any) -> Any:
        if isinstance(value, Step):
            return str(value)
        if isinstance(value, np.ndarray) or is_dataclass(value):
            if id(value) not in self._stored:
                self._stored[id(value)] = self._store(value)
            return self._stored[id(value)]
        if isinstance(value, tuple):
            return [self.encode(each) for each in value]
        return value.item() if isinstance(value, np.generic) else value

    def _store(self, value: Any) -> int | str:
        if isinstance(value, np.ndarray):
            return self._store_array(value)
        record: dict[str, Any] = {"type": KEYS[type(value)]}
        for field in fields(value):
            item = getattr(value, field.name)
            is_dict = isinstance(item, dict)
            record[field.name] = (
                {k: self.encode(v) for k, v in item.items()} if is_dict else self.encode(item)
            )
        self.objects.append(record)
        return len(self.objects) - 1


def decoded(records: list[dict[str, Any]], load_array: Callable[[str], Array]) -> Any:
    """The last of the listed objects. Each value must have the type that its field declares."""
    objects: list[Any] = []

    def decode(value: Any, hint: Any) -> Any:
        origin = get_origin(hint)
        arguments = get_args(hint)
        if hint == Array:
            return load_array(value)
        if hint is Step:
            return parse_step(value)
        if origin in (Union, UnionType):
            return None if value is None else decode(value, next(a for a in arguments if a is not NoneType))
        if origin is tuple:
            require(isinstance(value, list), "a list")
            return tuple(decode(each, arguments[0]) for each in value)
        if origin is dict:
            return {arguments[0](key): decode(each, arguments[1]) for key, each in value.items()}
        found = objects[value] if is_dataclass(hint) else value
        if hint is float and type(found) is int:
            return float(found)
        # To Python a boolean is an integer, but not to NumPy.
        require(
            hint is Any or (type(found) is int if hint is int else isinstance(found, hint)), "a field's type"
        )
        return found

    for record in records:
        kind = TYPES.get(key := record.pop("type"))
        if not kind or not record.keys() <= _hints(kind).keys():
            raise UnknownContent(key)
        objects.append(kind(**{name: decode(value, _hints(kind)[name]) for name, value in record.items()}))
        check(objects[-1])
    return objects[-1]
