"""The cosmic spikes of a run's spectra, whether or not a step removes them."""

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.layout import Kind
from robustlens.data.memo import derived
from robustlens.results.run import PartView, Run
from robustlens.steps.despike import NO_SPIKES, Despike, Spikes, find_spikes, learn_roughness
from robustlens.wording import listed


def is_despiked(run: Run) -> bool:
    """Whether one of its steps removes the spikes."""
    return Despike() in run.recipe.steps


@derived
def spikes(run: Run) -> Spikes:
    """Each spectrum is judged by the fitted ones of its part."""
    if run.model.layout.kind != Kind.SPECTRA:
        return NO_SPIKES
    return Spikes.joined([_of_part(view) for view in run.views])


def usual_roughness(view: PartView) -> Array | None:
    """What a saved model needs to find spikes, unless its step has learned that already."""
    if view.part.layout.kind != Kind.SPECTRA or is_despiked(view.run):
        return None
    return _learned(view)[0]


def spike_positions(run: Run, row: int) -> list[str]:
    """The names of the channels in which this spectrum has a spike."""
    found = spikes(run)
    first, last = np.searchsorted(found.rows, [row, row + 1])
    return [run.model.layout.names[j] for j in found.channels[first:last]]


def spikes_in_words(run: Run, row: int, top: int) -> list[str]:
    """A sentence, if it has any. `top` is the channel that adds most to its distance."""
    if not (positions := spike_positions(run, row)):
        return []
    what = f"{'a cosmic spike' if len(positions) == 1 else 'cosmic spikes'} at {listed(positions, 5)}"
    if is_despiked(run):
        return [f"Despike removed {what}."]
    # A filter spreads a spike over its window.
    reach = sum(getattr(step, "window", 0) // 2 for step in run.recipe.steps)
    if run.flagged[row] and set(positions) & set(
        run.model.layout.names[max(top - reach, 0) : top + reach + 1]
    ):
        return [f"The likely cause is {what}, which the step Despike would remove."]
    return [f"It has {what}, which the step Despike would remove."]


def _of_part(view: PartView) -> Spikes:
    run = view.run
    part = view.part
    if is_despiked(run):
        place = run.recipe.steps.index(Despike())
        usual = part.preparation.learned[place]
        return find_spikes(
            lambda rows: part.preparation.up_to(place, run.values(rows)), view.rows, part.layout, usual
        )
    if part.remembered:
        if part.remembered.roughness is None:  # a model of an earlier format
            return NO_SPIKES
        return find_spikes(run.values, view.rows, part.layout, part.remembered.roughness)
    usual, of_fitted = _learned(view)
    others = np.setdiff1d(view.rows, view.fitted_rows, assume_unique=True)
    return Spikes.joined([of_fitted, find_spikes(run.values, others, part.layout, usual)])


@derived
def _learned(view: PartView) -> tuple[Array, Spikes]:
    return learn_roughness(view.run.values, view.fitted_rows, view.part.layout)
