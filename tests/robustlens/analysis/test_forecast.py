import numpy as np
import pandas as pd
import pytest

import robustlens
from algorithms.diagnosis import forecast_judge
from algorithms.numerics.moving import moving_mean
from robustlens import readers
from robustlens.explain.forecasts import forecast_of
from robustlens.results.chance import promised_rate
from robustlens.results.session import Project
from robustlens.results.timeline import timeline
from robustlens.storage import load

NAMES = ["flow", "level", "heat", "speed"]


def process(n, seed, start="2026-03-01"):
    """Each variable keeps 0.8 of its last departure from 50. The shocks to the first two are closely tied."""
    X = np.random.default_rng(seed).normal(size=(n, 4))
    X[:, 1] = X[:, 0] + 0.2 * X[:, 1]
    for row in range(1, n):
        X[row] += 0.8 * X[row - 1]
    times = pd.date_range(start, periods=n, freq="min").astype(str)
    return pd.DataFrame(50 + X, columns=NAMES).assign(time=times)


def fitted(table, **options):
    return robustlens.fit(table, method="forecast", known_good=True, **options)


@pytest.fixture(scope="module")
def known():
    return process(600, 0, "2026-01-01")


@pytest.fixture(scope="module")
def model(known):
    return fitted(known)


@pytest.fixture
def new():
    return process(300, 1)


def test_a_moving_mean_is_its_recursion():
    X = np.random.default_rng(0).random((100, 3))
    ages = np.r_[5:45, 0, 0:59]
    mean = before = np.ones(3)
    expected = []
    for row, age in zip(X, ages, strict=True):
        mean = 0.1 * row + 0.9 * mean * (age > 0)
        expected.append(mean)
    assert np.allclose(moving_mean(X, 0.1, ages, before), expected)


@pytest.mark.parametrize("drift", [0, 0.05])
def test_forecasts_and_distances_are_those_of_a_ridge_regression(known, new, drift):
    from sklearn.linear_model import Ridge

    known = known.assign(heat=known.heat + drift * np.arange(600))

    def lagged(table):
        W = table[NAMES].assign(heat=table.heat.diff() if drift else table.heat)
        return pd.concat([W, W.shift(1), W.shift(2)], axis=1).dropna().to_numpy()

    S = lagged(known)
    spread = np.tile(S[:, :4].std(axis=0), 2)
    ridge = Ridge(0.1 * len(S)).fit(S[:, 4:] / spread, S[:, :4])
    precision = np.linalg.inv(np.cov((S[:, :4] - ridge.predict(S[:, 4:] / spread)).T))
    S = lagged(new)
    errors = S[:, :4] - ridge.predict(S[:, 4:] / spread)
    run = fitted(known).score(new).run
    rows = np.arange(300 - len(S), 300)
    assert np.allclose(forecast_of(run, 2, rows), new.heat[rows] - errors[:, 2])
    assert np.allclose(run.distances[rows, 0] ** 2, np.sum(errors @ precision * errors, axis=1), rtol=0.01)


def test_a_spike_is_sudden_and_a_small_bias_is_lasting(model, new):
    new.loc[50, "heat"] += 9
    new.loc[200:, "level"] += 0.7
    samples = model.score(new).samples
    assert "sudden" in samples.verdict[50] and samples.outlier[70:200].mean() < 0.12
    value, forecast = new.heat[50], forecast_of(model.score(new).run, 2, np.array([50]))[0]
    assert samples.reason[50] == f"heat is {value:.4g}, where about {forecast:.3g} was forecast."
    lasting = samples[210:].query("verdict == 'lasting'")
    assert len(lasting) > 30 and set(lasting.top_variable) <= {"flow", "level"}


def test_the_order_of_the_rows_changes_nothing(model, known, new):
    shuffled = fitted(known.sample(frac=1, random_state=0))
    order = np.random.default_rng(0).permutation(300)
    assert any("order of time" in note for note in shuffled.summary["warnings"])
    assert np.allclose(shuffled.score(new.iloc[order]).run.severity, model.score(new).run.severity[order])


def test_rows_after_a_gap_are_judged_like_the_first(model, new):
    after = model.score(new[106:]).run.distances
    assert np.allclose(model.score(new.drop(index=range(100, 106))).run.distances[100:], after)
    assert not np.allclose(model.score(new.drop(index=range(102, 106))).run.distances[102:], after)
    assert model.score(new[:1].assign(heat=1e300)).samples.top_variable[0] == "heat"


def test_a_long_series_is_the_same_in_turns(model, new, monkeypatch):
    new.loc[48:52, "heat"] = np.nan
    whole = model.score(new).samples
    monkeypatch.setattr(forecast_judge, "CELLS_AT_ONCE", 200)
    pd.testing.assert_frame_equal(model.score(new).samples, whole)


def test_another_pace_draws_a_note(model, new):
    assert any("2 times as far apart" in note for note in model.score(new[::2]).run.warnings)
    assert not any("far apart" in note for note in model.score(new).run.warnings)


def test_times_in_another_column_may_be_in_another_unit(model, new):
    in_minutes = model.score(new.drop(columns="time").assign(minute=range(300)), time="minute")
    assert any("Or minute is in another unit" in note for note in in_minutes.run.warnings)
    assert not any("another unit" in note for note in model.score(new[::2]).run.warnings)


def test_a_missing_cell_follows_its_forecast_and_the_other_cells(model, new):
    truth = new.level.to_numpy().copy()
    new.loc[100:199, "level"] = np.nan
    run = model.score(new).run
    rows = np.arange(100, 200)
    filled = run.model.only_part.preparation.readable(run.prepared(rows))[:, 1]
    assert np.std(filled - truth[rows]) < 0.5 and run.flagged[rows].mean() < 0.1


def test_an_excluded_row_is_judged_but_is_no_past(known):
    spoilt = known.copy()
    spoilt.loc[300, "speed"] = 500
    result = fitted(spoilt, exclude=[known.time[300]])
    assert result.samples.top_variable[300] == "speed"
    assert np.allclose(np.delete(result.run.severity, 300), fitted(known.drop(index=300)).run.severity)


def test_each_group_is_a_series_of_its_own(model, known, new):
    def with_another(table, seed):
        other = process(len(table), seed, table.time[0]).assign(line="B")
        return pd.concat([table.assign(line="A"), other]).sort_values("time", kind="stable")

    grouped = fitted(with_another(known, 2), by="line", stability=True)
    assert np.allclose(grouped.run.severity[::2], model.run.severity)
    assert np.array_equal(grouped.run.stability, grouped.run.flagged)
    assert np.allclose(grouped.score(with_another(new, 3)).run.severity[::2], model.score(new).run.severity)


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1)])
def test_pieces_and_files_are_one_series(model, new, order, command, tmp_path, monkeypatch):
    monkeypatch.setattr(readers, "PIECE_CELLS", 150)
    new.loc[90:, "level"] += 0.45
    new.loc[[98, 99, 100], "heat"] = np.nan
    model.export(tmp_path / "m.rlmodel")
    days = [new[100 * day : 100 * day + 100] for day in order]
    paths = [tmp_path / f"day{day}.csv" for day in order]
    for day, path in zip(days, paths, strict=True):
        day.to_csv(path, index=False)
    assert command("score", tmp_path / "m.rlmodel", *paths, "--out", tmp_path / "out")[0] == 0
    streamed = pd.read_csv(tmp_path / "out" / "samples.csv", keep_default_na=False)
    whole = model.score(new).samples.loc[pd.concat(days).index]
    assert np.allclose(streamed.severity, whole.severity, rtol=1e-4)
    assert streamed.reason.tolist() == whole.reason.fillna("").tolist()


def test_files_over_the_same_times_are_runs_of_their_own(model, new, tmp_path):
    paths = [tmp_path / "a.csv", tmp_path / "b.csv"]
    process(300, 5).to_csv(paths[0], index=False)
    new.to_csv(paths[1], index=False)
    assert np.allclose(model.score(paths).run.severity[300:], model.score(new).run.severity)


def test_a_step_in_a_drifting_variable_shows_once_and_no_rate_is_promised(model, known, new):
    result = fitted(known.assign(heat=known.heat + 0.05 * np.arange(600)))
    assert any("drift" in note and "heat" in note for note in result.summary["warnings"])
    assert not any("shift" in note for note in result.summary["warnings"])
    assert promised_rate(result.run) is None and promised_rate(model.run) == 0.05
    new.loc[100:, "heat"] += 40
    run = result.score(new).run
    assert run.flagged[100] and run.flagged[120:].mean() < 0.12


def test_a_project_keeps_its_forecasts_and_no_value_is_corrected(model, new, tmp_path):
    new.loc[50, "heat"] += 9
    result = model.score(new)
    result.export(tmp_path / "p.rlproject", "project")
    assert robustlens.Result(load(Project, tmp_path / "p.rlproject").session.run).samples.equals(
        result.samples
    )
    result.export(tmp_path / "c.csv", "corrected")
    assert np.allclose(pd.read_csv(tmp_path / "c.csv")[NAMES], new[NAMES])


def test_what_it_cannot_learn_from_is_refused(known):
    with pytest.raises(robustlens.InputError, match="known-good"):
        robustlens.fit(known, method="forecast")
    with pytest.raises(robustlens.InputError, match="at least 30 known-good"):
        fitted(known[:31])
    with pytest.raises(robustlens.InputError, match="up to 500 variables"):
        fitted(np.random.default_rng(0).normal(size=(20, 501)))


@pytest.mark.parametrize("start", ["2026-03-28 22:00", "2026-10-24 22:00"])
def test_a_change_of_the_clocks_is_no_gap_where_times_have_offsets(model, new, start, command, tmp_path):
    instants = pd.date_range(start, periods=300, freq="min", tz="UTC")
    hours_ahead = np.where(np.arange(300) < 180, *((1, 2) if start < "2026-06" else (2, 1)))
    local = instants.tz_localize(None) + pd.to_timedelta(hours_ahead, unit="h")
    new["time"] = [f"{time}+0{hours}:00" for time, hours in zip(local, hours_ahead, strict=True)]
    expected = model.score(new.assign(time=instants.astype(str))).run.severity
    assert model.score(new).run.severity == pytest.approx(expected)
    model.export(tmp_path / "m.rlmodel")
    paths = [tmp_path / "a.csv", tmp_path / "b.csv"]
    new[:200].to_csv(paths[0], index=False)
    new[200:].to_csv(paths[1], index=False)
    command("score", tmp_path / "m.rlmodel", *paths, "--out", tmp_path)
    assert pd.read_csv(tmp_path / "samples.csv").severity.to_numpy() == pytest.approx(expected)


def test_new_dates_are_read_in_the_order_that_the_fit_took(known, new, command, tmp_path):
    hours = pd.date_range("2026-03-01", periods=600, freq="20min")
    model = fitted(known.assign(time=hours.strftime("%m/%d/%Y %H:%M")))
    one_day = new[:20].assign(time=hours[:20].strftime("04/05/%Y %H:%M"))
    assert timeline(model.score(one_day).run).spell(0) == "2026-04-05 00:00"
    assert timeline(model.score(one_day, day_first=True).run).spell(0) == "2026-05-04 00:00"
    model.export(tmp_path / "m.rlmodel")
    one_day.assign(heat=99).to_csv(tmp_path / "new.csv", index=False)
    scoring = ("score", tmp_path / "m.rlmodel", tmp_path / "new.csv", "--out", tmp_path)
    assert "2026-05-04" in command(*scoring, "--day-first")[1]
