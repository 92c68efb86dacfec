"""Which variables are analysed: those in the range, less the bands that are cut out."""

from dataclasses import replace

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.data.dataset import Dataset, position_on_axis
from robustlens.data.layout import Layout
from robustlens.recipe import Recipe


def analysed(dataset: Dataset, recipe: Recipe) -> tuple[Dataset, Layout]:
    whole = dataset.variables
    dataset = in_range(dataset, recipe)
    layout = Layout.of(dataset)
    if not recipe.cuts:
        return dataset, layout
    cut = {
        name
        for ends in recipe.cuts
        for name, inside in zip(whole, in_band(whole, ends), strict=True)
        if inside
    }
    kept = np.array([name not in cut for name in layout.names])
    if not kept.any():
        raise InputError("The bands that are cut out leave no variable to analyse.")
    layout = layout if kept.all() else layout.keeping(kept)
    return replace(dataset, variables=layout.names), layout


def in_band(names: tuple[str, ...], ends: tuple[str, ...]) -> Array:
    """Marks the variables from one end to the other, both included."""
    points = _points(names)
    wanted = [position_on_axis(end.strip()) for end in ends]
    if np.isnan(points).all() or None in wanted:
        first, last = sorted(_place(names, points, end.strip()) for end in ends)
        return (np.arange(len(names)) >= first) & (np.arange(len(names)) <= last)
    low, high = np.sort(np.array(wanted, dtype=float))
    if not (inside := (points >= low) & (points <= high)).any():
        raise InputError(f"No variable lies from {ends[0]} to {ends[1]}, so that band cannot be cut out.")
    return inside


def in_range(dataset: Dataset, recipe: Recipe) -> Dataset:
    if not (recipe.first or recipe.last):
        return dataset
    names = dataset.variables
    points = _points(names)
    falling = len(known := points[~np.isnan(points)]) > 1 and known[0] > known[-1]
    open_ends = (len(names) - 1, 0) if falling else (0, len(names) - 1)
    typed = zip((recipe.first.strip(), recipe.last.strip()), open_ends, strict=True)
    first, last = sorted(_place(names, points, end) if end else default for end, default in typed)
    return replace(dataset, variables=names[first : last + 1])


def _points(names: tuple[str, ...]) -> Array:
    return np.array([position_on_axis(name) for name in names], dtype=float)


def _place(names: tuple[str, ...], points: Array, typed: str) -> int:
    if typed in names:
        return names.index(typed)
    if (point := position_on_axis(typed)) is None or np.isnan(points).all():
        raise InputError(f"The range ends at {typed!r}, which is no variable and no position on the axis.")
    return int(np.nanargmin(np.abs(points - point)))
