"""The runs so far: a click restores one, and a double click renames it."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from gui.views.view import View
from gui.widgets import button, column, holding, remark, row, section, tooltip
from gui.workspace import Workspace
from robustlens.results.run import Run
from robustlens.results.summary import headline, settings_in_words

LETTERS_IN_A_LINE = 28
MOST_LINES = 8


class RunsPanel(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed, workspace.worker.busy_changed)
        self._runs: tuple[Run, ...] = ()
        self._list = QListWidget()
        self._list.setObjectName("runs")
        self._list.setAccessibleName("Runs")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setToolTip(tooltip("Click a run to show it again."))
        self._list.setWordWrap(True)
        self._list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self._list.currentRowChanged.connect(self._restore)
        self._list.clicked.connect(lambda index: self._restore(index.row()))
        self._list.itemChanged.connect(self._rename)
        self._settings = remark()
        buttons = []
        for verb, tip, slot in (
            ("Rename", "Give the run on show another name", self._start_renaming),
            ("Delete", "Forget the run on show. This can be undone", self._delete),
        ):
            workspace.actions.add(f"{verb.lower()} run", f"{verb} Run", tip, slot, when=workspace.has_fit)
            buttons.append(button(verb, f"{tip}.", slot))
        self._bring_back = button(
            "Bring back its edits", "Edit the reverted cells again, as this run has them.", self._edit_again
        )
        self._body = holding(column(section("Runs"), self._list, row(*buttons), self._settings, spacing=4))
        self.setLayout(column(self._body, self._bring_back, spacing=4))

    def refresh(self) -> None:
        session = self.document.session
        runs, run = (session.runs, session.run) if session else ((), None)
        self.setEnabled(self.workspace.idle())
        self._body.setVisible(len(runs) > 1)
        with QSignalBlocker(self._list):
            if runs != self._runs:
                self._list.clear()
                for each in runs:
                    item = QListWidgetItem(each.name)
                    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
                    item.setToolTip(tooltip(headline(each)) + tooltip(settings_in_words(each)))
                    self._list.addItem(item)
            self._runs = runs
            self._list.setCurrentRow(runs.index(run) if run else -1)
        lines = sum(1 + len(each.name) // LETTERS_IN_A_LINE for each in runs)
        self._list.setFixedHeight(min(max(lines, 2), MOST_LINES) * (self.fontMetrics().height() + 2) + 6)
        self._settings.setText(settings_in_words(run) if run else "")
        self._bring_back.setVisible(bool(session and run and session.reverted_edits(run)))

    def _restore(self, place: int) -> None:
        session = self.document.session
        if (
            session
            and session.runs == self._runs
            and place >= 0
            and (self._runs[place] is not session.run or session.is_out_of_date)
        ):
            self.document.edit("restoring", session.restored(self._runs[place]))

    def _start_renaming(self) -> None:
        """The menu offers it for a single run too, whose list is not on show."""
        if not (panel := self.workspace.actions["show settings"]).isChecked():
            panel.trigger()
        self.refresh()
        self._body.show()
        self._list.edit(self._list.currentIndex())

    def _rename(self, item: QListWidgetItem) -> None:
        run = self._runs[self._list.row(item)]
        renamed = run.amended(name=item.text().strip() or run.name)
        self.document.edit("renaming", self.document.current.with_amended(run, renamed))

    def _edit_again(self) -> None:
        if run := self.document.run:
            session = self.document.current
            edits = (*session.recipe.edits, *session.reverted_edits(run))
            self.document.change_recipe("bringing back edits", edits=edits)

    def _delete(self) -> None:
        if run := self.document.run:
            self.document.edit("deletion", self.document.current.without(run))
