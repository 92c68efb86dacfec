"""Declared parameters: one declaration drives validation, the form, the command line and the report."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any

import numpy as np

from algorithms.errors import InputError


@dataclass(frozen=True)
class Param:
    """What a setting is called, and which values it takes. A default of None means an automatic integer."""

    label: str
    default: Any
    help: str
    low: float | None = None
    high: float | None = None
    # Each value, with the words that people read for it, as they stand within a sentence.
    choices: Mapping[str, str] = field(default_factory=dict, hash=False)
    advanced: bool = False

    @property
    def kind(self) -> type:
        return int if self.default is None else type(self.default)

    @property
    def allowed(self) -> str:
        if self.choices:
            return "one of " + ", ".join(self.choices)
        if self.kind is bool:
            return "true or false"
        number = "a whole number" if self.kind is int else "a number"
        if self.high is None:
            return f"{number} of at least {self.low:g}"
        return f"{number} from {self.low:g} to {self.high:.10g}"

    def worded(self, value: Any) -> str:
        """A value for people to read. `spelled` gives it for commands."""
        if value is None:
            return "automatic"
        if self.kind is bool:
            return "yes" if value else "no"
        return self.choices[value] if self.choices else f"{value:.10g}"

    def titled(self, value: Any) -> str:
        """The same, to stand alone in a form or a table."""
        words = self.worded(value)
        return words[0].upper() + words[1:]

    def phrase(self, value: Any) -> str:
        """The setting with its value, for a list within a sentence."""
        label = self.label if self.label[1:2].isupper() else self.label[0].lower() + self.label[1:]
        if self.kind is bool:
            return label if value else f"{label} off"
        return f"{label} {self.worded(value)}"

    def accepts(self, value: Any) -> bool:
        if value is None:
            return self.default is None
        if self.choices:
            return isinstance(value, str) and value in self.choices
        if self.kind is bool or isinstance(value, bool | np.bool_):
            return self.kind is bool and isinstance(value, bool | np.bool_)
        number: Any = value
        return (
            isinstance(value, Integral if self.kind is int else Real)
            and (self.low is None or number >= self.low)
            and (self.high is None or number <= self.high)
        )

    def check(self, name: str, value: Any) -> None:
        if not self.accepts(value):
            raise InputError(f"{name} must be {self.allowed}, not {value!r}.")

    def parse(self, name: str, text: str) -> Any:
        """The value that `text` spells, as typed on the command line."""
        word = text.strip().lower()
        value: Any
        try:
            value = {"true": True, "false": False, "auto": None}[word] if not self.choices else word
        except KeyError:
            try:
                value = word if self.kind is bool else self.kind(word)
            except ValueError:
                value = text
        self.check(name, value)
        return value


def param(label: str, *, default: Any, help: str, **limits: Any) -> Any:
    """Declare a dataclass field as a setting that users can change."""
    return field(default=default, metadata={"param": Param(label, default, help, **limits)})


def plain(*values: str) -> dict[str, str]:
    """Choices whose values are already the words for them."""
    return {value: value for value in values}


def declared(owner: Any) -> dict[str, Param]:
    """The settings of a dataclass or of its instance, by name."""
    return {item.name: item.metadata["param"] for item in fields(owner) if "param" in item.metadata}


def validate(owner: Any) -> None:
    for name, declaration in declared(owner).items():
        declaration.check(name, getattr(owner, name))


def spelled(value: Any) -> str:
    """A value as `Param.parse` reads it."""
    return "auto" if value is None else str(value).lower()
