"""Cosmic spikes: single channels that stand far above a smooth curve through their neighbours."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from algorithms.numerics.arrays import Array, bounded, evenly_spaced
from algorithms.numerics.blocks import blockwise
from algorithms.numerics.univariate import MAD_TO_SD, mad
from algorithms.robust.scaling import fit_scaler
from robustlens.data.layout import Layout
from robustlens.steps.step import Step

LIMIT = 8
REACH = 2  # channels on either side
WINDOW = np.arange(-REACH, REACH + 1)
# A channel that has a spike in so many spectra holds a real band.
FEWEST_FOR_A_BAND = 3
SHARE_FOR_A_BAND = 0.005
# What is usual in each channel comes from a sample of about so many cells, but of no fewer rows than this.
SAMPLED_CELLS = 1_000_000
FEWEST_SAMPLED = 60
COPIES = 4  # of a block that the search holds at once, and that should stay in the cache together

Values = Callable[[Array], Array]  # gives some rows, so that all need never be copied at once


class Spikes(NamedTuple):
    """One entry for each, by row and then by channel."""

    rows: Array
    channels: Array
    smooth: Array  # the cubic's value there

    @staticmethod
    def joined(parts: list["Spikes"]) -> "Spikes":
        found = Spikes(*map(np.concatenate, zip(*parts, strict=True)))
        return found.only(np.lexsort((found.channels, found.rows)))

    def only(self, chosen: Array) -> "Spikes":
        return Spikes(*(each[chosen] for each in self))


NO_SPIKES = Spikes(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0))


@dataclass(frozen=True, kw_only=True)
class Despike(Step):
    key = "despike"
    title = "Despike"
    summary = "Remove cosmic spikes, one channel wide, and change no other value. Put it first."
    for_spectra = True

    def fit(self, X: Array, layout: Layout) -> Array:
        return learn_roughness(X.__getitem__, np.arange(len(X)), layout)[0]

    def apply(self, X: Array, layout: Layout, learned: Array | None) -> Array:
        found = _in_block(X, layout, np.asarray(learned))
        despiked = X.copy()
        despiked[found.rows, found.channels] = found.smooth
        return despiked

    @property
    def name(self) -> str:
        return "despiking"

    @property
    def description(self) -> str:
        return "the removal of cosmic spikes"


def learn_roughness(values: Values, rows: Array, layout: Layout) -> tuple[Array, Spikes]:
    """What is usual in these rows, and their spikes.

    The first has three rows: each channel's usual roughness, the spread of that, and 1 for a real band.
    """
    p = len(layout.names)
    some = rows[evenly_spaced(len(rows), max(FEWEST_SAMPLED, SAMPLED_CELLS // p))]
    sample = np.vstack(blockwise(lambda block: _roughness(values(some[block]), layout), len(some), p))
    scaler = fit_scaler(sample, robust=True)
    usual = np.array([np.nan_to_num(scaler.center), np.fmax(scaler.spread, 1), np.zeros(p)])
    found = find_spikes(values, rows, layout, usual)
    counts = np.bincount(found.channels, minlength=p)
    is_band = (counts >= FEWEST_FOR_A_BAND) & (counts > SHARE_FOR_A_BAND * len(rows))
    usual[2] = is_band
    return usual, found.only(~is_band[found.channels])


def find_spikes(values: Values, rows: Array, layout: Layout, usual: Array) -> Spikes:
    """Those of each row on its own, by what `learn_roughness` found usual."""

    def search(block: slice) -> Spikes:
        found = _in_block(values(rows[block]), layout, usual)
        return found._replace(rows=rows[block][found.rows])

    if not len(rows):
        return NO_SPIKES
    return Spikes.joined(blockwise(search, len(rows), COPIES * len(layout.names)))


def _in_block(X: Array, layout: Layout, usual: Array) -> Spikes:
    center, spread, is_band = usual
    z = _roughness(X, layout)
    z -= center
    z /= spread
    rows, channels = np.divmod(np.flatnonzero(z > LIMIT), X.shape[1])
    around = _windows(channels, layout)
    x = bounded(X[rows[:, None], around])
    far_left, left, top, right, far_right = x.T
    # A narrow band is close to its cubic, so its height is that over the outer neighbours.
    height = top - np.minimum(_cubic(far_left, left, right, far_right), (far_left + far_right) / 2)
    is_sharp = top - np.maximum(left, right) > height / 2
    # With both shoulders raised, it is a narrow line, as of a particle in a few pixels of a map.
    is_sharp &= top - np.minimum(left, right) > 0.75 * height
    is_largest = ~np.any(z[rows[:, None], around] > z[rows, channels][:, None], axis=1)
    # Next to an end, the mirror shows the spike itself.
    x = np.where(around == channels[:, None], (left + right)[:, None] / 2, x)
    smooth = _cubic(*np.delete(x, REACH, axis=1).T)
    return Spikes(rows, channels, smooth).only(is_sharp & is_largest & (is_band[channels] == 0))


def _windows(channels: Array, layout: Layout) -> Array:
    """The five channels around each, mirrored at the ends of its piece."""
    edges = np.array([0, *layout.breaks, len(layout.names)])
    piece = np.searchsorted(edges, channels, side="right")[:, None]
    first = edges[piece - 1]
    last = edges[piece] - 1
    around = first + np.abs(channels[:, None] + WINDOW - first)
    return np.asarray(last - np.abs(last - around))


def _cubic(far_left: Array, left: Array, right: Array, far_right: Array) -> Array:
    """The value in the middle of the cubic through four neighbours."""
    value = left + right  # in place from here on, since every cell of the data passes through
    value *= 4
    value -= far_left
    value -= far_right
    value /= 6
    return value


def _roughness(X: Array, layout: Layout) -> Array:
    """Each channel less its cubic, in the spectrum's MADs of that. NaN where that cannot be told."""
    d = np.full(X.shape, np.nan)
    for piece in layout.pieces:
        if piece.stop - piece.start >= len(WINDOW):
            x = np.pad(X[:, piece], ((0, 0), (REACH, REACH)), mode="reflect")
            bounded(x, out=x)
            np.subtract(x[:, 2:-2], _cubic(x[:, :-4], x[:, 1:-3], x[:, 3:-1], x[:, 4:]), out=d[:, piece])
    noise = mad(d)
    gappy = np.isnan(d).any(axis=1)
    noise[gappy] = MAD_TO_SD * _known_median(np.abs(d[gappy] - _known_median(d[gappy])[:, None]))
    # Straight lines, such as interpolation leaves, have only the noise of rounding.
    is_noisy = noise > 1e-12 * np.fmax.reduce(d, axis=1)
    d /= np.where(is_noisy, noise, np.nan)[:, None]
    return d


def _known_median(X: Array) -> Array:
    """Of each row's cells that are there. NumPy's own loops over the rows, and warns of empty ones."""
    ordered = np.sort(X, axis=1)
    counts = np.count_nonzero(~np.isnan(X), axis=1)
    each = np.arange(len(X))
    return np.asarray(ordered[each, (counts - 1) // 2] + ordered[each, counts // 2]) / 2
