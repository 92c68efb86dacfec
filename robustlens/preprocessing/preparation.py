"""What is done to the values before a method sees them, frozen so that new samples get the same."""

from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from algorithms import InputError
from algorithms.families.base import FEWEST_ROWS
from algorithms.numerics.arrays import Array, bounded
from algorithms.numerics.blocks import blockwise
from algorithms.params import validate
from algorithms.progress import Reporter
from algorithms.robust.scaling import Scaler, fit_scaler
from robustlens.data.dataset import Dataset
from robustlens.data.layout import Kind, Layout
from robustlens.preprocessing.bands import analysed
from robustlens.preprocessing.missing import gap_counts
from robustlens.readers.spectra import ALONE
from robustlens.recipe import Recipe
from robustlens.steps import Step
from robustlens.wording import counted, listed


@dataclass(frozen=True, eq=False, kw_only=True)
class Preparation:
    recipe: Recipe
    layout: Layout  # of the variables in the chosen range
    scale: str  # never "auto"
    scaler: Scaler | None
    learned: dict[int, Array] = field(default_factory=dict)  # by the place of the step that learned it
    unmeasured: tuple[int, ...] = ()  # the variables that no fitted sample has, and so nothing is known of

    def apply(self, values: Array) -> Array:
        values = self.up_to(len(self.recipe.steps), values)
        return self.scaler.apply(values) if self.scaler else bounded(values)

    def up_to(self, place: int, values: Array) -> Array:
        """The values as they come to the step at this place."""
        for earlier, step in enumerate(self.recipe.steps[:place]):
            values = step.apply(values, self.layout, self.learned.get(earlier))
        return values

    @property
    def derivative(self) -> int:
        """The order of the derivative that the steps take together, or 0."""
        return sum(step.derives for step in self.recipe.steps)

    def underived(self, values: Array) -> Array:
        """The values as they come to the first derivative. Without one, as they are."""
        places = (place for place, step in enumerate(self.recipe.steps) if step.derives)
        return self.up_to(next(places, 0), values)

    def readable(self, prepared: Array) -> Array:
        """Prepared values in the units that the user knows, as far as the steps can be undone."""
        values = self.scaler.undo(prepared) if self.scaler else prepared
        for step in reversed(self.recipe.steps[len(self.lasting_steps) :]):
            values = step.undo(values)
        return values

    @property
    def direction(self) -> int:
        """-1 if a higher prepared value is a lower readable one, and otherwise 1."""
        inversions = sum(step.inverts for step in self.recipe.steps[len(self.lasting_steps) :])
        return -1 if inversions % 2 else 1

    def without_unmeasured(self, guesses: Array) -> Array:
        """Rows that the model completed, with gaps again where it had nothing to go by."""
        guesses = guesses.copy()
        guesses[:, list(self.unmeasured)] = np.nan
        return guesses

    @property
    def lasting_steps(self) -> tuple[Step, ...]:
        """Those up to the last one that cannot be undone. Readable values are as these leave them."""
        steps = self.recipe.steps
        return steps[: max((place + 1 for place, step in enumerate(steps) if not step.reversible), default=0)]

    @property
    def keeps_units(self) -> bool:
        return not self.lasting_steps


def prepare(dataset: Dataset, recipe: Recipe, progress: Reporter) -> tuple[Preparation, Array, Array]:
    """Fit the preparation. Returns it, all rows as prepared, and which of them can be judged."""
    progress.stage("Preparing the data")
    validate(recipe)
    if not dataset.variables:
        raise InputError(f"{dataset.table.name} has no numeric column to analyse.")
    dataset, layout = analysed(dataset, recipe)
    values = recipe.overlay(dataset.variables).over(dataset.values)
    included = ~recipe.excludes(len(values))
    learned = {}
    _require_enough(included, layout)  # already, since steps learn from these rows
    for place, step in enumerate(recipe.steps):
        validate(step)
        if (lesson := step.fit(values if included.all() else values[included], layout)) is not None:
            learned[place] = lesson
        values = _transformed(values, step, layout, lesson, progress)
    usable = is_usable(values)
    fitted = usable & included
    _require_enough(fitted, layout, gappy=int(np.count_nonzero(included & ~usable)))
    training = values if fitted.all() else values[fitted]
    scale = recipe.scale
    if scale == "auto":
        # Good samples hold no outliers to resist, and their rare values must not be blown up.
        scale = "none" if layout.kind != Kind.TABLE else "classical" if recipe.known_good else "robust"
        if scale == "none" and layout.kind != Kind.PHOTOGRAPHS:
            progress.warn(f"The data look like {layout.kind}, so the variables were left unscaled.")
    scaler = None if scale == "none" else _scaler(training, scale, progress)
    _warn_of_odd_columns(training, scaler, layout, progress)
    preparation = Preparation(
        recipe=recipe,
        layout=layout,
        scale=scale,
        scaler=scaler,
        learned=learned,
        unmeasured=_unmeasured(training),
    )
    return preparation, _scaled(values, scaler) if scaler else values, usable


def _unmeasured(training: Array) -> tuple[int, ...]:
    likely = np.flatnonzero(np.isnan(training[:100]).all(axis=0))
    return tuple(likely[np.isnan(training[:, likely]).all(axis=0)].tolist())


def _require_enough(fitted: Array, layout: Layout, gappy: int = 0) -> None:
    if len(fitted) == 1 and layout.kind == Kind.SPECTRA:
        raise InputError(ALONE)
    if (count := int(fitted.sum())) < FEWEST_ROWS:
        words = f"At least {FEWEST_ROWS} rows are needed, but the fit would have {counted(count, 'row')}."
        if gappy:
            words += f" Over half of the cells are missing in {counted(gappy, 'row')}."
            if layout.kind == Kind.SPECTRA:
                words += " If their axes hardly overlap, keep only the range that they share."
            else:
                words += " Leave out the variables that few samples have."
        raise InputError(words)


def _scaled(values: Array, scaler: Scaler) -> Array:
    Z = np.empty(values.shape)
    blockwise(lambda block: scaler.apply(values[block], out=Z[block]), *values.shape)
    return Z


def _scaler(X: Array, scale: str, progress: Reporter) -> Scaler:
    scaler = fit_scaler(X, scale in ("robust", "soft"), progress, soft=scale == "soft")
    return replace(scaler, spread=np.sqrt(scaler.spread)) if scale == "pareto" else scaler


def is_usable(values: Array) -> Array:
    """A row with over half of its cells missing is not analysed."""
    return gap_counts(values) <= values.shape[1] / 2


def _transformed(X: Array, step: Step, layout: Layout, learned: Array | None, progress: Reporter) -> Array:
    if step.for_spectra and layout.kind in (Kind.TABLE, Kind.PHOTOGRAPHS):
        progress.warn(
            f"The {step.name} step mixes the variables. It is meant for spectra, and these data are none."
        )
    return np.vstack(
        blockwise(lambda block: step.apply(X[block], layout, learned), len(X), X.shape[1], progress)
    )


def _warn_of_odd_columns(training: Array, scaler: Scaler | None, layout: Layout, progress: Reporter) -> None:
    constant = scaler.spread == 0 if scaler else ~(np.fmin.reduce(training) < np.fmax.reduce(training))
    if names := list(compress(layout.names, constant)):
        watched = scaler and np.array_equal(constant, np.asarray(scaler.constant))
        progress.warn(
            f"Constant in the fitted samples: {listed(names, 8 if len(names) > 20 else 20)}."
            + (" A new or excluded sample with another value there is flagged." if watched else "")
        )
    if scaler and (tied := tied_variables(scaler, layout)):
        progress.warn(on_ties(tied, scaler))


def tied_variables(scaler: Scaler, layout: Layout) -> str:
    """Those whose MAD is zero, as a list in words."""
    names = list(compress(layout.names, scaler.fallback))
    return listed(names) if names else ""


def on_ties(where: str, scaler: Scaler) -> str:
    """The note on variables whose MAD is zero."""
    deviation = "standard" if scaler.soft else "mean absolute"
    return f"Over half of the values are equal in {where}, so the {deviation} deviation sets the scale there."
