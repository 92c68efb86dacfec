"""Samples fade as a method stops trusting them."""

from dataclasses import replace

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.plots.spec import GREY, Cloud, Style

FAINTEST = 0.28  # an ignored sample can still be found
STRENGTHS = np.linspace(FAINTEST, 1, 6)
KEY = (Style("solid: the fit trusts it", GREY), Style("faded: the fit ignores it", GREY, strength=FAINTEST))


def shades(weights: Array) -> Array:
    """Indices into `STRENGTHS`. A sample without a weight does not fade."""
    return np.rint(np.nan_to_num(weights, nan=1) * (len(STRENGTHS) - 1)).astype(np.int32)


def faded(cloud: Cloud, weights: Array | None) -> Cloud:
    """Each point as strong as its weight, with a key that says so."""
    if weights is None:
        return cloud
    return replace(
        cloud,
        groups=shades(weights) * len(cloud.styles) + cloud.groups,
        styles=[replace(style, strength=float(strength)) for strength in STRENGTHS for style in cloud.styles],
        key=[*KEY, *cloud.key],
    )
