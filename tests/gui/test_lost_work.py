"""Other windows, and jobs that are still running, cost no work."""

import shutil
import threading
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QFileDialog

from gui import fitting
from gui.commands import exports
from gui.dialogs import importing
from gui.main_window import MainWindow
from robustlens.data.dataset import Role
from robustlens.results.session import Project
from robustlens.storage import load
from tests import samples
from tests.gui.test_editing import type_into
from tests.gui.user import User


@pytest.fixture
def held(monkeypatch):
    """Makes a function of a job wait, as on large data, until `release`."""
    go = threading.Event()

    def hold(function):
        def slow(*arguments):
            assert go.wait(30)
            return function(*arguments)

        return slow

    hold.release = go.set
    hold.patch = monkeypatch.setattr
    yield hold
    go.set()


@pytest.fixture
def exporting(analysed, held, tmp_path, monkeypatch):
    writer = exports.table_writer
    analysed.menu("save as")
    analysed.name_file(tmp_path / "work.rlproject")
    held.patch(exports, "table_writer", lambda *arguments: held(writer(*arguments)))
    analysed.export_table()
    monkeypatch.setattr(analysed, "settle", lambda: analysed.qtbot.wait(20))
    analysed.name_file(tmp_path / "cleaned.csv")
    assert not analysed.workspace.idle()
    return analysed


def components(path):
    return load(Project, path).session.recipe.estimator().n_components


@pytest.mark.parametrize(("answer", "kept"), [("Cancel", 4), ("Yes", 4), ("No", 3)])
def test_a_save_asks_before_it_replaces_that_of_another_window(analysed, tmp_path, qtbot, answer, kept):
    analysed.menu("save as")
    analysed.name_file(path := tmp_path / "work.rlproject")
    other = User(qtbot, MainWindow())
    other.window.resize(analysed.window.size())
    other.window.show()
    other.open(path)
    for count in ("5", "4"):  # its own saves need no question
        other.enter("n_components", count)
        other.menu("save")
    other.leave()
    analysed.enter("n_components", "3")
    analysed.menu("save")
    assert "has changed since" in analysed.dialogs()[0].text()
    analysed.answer(answer)
    if answer == "Yes":
        analysed.name_file(tmp_path / "mine.rlproject")
        assert components(tmp_path / "mine.rlproject") == 3
    assert components(path) == kept


@pytest.fixture
def copied_once(user, assay_file, monkeypatch):
    """A window whose first change has been copied, and whose next copy is an hour away."""
    monkeypatch.setattr("gui.recovery.DELAY_MS", 3_600_000)
    user.open(assay_file)
    user.enter("n_components", "3")
    user.qtbot.waitUntil(lambda: user.window.recovery._spare and not user.window.recovery.worker.busy)
    return user


def after_a_kill(user, tmp_path):
    """A new window that has restored the files as they stand at this instant."""
    (folder,) = tmp_path.glob("own/recovery/*/")
    shutil.copytree(folder, folder.with_name("killed"), copy_function=shutil.copyfile)  # Wine 8 has no copy2
    other = User(user.qtbot, MainWindow())
    other.window.show()
    other.press("Restore")
    return other


def test_a_kill_during_a_fit_loses_no_work_on_the_data(copied_once, held, tmp_path):
    user = copied_once
    user.tab("Data")
    grid = user.find("dataGrid")
    type_into(user, grid, 2, grid.model().headings.index("K"), "1.5")
    session = user.document.current
    user.document.edit("role", replace(session, dataset=session.dataset.with_role(["Ca"], Role.METADATA)))
    held.patch(fitting, "execute", held(fitting.execute))
    user.enter("n_components", "4")
    user.click("runButton", wait=False)
    other = after_a_kill(user, tmp_path)
    restored = other.document.current
    assert [(edit.row, edit.variable, edit.value) for edit in restored.recipe.edits] == [(2, "K", 1.5)]
    assert "Ca" in restored.dataset.metadata
    assert restored.recipe.estimator().n_components == 4
    assert restored.is_out_of_date
    held.release()
    other.leave()
    user.settle()


def test_restored_work_keeps_the_name_of_its_project(copied_once, tmp_path):
    user = copied_once
    path = tmp_path / "kilns.rlproject"
    user.menu("save")
    user.name_file(path)
    user.enter("n_components", "4")
    user.qtbot.waitUntil(lambda: any(tmp_path.glob("own/recovery/*/kilns.rlproject")))
    user.qtbot.waitUntil(lambda: not user.window.recovery.worker.busy)
    other = after_a_kill(user, tmp_path)
    assert other.window.windowTitle().startswith("kilns")
    other.press("Save")
    (dialog,) = other.dialogs(QFileDialog)
    assert dialog.selectedFiles()[0].endswith(path.name)
    other.name_file(path)
    other.answer("Cancel")
    assert components(path) == 3
    other.leave()


def test_a_spare_copy_opens_though_its_postscript_is_empty(copied_once, tmp_path):
    copied_once.enter("n_components", "4")
    next(tmp_path.glob("own/recovery/*/postscript.json")).write_text("")
    other = after_a_kill(copied_once, tmp_path)
    assert other.document.current.recipe.estimator().n_components == 3
    other.leave()


def test_a_failed_spare_copy_is_tried_again_unasked(user, assay_file, tmp_path, monkeypatch):
    monkeypatch.setattr("gui.recovery.DELAY_MS", 20)
    monkeypatch.setattr("gui.recovery.RETRY_MS", 20)
    own = tmp_path / "own"
    own.write_text("a file in the folder's place")
    user.open(assay_file)
    user.enter("n_components", "3")
    user.qtbot.waitUntil(lambda: "No spare copy" in user.text("stage"))
    own.unlink()
    user.qtbot.waitUntil(lambda: "kept again" in user.text("stage"))
    assert [components(path) for path in own.glob("recovery/*/*.rlproject")] == [3]


def test_closing_waits_for_an_export(exporting, held, tmp_path):
    exporting.window.close()
    exporting.answer("Yes")
    assert exporting.window.isVisible()
    held.release()
    exporting.qtbot.waitUntil(exporting.window.isHidden, timeout=20_000)
    assert (tmp_path / "cleaned.csv").read_text(encoding="utf-8-sig").count("\n") > 30


def test_an_export_stops_if_the_user_says_so(exporting, held, tmp_path):
    exporting.menu("example verdicts")
    exporting.answer("No")
    held.release()
    exporting.qtbot.waitUntil(lambda: exporting.document.path is None, timeout=20_000)
    assert not (tmp_path / "cleaned.csv").exists()


def test_a_program_that_opens_a_file_lets_the_export_finish(exporting, held, tmp_path):
    samples.spectra().to_csv(tmp_path / "spectra.csv", index=False)
    exporting.window.open_path(tmp_path / "spectra.csv")
    held.release()
    exporting.qtbot.waitUntil(lambda: exporting.document.title == "spectra.csv", timeout=20_000)
    assert (tmp_path / "cleaned.csv").exists()


def test_settings_are_locked_while_other_data_load(analysed, held, assay_file):
    held.patch(importing, "load", held(importing.load))
    analysed.window.open_path(assay_file)
    assert not analysed.find("n_components").isEnabled() and analysed.find("cancelButton").isEnabled()
    held.release()
    analysed.settle()
    assert analysed.find("n_components").isEnabled()


def test_an_export_cannot_replace_the_source(analysed, assay_file):
    before = assay_file.read_bytes()
    analysed.export_table()
    analysed.name_file(assay_file)
    assert "holds the data" in analysed.text("errorBanner") and not analysed.dialogs()
    assert assay_file.read_bytes() == before
