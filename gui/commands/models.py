"""Judging new samples, by the run on show or by a saved model."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from algorithms.progress import Callback
from gui.commands.projects import ProjectCommands
from gui.dialogs.importing import load_or_preview
from gui.dialogs.mapping import MappingDialog
from gui.dialogs.paths import DATA_FILES, ask_for_file, ask_for_files, ask_for_folder
from gui.fitting import ready
from gui.messages import present
from gui.workspace import Workspace
from robustlens.analysis.batches import inputs_among, score_batches, with_batches
from robustlens.analysis.models import frozen
from robustlens.analysis.scoring import MissingColumns, options_for, with_variables
from robustlens.data.dataset import Dataset
from robustlens.data.source import MODEL, ReadOptions
from robustlens.data.table import Table
from robustlens.readers.folder import Files
from robustlens.results.model import Model
from robustlens.results.session import Session
from robustlens.storage import load


class ModelCommands:
    def __init__(self, workspace: Workspace, projects: ProjectCommands) -> None:
        self._workspace = workspace
        self._document = workspace.document
        self._projects = projects
        add = workspace.actions.add
        tip = "Judge other samples by this model, without refitting"
        add(
            "apply",
            "Check New S&amples…",
            tip,
            self.apply,
            when=self._has_model,
            keys="Ctrl+J",
            icon="import",
        )
        choose = partial(ask_for_file, workspace, "Open a model", f"Models (*{MODEL})", self._open_guarded)
        add("open model", "Check by a Saved &Model…", "Judge new samples by a model file", choose)
        add(
            "remove batch",
            "Remove New Samples",
            "Take all the new samples out",
            partial(self.keep, ()),
            when=lambda: workspace.is_open() and self._document.current.batches,
        )

    def _has_model(self) -> bool:
        return self._workspace.has_result() or (
            self._workspace.is_open() and bool(self._document.current.model)
        )

    def apply(self) -> None:
        """New data are taken to come as the training data did: as files, or as a folder."""
        session = self._document.current
        model = session.saved_model
        title = "New samples to check"
        if model.saved_training().from_folder if model else session.dataset.table.origin.is_folder:
            ask_for_folder(self._workspace, title, lambda folder: self.check([folder]))
        else:
            ask_for_files(
                self._workspace,
                title,
                DATA_FILES,
                lambda c: self.check([c] if isinstance(c, Path) else list(c)),
            )

    def open(self, path: Path) -> None:
        def show(model: Model) -> None:
            self._workspace.remember(path)
            self._document.open(Session.checking(model))

        self._workspace.load("Opening the model", partial(load, Model, path), show)

    def _open_guarded(self, path: Path) -> None:
        self._projects.unless_unsaved(partial(self.open, path))

    def check(self, paths: list[Path]) -> None:
        session = self._document.current

        def prepare(progress: Callback) -> tuple[Model, list[Path | Files]]:
            run = session.run
            model = session.saved_model or (run and frozen(run.new or run, progress))
            assert model
            return model, inputs_among(paths, options_for(model))

        self._workspace.load(
            "Preparing the model", prepare, lambda found: self._read(*found, (), session.aliases)
        )

    def _read(
        self, model: Model, inputs: list[Path | Files], done: tuple[Table, ...], aliases: dict[str, str]
    ) -> None:
        """One input after another, since each may need a preview, or its columns matched."""
        if not inputs:
            # A file that is checked again takes the place of its earlier self.
            again = {table.origin.paths for table in done}
            earlier = [table for table in self._document.current.batches if table.origin.paths not in again]
            self.keep((*earlier, *done), aliases)
            return

        def accept(dataset: Dataset) -> None:
            table = dataset.table
            try:
                table = with_variables(table, model.layout.names)
            except MissingColumns as error:
                if len(error.spare) < len(error.missing):
                    self._workspace.report(error)
                else:
                    matched = partial(self._read, model, inputs, done)
                    present(
                        MappingDialog(
                            self._workspace.window, table, error, lambda more: matched(aliases | more)
                        )
                    )
                return
            self._read(model, inputs[1:], (*done, table), aliases)

        options = options_for(model, ReadOptions(match=tuple(aliases.items())))
        load_or_preview(self._workspace, inputs[0], options, accept)

    def keep(self, tables: tuple[Table, ...], aliases: dict[str, str] | None = None) -> None:
        """Make these the session's new samples, in every run."""
        before = self._document.current
        session = replace(before, batches=tables, aliases=aliases or before.aliases)

        def judge(progress: Callback) -> Session:
            if model := before.saved_model:
                empty = replace(Session.checking(model), batches=tables, aliases=session.aliases)
                if not tables:
                    return empty
                run = score_batches(model, tables, progress)
                run = run.amended(heading=before.run.heading) if before.run else run
                return replace(empty, dataset=run.dataset).with_run(ready(run, progress))
            judged = session
            for run in session.runs:
                judged = judged.with_amended(run, ready(with_batches(run, tables, progress), progress))
            return judged

        self._workspace.load("Judging", judge, partial(self._document.edit, "new samples"))
