"""Each step on the rows and settings at the edge of what it takes."""

import numpy as np
import pandas as pd
import pytest
from scipy.signal import savgol_filter

import robustlens
from algorithms import InputError
from robustlens.data.layout import Kind, Layout
from robustlens.steps import parse_step
from tests.samples import assay

CURVES = np.random.default_rng(0).uniform(1, 2, (6, 9))


def applied(text, new=CURVES, fitted=CURVES):
    step = parse_step(text)
    names = tuple(f"x{place}" for place in range(fitted.shape[1]))
    layout = Layout(names=names, kind=Kind.TABLE)
    return step.apply(new, layout, step.fit(fitted, layout))


@pytest.mark.parametrize(("window", "order", "derivative"), [(3, 0, 0), (3, 2, 2), (7, 3, 3), (9, 4, 1)])
def test_savitzky_golay_agrees_with_scipy_at_the_ends_of_its_ranges(window, order, derivative):
    found = applied(f"savgol:window={window},order={order},derivative={derivative}")
    assert found == pytest.approx(savgol_filter(CURVES, window, order, deriv=derivative))


@pytest.mark.parametrize("settings", ["window=4", "window=11", "window=3,order=3", "window=5,derivative=3"])
def test_an_impossible_filter_is_refused(settings):
    with pytest.raises(InputError, match="odd window of at most 9"):
        applied(f"savgol:{settings}")


def test_a_piece_of_one_variable_has_no_slope(tmp_path):
    table = pd.DataFrame(
        np.random.default_rng(0).normal(size=(20, 30)), columns=np.arange(400, 430).astype(str)
    )
    result = robustlens.fit(table, method="pca", cut=(401, 405), transform="savgol:derivative=1")
    result.export(tmp_path / "prepared.csv", "prepared")
    assert pd.read_csv(tmp_path / "prepared.csv")["400"].tolist() == [0] * 20


def test_snv_gives_mean_zero_and_sd_one_over_the_cells_that_are_there():
    rows = np.array([[1, 2, 3, np.nan], [1e-20, np.nan, 3e-20, 2e-20], [0.1, 0.1, 0.1, np.nan]])
    expected = np.array([[-1, 0, 1, np.nan], [-1, np.nan, 1, 0], [0, 0, 0, np.nan]])
    assert applied("snv", rows, rows) == pytest.approx(expected, nan_ok=True)


def test_msc_leaves_a_flat_spectrum_flat_and_rights_an_inverted_one():
    typical = np.median(CURVES, axis=0)
    found = applied("msc", np.array([np.full(9, 4.0), 5 - 0.01 * typical]))
    assert found[0] == pytest.approx(typical.mean())
    assert found[1] == pytest.approx(typical)


def test_unit_area_counts_negative_values_and_cannot_size_an_empty_sample():
    found = applied("area", np.array([[-0.1, 0.3], [0, 0]]), np.ones((3, 2)))
    assert found[0] == pytest.approx([-0.25, 0.75])
    assert np.isnan(found[1]).all()


@pytest.mark.parametrize("key", ["area", "clr", "msc"])
def test_a_multiple_of_the_typical_sample_is_not_moved_by_a_missing_cell(key):
    fitted = np.outer([1, 2, 3], CURVES[0])
    gappy = 5 * CURVES[:1]
    gappy[0, 0] = np.nan
    assert applied(key, gappy, fitted)[0, 1:] == pytest.approx(applied(key, fitted, fitted)[0, 1:])


@pytest.mark.parametrize("key", ["log", "clr"])
def test_a_logarithm_refuses_zero_by_column_and_takes_any_value_above(key):
    table = assay()
    table.loc[[3, 4], "K"] = 1e-6
    assert robustlens.fit(table, method="pca", transform=key).samples.severity.notna().all()
    table.loc[[3, 4], "K"] = 0
    with pytest.raises(InputError, match=r"zero or less in K \(2\)\."):
        robustlens.fit(table, transform=key)


def test_an_offset_of_half_the_smallest_value_lets_a_log_take_zeros():
    step = parse_step("log").taking_zero(0.0412)
    assert str(step) == "log:offset=0.02"
    assert applied(str(step), np.zeros((1, 2)), np.zeros((1, 2))) == pytest.approx(np.log(0.02))
    assert parse_step("log").refuses_zero
    assert not step.refuses_zero


@pytest.mark.parametrize("stiffness", [1, 4, 10])
def test_the_baseline_is_arpls_with_a_penalty_scaled_to_a_thousand_points(stiffness):
    from pybaselines import Baseline

    x = np.linspace(0, 1, 500)
    curve = np.sin(3 * x) + np.exp(-(((x - 0.4) / 0.02) ** 2)) + np.random.default_rng(0).normal(0, 0.01, 500)
    expected = curve - Baseline().arpls(curve, lam=10**stiffness / 2**4)[0]
    assert applied(f"baseline:stiffness={stiffness}", curve[None], curve[None])[0] == pytest.approx(
        expected, abs=1e-3
    )


def test_a_flat_or_very_short_curve_loses_only_its_lowest_value():
    assert applied("baseline", np.full((1, 9), 3.0)).tolist() == [[0] * 9]
    short = CURVES[:, :4]
    assert applied("baseline", short, short) == pytest.approx(short - short.min(axis=1, keepdims=True))
