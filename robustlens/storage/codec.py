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
from robustlens.storage.schema import KEYS, TYPES
from robustlens.storage.soundness import check, require

_hints = cache(get_type_hints)


class UnknownContent(InputError):
    """A type, or a field of one, that only a later release can have written."""


class Encoder:
    """Lists each object once, after those that it holds. A field gives an object's place in the list."""

    def __init__(self, store_array: Callable[[Array], str], known: object = None) -> None:
        """A `known` object is one that the decoder will be given. It only holds the first place."""
        self.objects: list[dict[str, Any]] = []
        self._store_array = store_array
        self._stored: dict[int, int | str] = {}
        if known is not None:
            self.objects.append({"type": "known"})
            self._stored[id(known)] = 0

    def encode(self, value: Any) -> Any:
        if type(value) is str:  # first, since a table may have a million names
            return value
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


class Decoder:
    """Builds the listed objects as they are asked for. Each value must have the type of its field."""

    def __init__(
        self, records: list[dict[str, Any]], load_array: Callable[[str], Array], known: object = None
    ) -> None:
        self.records = records
        self._load_array = load_array
        self._objects: dict[int, Any] = {} if known is None else {0: known}

    def object(self, place: int) -> Any:
        require(type(place) is int and place >= 0, "an object's place")
        if place not in self._objects:
            self._objects[place] = None  # an object that holds itself finds this, which has the wrong type
            self._objects[place] = self._built(dict(self.records[place]))
        return self._objects[place]

    def _built(self, record: dict[str, Any]) -> Any:
        kind = TYPES.get(key := record.pop("type"))
        if not kind or not record.keys() <= _hints(kind).keys():
            raise UnknownContent(key)
        built = kind(**{name: self._decode(value, _hints(kind)[name]) for name, value in record.items()})
        check(built)
        return built

    def _decode(self, value: Any, hint: Any) -> Any:
        origin = get_origin(hint)
        arguments = get_args(hint)
        if hint == Array:
            return self._load_array(value)
        if hint is Step:
            return parse_step(value)
        if origin in (Union, UnionType):
            present = next(each for each in arguments if each is not NoneType)
            return None if value is None else self._decode(value, present)
        if origin is tuple:
            require(isinstance(value, list), "a list")
            return tuple(self._decode(each, arguments[0]) for each in value)
        if origin is dict:
            return {arguments[0](key): self._decode(each, arguments[1]) for key, each in value.items()}
        # A migration may have built an object already.
        return _of_type(self.object(value) if is_dataclass(hint) and not is_dataclass(value) else value, hint)


def _of_type(value: Any, hint: Any) -> Any:
    if hint is float and type(value) is int:
        return float(value)
    # To Python a boolean is an integer, but not to NumPy.
    require(hint is Any or (type(value) is int if hint is int else isinstance(value, hint)), "a field's type")
    return value
