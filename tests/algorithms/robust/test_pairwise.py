import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms.robust.pairwise import kth_pair_sum, medcouple, qn, qn_factor

# Few levels give many ties, and the larger sizes go beyond what is selected directly.
series = st.builds(
    lambda n, levels, seed: np.round(np.random.default_rng(seed).lognormal(size=n) * levels) / 10,
    st.sampled_from([4, 9, 60, 401, 700]),
    st.sampled_from([1, 5, 1e6]),
    st.integers(0, 1000),
)


@given(series, series, st.floats(0, 1))
def test_selection_equals_sorting_all_sums(a, b, share):
    sums = np.sort(np.add.outer(a, b), axis=None)
    k = int(share * (len(sums) - 1))
    assert kth_pair_sum(a, b, k) == pytest.approx(sums[k])


@given(series)
def test_qn_equals_its_definition(x):
    gaps = np.sort(np.abs(np.subtract.outer(x, x))[np.triu_indices(len(x), 1)])
    h = len(x) // 2 + 1
    assert qn(x) == pytest.approx(qn_factor(len(x)) * gaps[h * (h - 1) // 2 - 1])


@pytest.mark.parametrize("n", [*range(3, 15), 20, 51])
def test_qn_is_unbiased_for_a_gaussian_of_any_size(n):
    samples = np.random.default_rng(n).normal(size=(3000, n))
    assert np.mean([qn(x) for x in samples]) == pytest.approx(1, abs=0.03)


@given(series)
def test_medcouple_equals_its_definition(x):
    z = np.sort(x) - np.median(x)
    upper = z[z >= 0][:, None]
    lower = z[z <= 0]
    ties = np.count_nonzero(z == 0)
    kernel = (upper + lower) / np.where(upper == lower, 1, upper - lower)
    kernel[:ties, len(lower) - ties :] = np.sign(np.add.outer(np.arange(ties), np.arange(ties)) - ties + 1)
    assert medcouple(x) == pytest.approx(np.median(kernel), abs=1e-9)
