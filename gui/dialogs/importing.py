"""The import preview: how a file is read, and what comes out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QProgressBar, QTabWidget

from algorithms.params import declared
from algorithms.progress import Callback, Progress
from gui.dialogs.columns import RoleEditor
from gui.dialogs.messages import present
from gui.panels.banners import AMBER, RED, Banner
from gui.panels.form import Form
from gui.views.data import DataGrid, DatasetModel
from gui.widgets import STRETCH, choice, column, emptied, holding, label, offer, row, scrolling
from gui.worker import Worker
from gui.workspace import Workspace
from robustlens.data.dataset import Dataset
from robustlens.data.source import ReadOptions
from robustlens.data.table import table_of
from robustlens.explain.advice import before_a_run
from robustlens.readers import Pasted, format_of, read
from robustlens.readers.folder import Files
from robustlens.readers.reading import Reading
from robustlens.wording import counted

Answer = QDialogButtonBox.StandardButton
Loaded = tuple[Reading, Dataset]


def load(source: Path | Files | Pasted, options: ReadOptions, progress: Callback) -> Loaded:
    reading = read(source, options, progress)
    dataset = Dataset.of(reading.table)
    _ = dataset.metadata, before_a_run(dataset)  # cached here, so that the window need not wait for it
    return reading, dataset


class ImportDialog(QDialog):
    def __init__(
        self,
        workspace: Workspace,
        source: Path | Files | Pasted,
        options: ReadOptions,
        accept: Callable[[Dataset], object],
        loaded: Loaded | None = None,
    ) -> None:
        super().__init__(workspace.window)
        self.setWindowTitle(f"Import {'the pasted table' if isinstance(source, Pasted) else source.name}")
        self._workspace, self._source, self._options = workspace, source, options
        self.worker = Worker(self)
        names = format_of(source).options
        self._form = Form({name: declared(ReadOptions)[name] for name in names}, lambda *_: self._reread())
        self._form.show_values(vars(options))
        self._sheet = choice("Sheet", "The sheet or matrix that holds the data.", self._reread)
        self._sheet.setObjectName("sheet")
        self._sheet_line = holding(row(label("Sheet", wrap=False), self._sheet))
        self._sheet_line.hide()
        self._facts, self._remarks = label(bold=True), column(spacing=3)
        self._bar = QProgressBar(textVisible=False)
        self.grid, self.editor = DataGrid(), RoleEditor(Dataset(table_of(np.zeros((0, 0))), ()))
        self.editor.changed.connect(self._show_dataset)
        tabs = QTabWidget()
        tabs.addTab(self.grid, "Preview")
        tabs.addTab(self.editor, "Column roles")
        self._answers = QDialogButtonBox(Answer.Ok | Answer.Cancel)
        self._answers.accepted.connect(self.accept)
        self._answers.rejected.connect(self.reject)
        side = scrolling(
            holding(column(self._sheet_line, self._form, self._facts, self._bar, self._remarks, STRETCH))
        )
        side.setFixedWidth(280)
        self.setLayout(column(row(side, tabs, spacing=12), self._answers, margin=10))
        self.resize(1000, 580)
        self.worker.progressed.connect(self._advance)
        self.worker.failed.connect(self._fail)
        self.finished.connect(self.worker.cancel)
        self.accepted.connect(lambda: accept(self.editor.dataset))
        if loaded:
            self._show(loaded)
        else:
            self._reread()

    def _reread(self) -> None:
        options = replace(
            self._options, **self._form.values(), sheet=self._sheet.currentText() or self._options.sheet
        )
        self._answers.button(Answer.Ok).setEnabled(False)
        self._bar.show()
        self.worker.start("Reading", partial(load, self._source, options), self._show)

    def _advance(self, reports: list[Progress]) -> None:
        self._bar.setMaximum(100 if reports[-1].total else 0)
        self._bar.setValue(100 * reports[-1].step // max(reports[-1].total, 1))

    def _show(self, loaded: Loaded) -> None:
        reading, dataset = loaded
        offer(self._sheet, reading.sheets, reading.sheets.index(reading.sheet) if reading.sheets else 0)
        self._sheet_line.setVisible(len(reading.sheets) > 1)
        self.editor.edit(dataset)
        self._show_dataset()
        self._remark(
            [f"{reading.question} Choose the decimal mark."] if reading.question else [], reading.table.notes
        )
        self._answers.button(Answer.Ok).setEnabled(not reading.question)

    def _show_dataset(self) -> None:
        dataset = self.editor.dataset
        self.grid.show_model(DatasetModel(dataset))
        self._facts.setText(
            f"{counted(len(dataset), 'sample')} × {counted(len(dataset.variables), 'variable')}"
        )

    def _fail(self, error: Exception) -> None:
        self.grid.show_model(None)
        self._facts.clear()
        self._remark([self._workspace.explain(error) or "It could not be read."], ())

    def _remark(self, problems: list[str], notes: tuple[str, ...]) -> None:
        self._bar.hide()
        emptied(self._remarks)
        for color, sentences in ((RED, problems), (AMBER, notes)):
            for sentence in sentences:
                self._remarks.addWidget(Banner(color, label(sentence)))


def load_or_preview(
    workspace: Workspace,
    source: Path | Files | Pasted,
    options: ReadOptions,
    accept: Callable[[Dataset], object],
) -> None:
    """The preview opens only if the reader had to guess."""

    def show(loaded: Loaded) -> None:
        reading, dataset = loaded
        if reading.doubts or reading.question:
            present(ImportDialog(workspace, source, options, accept, loaded))
        else:
            accept(dataset)

    workspace.start("Reading", partial(load, source, options), show)
