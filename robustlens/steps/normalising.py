"""Steps that give every sample the same overall size."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from algorithms.citation import Citation
from algorithms.numerics.arrays import Array, bounded
from algorithms.params import param
from algorithms.robust.scaling import fit_scaler
from robustlens.data.layout import Layout
from robustlens.steps.step import Step


@dataclass(frozen=True, kw_only=True)
class Normalisation(Step):
    """No value depends on its neighbours, so a gap does no harm, and the pieces can share one size."""

    each_piece: bool = param(
        "Each piece alone",
        default=False,
        advanced=True,
        help="Where bands are cut out, size each remaining piece by itself, not all of them together.",
    )

    @abstractmethod
    def _normalised(self, X: Array, typical: Array) -> Array: ...

    def fit(self, X: Array, layout: Layout) -> Array | None:
        return fit_scaler(bounded(X), robust=True).center

    def apply(self, X: Array, layout: Layout, learned: Array | None) -> Array:
        typical = np.zeros(X.shape[1]) if learned is None else learned
        pieces = layout.pieces if self.each_piece else [slice(None)]
        return np.hstack([self._normalised(X[:, piece], typical[piece]) for piece in pieces])


@dataclass(frozen=True, kw_only=True)
class SNV(Normalisation):
    """Each row less its mean, over its standard deviation."""

    key = "snv"
    title = "SNV"
    summary = "Give every spectrum the same mean and spread, against differences in scatter."
    citation = Citation(
        "Barnes, Dhanoa and Lister",
        1989,
        "Standard normal variate transformation and de-trending of near-infrared diffuse reflectance "
        "spectra, Applied Spectroscopy 43, 772-777.",
    )
    for_spectra = True
    for_images = True

    def fit(self, X: Array, layout: Layout) -> None:
        """It needs no typical sample."""

    def _normalised(self, X: Array, typical: Array) -> Array:
        present = ~np.isnan(X)
        count = np.maximum(present.sum(axis=1, keepdims=True), 2)
        offsets = X - np.sum(X, axis=1, keepdims=True, where=present) / count
        size = np.max(np.abs(offsets), axis=1, keepdims=True, where=present, initial=0)
        flat = size <= 1e-14 * np.max(np.abs(X), axis=1, keepdims=True, where=present, initial=0)
        offsets /= np.where(flat, np.inf, size)
        deviation = np.sqrt(np.sum(offsets**2, axis=1, keepdims=True, where=present) / (count - 1))
        return offsets / np.where(flat, 1, deviation)

    @property
    def description(self) -> str:
        return "the standard normal variate"


@dataclass(frozen=True, kw_only=True)
class MSC(Normalisation):
    """(x - a) / b, from the least-squares line x ≈ a + b·(the median spectrum of the fitted rows)."""

    key = "msc"
    title = "MSC"
    summary = (
        "Multiplicative scatter correction: match each spectrum's offset and gain to the median spectrum."
    )
    citation = Citation(
        "Geladi, MacDougall and Martens",
        1985,
        "Linearization and scatter-correction for near-infrared reflectance spectra of meat, "
        "Applied Spectroscopy 39, 491-500.",
    )
    for_spectra = True
    for_images = True

    def _normalised(self, X: Array, typical: Array) -> Array:
        X = bounded(X)
        reference = np.where(np.isnan(X), np.nan, typical)
        level = row_means(reference)
        x = X - row_means(X)
        r = reference - level
        gain = _ratio(row_means(x * r), row_means(r * r))
        # A flat spectrum has no gain to undo. Left flat, it stands out.
        return level + x / np.where(np.abs(gain) > 1e-12, gain, 1)

    @property
    def description(self) -> str:
        return "multiplicative scatter correction against the median spectrum"


@dataclass(frozen=True, kw_only=True)
class Area(Normalisation):
    key = "area"
    title = "Unit area"
    summary = "Make each sample's absolute values sum to 1, against differences in amount."

    def _normalised(self, X: Array, typical: Array) -> Array:
        # Missing cells are taken to hold their usual share of the area.
        seen = _ratio(~np.isnan(X) @ np.abs(typical), np.abs(typical).sum())[:, None]
        area = np.nansum(np.abs(bounded(X)), axis=1, keepdims=True) / np.where(seen > 0, seen, 1)
        return X / np.where(area > 0, area, np.nan)

    @property
    def name(self) -> str:
        return "unit area"

    @property
    def description(self) -> str:
        return "division by the sum of their absolute values"


def row_means(X: Array) -> Array:
    """Of the cells that are there, as a column."""
    return _ratio(np.nansum(X, axis=1, keepdims=True), np.count_nonzero(~np.isnan(X), axis=1, keepdims=True))


def _ratio(above: Array, below: Array) -> Array:
    return above / np.where(below != 0, below, np.inf)
