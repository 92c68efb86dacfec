"""Every choice that leads from a dataset to a result."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any

import numpy as np

from algorithms import InputError
from algorithms.families.base import Estimator
from algorithms.numerics.arrays import Array
from algorithms.params import declared, param, plain
from algorithms.registry import DEFAULT_METHOD, OFFERED
from robustlens.data.edits import Edit, Overlay
from robustlens.steps import STEPS, Step, parse_step

# Settings of a step that `Recipe` and `fit` also take by themselves.
LOOSE_SETTINGS = declared(STEPS["savgol"])


def _taking_transforms(kind: Any) -> Any:
    """Let steps be given by name, as `transforms=("snv", "savgol"), derivative=1`."""
    initialise = kind.__init__

    @wraps(initialise)
    def translate(self: Any, *, transforms: Iterable[str | Step] | None = None, **fields: Any) -> None:
        steps = fields.get("steps", ())
        loose = {n: fields.pop(n) for n in LOOSE_SETTINGS if n in fields}
        if transforms is not None:
            earlier = {step.key: step for step in steps}
            names = [transforms] if isinstance(transforms, str) else transforms
            steps = [
                earlier.get(each) or parse_step(each) if isinstance(each, str) else each for each in names
            ]
        for name, value in loose.items():
            LOOSE_SETTINGS[name].check(name, value)
        steps = [replace(step, **loose) if step.key == "savgol" else step for step in steps]
        initialise(self, **fields | {"steps": tuple(steps)})

    def loose_setting(name: str) -> property:
        usual = LOOSE_SETTINGS[name].default
        return property(lambda self: next((getattr(s, name) for s in self.steps if s.key == "savgol"), usual))

    kind.__init__ = translate
    for name in LOOSE_SETTINGS:
        setattr(kind, name, loose_setting(name))
    return kind


@_taking_transforms
@dataclass(frozen=True, kw_only=True)
class Recipe:
    method: str = DEFAULT_METHOD
    parameters: dict[str, Any] = field(default_factory=dict)  # of the method; absent ones take their default
    first: str = ""  # the range of variables, by name or by position on the axis; empty is open
    last: str = ""
    cuts: tuple[tuple[str, ...], ...] = ()  # bands to leave out, each by its two ends, which are as above
    missing: tuple[float, ...] = ()  # codes that stand for no value
    edits: tuple[Edit, ...] = ()
    steps: tuple[Step, ...] = ()
    time: str = ""  # the column that orders the samples; empty takes one of rising times, if there is one
    day_first: bool | None = None  # in dates such as 3/5/2026; None leaves it to the dates themselves
    by: str = ""  # the column whose groups each get a model
    classes: str = ""  # the column within whose classes the LPP family ties samples
    group_components: dict[str, int] = field(default_factory=dict)  # k, for groups that have their own
    excluded: dict[int, str] = field(default_factory=dict)  # rows left out of the fit, each with its reason
    excluded_groups: dict[int, str] = field(default_factory=dict)  # the column whose group took a row out
    scale: str = param(
        "Scale",
        default="auto",
        choices={"auto": "automatic", **plain("none", "classical", "robust", "soft"), "pareto": "Pareto"},
        help="Puts variables with different units on one footing. Robust uses the median and MAD, classical "
        "the mean and standard deviation. Soft is robust, and draws in long tails. "
        "Pareto divides by the root of the standard deviation, and so keeps large peaks larger. "
        "Automatic is robust for tables, and none for spectra and images.",
    )
    known_good: bool = param(
        "Known-good samples",
        default=False,
        help="Tick it if every fitted sample is good. They then set the limits, which need no bell shape, "
        "and suit new samples that are drawn like them.",
    )

    def __post_init__(self) -> None:
        """NumPy's numbers become Python's, which files can hold."""
        plain = {n: v.item() if isinstance(v, np.generic) else v for n, v in self.parameters.items()}
        excluded = {int(row): reason for row, reason in self.excluded.items()}
        groups = {int(row): column for row, column in self.excluded_groups.items() if row in excluded}
        vars(self).update(parameters=plain, excluded=excluded, excluded_groups=groups)

    @property
    def transforms(self) -> tuple[str, ...]:
        """The keys of the steps."""
        return tuple(step.key for step in self.steps)

    @property
    def opening_step(self) -> Step | None:
        """The one that gets the values as they were read, but for their spikes."""
        return next((step for step in self.steps if step.key != "despike"), None)

    def with_opening_step(self, new: Step) -> "Recipe":
        return replace(self, steps=tuple(new if step is self.opening_step else step for step in self.steps))

    def overlay(self, names: Sequence[str]) -> Overlay:
        return Overlay(names, self.missing, self.edits)

    def for_other_samples(self) -> "Recipe":
        """Without all that names a row."""
        return replace(self, excluded={}, edits=())

    def excludes(self, n: int) -> Array:
        mask = np.zeros(n, dtype=bool)
        mask[list(self.excluded)] = True
        return mask

    def estimator(self) -> Estimator:
        if self.method not in OFFERED:
            raise InputError(f"There is no method {self.method!r}. Choose from {', '.join(OFFERED)}.")
        return OFFERED[self.method]().set_params(**self.parameters)

    def with_parameters(self, **values: Any) -> "Recipe":
        """Defaults are left out, so that recipes with the same effect are equal."""
        known = declared(OFFERED[self.method])
        merged = self.estimator().set_params(**values).get_params()
        return replace(
            self,
            parameters={name: value for name, value in merged.items() if value != known[name].default},
            group_components={} if "n_components" in values else self.group_components,
        )

    def for_group(self, group: str, others: Array) -> "Recipe":
        """One group's fit. The `others`, as a mask, are excluded, and so are judged by it as well."""
        recipe = self
        if group in self.group_components:
            recipe = self.with_parameters(n_components=self.group_components[group])
        outside = dict.fromkeys(np.flatnonzero(others).tolist(), "")
        return replace(recipe, by="", group_components={}, excluded=self.excluded | outside)

    def with_method(self, method: str) -> "Recipe":
        """Another method, with the settings that the two have in common."""
        known = declared(OFFERED[method])
        parameters = {name: value for name, value in self.parameters.items() if name in known}
        classes = self.classes if "graph" in known else ""
        return replace(self, method=method, parameters=parameters, classes=classes)

    def with_classes(self, column: str) -> "Recipe":
        """Ties within the classes of this column, or, with none, to neighbours."""
        if "graph" not in declared(OFFERED[self.method]):
            able = ", ".join(key for key, method in OFFERED.items() if "graph" in declared(method))
            raise InputError(f"{self.method} cannot use classes. These methods can: {able}.")
        return replace(self.with_parameters(graph="classes" if column else "neighbours"), classes=column)


SCALE = declared(Recipe)["scale"]
