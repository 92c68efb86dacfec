from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.signal import savgol_filter

import robustlens
from algorithms import InputError
from algorithms.progress import Reporter
from robustlens.preprocessing.preparation import prepare
from robustlens.recipe import Recipe
from robustlens.report.command import command_for
from robustlens.steps import STEPS
from tests.samples import assay, dataset_of, spectra

SPECTRA = spectra().set_index("sample") + 1
X = SPECTRA.to_numpy()


def prepared(table, *steps, scale="none", **settings):
    return prepare(dataset_of(table), Recipe(transforms=steps, scale=scale, **settings), Reporter())[1]


@pytest.mark.parametrize("how", ["cut", "metadata", "absent"])
def test_a_derivative_stops_at_every_kind_of_gap(how):
    band = [str(point) for point in range(500, 544, 4)]
    options = {"cut": {"cut": (540, 499)}, "metadata": {"ignore": band}, "absent": {}}[how]
    table = SPECTRA.drop(columns=band) if how == "absent" else SPECTRA
    run = robustlens.fit(table, transform="savgol:window=7,derivative=1", **options).run
    expected = np.hstack([savgol_filter(piece, 7, 2, deriv=1) for piece in (X[:, :25], X[:, 36:])])
    assert run.prepared(np.arange(40)) == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize(("order", "window"), [(6, 401), (5, 1001)])
def test_a_long_window_keeps_a_polynomial(order, window):
    x = np.linspace(-1, 1, 1200)
    curves = np.array([x * 0 + 1, x**2, x**5])
    assert prepared(curves, f"savgol:window={window},order={order}") == pytest.approx(curves, abs=1e-9)


def test_a_piece_shorter_than_the_window_gets_one_polynomial():
    found = prepared(SPECTRA, "savgol", cuts=(("416", "500"),))[:, :4]
    assert found == pytest.approx((np.vander(range(4), 3) @ np.polyfit(range(4), X[:, :4].T, 2)).T)


def test_msc_learns_from_the_fitted_rows_alone_and_its_model_keeps_that(tmp_path):
    slope, offset = np.polyfit(np.median(X[15:], axis=0), X.T, 1)
    found = prepared(SPECTRA, "msc", excluded=dict.fromkeys(range(15), ""))
    assert found == pytest.approx((X - offset[:, None]) / slope[:, None])
    robustlens.fit(SPECTRA, transform="msc").export(tmp_path / "m.rlmodel")
    model = robustlens.load(tmp_path / "m.rlmodel")
    assert model.score(SPECTRA[7:8] * 2 + 3).run.severity[0] == pytest.approx(
        model.score(SPECTRA).run.severity[7]
    )


def test_each_piece_can_be_normalised_alone():
    found = prepared(SPECTRA, "area:each_piece=true", cuts=(("500", "540"),))
    assert found[:, :25].sum(axis=1) == pytest.approx(1) and found[:, 25:].sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("side", [1, -1])
def test_a_baseline_with_a_jump_at_a_cut_is_removed(side):
    rng = np.random.default_rng(0)
    x = np.arange(400.0, 1400, 2)
    peaks = side * rng.uniform(0.8, 1.2, (5, 2)) @ np.exp(-(((x - [[600], [1200]]) / 10) ** 2))
    table = pd.DataFrame(
        peaks + (x / 700) ** 2 + 5 * (x > 900) + rng.normal(0, 0.005, peaks.shape), columns=x.astype(str)
    )
    found = prepared(table, f"baseline:dips={side < 0}", cuts=(("880", "920"),))
    assert np.abs(found - peaks[:, np.abs(x - 900) > 20]).mean() < 0.01


def test_the_steps_for_tables_and_pareto_scaling():
    table = assay().iloc[:, 2:]
    V = table.to_numpy()
    assert prepared(table, "area") == pytest.approx(V / V.sum(axis=1, keepdims=True))
    assert prepared(table, "clr") == pytest.approx(np.log(V / np.prod(V, axis=1, keepdims=True) ** 0.2))
    assert prepared(table, "log:offset=2") == pytest.approx(np.log(V + 2))
    assert prepared(table, scale="pareto") == pytest.approx(
        (V - V.mean(axis=0)) / V.std(axis=0, ddof=1) ** 0.5
    )


@pytest.mark.parametrize("key", STEPS)
def test_a_missing_cell_stays_missing_and_hardly_moves_the_others(key):
    gappy = SPECTRA.copy()
    gappy.iloc[5, 15] = np.nan
    gappy.iloc[6] = np.nan
    found = prepared(gappy, key)
    whole = prepared(SPECTRA, key)
    assert np.array_equal(np.isnan(found), np.isnan(gappy.to_numpy()))
    assert np.nanmax(np.abs(found[5] - whole[5])) < 0.05 * np.ptp(whole[5])


def test_the_command_and_the_report_name_the_cuts_and_the_steps(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    SPECTRA.to_csv("a.csv")
    result = robustlens.fit(
        "a.csv", cut=[(500, 540)], transform=["baseline:stiffness=7", "msc"], export="r.html"
    )
    assert "400 to 496 and 544 to 796" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert command(*command_for(result.run).split()[1:], "--export", "prepared=p.csv")[0] == 0
    assert pd.read_csv("p.csv", index_col=0).to_numpy() == pytest.approx(result.run.prepared(np.arange(40)))
    with pytest.raises(InputError, match="No variable lies from 10 to 20"):
        robustlens.fit("a.csv", cut=(10, 20))


@pytest.mark.parametrize("offset", [0, 2.5])
def test_undoing_a_log_gives_the_values_back(offset):
    values = np.array([[0.1, 3, 4000]])
    assert STEPS["log"](offset=offset).undo(np.log(values + offset)) == pytest.approx(values)


def test_baselines_in_pieces_share_their_background_and_spare_a_new_peak():
    rng = np.random.default_rng(0)
    x = np.arange(400.0, 1400, 2)
    peaks = rng.uniform(0.8, 1.2, (12, 2)) @ np.exp(-(((x - [[600], [1200]]) / 10) ** 2))
    peaks[0] += np.exp(-(((x - 750) / 12) ** 2))
    background = rng.uniform(0.5, 2, (12, 1)) * (x / 700) ** 2
    table = pd.DataFrame(peaks + background + rng.normal(0, 0.005, peaks.shape), columns=x.astype(str))
    found = prepared(table, "baseline", cuts=(("880", "920"),))
    assert np.abs(found - peaks[:, np.abs(x - 900) > 20]).max() < 0.05


@pytest.mark.parametrize("derivative", [1, 2, 3])
def test_a_derivative_has_one_sign_whichever_way_the_axis_runs(derivative):
    falling = prepared(SPECTRA.iloc[:, ::-1], f"savgol:order=3,derivative={derivative}")
    assert falling[:, ::-1] == pytest.approx(savgol_filter(X, 11, 3, deriv=derivative), abs=1e-10)


def test_a_stored_model_keeps_the_sign_of_its_derivative(tmp_path):
    result = robustlens.fit(SPECTRA.iloc[:, ::-1], transform="savgol:derivative=1", n_components=2)
    result.save(tmp_path)
    model = robustlens.load(next(tmp_path.glob("*.rlmodel")))
    slopes = savgol_filter(X, 11, 2, deriv=1)[:, ::-1]
    assert model.score(SPECTRA).run.prepared(np.arange(40)) == pytest.approx(slopes, abs=1e-10)
    earlier = replace(result.run.model.parts[0].preparation, learned={})
    assert earlier.apply(X[:, ::-1]) == pytest.approx(-slopes, abs=1e-10)
