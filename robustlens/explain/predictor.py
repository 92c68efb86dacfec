"""The variable beside which an odd value is best seen."""

import numpy as np

from algorithms.numerics.arrays import Array, bounded, evenly_spaced, norms
from robustlens.results.samples import Lineup

FEWEST_ROWS = 8
ROWS = (60, 2000)  # that are looked at, however many variables there are
CELLS = 500_000


def best_predictor(lineup: Lineup, row: int, name: str) -> str | None:
    """The variable with the strongest rank correlation to this one, among the regular samples.

    Those are of the group of `row`, which must itself have a value in it. None if they are too few.
    """
    run, index = lineup.locate(row)
    view = lineup.within(run.view_of(index).part.group).view
    names = view.part.layout.names
    # A saved model has no training values, so the new samples that passed stand in.
    regular = view.regular_rows if view.run.is_fit else view.among(view.run.verdicts == 0)
    regular = regular[~np.isnan(view.run.variable(name)[regular])]
    if len(regular) < FEWEST_ROWS:
        return None
    rows = regular[evenly_spaced(len(regular), int(np.clip(CELLS // len(names), *ROWS)))]
    values = view.run.values(rows)
    target = names.index(name)
    likely = _likely(values, target, CELLS // len(rows))
    strengths = np.zeros(len(names))
    strengths[likely] = np.abs(_unit_ranks(values[:, [target]])[:, 0] @ _unit_ranks(values[:, likely]))
    strengths[target] = 0
    strengths[np.isnan(run.values(np.array([index]))[0])] = 0
    return names[strengths.argmax()] if strengths.any() else None


def _likely(values: Array, target: int, most: int) -> Array:
    """Ranking is slow, so of very many variables only those with the strongest plain correlation go on."""
    if values.shape[1] <= most:
        return np.arange(values.shape[1])
    known = ~np.isnan(values)
    centred = np.where(known, bounded(values), 0)
    centred -= known * (centred.sum(axis=0) / np.maximum(known.sum(axis=0), 1))
    lengths = norms(centred.T)
    strengths = np.abs(centred[:, target] @ centred) / np.where(lengths > 0, lengths, 1)
    return np.argpartition(-strengths, most)[:most]


def _unit_ranks(values: Array) -> Array:
    """Centred, and of length one in each column. A gap gets the middle rank, and so predicts nothing."""
    import pandas as pd

    ranks = pd.DataFrame(values).rank().to_numpy()
    middles = (np.count_nonzero(~np.isnan(values), axis=0) + 1) / 2
    centred = np.nan_to_num(ranks - middles)
    lengths = np.linalg.norm(centred, axis=0)
    return np.asarray(centred / np.where(lengths > 0, lengths, 1))
