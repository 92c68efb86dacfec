import numpy as np
import pandas as pd
from PySide6.QtCore import Qt

from robustlens.plots.spec import SKY


def test_a_map_opens_as_a_picture_whose_pixels_can_be_picked(user, tmp_path):
    y, x = np.divmod(np.arange(240), 20)
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(240, 12)), columns=range(1000, 1024, 2))
    table.loc[3 * 20 + 14, 1010] += 40
    table.assign(easting=5 * x, northing=5 * y).to_csv(tmp_path / "map.csv", index=False)
    user.open(tmp_path / "map.csv")
    user.run()
    canvas = user.canvas("values")
    assert canvas.isVisible()

    def colour_at(x, y):
        return canvas.viewport().grab().toImage().pixelColor(user.pixel("values", x, y)).name().upper()

    assert colour_at(70, 15) == "#5B1A80" and colour_at(65, 15) == SKY
    user.click_at("values", 71, 14)
    assert user.workspace.selection.rows.tolist() == [74]
    assert "1010" in user.text("sampleDetails")
    user.drag("values", [(2, 2), (17, 2), (17, 12), (2, 12)])
    assert user.workspace.selection.rows.tolist() == [21, 22, 23, 41, 42, 43]
    assert colour_at(10, 5) == SKY != colour_at(65, 15)

    field = user.find("mapColour").lineEdit()
    field.selectAll()
    user.qtbot.keyClicks(field, "1003 to 1009")
    user.qtbot.keyClick(field, Qt.Key.Key_Return)
    user.settle()
    scale = canvas.plot_shown.scale
    assert scale.title == "Mean of 1004 to 1008"
    assert np.isclose(scale.ticks[-1][0], table[[1004, 1006, 1008]].mean(axis=1).quantile(0.99))
    user.choose("mapColour", "Verdict")
    assert canvas.plot_shown.scale is None
