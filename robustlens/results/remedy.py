"""A change of the roles or the recipe, as plain data."""

from dataclasses import dataclass, field, replace
from typing import Any

from robustlens.data.dataset import Dataset, Names, Role, column_names
from robustlens.data.edits import Edit
from robustlens.data.source import ReadOptions
from robustlens.recipe import Recipe
from robustlens.steps import Step


@dataclass(frozen=True)
class Remedy:
    """What a finding offers. A field at its default changes nothing."""

    title: str  # a few words for a button
    tip: str
    metadata: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    label: Names = ""
    missing: tuple[float, ...] = ()  # more codes
    measured: tuple[float, ...] = ()  # codes that stop being ones
    edits: tuple[Edit, ...] = ()  # more edits
    steps: tuple[Step, ...] = ()  # in place of the recipe's
    first_step: Step | None = None  # in front of the recipe's
    by: str = ""
    method: str = ""
    parameters: dict[str, Any] = field(default_factory=dict)
    suggested: bool = False  # it asks for the suggested settings, which take a trial fit to find
    textbook: bool = False  # it asks for the textbook's settings instead
    features: str = ""  # it asks for the images to be read again, and compared by these
    reading: ReadOptions | None = None  # it asks for the file to be read again, in this way
    edit_name: str = ""  # what Edit > Undo calls it, if not by its title

    def dataset(self, start: Dataset) -> Dataset:
        dataset = start.with_role(self.metadata, Role.METADATA) if self.metadata else start
        dataset = dataset.with_role(self.variables, Role.VARIABLE) if self.variables else dataset
        return dataset.with_role(column_names(self.label), Role.LABEL) if self.label else dataset

    def recipe(self, start: Recipe) -> Recipe:
        codes = dict.fromkeys((*start.missing, *self.missing))
        steps = self.steps or start.steps
        if self.first_step:
            steps = (self.first_step, *(step for step in steps if step != self.first_step))
        return replace(
            start.with_method(self.method or start.method).with_parameters(**self.parameters),
            missing=tuple(code for code in codes if code not in self.measured),
            time="" if start.time in self.variables else start.time,
            edits=(*start.edits, *self.edits),
            steps=steps,
            by=self.by or start.by,
        )


def setting_aside(*names: str) -> Remedy:
    """Makes these columns metadata."""
    which = "them" if len(names) > 1 else "it"
    return Remedy("Make metadata", f"Show and export {which}, but do not analyse {which}.", metadata=names)
