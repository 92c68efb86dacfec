"""Whatever the machine does, the open work stays as it was, and can still be saved."""

import errno
import os
import tempfile
from pathlib import Path

import numpy as np
import pytest

from robustlens.results.session import Project
from robustlens.storage import load

WRITES = {
    "save as": "work.rlproject",
    "export report": "report.pdf",
    "export workbook": "results.xlsx",
    "export model": "saved.rlmodel",
    "export table": "cleaned.csv",
}


def assert_survives(user, session, words, tmp_path):
    assert words in user.text("errorBanner")
    assert user.document.session is session and user.document.modified and not user.dialogs()
    user.menu("save as")
    user.name_file(tmp_path / "rescued.rlproject")
    assert np.array_equal(
        load(Project, tmp_path / "rescued.rlproject").session.run.scores, session.run.scores
    )


def failing(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize(("action", "name"), WRITES.items())
def test_a_disk_that_fills_up(analysed, tmp_path, action, name):
    """A limit on the size of files stops a real write part of the way, as a full disk does."""
    resource = pytest.importorskip("resource")
    session = analysed.document.session
    folder = Path(tempfile.mkdtemp(dir=tmp_path))
    (folder / name).write_text("earlier")
    analysed.menu(action)
    if action == "export model":
        analysed.answer("No")
    if action == "export table":
        analysed.export_table()
    if action == "export report":
        analysed.press("Continue…")
    analysed.name_file(folder / name)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        analysed.answer("Yes")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [path.read_text() for path in folder.iterdir()] == ["earlier"]
    assert_survives(analysed, session, f"Cannot write to {folder / name}", tmp_path)


def test_a_read_only_folder(analysed, tmp_path, monkeypatch):
    """Permissions would not stop a test that runs as root, so the system's answer is imitated."""
    session = analysed.document.session
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", failing(errno.EROFS))
        patch.setattr(Path, "mkdir", failing(errno.EROFS))
        analysed.menu("next")  # a new selection makes another copy due
        analysed.qtbot.waitUntil(lambda: "No spare copy" in analysed.text("stage"))
        analysed.menu("save as")
        analysed.name_file(tmp_path / "work.rlproject")
    assert_survives(analysed, session, "Read-only file system. Choose another place", tmp_path)


def test_the_source_file_vanishes(analysed, assay_file, tmp_path):
    assay_file.unlink()
    analysed.enter("n_components", "3")
    analysed.run()
    session = analysed.document.session
    assert session.run.model.k == 3
    analysed.open(assay_file)
    assert_survives(analysed, session, f"{assay_file}: No such file", tmp_path)


def test_the_folder_of_the_project_vanishes(analysed, tmp_path):
    folder = Path(tempfile.mkdtemp(dir=tmp_path))
    analysed.menu("save as")
    analysed.name_file(folder / "work.rlproject")
    folder.rename(tmp_path / "moved")
    analysed.enter("n_components", "3")
    session = analysed.document.session
    analysed.menu("close")
    analysed.answer("Save")
    assert_survives(analysed, session, "Cannot write to", tmp_path)


@pytest.mark.parametrize(
    "step", ["robustlens.analysis.fitting.prepare", "gui.dialogs.importing.read_as_likely"]
)
def test_memory_runs_out(analysed, assay_file, tmp_path, monkeypatch, step):
    session = analysed.document.session
    monkeypatch.setattr(step, lambda *_, **__: np.empty(2**58))
    analysed.run() if "fitting" in step else analysed.open(assay_file)
    assert_survives(analysed, session, "not enough memory", tmp_path)
