import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt

import robustlens
from gui.widgets import Line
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
    user.tab("Values")
    user.choose("against", "flow")
    user.menu("apply")
    user.name_file(tmp_path / "new.csv")
    assert user.find("values").isVisible() and user.canvas("values").plot_shown.title == "Control chart"
    assert "an alarm from 2026-03-03 12:00, in pressure" in user.text("headline")
    user.window.resize(1280, 800)
    user.settle()
    assert "in pressure" in user.find("headline").findChild(Line).shown()
    user.click(user.find("finding"))
    assert user.workspace.selection.rows.tolist() == list(range(60, 100))
    assert "pressure (higher than expected)" in user.text("reason")


@pytest.fixture
def lots(tmp_path):
    """Ash follows fat, apart from the slip in row 8. Salt follows it only through one gross sample."""
    random = np.random.default_rng(1)
    table = pd.DataFrame(random.normal(10, 1, (60, 4)), columns=["salt", "fat", "water", "ash"])
    table["ash"] = 20 - table["fat"] + random.normal(0, 0.1, 60)
    table.loc[7, "ash"] += 9
    table.loc[30, ["salt", "ash"]] = 900
    table.loc[2, "water"] = np.nan
    table["site"] = ["site 10", "site 2", "<b>A</b> & $x$"] * 20
    table.to_csv(tmp_path / "lots.csv", index=False)
    return table


def search(user, name, letters):
    box = user.find(name)
    box.lineEdit().selectAll()
    user.qtbot.keyClicks(box, letters)
    user.qtbot.keyClick(box.completer().popup(), Qt.Key.Key_Return)
    user.settle()


def test_a_reason_and_a_suspect_cell_lead_to_the_best_predictor(user, lots, tmp_path):
    user.open(tmp_path / "lots.csv")
    user.run()
    user.workspace.selection.select([7])
    user.settle()
    user.press("Plot ash")
    plot = user.canvas("values").plot_shown
    assert user.find("values").isVisible() and (plot.y_title, plot.x_title) == ("ash", "fat")
    assert np.allclose([plot.cloud.x, plot.cloud.y], [lots["fat"], lots["ash"]])
    assert user.workspace.selection.single == 7

    search(user, "quantity", "ATE")
    search(user, "against", "sit")
    plot = user.canvas("values").plot_shown
    assert plot.title == "water against site (1 without a value not shown)"
    user.drag("values", [(0.5, 7), (1.5, 7), (1.5, 13), (0.5, 13)])
    assert user.workspace.selection.rows.tolist() == list(range(1, 60, 3))

    user.tab("Cells")
    grid = user.find("suspects")
    cells = [
        (grid.model().text(line, 0), grid.model().text(line, 2)) for line in range(grid.model().rowCount())
    ]
    user.click_cell(grid, cells.index(("8", "ash")))
    user.click("plotCell")
    assert user.canvas("values").plot_shown.title == "ash against fat"
