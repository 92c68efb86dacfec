"""Switching a folder of images between its pixels and its content."""

from functools import partial
from pathlib import Path

from algorithms.progress import Callback
from gui.commands.models import ModelCommands
from gui.dialogs.importing import load
from gui.dialogs.network import with_network
from gui.fitting import fitted
from gui.workspace import Workspace
from robustlens.analysis.rereading import carried_over
from robustlens.analysis.suggesting import suggested
from robustlens.data.source import ReadOptions
from robustlens.readers.folder import one_or_several
from robustlens.results.session import Session


class FeatureCommands:
    def __init__(self, workspace: Workspace, models: ModelCommands) -> None:
        self._workspace = workspace
        self._models = models
        for features, tip in (
            ("pixels", "Read the images again, and compare them pixel by pixel"),
            ("content", "Read the images again, and compare them by what they show"),
        ):
            workspace.actions.add(
                f"by {features}",
                f"Compare Images by {features.title()}",
                tip,
                partial(self._compare_by, features),
                when=partial(self._can_compare_by, features),
            )

    def _can_compare_by(self, features: str) -> bool:
        if not self._workspace.has_data():
            return False
        table = self._workspace.document.current.dataset.table
        return table.holds_image_files and table.origin.options.features != features

    def _compare_by(self, features: str) -> None:
        with_network(self._workspace, ReadOptions(features=features), self._read)

    def _read(self, options: ReadOptions) -> None:
        document = self._workspace.document
        before = document.current
        source = one_or_several(before.dataset.table.origin.paths)

        def task(progress: Callback) -> Session:
            _, dataset = load(source, options, progress)
            session = suggested(carried_over(before, dataset), progress, before.chosen_method)
            return session.with_run(fitted(session, progress)) if before.run else session

        def show(session: Session) -> None:
            document.edit(f"comparing by {options.features}", session)
            if session.run and before.batches:
                self._models.check([Path(path) for table in before.batches for path in table.origin.paths])

        self._workspace.load("Reading", task, show)
