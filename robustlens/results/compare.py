"""How two runs on the same samples differ."""

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.results.model import Model, Part
from robustlens.results.run import Run
from robustlens.wording import counted


def disagreements(first: Run, second: Run) -> Array:
    """The rows that only one of the runs flags, the starkest first."""
    rows = np.flatnonzero(first.flagged != second.flagged)
    return rows[np.argsort(-np.nan_to_num(np.abs(first.severity[rows] - second.severity[rows])))]


def angle_between(first: Model, second: Model) -> float | None:
    """The largest principal angle in degrees, in the first model's scaling; None if they share no space."""
    if _why_no_angle(first, second):
        return None
    return _angle(first.only_part, second.only_part)


def _why_no_angle(first: Model, second: Model) -> str:
    if first.groups and second.groups:
        return "Both have a model for each group"
    if first.groups or second.groups:
        return "One has a model for each group"
    if first.layout.names != second.layout.names:
        return "Their variables differ"
    if first.recipe.steps != second.recipe.steps:
        return "Their steps differ"
    return ""


def _angle(first: Part, second: Part) -> float:
    ours = _spreads(first)
    theirs = _spreads(second)
    carried = second.projection.components * np.divide(theirs, ours, out=np.zeros_like(ours), where=ours > 0)
    a, b = (np.linalg.qr(components.T)[0] for components in (first.projection.components, carried))
    return float(np.degrees(np.arccos(min(np.linalg.svd(a.T @ b, compute_uv=False).min(), 1))))


def _spreads(part: Part) -> Array:
    scaler = part.preparation.scaler
    spread = part.projection.spread
    return (scaler.spread if scaler else np.ones(len(part.layout.names))) * (1 if spread is None else spread)


def comparison(first: Run, second: Run) -> str:
    ours, theirs = (np.count_nonzero(a.flagged & ~b.flagged) for a, b in ((first, second), (second, first)))
    angle = angle_between(first.model, second.model)
    words = (
        f"They disagree on {counted(int(ours + theirs), 'sample')}: "
        f"{ours:,} flagged only on the left, {theirs:,} only on the right."
    )
    words = words if ours or theirs else "They flag the same samples."
    if angle is None:
        return f"{words} {_why_no_angle(first.model, second.model)}, so there is no angle between them."
    return f"{words} The largest angle between their subspaces is {angle:.1f}°."
