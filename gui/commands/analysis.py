"""Running the analysis."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QDialog

from gui.dialogs.columns import ColumnsDialog
from gui.dialogs.messages import present
from gui.dialogs.studies import OcclusionDialog, StandardizationDialog
from gui.workspace import Workspace
from workflow.dataset import Dataset
from workflow.execute import execute


class AnalysisCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._document = workspace, workspace.document
        add, ready = workspace.actions.add, workspace.has_data
        add(
            "run",
            "&Run",
            "Analyse the data with these settings",
            self.run,
            when=ready,
            keys="Ctrl+R",
            icon="play",
        )
        add(
            "cancel",
            "&Cancel",
            "Stop, and keep the last result",
            self.cancel,
            when=lambda: workspace.worker.busy,
            keys="Ctrl+.",
            icon="stop",
        )
        add(
            "columns",
            "Co&lumns…",
            "Choose which columns are analysed",
            self.edit_columns,
            when=ready,
            keys="Ctrl+L",
        )
        for key, dialog in (("standardisation", StandardizationDialog), ("occlusion", OcclusionDialog)):
            add(
                key,
                f"&{key.title()} Study…",
                "Repeat an experiment from the papers",
                partial(self._study, dialog),
            )

    def _study(self, dialog: Callable[[Workspace], QDialog]) -> None:
        present(dialog(self._workspace))

    def run(self) -> None:
        session = self._document.current
        self._workspace.start(
            "Starting",
            lambda progress: execute(session.dataset, session.recipe, progress).warmed(),
            lambda run: self._document.edit("run", self._document.current.with_run(run)),
        )

    def cancel(self) -> None:
        self._workspace.worker.cancel()
        self._workspace.announced.emit("Cancelled.")

    def edit_columns(self) -> None:
        def accept(dataset: Dataset) -> None:
            if dataset is not self._document.current.dataset:
                self._document.edit("column roles", replace(self._document.current, dataset=dataset))

        present(ColumnsDialog(self._workspace.window, self._document.current.dataset, accept))
