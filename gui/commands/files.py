"""Opening data."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence

from algorithms.progress import Callback
from gui.dialogs.paths import ask_for_file
from gui.workspace import Workspace
from workflow.dataset import Dataset
from workflow.examples import EXAMPLES, load_example
from workflow.execute import execute
from workflow.session import Session

MOST_RECENT = 8
DATA_FILES = "Tables (*.csv *.tsv *.txt);;All files (*)"


class FileCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        add, standard = workspace.actions.add, QKeySequence.StandardKey
        browse = partial(ask_for_file, workspace, "Open", DATA_FILES, self.open_path)
        add("open", "&Open…", "Open a table", browse, keys=standard.Open, icon="folder-open-outline")
        add("close", "&Close", "Return to the start page", self.close, when=workspace.has_data, keys="Ctrl+W")
        add("quit", "&Quit", "Close RobustLens", workspace.window.close, keys="Ctrl+Q")
        for key, example in EXAMPLES.items():
            add(f"example {key}", example.title, example.summary, partial(self.open_example, key))

    def recent(self) -> list[Path]:
        stored = self._workspace.settings.value("recent", [], list)
        return [Path(name) for name in stored] if isinstance(stored, list) else []

    def open_path(self, path: Path) -> None:
        def read(progress: Callback) -> Session:
            from workflow.readers import read_table

            return Session(dataset=Dataset.of(read_table(path)))

        def show(session: Session) -> None:
            self._remember(path.absolute())
            self._workspace.document.open(session)

        self._workspace.start(f"Reading {path.name}", read, show)

    def open_example(self, key: str) -> None:
        def analyse(progress: Callback) -> Session:
            dataset, recipe = load_example(key), EXAMPLES[key].recipe
            return Session(dataset=dataset, recipe=recipe).with_run(execute(dataset, recipe, progress))

        self._workspace.start("Opening the example", analyse, self._workspace.document.open)

    def close(self) -> None:
        self._workspace.document.open(None)

    def _remember(self, path: Path) -> None:
        paths = [path, *(other for other in self.recent() if other != path)]
        self._workspace.settings.setValue("recent", [str(each) for each in paths[:MOST_RECENT]])
