"""How sharp and how well exposed pictures are, whatever they show."""

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.blur import gaussian_blur

SHARPNESS, BRIGHTNESS, WHITE, CONTRAST = MEASURES = range(4)
LUMA = np.array([0.299, 0.587, 0.114], np.float32)  # ITU-R BT.601
FINE = 1  # widths of the Gaussians, in pixels
COARSE = 4
NEARLY_WHITE = 250
SMALLEST_SIDE = 4 * COARSE  # a smaller picture has no coarse detail to set the fine against
FLAT = 0.01  # grey levels; it keeps the logarithms of a blank picture finite


def exposures(pictures: Array) -> Array:
    """A row of MEASURES for each of n × height × width × 1 or 3 pictures, whose white is 255."""
    pictures = pictures.clip(0, 255).astype(np.float32)
    grey = pictures @ LUMA if pictures.shape[3] == 3 else pictures[..., 0]
    soft = gaussian_blur(grey, FINE)
    softer = gaussian_blur(grey, COARSE)
    fine = np.abs(grey - soft).mean(axis=(1, 2))
    coarse = np.abs(soft - softer).mean(axis=(1, 2))
    found = np.empty((len(pictures), len(MEASURES)))
    found[:, SHARPNESS] = np.log((fine + FLAT) / (coarse + FLAT))
    found[:, BRIGHTNESS] = np.log(np.percentile(grey, 99, axis=(1, 2)) + 1)
    found[:, WHITE] = np.sqrt((pictures >= NEARLY_WHITE).any(axis=3).mean(axis=(1, 2)))
    found[:, CONTRAST] = np.log(coarse + FLAT)
    if min(grey.shape[1:]) < SMALLEST_SIDE:
        found[:, SHARPNESS] = np.nan
    found[np.isnan(fine)] = np.nan
    return found
