"""The standard normal variate."""

from dataclasses import dataclass

import numpy as np

from algorithms.citation import Citation
from algorithms.numerics.arrays import Array
from robustlens.data.layout import Layout
from robustlens.steps.step import Step


@dataclass(frozen=True, kw_only=True)
class SNV(Step):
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

    def apply(self, X: Array, layout: Layout, learned: Array | None) -> Array:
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
