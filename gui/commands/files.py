"""Opening data."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from algorithms.progress import Callback
from gui.commands.models import ModelCommands
from gui.commands.projects import ProjectCommands
from gui.dialogs.importing import ImportDialog, load_or_preview
from gui.dialogs.network import with_network
from gui.dialogs.paths import DATA_FILES, DATA_OR_WORK, ask_for_files, ask_for_folder
from gui.fitting import fitted
from gui.messages import present
from gui.workspace import Workspace
from robustlens.analysis.suggesting import suggested
from robustlens.data.dataset import Dataset
from robustlens.data.source import MODEL, PROJECT, ReadOptions
from robustlens.examples import EXAMPLES, load_example
from robustlens.readers import Pasted
from robustlens.readers.folder import Files, one_or_several
from robustlens.results.session import Session


class FileCommands:
    def __init__(self, workspace: Workspace, projects: ProjectCommands, models: ModelCommands) -> None:
        self._workspace = workspace
        self._projects = projects
        self._models = models
        add = workspace.actions.add
        standard = QKeySequence.StandardKey
        browse = partial(ask_for_files, workspace, "Open", DATA_OR_WORK, self.open_path)
        add(
            "open",
            "&Open…",
            "Open tables, spectra, a project or a model",
            browse,
            keys=standard.Open,
            icon="folder-open-outline",
        )
        folder = partial(ask_for_folder, workspace, "Open a folder of images or spectra")
        add(
            "open folder",
            "Open &Folder…",
            "Open a folder of images or spectra",
            partial(folder, self.open_path),
            keys="Ctrl+Shift+O",
        )
        preview = partial(ask_for_files, workspace, "Import", DATA_FILES, self._preview)
        add("import", "&Import with Preview…", "Choose how a file is read", preview, keys="Ctrl+I")
        add(
            "import folder",
            "Import Folder with Preview…",
            "Choose how a folder is read",
            partial(folder, self._preview),
        )
        add("reread", "Read Again…", "Change how the open file is read", self._reread, when=self._has_file)
        tip = "Leave this model, and fit a new one to the new samples"
        add(
            "analyse new",
            "New A&nalysis of the New Samples",
            tip,
            self._analyse_new_samples,
            when=self._has_new_files,
        )
        add("paste", "&Paste Table", "Open the table on the clipboard", self.paste, keys=standard.Paste)
        add("close", "&Close", "Return to the start page", self.close, when=workspace.is_open, keys="Ctrl+W")
        add("quit", "&Quit", "Close RobustLens", workspace.window.close, keys="Ctrl+Q")
        for key, example in EXAMPLES.items():
            add(f"example {key}", example.title, example.summary, partial(self.open_example, key))

    def open_path(self, path: Path | Files) -> None:
        self._projects.unless_unsaved(partial(self.open_at_once, path))

    def drop(self, paths: list[Path]) -> None:
        """On a saved model, data are new samples to check."""
        session = self._workspace.document.session
        if session and session.saved_model and not any(p.suffix.lower() in (PROJECT, MODEL) for p in paths):
            self._models.check(paths)
        else:
            self.open_path(one_or_several(paths))

    def _analyse_new_samples(self) -> None:
        """Read again as data in their own right, since the model told the reader which columns to take."""
        origins = [table.origin for table in self._workspace.document.current.batches]
        options = replace(origins[0].options, variables=(), image_shape=None)
        source = one_or_several(path for origin in origins for path in origin.paths)
        self._projects.unless_unsaved(partial(load_or_preview, self._workspace, source, options, self._open))

    def _has_new_files(self) -> bool:
        tables = self._workspace.document.current.batches if self._workspace.has_result() else ()
        return bool(tables) and all(table.origin.paths for table in tables)

    def open_at_once(self, path: Path | Files) -> None:
        if isinstance(path, Path) and path.suffix.lower() == PROJECT:
            self._projects.open(path)
        elif isinstance(path, Path) and path.suffix.lower() == MODEL:
            self._models.open(path)
        else:
            load_or_preview(self._workspace, path, ReadOptions(), self._open)

    def paste(self) -> None:
        text = Pasted(QApplication.clipboard().text())
        self._projects.unless_unsaved(
            partial(load_or_preview, self._workspace, text, ReadOptions(), self._open)
        )

    def open_example(self, key: str) -> None:
        def analyse(progress: Callback) -> Session:
            session = Session(dataset=load_example(key), recipe=EXAMPLES[key].recipe)
            return session.with_run(fitted(session, progress))

        workspace = self._workspace
        self._projects.unless_unsaved(
            partial(workspace.load, "Opening the example", analyse, workspace.document.open)
        )

    def close(self) -> None:
        self._projects.unless_unsaved(partial(self._workspace.document.open, None))

    def _preview(self, path: Path | Files, options: ReadOptions | None = None) -> None:
        self._workspace.refused.emit("")

        def show(ready: ReadOptions) -> None:
            present(ImportDialog(self._workspace, path, ready, self._open))

        self._projects.unless_unsaved(partial(with_network, self._workspace, options or ReadOptions(), show))

    def _reread(self) -> None:
        origin = self._workspace.document.current.dataset.table.origin
        self._preview(one_or_several(origin.paths), origin.options)

    def _has_file(self) -> bool:
        return self._workspace.has_data() and bool(self._workspace.document.current.dataset.table.origin.path)

    def _open(self, dataset: Dataset) -> None:
        if len(paths := dataset.table.origin.paths) == 1:
            self._workspace.remember(Path(paths[0]))
        workspace = self._workspace
        workspace.load(
            "Choosing the settings", partial(suggested, Session(dataset=dataset)), workspace.document.open
        )
