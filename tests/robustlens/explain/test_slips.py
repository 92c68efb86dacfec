import numpy as np
import pytest

from robustlens.explain.slips import shifted, slipped_places
from robustlens.explain.suspects import Suspects


def test_a_shift_keeps_the_digits():
    assert [shifted(0.07, 1), shifted(1.1, 2), shifted(-4.35, -1)] == [0.7, 110, -0.435]
    assert shifted(47.8 / 10, 1) == 47.8  # 4.779999999999999, as a computed file has it


@pytest.mark.parametrize(
    ("value", "expected", "z", "places"),
    [
        (348, 31, 12, -1),
        (0.052, 4.9, -9, 2),
        (-348, -31, -12, -1),
        (-348, 31, -12, 0),
        (0, 31, -12, 0),
        (45, 31, 6, 0),
        (130, 31, 4, 0),  # 13 is less than half of 31
        (110, 7, 1000, 0),  # 11 would still be 39 spreads away
    ],
)
def test_a_power_of_ten_is_offered_only_if_it_explains_the_value(value, expected, z, places):
    cell = Suspects(*(np.array([each]) for each in (0, 0, float(value), float(expected), float(z), False)))
    assert slipped_places(cell).tolist() == [places]


def test_a_sample_that_is_odd_as_a_whole_has_no_slips():
    cell = Suspects(*(np.array([each]) for each in (0, 0, 348.0, 31.0, 12.0, True)))
    assert slipped_places(cell).tolist() == [0]
