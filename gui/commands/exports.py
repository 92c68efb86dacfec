"""Getting results out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from algorithms.progress import Callback
from gui.dialogs.paths import ask_for_folder, unless_overwriting
from gui.workspace import Workspace
from workflow.writers.results import RESULT_FILES, write_results


class ExportCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        add = partial(workspace.actions.add, when=workspace.has_result)
        choose = partial(ask_for_folder, workspace, "Folder for the results", self.export_results)
        add(
            "export results", "&Results as CSV…", "Write the result tables to a folder", choose, keys="Ctrl+E"
        )

    def export_results(self, folder: Path) -> None:
        run = self._workspace.document.run
        assert run
        write = partial(self._write, folder, partial(write_results, run, folder))
        unless_overwriting(self._workspace, [folder / name for name in RESULT_FILES], write)

    def _write(self, path: Path, task: Callable[[Callback], object]) -> None:
        self._workspace.start(
            "Exporting", task, lambda _: self._workspace.announced.emit(f"Exported to {path}")
        )
