"""Very many numbers as text, each as `wording.number` gives it."""

import numpy as np
import orjson

from algorithms.numerics.arrays import Array
from robustlens.data.table import text_array
from robustlens.wording import number

# Between these, a number has neither an exponent nor a thousands separator.
SMALLEST_PLAIN = 1e-4
LARGEST_PLAIN = 9999
NEAR_HALF = 0.499  # of the last digit; so close to a tie, only exact arithmetic rounds the right way


def numbers(values: Array, digits: Array) -> Array:
    """To four digits or more. Once a number is rounded, orjson spells it far sooner than Python does."""
    sizes = np.abs(values)
    plain = (sizes >= SMALLEST_PLAIN) & (sizes < LARGEST_PLAIN)
    ordinary = np.where(plain, values, 1)
    powers = 10 ** (digits - 1 - np.floor(np.log10(np.abs(ordinary))).astype(np.int64))
    scaled = ordinary * powers
    whole = np.round(scaled)
    listing = orjson.dumps(whole / powers, option=orjson.OPT_SERIALIZE_NUMPY).decode()
    texts = text_array(f"{listing[1:-1]},".replace(".0,", ",").split(",")[: len(values)])
    others = ~plain | (np.abs(scaled - whole) > NEAR_HALF)
    texts[others] = list(map(number, values[others].tolist(), digits[others].tolist()))
    return texts
