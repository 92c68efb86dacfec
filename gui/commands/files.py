"""Opening data."""

from dataclasses import replace
from functools import partial
from math import prod
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from algorithms.progress import Callback
from gui.commands.models import ModelCommands
from gui.commands.projects import ProjectCommands
from gui.dialogs.importing import ImportDialog, Source, load_or_preview
from gui.dialogs.network import with_network
from gui.dialogs.paths import DATA_FILES, DATA_OR_WORK, ask_for_files_or_folder
from gui.fitting import fitted
from gui.messages import present
from gui.workspace import Workspace
from robustlens.analysis.suggesting import suggested
from robustlens.data.dataset import Dataset
from robustlens.data.source import MODEL, PROJECT, ReadOptions
from robustlens.examples import EXAMPLES, load_example
from robustlens.readers import Pasted
from robustlens.readers.folder import Files, one_or_several
from robustlens.results.decision import Decision
from robustlens.results.session import Session

MOST_CELLS_AT_ONCE = 5_000_000  # more take so long that the user should first see the settings


def _cells(dataset: Dataset) -> int:
    """A pixel counts once, whatever its colours, or even a small folder of photographs would have to wait."""
    colours = prod((dataset.table.image_shape or ())[2:])
    return len(dataset) * len(dataset.variables) // colours


class FileCommands:
    def __init__(self, workspace: Workspace, projects: ProjectCommands, models: ModelCommands) -> None:
        self._workspace = workspace
        self._projects = projects
        self._models = models
        add = workspace.actions.add
        standard = QKeySequence.StandardKey
        add(
            "open",
            "&Open…",
            "Open tables, spectra, a folder of images, a project or a model",
            partial(ask_for_files_or_folder, workspace, "Open", DATA_OR_WORK, self.open_path),
            keys=standard.Open,
            icon="folder-open-outline",
        )
        preview = partial(ask_for_files_or_folder, workspace, "Import", DATA_FILES, self._preview)
        tip = "Choose how a file or a folder is read"
        add("import", "&Import with Preview…", tip, preview, keys="Ctrl+I")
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
        workspace.rereading_wanted.connect(self._reread)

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
        self._projects.unless_unsaved(partial(self._read, source, options))

    def _has_new_files(self) -> bool:
        tables = self._workspace.document.current.batches if self._workspace.has_result() else ()
        return bool(tables) and all(table.origin.paths for table in tables)

    def open_at_once(self, path: Path | Files) -> None:
        if isinstance(path, Path) and path.suffix.lower() == PROJECT:
            self._projects.open(path)
        elif isinstance(path, Path) and path.suffix.lower() == MODEL:
            self._models.open(path)
        else:
            self._read(path, ReadOptions())

    def paste(self) -> None:
        text = Pasted(QApplication.clipboard().text())
        self._projects.unless_unsaved(partial(self._read, text, ReadOptions()))

    def _read(self, source: Source, options: ReadOptions) -> None:
        load_or_preview(self._workspace, source, options, self._open, accept_decided=self._open)

    def open_example(self, key: str) -> None:
        def analyse(progress: Callback) -> Session:
            session = Session(dataset=load_example(key), recipe=EXAMPLES[key].recipe)
            if EXAMPLES[key].takes_suggestions:
                session = suggested(session, progress)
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

    def _reread(self, options: ReadOptions | None = None) -> None:
        origin = self._workspace.document.current.dataset.table.origin
        self._preview(one_or_several(origin.paths), options or origin.options)

    def _has_file(self) -> bool:
        return self._workspace.has_data() and bool(self._workspace.document.current.dataset.table.origin.path)

    def _open(self, dataset: Dataset, decisions: tuple[Decision, ...] = ()) -> None:
        if len(paths := dataset.table.origin.paths) == 1:
            self._workspace.remember(Path(paths[0]))
        session = Session(dataset=dataset, decisions=decisions)
        self._workspace.load("Choosing the settings", partial(suggested, session), self._analyse)

    def _analyse(self, session: Session) -> None:
        """The fit is a job of its own, so that the data stay open if it fails or is cancelled."""
        document = self._workspace.document
        document.open(session)
        if _cells(session.dataset) <= MOST_CELLS_AT_ONCE:
            self._workspace.start("Starting", partial(fitted, session), document.add_first_run)
        else:
            self._workspace.fit_deferred.emit()
