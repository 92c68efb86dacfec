"""Suspect values that a slipped decimal point would explain."""

from decimal import Decimal

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.table import as_text
from robustlens.explain.suspects import Suspects

MOST_PLACES = 6  # as from grams to micrograms
NEAR_FACTOR = 2
NEAR_Z = 5  # wide, since a gross value also pulls at its own expectation


def shifted(value: float, places: int) -> float:
    """The value times 10 ** places, with the digits on show: in binary, 0.07 * 10 is 0.7000000000000001."""
    return float(Decimal(as_text(float(value))).scaleb(places))


def slipped_places(found: Suspects) -> Array:
    """For each suspect, the power of ten that takes it to its expected value; 0 if none does.

    The shifted value must lie within a factor of two of the expected one and within a few spreads.
    A sample that is odd as a whole may be another kind of sample, and so gets no such offer.
    """
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        decades = np.log10(found.expected / found.values)
        places = np.round(decades)
        decades_left = np.abs(decades - places)
        error_left = np.abs(found.values * 10**places - found.expected)
        # A variable's errors may be even on the plain scale or on the logarithmic one.
        share_left = np.minimum(
            error_left / np.abs(found.values - found.expected), decades_left / np.abs(decades)
        )
        is_near = (decades_left <= np.log10(NEAR_FACTOR)) & (share_left * np.abs(found.z) <= NEAR_Z)
    return np.where(is_near & ~found.odd & (np.abs(places) <= MOST_PLACES), places, 0).astype(int)


def slip_words(value: float, places: int) -> str:
    """As in “34.8 (÷10)”."""
    return f"{as_text(shifted(value, places))} ({slip_factor(places)})"


def slip_factor(places: int) -> str:
    """As in “÷10”."""
    sign = "×" if places > 0 else "÷"
    return f"{sign}{10 ** abs(places):,}"
