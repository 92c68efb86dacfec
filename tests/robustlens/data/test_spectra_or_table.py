import numpy as np
import pandas as pd
import pytest

from robustlens.data.layout import Kind, Layout
from tests.samples import dataset_of, spectra


def kind_of(X):
    names = [f"{chr(97 + j % 26)}{chr(97 + j // 26)}" for j in range(X.shape[1])]
    return Layout.of(dataset_of(pd.DataFrame(X, columns=names))).kind


@pytest.mark.parametrize("sharing_a_unit", [1, 10, 30])
def test_correlated_groups_in_different_units_are_a_table(sharing_a_unit):
    rng = np.random.default_rng(0)
    X = np.repeat(rng.normal(size=(100, 6)), 10, axis=1) + 0.3 * rng.normal(size=(100, 60))
    units = np.repeat(np.resize([1, 100, 0.1, 10, 1000], 60 // sharing_a_unit), sharing_a_unit)
    assert (kind_of(X), kind_of(X * units)) == (Kind.SPECTRA, Kind.TABLE)


def test_peaks_gaps_and_a_stray_column_leave_spectra_spectra():
    X = spectra(100).iloc[:, 9:59].to_numpy(copy=True)
    X[::7, 20] = np.nan
    assert kind_of(np.c_[np.random.default_rng(0).normal(50, 20, 100), X]) == Kind.SPECTRA
