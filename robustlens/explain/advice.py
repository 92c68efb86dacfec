"""Notes on how far a result can be trusted. Some come with a remedy that the window offers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algorithms.diagnosis.textbook import TEXTBOOK
from algorithms.numerics.quantiles import binomial_tail
from algorithms.params import declared
from robustlens.data.dataset import Dataset, position_on_axis
from robustlens.data.layout import Kind, Layout
from robustlens.data.table import as_text
from robustlens.explain.codes import negative_cells, undeclared
from robustlens.explain.featureless import featureless_notes
from robustlens.explain.roles import dominant, error_columns
from robustlens.explain.shifts import shift_notes
from robustlens.recipe import Recipe
from robustlens.results.chance import far_exceeds_chance
from robustlens.results.groups import group_rates, grouping_columns
from robustlens.results.run import Model, Note, Run
from robustlens.wording import counted, flag, listed

CALIBRATE = "calibrate"
GROUPS = "groups"
METADATA = "metadata"
LABEL = "label"
SUGGEST = "suggest"
MISSING = "missing"
ZEROS = "zeros"
OFFSET = "offset"
CELLWISE = "cellwise"
ERRORS = "errors"
NEGATIVE = "negative"
ROWS_PER_COMPONENT = 20
ROWS_PER_VARIABLE = 2
WHOLE_LEVEL = 0.6  # a level counts as flagged from this rate on
MANY_FLAGS = 1 / 3  # such levels matter from this share of all flags on
FEWEST_IN_LEVEL = 4
BY_CHANCE = 0.02  # how seldom flags that fall at random may look like that


def advice(run: Run) -> list[Note]:
    roles = doubtful_roles(run.dataset, run.model.layout.names, run.recipe)
    trust = _small_sample(run) or _beyond_chance(run)
    return [
        *doubtful_codes(run.dataset, run.model.layout.names, run.recipe),
        *roles,
        *shift_notes(run),
        *(_flagged_groups(run) or _mostly_flagged(run)),
        *trust,
        *featureless_notes(run),
        *known_good_terms(run.model),
    ]


def before_a_run(dataset: Dataset, recipe: Recipe | None = None) -> list[Note]:
    return [
        *doubtful_codes(dataset, dataset.variables, recipe or Recipe()),
        *doubtful_roles(dataset, dataset.variables, recipe or Recipe()),
        *map(Note, dataset.table.notes),
    ]


def doubtful_codes(dataset: Dataset, analysed: Sequence[str], recipe: Recipe) -> list[Note]:
    notes = []
    if found := undeclared(dataset.table, analysed, recipe):
        codes = listed(map(as_text, sorted({code for _, code in found})))
        where = f"{counted(found.total(), 'cell')} of {listed(dict.fromkeys(name for name, _ in found))}"
        words = (
            f"{codes} is taken as measured in {where}. If it means missing, declare it{flag('--missing')}."
        )
        notes.append(Note(words, MISSING))
    if cells := negative_cells(dataset.table, analysed, recipe):
        where = listed(f"{name} ({dataset.table.cell(rows[0], name)})" for name, rows in cells.items())
        words = f"A negative value repeats among positive ones, and is taken as measured, in {where}."
        notes.append(
            Note(f"{words} It may mean missing{flag('--missing')}, or below a detection limit.", NEGATIVE)
        )
    first = recipe.steps[0] if recipe.steps else None
    if first and first.refuses_zero and (found := undeclared(dataset.table, analysed, recipe, (0.0,))):
        where = f"{counted(found.total(), 'cell')} of {listed(name for name, _ in found)}"
        words = f"Zero has no logarithm, and stands in {where}. It may mean missing."
        notes.append(Note(words, OFFSET if first.taking_zero(1) else ZEROS))
    return notes


def with_offset(dataset: Dataset, recipe: Recipe) -> Recipe:
    """The recipe with its first step set to take zeros, by the smallest value above them."""
    first, *rest = recipe.steps
    step = first.taking_zero(float(np.min(dataset.values, where=dataset.values > 0, initial=2.0)))
    return replace(recipe, steps=(step or first, *rest))


def doubtful_roles(dataset: Dataset, analysed: Sequence[str], recipe: Recipe) -> list[Note]:
    notes = []
    hint = "Reference values belong in the metadata."
    if strays := [name for name in dataset.strays if name in analysed]:
        on_axis = position_on_axis(next(name for name in dataset.variables if name not in dataset.strays))
        how = ", though named unlike all the others" if on_axis is None else " as if part of the spectrum"
        notes.append(Note(f"Analysed{how}: {listed(strays)}. {hint}", METADATA))
    if (found := dominant(dataset, analysed)) and found[0] not in strays and _is_unscaled(dataset, recipe):
        words = f"{found[0]} carries {found[1]:.0%} of the unscaled variance, and so decides the model."
        notes.append(Note(f"{words} {hint}", METADATA, found[0]))
    if errors := [name for name in error_columns(dataset) if name in analysed]:
        notes.append(
            Note(f"Analysed, though named as the errors of other columns: {listed(errors)}.", ERRORS)
        )
    if counters := [name for name in dataset.counters if name in analysed and name not in strays]:
        notes.append(Note(f"Analysed, though it only counts the rows: {listed(counters)}.", METADATA))
    if dataset.repeated_label:
        name, repeats = dataset.repeated_label
        repeated = listed((text or "(empty)" for text in repeats), 5)
        notes.append(
            Note(f"The samples go by row number, since column {name} repeats {repeated}.", LABEL, name)
        )
    return notes


def _is_unscaled(dataset: Dataset, recipe: Recipe) -> bool:
    """The steps for a table, such as the logarithm, even out its variances. Those for spectra do not."""
    if recipe.scale not in ("auto", "none"):
        return False
    return Layout.of(dataset).kind == Kind.SPECTRA or (recipe.scale == "none" and not recipe.steps)


def _mostly_flagged(run: Run) -> list[Note]:
    words = (
        "Most samples are flagged, so the model does not describe them. Look in the scores for separate "
        "groups or many equal samples, and try fewer components or another method."
    )
    return [Note(words)] if run.flagged[run.fitted_rows].mean() > 0.5 else []


def _beyond_chance(run: Run) -> list[Note]:
    if not far_exceeds_chance(run):
        return []
    words = (
        f"{run.flagged[run.fitted_rows].mean():.0%} of the samples are flagged, far more than these cutoffs "
        "promise. They assume Gaussian data, and so also flag long tails, ties and clusters."
    )
    if run.limits.kind != TEXTBOOK.key or run.model.layout.kind != Kind.TABLE:
        return [Note(words)]
    return [Note(f"{words} The suggested settings{flag('--suggested')} allow for those.", SUGGEST)]


def known_good_terms(model: Model) -> list[Note]:
    if not model.recipe.known_good:
        return []
    words = "The limits come from known-good samples, and hold only for new ones that are drawn like them."
    if model.judge.own_subspace and model.method.counterpart != model.recipe.method:
        words += (
            f" Nothing is trimmed, so the model is classical PCA; {model.method.title} only set its size."
        )
    return [Note(words)]


def _small_sample(run: Run) -> list[Note]:
    n = len(run.fitted_rows)
    k = run.model.k
    p = len(run.model.layout.names)
    small = n < ROWS_PER_COMPONENT * k or n < ROWS_PER_VARIABLE * p
    if not (
        small
        and n >= 2 * k + 10
        and run.limits.kind == TEXTBOOK.key
        and "cutoffs" in declared(run.model.method)
    ):
        return []
    words = f"With only {n} samples for this model, textbook cutoffs flag more by chance than they promise."
    return [Note(f"{words} Calibrated cutoffs do not.", CALIBRATE)]


def _flagged_groups(run: Run) -> list[Note]:
    notes = []
    for column in grouping_columns(run.dataset):
        groups = group_rates(run, column, run.fitted_rows)
        whole = (groups.rates >= WHOLE_LEVEL) & (groups.sizes >= FEWEST_IN_LEVEL)
        whole &= binomial_tail(groups.flagged, groups.sizes, run.flagged[run.fitted_rows].mean()) < BY_CHANCE
        inside = int(groups.flagged[whole].sum())
        total = int(groups.flagged.sum())
        elsewhere = groups.sizes[~whole].sum()
        if inside and inside >= MANY_FLAGS * total and elsewhere and total - inside <= elsewhere / 3:
            levels = listed(
                f"{groups.levels[j]} ({groups.flagged[j]:,} of {groups.sizes[j]:,})"
                for j in np.flatnonzero(whole)
            )
            words = f"{inside:,} of the {total:,} flags are whole groups of {column}: {levels}."
            words += " These may be different populations, not faulty samples."
            notes.append((inside, Note(words, GROUPS, column)))
    return [note for _, note in sorted(notes, key=lambda pair: -pair[0])[:2]]
