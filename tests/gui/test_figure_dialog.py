from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from gui.dialogs.figure import FigureDialog


def opened(user, qtbot):
    qtbot.mouseClick(user.canvas("scores").viewport(), Qt.MouseButton.RightButton)
    (menu,) = user.dialogs(QMenu)
    qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.actions()[0]).center())
    (dialog,) = user.dialogs(FigureDialog)
    return dialog


def test_a_figure_is_previewed_and_saved_and_its_settings_are_remembered(analysed, qtbot, tmp_path):
    dialog = opened(analysed, qtbot)
    analysed.choose("figurePreset", "One column, 85 mm")
    analysed.choose("figureFormat", "TIFF")
    qtbot.keyClick(analysed.find("figureGreyscale"), Qt.Key.Key_Space)
    qtbot.keyClicks(analysed.find("figureTitle"), "Our ")
    qtbot.waitUntil(
        lambda: not dialog.preview.image.isNull() and dialog.preview.image.isGrayscale(), timeout=30_000
    )
    analysed.press("Save…", dialog)
    analysed.name_file(tmp_path / "scores")
    with Image.open(tmp_path / "scores.tiff") as picture:
        assert (picture.size, picture.mode) == ((1004, 827), "L")
    opened(analysed, qtbot)
    assert analysed.find("figureWidth").value() == 85 and analysed.find("figureGreyscale").isChecked()
    assert analysed.find("figureTitle").text() == "Scores"
