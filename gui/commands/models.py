"""Judging new samples, by the run on show or by a saved model."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from algorithms.progress import Callback
from gui.commands.projects import ProjectCommands
from gui.dialogs.importing import load_or_preview
from gui.dialogs.paths import DATA_FILES, ask_for_file, ask_for_folder
from gui.fitting import ready
from gui.workspace import Workspace
from robustlens.analysis.models import frozen
from robustlens.analysis.scoring import options_for, score
from robustlens.data.dataset import Dataset
from robustlens.data.source import MODEL, ReadOptions
from robustlens.results.run import Model, Run
from robustlens.results.session import Session
from robustlens.storage import load


class ModelCommands:
    def __init__(self, workspace: Workspace, projects: ProjectCommands) -> None:
        self._workspace, self._document, self._projects = workspace, workspace.document, projects
        add = workspace.actions.add
        tip = "Judge other samples by this result, without refitting"
        add(
            "apply",
            "&Apply to New Data…",
            tip,
            self.apply,
            when=workspace.has_result,
            keys="Ctrl+J",
            icon="import",
        )
        choose = partial(ask_for_file, workspace, "Open a model", f"Models (*{MODEL})", self._open_guarded)
        add("open model", "Apply a Saved &Model…", "Judge new samples by a model file", choose)
        tip = "Take the new samples out of the plots"
        add(
            "remove batch",
            "Remove New Samples",
            tip,
            partial(self._set_batch, None),
            when=workspace.has_batch,
        )

    def apply(self) -> None:
        run = self._document.run
        assert run
        show = (
            self._set_batch
            if run.is_fit
            else lambda batch: self._projects.unless_unsaved(partial(self._show_alone, batch))
        )
        self._workspace.start("Preparing the model", partial(frozen, run), partial(self._choose_data, show))

    def open(self, path: Path) -> None:
        def go_on(model: Model) -> None:
            self._workspace.remember(path)
            self._choose_data(self._show_alone, model)

        self._workspace.start("Opening the model", partial(load, Model, path), go_on)

    def _open_guarded(self, path: Path) -> None:
        self._projects.unless_unsaved(partial(self.open, path))

    def _choose_data(self, show: Callable[[Run], object], model: Model) -> None:
        """New data are taken to come as the training data did: a file or a folder, in rows or columns."""
        training = model.training
        assert training
        workspace, title = self._workspace, f"New samples for the model of {training.name}"

        def judge(dataset: Dataset) -> None:
            def task(progress: Callback) -> Run:
                return ready(score(model, dataset.table, progress))

            workspace.start("Judging", task, show)

        def read(path: Path) -> None:
            load_or_preview(
                workspace, path, options_for(model, ReadOptions(transpose=training.transposed)), judge
            )

        if training.from_folder:
            ask_for_folder(workspace, title, read)
        else:
            ask_for_file(workspace, title, DATA_FILES, read)

    def _set_batch(self, batch: Run | None) -> None:
        session = self._document.current
        assert session.run
        self._document.edit(
            "new samples", session.with_amended(session.run, session.run.amended(batch=batch))
        )

    def _show_alone(self, batch: Run) -> None:
        self._document.open(Session(dataset=batch.dataset, recipe=batch.recipe).with_run(batch))
