"""A model: one part for each group of samples, or one for them all."""

from dataclasses import dataclass, replace
from itertools import compress
from typing import TYPE_CHECKING, Any

from algorithms import InputError
from algorithms.diagnosis.cell_screen import CellScreen
from algorithms.diagnosis.forecast_judge import ForecastJudge
from algorithms.diagnosis.judge import Judge, Limits, Vocabulary
from algorithms.diagnosis.neighbour_judge import NeighbourJudge
from algorithms.families.base import Estimator
from algorithms.numerics.arrays import Array
from algorithms.numerics.subspace import Projection
from algorithms.registry import OFFERED
from robustlens.data.layout import Layout
from robustlens.data.source import Origin
from robustlens.preprocessing.preparation import Preparation
from robustlens.recipe import Recipe
from robustlens.results.appearance import UsualAppearance
from robustlens.results.training import Remembered, Training
from robustlens.wording import listed

# What a model without groups answers for its one part, by the names that programs know.
SHORTCUTS = {
    **{name: name for name in ("preparation", "projection", "judge", "variances", "variance_ratios")},
    **{name: name for name in ("k", "explained", "group", "titled")},
    "spectrum": "variance_ratios",
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Part:
    """All that is needed to project and judge a sample of one group."""

    group: str = ""  # as it was typed; empty if there are no groups
    preparation: Preparation
    projection: Projection
    judge: Judge
    variances: Array
    variance_ratios: Array  # of each leading component, also beyond the k that are used
    remembered: Remembered | None = None  # set once the model is frozen, and stands without its data
    # If the method judges the cells of a table: each variable's usual |z|, and how many of them are suspect.
    usual_errors: Array | None = None
    suspect_limit: float = 0.0
    appearance: UsualAppearance | None = None  # of images

    @property
    def layout(self) -> Layout:
        return self.preparation.layout

    @property
    def method(self) -> type[Estimator]:
        return OFFERED[self.preparation.recipe.method]

    @property
    def limits(self) -> Limits:
        return self.judge.limits

    @property
    def k(self) -> int:
        return self.projection.k

    @property
    def drifting(self) -> list[str]:
        """The variables that a forecast judges by their changes. With any, no rate of false alarms holds."""
        if not isinstance(self.judge, ForecastJudge):
            return []
        return list(compress(self.layout.names, self.judge.drifting))

    @property
    def component_names(self) -> list[str]:
        return [f"C{index + 1}" for index in range(self.k)]

    @property
    def explained(self) -> float:
        return float(self.variance_ratios[: self.k].sum())

    def titled(self, title: str) -> str:
        """For a plot that shows one group only."""
        return f"{title}: {self.group}" if self.group else title


@dataclass(frozen=True, eq=False, kw_only=True)
class Model:
    """Its parts share the recipe and the variables. Limits, k and the judge are those of a part."""

    parts: tuple[Part, ...]
    cells: CellScreen | None = None  # for tables, unless the method judges cells; the groups share it
    training: Training | None = None  # set once the model is frozen
    file: Origin | None = None  # the model file that it was loaded from

    @property
    def recipe(self) -> Recipe:
        return self.parts[0].preparation.recipe

    @property
    def layout(self) -> Layout:
        return self.parts[0].layout

    @property
    def scale(self) -> str:
        return self.parts[0].preparation.scale

    @property
    def method(self) -> type[Estimator]:
        return OFFERED[self.recipe.method]

    @property
    def vocabulary(self) -> Vocabulary:
        return self.parts[0].judge.vocabulary

    @property
    def flags_by_neighbours(self) -> bool:
        """If so, the verdicts owe nothing to the method's projection."""
        return isinstance(self.parts[0].judge, NeighbourJudge)

    @property
    def lasting_steps(self) -> str:
        """The steps that cannot be undone, as in “after SNV”. Empty if values keep the input's units."""
        return listed(step.name for step in self.parts[0].preparation.lasting_steps)

    @property
    def groups(self) -> list[str]:
        """Their names, in the order of the parts. Empty if one part serves all samples."""
        return [part.group for part in self.parts if part.group]

    @property
    def only_part(self) -> Part:
        if self.groups:
            raise InputError(f"Each group of {self.recipe.by} has its own. Ask one of the model's `parts`.")
        return self.parts[0]

    @property
    def widest(self) -> Part:
        """The first part with the most components."""
        return max(self.parts, key=lambda part: part.k)

    @property
    def component_names(self) -> list[str]:
        """The columns of the scores. A part with fewer components leaves the last ones empty."""
        return self.widest.component_names

    @property
    def k_in_words(self) -> str:
        """Such as "3", or with groups "1 to 5"."""
        fewest = min(part.k for part in self.parts)
        return str(fewest) if fewest == self.widest.k else f"{fewest} to {self.widest.k}"

    @property
    def cutoff_kinds(self) -> str:
        """Such as "calibrated". A group that is too small to calibrate on adds another kind."""
        return listed(dict.fromkeys(part.limits.kind for part in self.parts))

    def with_recipe(self, recipe: Recipe) -> "Model":
        """The same fit, for a change that needs no other, such as the column of times."""
        parts = (replace(part, preparation=replace(part.preparation, recipe=recipe)) for part in self.parts)
        return replace(self, parts=tuple(parts))

    def saved_training(self) -> Training:
        if not self.training:
            raise InputError(
                "This model still depends on its run, and has no limits for new samples. "
                "Use robustlens.analysis.models.frozen(run), or the result's own score and export."
            )
        return self.training

    if not TYPE_CHECKING:  # so that our own code, which must serve groups too, cannot take a shortcut

        def __getattr__(self, name: str) -> Any:
            if name not in SHORTCUTS:
                raise AttributeError(f"A model has no {name!r}.")
            return getattr(self.only_part, SHORTCUTS[name])
