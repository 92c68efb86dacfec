"""The reason of a table's sample: which values, and what was expected of them."""

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.robust.cell_prediction import OFF
from robustlens.data.table import text_array
from robustlens.explain.digits import numbers
from robustlens.explain.evidence import Evidence
from robustlens.results.run import Run
from robustlens.wording import number

MOST_NAMED = 3
ALSO_NAMED = 1 / 2  # of the top variable's |z|; less is beside the point


def of_cells(run: Run, found: Evidence) -> list[str]:
    """By the cell model. There may be a million, so they are put together column by column."""
    assert found.blame
    names = run.model.layout.names
    table_units = run.dataset.table.units
    units = [f" {table_units[name]}" if name in table_units else "" for name in names]
    columns = found.leading(MOST_NAMED)

    def picked(cells: Array) -> Array:
        return np.take_along_axis(cells, columns, axis=1)

    sizes = np.abs(picked(found.blame.z))
    off = sizes > OFF
    named = off & (sizes >= ALSO_NAMED * sizes[:, :1])
    named[:, 0] = True
    values = picked(found.observed)[named]
    references = np.where(off, picked(found.expected), picked(found.blame.typical))[named]
    digits = _digits(values, references)
    blameless = ~off.any(axis=1) & ~picked(found.blame.far)[:, 0]

    words = np.full((*named.shape, 6), "", object)  # for each sample, the words of each clause
    words[:, 1:, 0][named[:, 1:]] = "; "
    words[named, 1] = text_array([f"{name} is " for name in names])[columns[named]]
    words[named, 2] = numbers(values, digits + 1)
    words[named, 3] = text_array([f"{unit}, where about " for unit in units])[columns[named]]
    words[named, 4] = numbers(_rounded(references, digits), digits + 1)
    words[named, 5] = np.where(off[named], text_array(" is expected"), text_array(" is typical"))
    ends = np.where(blameless, text_array(", but no single value is to blame."), text_array("."))
    return list(map("".join, zip(*words.reshape(len(ends), -1).T, ends, strict=True)))


def of_residuals(run: Run, found: Evidence, far: Array) -> list[str]:
    """By the method itself. `far` marks the samples that are only far out."""
    names = run.model.layout.names
    each = np.arange(len(far))
    top = found.shares.argmax(axis=1)
    units = run.dataset.table.units
    after = ""
    if steps := run.model.lasting_steps:
        units = {}
        after = f" after {steps}"
    sentences = []
    values = found.observed[each, top]
    expectations = found.expected[each, top]
    cells = top, values, expectations, _digits(values, expectations), far, found.beyond[each, top]
    expectation = run.vocabulary.expectation
    fitted = "fitted sample of its group" if run.model.groups else "fitted sample"
    for j, observed, expected, digits, is_far, beyond in zip(*(part.tolist() for part in cells), strict=True):
        unit = f" {units[names[j]]}" if names[j] in units else ""
        basis = "typical" if is_far else expectation
        amount = f"about {number(float(f'{expected:.{digits}g}'), digits + 1)}"
        end = ""
        if beyond:
            side = "more" if beyond > 0 else "less"
            amount = f"even {side}" if expected == observed else f"about {number(expected, digits + 1)}"
            end = f"; no {fitted} has {side} than {number(expected, digits + 1)}{unit}"
        sentences.append(
            f"{names[j]} is {number(observed, digits + 1)}{unit}{after}, where {amount} is {basis}{end}."
        )
    return sentences


def of_forecasts(run: Run, rows: Array, found: Evidence) -> list[str]:
    """By the error of a forecast. A lasting error need not be large in this very sample."""
    names = run.model.layout.names
    steps = run.model.lasting_steps
    units = {name: f" {unit}" for name, unit in run.dataset.table.units.items()}
    each = np.arange(len(rows))
    top = found.shares.argmax(axis=1)
    values = found.observed[each, top]
    forecasts = found.fitted[each, top]
    digits = _digits(values, forecasts)
    sudden, lasting = run.relative_distances[rows].T
    cells = top, values, _rounded(forecasts, digits), digits + 1, lasting > np.maximum(sudden, 1)
    sentences = []
    for j, value, forecast, shown, lasts in zip(*(part.tolist() for part in cells), strict=True):
        subject = f"{names[j]} has lately strayed from its forecasts. Here it" if lasts else names[j]
        unit = f" after {steps}" if steps else units.get(names[j], "")
        sentences.append(
            f"{subject} is {number(value, shown)}{unit}, where about {number(forecast, shown)} was forecast."
        )
    return sentences


def _digits(values: Array, references: Array) -> Array:
    """Enough to show the difference, and no more."""
    gaps = np.where(values == references, 1, np.abs(values - references))
    return np.clip(2 + np.log10(np.nan_to_num(np.abs(values) / gaps) + 1), 3, 10).astype(int)


def _rounded(values: Array, digits: Array) -> Array:
    """To so many significant digits."""
    steps = 10.0 ** (np.floor(np.log10(np.maximum(np.abs(values), 1e-200))) + 1 - digits)
    return np.round(values / steps) * steps
