"""Choosing to compare images by their content."""

from PySide6.QtWidgets import QMessageBox, QTabWidget

import robustlens
from robustlens.photographs import weights
from tests.photographs import stand_in, write_photographs


def test_the_window_asks_for_the_network_once_and_keeps_the_exclusions(user, tmp_path, monkeypatch):
    used = stand_in(monkeypatch, downloaded=False)
    stick = tmp_path / "stick"
    stick.mkdir()
    (stick / weights.FILE).touch()
    user.open_unanalysed(write_photographs(tmp_path / "photos"))
    tabs = user.window.findChild(QTabWidget)
    assert tabs.tabText(tabs.currentIndex()) == "Gallery"
    assert user.find("gallery").model().rowCount() == 24
    user.document.change_recipe("exclusion", excluded={3: "dirty lens"})
    user.settle()

    assert user.find("notes").isVisible()
    user.take("Compare by content")
    (box,) = user.dialogs(QMessageBox)
    assert "88 MB from huggingface.co" in box.text()
    user.answer("Cancel")
    assert not used and user.find("features").currentData() == "pixels"

    user.choose("features", "content")
    user.press("Choose a Folder…")
    user.name_file(stick)
    assert user.document.current.dataset.table.photographs
    assert not user.find("notes").isVisible()
    assert user.document.current.recipe.excluded == {3: "dirty lens"}

    user.menu("undo")
    assert user.find("features").currentData() == "pixels"
    user.choose("features", "content")
    assert used == [str(stick)] * 2 and not user.dialogs()


def test_a_saved_model_asks_before_it_downloads(user, tmp_path, monkeypatch):
    used = stand_in(monkeypatch, downloaded=False)
    folder = write_photographs(tmp_path / "photos")
    robustlens.fit(folder / "good", features="content", k=2, export=tmp_path / "m.rlmodel")
    used.clear()
    user.open(tmp_path / "m.rlmodel")
    user.menu("apply")
    user.name_file(folder / "odd")
    assert not used
    user.press("Download")
    assert used == [""] and user.document.run.flagged.all()
