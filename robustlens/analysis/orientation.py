"""Keeping the picture the same way round when a fit is repeated."""

from dataclasses import replace

import numpy as np

from robustlens.results.run import Run


def oriented_like(run: Run, earlier: Run | None) -> Run:
    """Each component with the sign that it had, if only exclusions and edits have changed since.

    The sign is arbitrary, and no distance depends on it. A judge keeps its own copy of the components.
    """
    if not earlier or not _repeats(run, earlier):
        return run
    before = {part.group: part.projection.components for part in earlier.model.parts}
    scores = run.scores.copy()
    parts = []
    for view in run.views:
        projection = view.part.projection
        signs = np.ones(projection.k)
        for j, (now, then) in enumerate(
            zip(projection.components, before.get(view.part.group, ()), strict=False)
        ):
            signs[j] = -1 if now @ then < 0 else 1
        scores[view.rows, : projection.k] *= signs
        turned = replace(projection, components=signs[:, None] * projection.components)
        parts.append(replace(view.part, projection=turned))
    if np.array_equal(scores, run.scores, equal_nan=True):
        return run
    model = replace(run.model, parts=tuple(parts))
    return replace(run, model=model, placement=replace(run.placement, scores=scores))


def _repeats(run: Run, earlier: Run) -> bool:
    same_settings = run.recipe.for_other_samples() == earlier.recipe.for_other_samples()
    return same_settings and run.model.layout.names == earlier.model.layout.names
