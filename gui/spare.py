"""The folder in which a window keeps a copy of its unsaved work."""

import logging
import shutil
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QLockFile

from algorithms import InputError
from algorithms.progress import Callback
from robustlens.data.source import PROJECT
from robustlens.results.session import Project
from robustlens.storage import load
from robustlens.storage.postscript import with_postscript


class Spare:
    """A folder for one copy. It is locked while the window that owns it lives."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.postscript = folder / "postscript.json"
        self._lock = QLockFile(f"{folder}.lock")
        self._lock.setStaleLockTime(0)  # stale only once its process is gone

    def claim(self) -> bool:
        return self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def project(self) -> Path | None:
        return next(self.folder.glob(f"*{PROJECT}"), None)

    def read(self, progress: Callback) -> Project:
        """The copy, with the work that came after it."""
        path = self.project()
        if not path:
            raise InputError("The spare copy is no longer there.")
        project = load(Project, path, progress)
        try:
            return replace(project, session=with_postscript(project.session, self.postscript))
        except (OSError, ValueError) as error:  # a power cut can leave it empty
            logging.warning("No postscript to the spare copy", exc_info=error)
            return project

    def discard(self) -> None:
        """A copy that is still being written then has nowhere to land."""
        shutil.rmtree(self.folder, ignore_errors=True)
        self.release()
