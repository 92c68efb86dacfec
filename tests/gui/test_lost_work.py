"""Other windows, and jobs that are still running, cost no work."""

import threading

import pytest

from gui import fitting
from gui.commands import exports
from gui.dialogs import importing
from gui.main_window import MainWindow
from robustlens.results.session import Project
from robustlens.storage import load
from tests import samples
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


def test_a_spare_copy_is_kept_as_soon_as_a_fit_starts(analysed, held, tmp_path):
    held.patch(fitting, "execute", held(fitting.execute))
    held.patch("gui.recovery.DELAY_MS", 3_600_000)
    analysed.window.recovery.discard()  # with the copy that was already due
    analysed.enter("n_components", "3")
    analysed.click("runButton", wait=False)
    analysed.qtbot.waitUntil(
        lambda: [components(path) for path in tmp_path.glob("own/recovery/*/*.rlproject")] == [3],
        timeout=20_000,
    )
    assert not analysed.workspace.idle()
    held.release()
    analysed.settle()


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
