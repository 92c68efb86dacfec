"""Opening data."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from algorithms.progress import Callback
from gui.dialogs.importing import ImportDialog, Loaded, load
from gui.dialogs.messages import present
from gui.dialogs.paths import ask_for_file, ask_for_folder
from gui.fitting import fitted
from gui.workspace import Workspace
from workflow.dataset import Dataset
from workflow.examples import EXAMPLES, load_example
from workflow.origin import ReadOptions
from workflow.readers import SUFFIXES
from workflow.session import Session

MOST_RECENT = 8
PATTERNS = " ".join(f"*{suffix}" for suffixes in SUFFIXES.values() for suffix in suffixes)
DATA_FILES = f"Data ({PATTERNS});;All files (*)"


class FileCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        add, standard = workspace.actions.add, QKeySequence.StandardKey
        browse = partial(ask_for_file, workspace, "Open", DATA_FILES, self.open_path)
        add("open", "&Open…", "Open a table", browse, keys=standard.Open, icon="folder-open-outline")
        folder = partial(ask_for_folder, workspace, "Open a folder of images or spectra")
        add(
            "open folder",
            "Open &Folder…",
            "Open a folder of images or spectra",
            partial(folder, self.open_path),
            keys="Ctrl+Shift+O",
        )
        preview = partial(ask_for_file, workspace, "Import", DATA_FILES, self._preview)
        add("import", "&Import with Preview…", "Choose how a file is read", preview, keys="Ctrl+I")
        add(
            "import folder",
            "Import Folder with Preview…",
            "Choose how a folder is read",
            partial(folder, self._preview),
        )
        add("reread", "Read Again…", "Change how the open file is read", self._reread, when=self._has_file)
        add("paste", "&Paste Table", "Open the table on the clipboard", self.paste, keys=standard.Paste)
        add("close", "&Close", "Return to the start page", self.close, when=workspace.has_data, keys="Ctrl+W")
        add("quit", "&Quit", "Close RobustLens", workspace.window.close, keys="Ctrl+Q")
        for key, example in EXAMPLES.items():
            add(f"example {key}", example.title, example.summary, partial(self.open_example, key))

    def recent(self) -> list[Path]:
        stored = self._workspace.settings.value("recent", [], list)
        return [Path(name) for name in stored] if isinstance(stored, list) else []

    def open_path(self, path: Path) -> None:
        self._load(path)

    def paste(self) -> None:
        self._load(QApplication.clipboard().text())

    def _load(self, source: Path | str) -> None:
        """The preview opens only if the reader had to guess."""

        def show(loaded: Loaded) -> None:
            reading, dataset = loaded
            if reading.doubts or reading.question:
                self._preview(source, loaded=loaded)
            else:
                self._open(dataset)

        self._workspace.start("Reading", partial(load, source, ReadOptions()), show)

    def _preview(
        self, source: Path | str, options: ReadOptions | None = None, loaded: Loaded | None = None
    ) -> None:
        self._workspace.refused.emit("")
        present(ImportDialog(self._workspace, source, options or ReadOptions(), self._open, loaded))

    def _reread(self) -> None:
        origin = self._workspace.document.current.dataset.table.origin
        self._preview(Path(origin.path), origin.options)

    def _has_file(self) -> bool:
        return self._workspace.has_data() and bool(self._workspace.document.current.dataset.table.origin.path)

    def _open(self, dataset: Dataset) -> None:
        if path := dataset.table.origin.path:
            self._remember(Path(path).absolute())
        self._workspace.document.open(Session(dataset=dataset))

    def open_example(self, key: str) -> None:
        def analyse(progress: Callback) -> Session:
            dataset, recipe = load_example(key), EXAMPLES[key].recipe
            return Session(dataset=dataset, recipe=recipe).with_run(fitted(dataset, recipe, progress))

        self._workspace.start("Opening the example", analyse, self._workspace.document.open)

    def close(self) -> None:
        self._workspace.document.open(None)

    def _remember(self, path: Path) -> None:
        paths = [path, *(other for other in self.recent() if other != path)]
        self._workspace.settings.setValue("recent", [str(each) for each in paths[:MOST_RECENT]])
