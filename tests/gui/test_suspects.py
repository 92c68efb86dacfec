import numpy as np
from PySide6.QtCore import Qt

from tests.gui.user import CONTROL


def test_narrow_suspect_cells_side_by_side_share_one_frame(user, tmp_path):
    values = np.random.default_rng(0).normal(size=(60, 300))
    values[7, [*range(100, 130), 250]] += 12
    np.save(tmp_path / "wide.npy", values)
    user.open(tmp_path / "wide.npy")
    user.run()
    user.tab("Cells")
    user.click_at("cells", 115, user.canvas("cells").box.viewRange()[1][1] - 0.5)
    assert user.workspace.selection.single == 7
    user.qtbot.keyClick(user.find("suspects"), Qt.Key.Key_A, CONTROL)
    user.settle()
    frames = user.canvas("cells").plot_shown.layers[-1]
    top = frames.y[::6] == np.nanmax(frames.y)
    assert frames.x.reshape(-1, 6)[top, :2].tolist() == [[100, 130], [250, 251]]


def test_the_list_of_suspects_and_the_map_share_the_selection(analysed):
    analysed.tab("Cells")
    grid = analysed.find("suspects")
    analysed.click_cell(grid, 0)
    assert analysed.text("sampleName") == grid.model().text(0, 1)
    analysed.press("Choose All but Odd Samples")
    chosen = {index.row() for index in grid.selectionModel().selectedRows()}
    lines = range(grid.model().rowCount())
    assert chosen and chosen == {line for line in lines if "odd" not in grid.model().text(line, 6)}
