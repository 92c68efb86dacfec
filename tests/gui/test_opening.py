"""Opening is analysing."""

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QFileDialog, QToolBar, QToolButton

import robustlens
from robustlens.checks import trust
from robustlens.examples import EXAMPLES
from robustlens.inspection.notes import notes_on
from tests.gui.test_importing import read_again
from tests.samples import assay


def test_a_file_is_analysed_as_it_opens_and_that_is_no_unsaved_work(user, assay_file):
    user.open(assay_file)
    expected = robustlens.fit(assay_file, suggested=True).run
    assert user.document.run.severity.tolist() == expected.severity.tolist()
    user.run()
    assert not user.document.modified and not user.document.past
    user.menu("close")
    assert not user.dialogs() and user.document.session is None


def test_a_setting_that_changes_during_the_first_fit_is_kept(user, assay_file):
    user.document.opened.connect(lambda: user.workspace.worker.progressed.connect(change))

    def change():
        user.workspace.worker.progressed.disconnect(change)
        user.document.change_parameters("components", n_components=1)

    user.open(assay_file)
    assert user.document.modified and user.document.current.is_out_of_date
    user.run()
    assert user.document.run.model.parts[0].k == 1


def test_large_data_wait_for_run(user, assay_file):
    user.open_unanalysed(assay_file)
    assert user.document.session and not user.document.run


def test_a_likely_cube_opens_as_one_and_that_can_be_undone(user, tmp_path):
    np.save(tmp_path / "a.npy", np.random.default_rng(0).normal(size=(5, 6, 70)))
    user.open(tmp_path / "a.npy")
    assert not user.dialogs() and user.document.run.dataset.values.shape == (30, 70)
    assert user.notes().count("read as a map") == 1
    user.take("Undo…")
    (dialog,) = user.dialogs()
    read_again(user, dialog)
    user.press("OK", dialog)
    assert user.document.session.dataset.table.image_shape == (6, 70)


def test_the_chosen_sheet_is_a_decision_that_a_project_keeps(user, tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        assay().to_excel(book, sheet_name="May", index=False)
        assay()[:30].to_excel(book, sheet_name="June", index=False)
    user.open(tmp_path / "a.xlsx")
    assert not user.dialogs() and len(user.document.run) == 50
    user.menu("save")
    user.name_file(tmp_path / "a.rlproject")
    user.open(tmp_path / "a.rlproject")
    assert user.notes().count("Sheet May was read") == 1
    user.take("Undo…")
    (dialog,) = user.dialogs()
    read_again(user, dialog)
    user.press("OK", dialog)
    assert len(user.document.run) == 30


def test_open_takes_a_folder_too(user, tmp_path):
    (folder := tmp_path / "spectra").mkdir()
    for number, values in enumerate(np.random.default_rng(0).random((8, 30))):
        np.savetxt(folder / f"{number}.txt", np.column_stack([np.arange(400, 430), values]))
    user.menu("open")
    (dialog,) = user.dialogs(QFileDialog)
    dialog.setDirectory(str(folder))
    user.press("Open Whole Folder", dialog)
    assert len(user.document.run) == 8


def test_no_example_warns_about_its_own_settings(user):
    for key in EXAMPLES:
        user.menu(f"example {key}")
        kinds = {note.kind for note in notes_on(user.document.current)}
        assert user.document.run.dataset.table.origin.example == key
        assert not kinds & {trust.SUGGESTS, trust.BEYOND_CHANCE, "calibrate"}
        assert "shift" not in kinds  # the reactor's is among the findings


def test_cancel_shows_only_while_a_job_runs(analysed):
    buttons = analysed.window.findChild(QToolBar).findChildren(QToolButton)
    shown = [each.text() for each in buttons if each.isVisible()]
    assert shown == ["Open", "Save", "Run", "Undo", "Check New Samples", "Export"]
    assert len(analysed.find("exportButton").menu().actions()) <= 6
    analysed.click("runButton", wait=False)
    analysed.window.findChild(QToolBar).layout().activate()
    assert analysed.find("cancelButton").isVisible()
