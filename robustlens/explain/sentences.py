"""Why a sample was flagged, in a sentence."""

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import blockwise
from robustlens.data.layout import Kind
from robustlens.explain.appearance import PLACES, appearance_in_words, of_photograph
from robustlens.explain.evidence import Evidence, evidence
from robustlens.explain.spectra import of_spectra
from robustlens.explain.table_reasons import of_cells, of_forecasts, of_residuals
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.wording import listed

FAR_BUT_FITTING = 1  # in both families, the verdict of a sample that is only far out


def reasons(run: Run, rows: Array) -> tuple[Array, Array]:
    """The top variable and the reason of each row. Both are empty for a regular one."""
    variables, sentences = (np.full(len(rows), "", dtype=object) for _ in range(2))
    for place in np.flatnonzero(run.verdicts[rows] == NOT_ANALYSED):
        sentences[place] = _why_not_analysed(run, rows[place])
    flagged = np.flatnonzero(run.flagged[rows])
    names = run.model.layout.names

    def explain(block: slice) -> None:
        places = flagged[block]
        found = evidence(run, rows[places])
        if run.model.layout.kind != Kind.PHOTOGRAPHS:  # whose variables mean nothing alone
            variables[places] = [names[top] for top in found.leading(1)[:, 0].tolist()]
        sentences[places] = sentences_of(run, rows[places], found)

    # Evidence holds a dozen copies of its rows, so of large images only one or two fit at a time.
    if run.model.cells and len(flagged):
        blockwise(explain, len(flagged), 2 * len(names))
    else:
        step = max(1, min(16, 1_000_000 // len(names)), 60_000 // len(names))
        for start in range(0, len(flagged), step):
            explain(slice(start, start + step))
    return variables, sentences


def sentences_of(run: Run, rows: Array, found: Evidence) -> list[str]:
    far = run.verdicts[rows] == FAR_BUT_FITTING
    if run.model.method.follows_time:
        sentences = of_forecasts(run, rows, found)
    elif run.model.layout.kind == Kind.SPECTRA:
        sentences = _of_spectra(run, rows, found, far)
    elif run.model.layout.kind == Kind.IMAGES:
        pairs = zip(rows.tolist(), of_images(run, found, far), strict=True)
        sentences = [f"{appearance_in_words(run, row)} {words}".lstrip() for row, words in pairs]
    elif run.model.layout.kind == Kind.PHOTOGRAPHS:
        sentences = [of_photograph(run, row) for row in rows.tolist()]
    else:
        sentences = _of_tables(run, found, far)
    return _with_lacking_logarithms(run, rows, sentences)


def _with_lacking_logarithms(run: Run, rows: Array, sentences: list[str]) -> list[str]:
    if step := run.recipe.opening_step:
        lacking = run.values(rows) <= step.floor
        for place in np.flatnonzero(lacking.any(axis=1)):
            names = [run.model.layout.names[j] for j in np.flatnonzero(lacking[place])]
            sentences[place] += f" It has no logarithm in {listed(names, 3)}."
    return sentences


def _why_not_analysed(run: Run, row: int) -> str:
    values = run.values(np.array([row]))[0]
    if np.isnan(values).mean() > 0.5:
        return f"Over half of its values are missing ({np.isnan(values).sum():,} of {len(values):,})."
    if run.membership is not None and run.closest is not None and run.membership[row] < 0 <= run.closest[row]:
        return f"Its group, {run.dataset.table.cell(row, run.recipe.by)}, has no model."
    names = [run.model.layout.names[j] for j in np.flatnonzero(values <= 0)]
    return f"It has no logarithm in {listed(names, 3)}." if names else "Its values cannot be transformed."


def _of_tables(run: Run, found: Evidence, far: Array) -> list[str]:
    return of_cells(run, found) if found.blame else of_residuals(run, found, far)


def _of_spectra(run: Run, rows: Array, found: Evidence, far: Array) -> list[str]:
    sentences = np.empty(len(rows), dtype=object)
    for view, places in run.by_part(rows):
        own = Evidence(**{name: values[places] for name, values in vars(found).items() if values is not None})
        underived = view.part.preparation.underived(run.values(rows[places]))
        sentences[places] = of_spectra(view, own, underived, far[places])
    return list(sentences)


def of_images(run: Run, found: Evidence, far: Array) -> list[str]:
    """Where the pixels differ, with no word on the exposure."""
    shape = run.model.layout.image_shape
    assert shape
    down, across = (3 * (np.arange(side) + 0.5) // side for side in shape[:2])
    ninths = np.repeat((3 * down[:, None] + across).ravel(), int(np.prod(shape[2:]))) == np.arange(9)[:, None]
    shares = found.shares @ ninths.T
    sentences = []
    for row, place in enumerate(shares.argmax(axis=1)):
        difference = (found.observed[row] - found.expected[row])[ninths[place]]
        lean = difference.sum() / (np.abs(difference).sum() or 1)
        how = "Brighter than" if lean > 0.5 else "Darker than" if lean < -0.5 else "Differs from what is"
        basis = "expected" if not far[row] else "typical" if how.endswith("is") else "is typical"
        sentences.append(
            f"{how} {basis}, most of all at {PLACES[place]} ({shares[row, place]:.0%} of the difference)."
        )
    return sentences
