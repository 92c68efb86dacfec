"""Robust location and scale. Every function works along the last axis, on many series at once."""

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.quantiles import chi2_quantile, consistency_factor

MAD_TO_SD = 1.4826
MEAN_DEVIATION_TO_SD = 1.2533
REWEIGHTING_LEVEL = 0.975


def median(values: Array) -> Array:
    return _median_in_place(values.copy())


def _median_in_place(values: Array) -> Array:
    # A single pivot takes NumPy's vectorised path; np.median asks for several, and is far slower.
    middle = values.shape[-1] // 2
    values.partition(middle, axis=-1)
    upper = values[..., middle]
    return upper.copy() if values.shape[-1] % 2 else (values[..., :middle].max(axis=-1) + upper) / 2


def median_mad(values: Array) -> tuple[Array, Array]:
    """The median, and the median absolute deviation in units of a Gaussian's standard deviation."""
    return median_mad_in_place(values.astype(np.result_type(values, 0.0), order="C"))


def median_mad_in_place(values: Array) -> tuple[Array, Array]:
    """It leaves the absolute deviations in `values`, in no order."""
    center = _median_in_place(values)
    values -= center[..., None]
    return center, MAD_TO_SD * _median_in_place(np.abs(values, out=values))


def mad(values: Array) -> Array:
    return median_mad(values)[1]


def median_spread(values: Array) -> tuple[Array, Array]:
    """Median and MAD; where most values are equal, the mean absolute deviation stands in for the MAD."""
    center, scale = median_mad(values)
    if np.all(scale > 0):
        return center, scale
    fallback = MEAN_DEVIATION_TO_SD * np.abs(values - center[..., None]).mean(axis=-1)
    return center, np.where(scale > 0, scale, fallback)


def univariate_mcd(values: Array, h: int) -> tuple[Array, Array]:
    """Reweighted MCD location and scale, from the h consecutive sorted values of least variance."""
    n = values.shape[-1]
    ordered = np.sort(values, axis=-1).astype(np.float64, copy=False)
    middle = ordered[..., n // 2].copy()
    ordered -= middle[..., None]

    # Every window holds the values from n - h to h. Summing outwards from them keeps a huge
    # outlier from drowning the windows that do not contain it.
    left = ordered[..., : n - h]
    core = ordered[..., n - h : h]
    right = ordered[..., h:]
    sums = _window_sums(left, core.sum(axis=-1), right)
    squares = _window_sums(left**2, np.vecdot(core, core), right**2) - sums**2 / h
    best = squares.argmin(axis=-1)[..., None]
    location = np.take_along_axis(sums, best, axis=-1) / h
    variance = np.maximum(np.take_along_axis(squares, best, axis=-1), 0) / (h - 1)
    reach = np.sqrt(variance * consistency_factor(h / n, 1) * chi2_quantile(REWEIGHTING_LEVEL, 1))

    ordered -= location
    outside = (ordered < -reach) | (ordered > reach)
    np.copyto(ordered, 0, where=outside)
    count = np.maximum(n - np.count_nonzero(outside, axis=-1), 2)
    shift = ordered.sum(axis=-1) / count
    scale = np.sqrt(np.maximum(np.vecdot(ordered, ordered) - count * shift**2, 0) / (count - 1))
    return middle + location[..., 0] + shift, scale


def _window_sums(left: Array, core: Array, right: Array) -> Array:
    sums = np.zeros((*left.shape[:-1], left.shape[-1] + 1))
    np.cumsum(left[..., ::-1], axis=-1, out=sums[..., -2::-1])
    sums[..., 1:] += np.cumsum(right, axis=-1)
    sums += core[..., None]
    return sums
