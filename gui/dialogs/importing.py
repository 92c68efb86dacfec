"""The import preview: how a file is read, and what comes out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QProgressBar, QSplitter, QTabWidget, QWidget

from algorithms import InputError
from algorithms.progress import Callback, Progress
from gui.banners import NOTE, PROBLEM, Banner
from gui.dialogs.columns import RoleEditor
from gui.dialogs.marking import Marker
from gui.dialogs.network import with_network
from gui.form import Form
from gui.messages import present
from gui.status import show_progress
from gui.views.data import DataGrid, DatasetModel
from gui.widgets import STRETCH, button, choice, column, emptied, holding, label, offer, row, scrolling
from gui.worker import Worker
from gui.workspace import Workspace
from robustlens.analysis.rereading import as_decisions
from robustlens.checks import data_findings
from robustlens.checks.finding import Data
from robustlens.data.dataset import Dataset
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table, table_of
from robustlens.readers import Pasted, format_of, read, read_as_likely
from robustlens.readers.folder import FOR_IMAGES, Files
from robustlens.readers.reading import Reading, Remedy
from robustlens.readers.text.structure import Record
from robustlens.recipe import Recipe
from robustlens.results.decision import Decision
from robustlens.wording import counted

Answer = QDialogButtonBox.StandardButton
Source = Path | Files | Pasted
Loaded = tuple[Reading, Dataset]


class Look(NamedTuple):
    records: list[Record]
    outcome: Loaded | InputError


def load(source: Source, options: ReadOptions, progress: Callback) -> Loaded:
    return _with_roles(read(source, options, progress, suggested=not options.variables))


def load_as_likely(source: Source, options: ReadOptions, progress: Callback) -> Loaded:
    return _with_roles(read_as_likely(source, options, progress))


def _with_roles(reading: Reading) -> Loaded:
    dataset = Dataset.of(reading.table)
    # Both are cached here, so that the window need not wait for them.
    _ = dataset.metadata
    data_findings(Data(dataset, dataset.variables, Recipe()))
    return reading, dataset


def look(source: Source, options: ReadOptions, loaded: Loaded | None, progress: Callback) -> Look:
    """The file is shown even if no table can be made of it, for then the user must say where that lies."""
    grid = format_of(source).grid
    outcome: Loaded | InputError
    try:
        outcome = loaded or load(source, options, progress)
        options = replace(options, sheet=outcome[0].sheet)
    except InputError as error:
        outcome = error
    return Look(grid(source, options) if grid else [], outcome)


class ImportDialog(QDialog):
    def __init__(
        self,
        workspace: Workspace,
        source: Source,
        options: ReadOptions,
        accept: Callable[[Dataset], object],
        loaded: Loaded | None = None,
    ) -> None:
        super().__init__(workspace.window)
        self.setWindowTitle(f"Import {'the pasted table' if isinstance(source, Pasted) else source.name}")
        self._workspace = workspace
        self._source = source
        self._options = options
        self._shown: Loaded | None = None
        self.worker = Worker(self)
        kind = format_of(source)
        self._form = Form(kind.settings(), self._change)
        self._sheet = Chooser("sheet", "Sheet", "The sheet or matrix that holds the data.", self._change)
        tip = "The column of each file that holds the spectrum."
        self._values = Chooser("value_column", "Values", tip, self._change)
        self._facts = label(bold=True)
        self._remarks = column(spacing=3)
        self._bar = QProgressBar(textVisible=False)
        self.marker = Marker()
        self.marker.marked.connect(self._read)
        self.grid = DataGrid()
        self.editor = RoleEditor(Dataset(table_of(np.zeros((0, 0))), ()))
        self.editor.changed.connect(self._show_dataset)
        tabs = QTabWidget()
        tabs.addTab(self.grid, "Preview")
        tabs.addTab(self.editor, "Column roles")
        both = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        both.addWidget(self.marker)
        both.addWidget(tabs)
        both.setSizes([1000, 800])
        self.marker.setVisible(kind.grid is not None)
        self._answers = QDialogButtonBox(Answer.Ok | Answer.Cancel)
        self._answers.accepted.connect(self.accept)
        self._answers.rejected.connect(self.reject)
        parts = self._sheet, self._values, self._form, self._facts, self._bar, self._remarks
        side = scrolling(holding(column(*parts, STRETCH)))
        side.setFixedWidth(290)
        self.setLayout(column(row(side, both, spacing=12), self._answers, margin=10))
        self.resize(QSize(1100, 680).boundedTo(self.screen().availableSize()))
        self.worker.progressed.connect(self._advance)
        self.worker.failed.connect(self._fail)
        self.finished.connect(self.worker.cancel)
        self.accepted.connect(lambda: accept(self.editor.dataset))
        self._read(loaded[0].table.origin.options if loaded else options, loaded)
        if loaded:
            self._show_table(loaded)

    def _change(self, name: str, value: object) -> None:
        self._apply({name: value})

    def _apply(self, changes: dict[str, Any]) -> None:
        options = replace(self._options, **changes)
        if changes.get("features") == "content":
            options = replace(options, image_side=None, grey=False)
        self._read(options)

    def _read(self, options: ReadOptions, loaded: Loaded | None = None) -> None:
        if loaded:
            self._start(options, loaded)
            return
        with_network(self._workspace, options, self._start, self)
        self._form.show_values(vars(self._options))  # as they were, while a question is open

    def _start(self, options: ReadOptions, loaded: Loaded | None = None) -> None:
        self._options = replace(options, remembered=())  # from here on, what is shown is what is asked
        self._form.show_values(vars(options))
        self._answers.button(Answer.Ok).setEnabled(False)
        self._bar.show()
        self.worker.start("Reading", partial(look, self._source, self._options, loaded), self._show)

    def _advance(self, reports: list[Progress]) -> None:
        show_progress(self._bar, reports[-1])

    def _show(self, found: Look) -> None:
        if isinstance(found.outcome, InputError):
            self.marker.show_file(found.records, self._options, None)
            self._fail(found.outcome)
            return
        self.marker.show_file(found.records, self._options, found.outcome[0].extent)
        if found.outcome is not self._shown:
            self._show_table(found.outcome)

    def _show_table(self, loaded: Loaded) -> None:
        reading, dataset = self._shown = loaded
        self._sheet.offer(reading.sheets, reading.sheet)
        self._values.offer(reading.value_columns, self._options.value_column)
        self._offer_what_applies(dataset.table)
        self.editor.edit(dataset)
        self._show_dataset()
        problems = [f"{reading.question} Choose the decimal mark."] if reading.question else []
        self._remark(problems, reading.table.notes, reading.remedies)
        self._answers.button(Answer.Ok).setEnabled(not reading.question)

    def _offer_what_applies(self, table: Table | None) -> None:
        """Files that could not be read may need any option."""
        for name in self._form.fields:
            applies = table is None or table.holds_image_files == (name in FOR_IMAGES)
            for_pixels = name in FOR_IMAGES and name != "features"
            self._form.show_only(name, applies and not (for_pixels and table and table.photographs))

    def _show_dataset(self) -> None:
        dataset = self.editor.dataset
        self.grid.show_model(DatasetModel(dataset))
        self._facts.setText(
            f"{counted(len(dataset), 'sample')} × {counted(len(dataset.variables), 'variable')}"
        )

    def _fail(self, error: Exception) -> None:
        self.grid.show_model(None)
        self._facts.clear()
        self._shown = None
        self._offer_what_applies(None)
        self._remark([self._workspace.explain(error) or "It could not be read."], (), {})

    def _remark(self, problems: list[str], notes: tuple[str, ...], remedies: dict[str, Remedy]) -> None:
        self._bar.hide()
        emptied(self._remarks)
        for tone, sentences in ((PROBLEM, problems), (NOTE, notes)):
            for sentence in sentences:
                words = column(label(sentence))
                if remedy := remedies.get(sentence):
                    mend = button(
                        remedy.title, "Read the file that way.", partial(self._apply, remedy.changes)
                    )
                    words.addLayout(row(mend, STRETCH))
                self._remarks.addWidget(Banner(tone, holding(words)))


class Chooser(QWidget):
    """One of the parts of a file. It shows only where there is a choice."""

    def __init__(self, option: str, title: str, tip: str, changed: Callable[[str, str], object]) -> None:
        super().__init__()
        self._box = choice(title, tip, lambda: changed(option, self._box.currentText()))
        self._box.setObjectName(option)
        line = row(label(title, wrap=False), self._box)
        line.setStretch(1, 1)
        self.setLayout(line)
        self.hide()

    def offer(self, parts: tuple[str, ...], chosen: str) -> None:
        offer(self._box, parts)
        self._box.setCurrentIndex(parts.index(chosen) if chosen in parts else len(parts) - 1)
        self.setVisible(len(parts) > 1)


def load_or_preview(
    workspace: Workspace,
    source: Source,
    options: ReadOptions,
    accept: Callable[[Dataset], object],
    accept_decided: Callable[[Dataset, tuple[Decision, ...]], object] | None = None,
) -> None:
    """The preview opens only if the reader had to guess.

    A mere choice, as of a sheet, needs none if `accept_decided` takes it as a decision that can be undone.
    """

    def show(loaded: Loaded) -> None:
        reading, dataset = loaded
        if accept_decided and reading.has_only_choices:
            accept_decided(*as_decisions(reading, dataset))
        elif reading.doubts or reading.question:
            present(ImportDialog(workspace, source, options, accept, loaded))
        else:
            accept(dataset)

    def preview() -> None:
        workspace.refused.emit("")
        present(ImportDialog(workspace, source, options, accept))

    def start(ready: ReadOptions) -> None:
        workspace.load(
            "Reading", partial(load_as_likely, source, ready), show, way_out=("Show the File…", preview)
        )

    with_network(workspace, options, start)
