"""Variables among a spectrum's that are probably reference values."""

from collections.abc import Iterator, Sequence

import numpy as np

from algorithms.numerics.arrays import bounded, evenly_spaced
from robustlens.checks.finding import Data, Finding
from robustlens.data.dataset import Dataset, Role, position_on_axis
from robustlens.data.layout import Kind, Layout
from robustlens.recipe import Recipe
from robustlens.results.decision import Decision
from robustlens.results.remedy import setting_aside
from robustlens.wording import listed

KIND = "metadata"
HINT = "Reference values belong in the metadata."
FEWEST_VARIABLES = 10
FEWEST_CHANNELS = 20  # fewer may be years, doses or sieve sizes
NEARLY_ALL = 0.9
MOST_CELLS = 500_000


def check(data: Data) -> Iterator[Finding]:
    dataset = data.dataset
    if strays := [name for name in dataset.strays if name in data.analysed]:
        on_axis = position_on_axis(next(name for name in dataset.variables if name not in dataset.strays))
        how = ", though named unlike all the others" if on_axis is None else " as if part of the spectrum"
        words = f"Analysed{how}: {listed(strays)}. {HINT}"
        yield Finding(words, KIND, remedies=(setting_aside(*strays),), decision=_decision(dataset, strays))
    found = dominant(dataset, data.analysed)
    if found and found[0] not in strays and _is_unscaled(dataset, data.recipe):
        name, share = found
        words = f"{name} carries {share:.0%} of the unscaled variance, and so decides the model. {HINT}"
        # Within a spectrum, or with a wavelength for its name, it may be a sharp line.
        is_apart = name in (dataset.variables[0], dataset.variables[-1]) and position_on_axis(name) is None
        decision = _decision(dataset, [name]) if is_apart else None
        yield Finding(words, KIND, name, remedies=(setting_aside(name),), decision=decision)


def _decision(dataset: Dataset, names: Sequence[str]) -> Decision | None:
    """Only beside spectra. In a table, a column that is unlike the others is a measurement all the same."""
    rest = dataset.with_role(names, Role.METADATA)
    if len(rest.variables) < FEWEST_CHANNELS or Layout.of(rest).kind != Kind.SPECTRA:
        return None
    return Decision("reference values beside spectra", metadata=tuple(names))


def _is_unscaled(dataset: Dataset, recipe: Recipe) -> bool:
    """The steps for a table, such as the logarithm, even out its variances. Those for spectra do not."""
    if recipe.scale not in ("auto", "none"):
        return False
    return Layout.of(dataset).kind == Kind.SPECTRA or (recipe.scale == "none" and not recipe.steps)


def dominant(dataset: Dataset, analysed: Sequence[str]) -> tuple[str, float] | None:
    """The variable that carries nearly all the unscaled variance, and its share. Wild cells do not count."""
    table = dataset.table
    if len(analysed) < FEWEST_VARIABLES or len(table) < 3 or table.holds_images:
        return None
    rows = evenly_spaced(len(table), min(1000, max(20, MOST_CELLS // len(analysed))))
    ordered = np.sort(bounded(table.numbers[rows][:, table.places(analysed)]), axis=0)
    last = np.maximum(np.count_nonzero(~np.isnan(ordered), axis=0) - 1, 0)
    each = np.arange(len(analysed))
    variances = np.nan_to_num(ordered[last - last // 5, each] - ordered[last // 5, each]) ** 2
    top = int(variances.argmax())
    if np.count_nonzero(variances) < FEWEST_VARIABLES or variances[top] < NEARLY_ALL * variances.sum():
        return None
    return analysed[top], float(variances[top] / variances.sum())
