import numpy as np
import pandas as pd
import pytest

import robustlens
from robustlens.plots.course import course
from tests.gui.test_checking import drop


@pytest.fixture
def readings():
    """Pressure steps up in row 61, and stays there."""
    table = pd.DataFrame(
        np.random.default_rng(0).normal(size=(100, 4)), columns=["flow", "pressure", "a", "b"]
    )
    table.loc[60:, "pressure"] += 8
    return table


def test_a_shift_is_named_and_a_drag_selects_a_span(user, readings, tmp_path):
    times = pd.date_range("2026-03-01", periods=100, freq="h")
    readings.assign(time=times).to_csv(tmp_path / "plant.csv", index=False)
    user.open(tmp_path / "plant.csv")
    user.run()
    user.tab("Values")
    assert "2026-03-03 12:00" in user.text("shift") and "pressure" in user.text("shift")
    x = course(user.document.lineup, True).x
    user.drag("values", [((x[69] + x[70]) / 2, 3), (x[75], 4), ((x[79] + x[80]) / 2, 4)])
    assert user.workspace.selection.rows.tolist() == list(range(70, 80))
    assert "pressure" in user.text("sampleDetails")


def test_dates_that_read_both_ways_draw_a_question(user, readings, tmp_path):
    days = [f"05/03/{year}" for year in range(1921, 2021)]
    readings.assign(date=days).to_csv(tmp_path / "plant.csv", index=False)
    user.open(tmp_path / "plant.csv")
    user.run()
    user.tab("Values")
    user.choose("against", "date (as time)")
    assert "the day or the month" in user.text("values")
    user.press("Day First")
    assert "the day or the month" not in user.text("values") and "1981-03-05" in user.text("shift")


def test_another_column_of_times_makes_a_saved_forecast_judge_again(user, readings, tmp_path):
    times = pd.date_range("2026-03-01", periods=100, freq="h")
    model = robustlens.fit(readings.assign(time=times)[:60], method="forecast", known_good=True)
    model.export(tmp_path / "plant.rlmodel")
    readings.assign(time=times, taken=times[::-1]).to_csv(tmp_path / "plant.csv", index=False)
    user.open(tmp_path / "plant.rlmodel")
    drop(user, tmp_path / "plant.csv")
    user.tab("Values")
    user.choose("against", "taken (as time)")
    assert np.allclose(
        user.document.run.severity, model.score(readings.assign(time=times[::-1])).run.severity
    )


def test_new_samples_in_time_order_show_their_alarm(user, readings, tmp_path):
    timed = readings.assign(time=pd.date_range("2026-03-01", periods=100, freq="h"))
    timed[:50].to_csv(tmp_path / "good.csv", index=False)
    timed.iloc[50:, :4] *= 0.3  # so that none fails by chance
    timed.loc[60:, "pressure"] += 30
    timed[50:].to_csv(tmp_path / "new.csv", index=False)
    user.open(tmp_path / "good.csv")
    user.run()
    user.menu("apply")
    user.name_file(tmp_path / "new.csv")
    assert user.find("values").isVisible()
    assert "an alarm from 2026-03-03 12:00, in pressure" in user.text("headline")
    user.click(user.find("finding"))
    assert user.workspace.selection.rows.tolist() == list(range(60, 100))
    assert "pressure (higher than expected)" in user.text("reason")
