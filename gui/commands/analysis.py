"""Running the analysis."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QDialog

from gui.dialogs.columns import ColumnsDialog
from gui.dialogs.groups import GroupsDialog
from gui.dialogs.studies import OcclusionDialog, StandardizationDialog
from gui.fitting import fitted, refit, update_run
from gui.messages import present
from gui.workspace import Workspace
from robustlens.analysis.stability import classical_counterpart, with_stability
from robustlens.data.dataset import Dataset
from robustlens.results.groups import grouping_columns
from robustlens.results.run import Run


class AnalysisCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._document = workspace.document
        add = workspace.actions.add
        ready = workspace.has_data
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
            "update",
            "Bring Run &up to Date",
            "Refit the run on show with your edits, missing codes and column roles",
            partial(update_run, workspace, partial(self._document.edit, "update")),
            when=self._run_is_behind,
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
        add(
            "stability",
            "Check Sta&bility",
            "Refit with nearby settings, and count how often each sample is flagged",
            self.check_stability,
            when=workspace.has_fit,
        )
        add(
            "groups",
            "&Groups…",
            "Flag rates by group, and a fit on chosen groups",
            partial(self._present, GroupsDialog),
            when=self._has_groups,
            keys="Ctrl+G",
        )
        add(
            "counterpart",
            "Compare &with Classical",
            "Fit the method that is not robust, and show both",
            self.add_counterpart,
            when=self._has_counterpart,
        )
        for key, dialog in (("standardisation", StandardizationDialog), ("occlusion", OcclusionDialog)):
            add(
                key,
                f"&{key.title()} Study…",
                "Repeat an experiment from the papers",
                partial(self._present, dialog),
            )

    def _present(self, dialog: Callable[[Workspace], QDialog]) -> None:
        present(dialog(self._workspace))

    def run(self) -> None:
        refit(self._workspace, "run")

    def check_stability(self) -> None:
        run = self._document.run
        document = self._document
        assert run

        def keep(checked: Run) -> None:
            document.edit("stability", document.current.with_amended(run, checked))
            self._workspace.announced.emit(
                "Stability is now in the samples table, the details and the colours."
            )

        self._workspace.start("Refitting", partial(with_stability, run), keep)

    def add_counterpart(self) -> None:
        run = self._document.run
        document = self._document
        assert run
        task = partial(
            fitted, replace(document.current, dataset=run.dataset, recipe=classical_counterpart(run))
        )
        self._workspace.start(
            "Starting", task, lambda rival: document.edit("comparison", document.current.with_rival(rival))
        )

    def _run_is_behind(self) -> bool:
        run = self._document.run
        return run is not None and self._workspace.has_fit() and bool(self._document.current.lack(run))

    def _has_groups(self) -> bool:
        run = self._document.run
        return run is not None and self._workspace.has_fit() and bool(grouping_columns(run.dataset))

    def _has_counterpart(self) -> bool:
        run = self._document.run
        return (
            run is not None
            and self._workspace.has_fit()
            and run.model.method.counterpart != run.recipe.method
        )

    def cancel(self) -> None:
        self._workspace.worker.cancel()
        self._workspace.announced.emit("Cancelled.")

    def edit_columns(self) -> None:
        def accept(dataset: Dataset) -> None:
            if dataset is not self._document.current.dataset:
                self._document.edit("column roles", replace(self._document.current, dataset=dataset))

        present(ColumnsDialog(self._workspace.window, self._document.current.dataset, accept))
