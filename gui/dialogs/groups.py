"""Flag rates by group, and a fit on chosen groups."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTreeWidget, QTreeWidgetItem

from gui.fitting import refit
from gui.widgets import STRETCH, button, choice, column, label, row
from gui.workspace import Workspace
from robustlens.checks import flagged_groups
from robustlens.results.groups import excluding_groups, group_rates, grouping_columns

TICKED = Qt.CheckState.Checked
UNTICKED = Qt.CheckState.Unchecked


class GroupsDialog(QDialog):
    def __init__(self, workspace: Workspace, name: str = "") -> None:
        super().__init__(workspace.window)
        self.setWindowTitle("Groups")
        assert workspace.document.run
        self._workspace = workspace
        self._run = workspace.document.run
        self._column = choice(
            "Column",
            "The metadata that form the groups.",
            self._list,
            grouping_columns(self._run.dataset),
            16,
        )
        self._column.setCurrentText(
            name or next((note.column for note in self._run.notes if note.kind == flagged_groups.KIND), "")
        )
        self.tree = QTreeWidget()
        self.tree.setRootIsDecorated(False)
        # In a dark window, Qt's own empty box can hardly be seen.
        self.tree.setAccessibleName("Groups")
        self.tree.setHeaderLabels(["Group", "Samples", "Flagged", "Rate"])
        self.tree.setColumnWidth(0, 190)
        self.tree.itemClicked.connect(self._select)
        self._fit = button("Fit on the ticked groups", "Exclude all other groups, and refit.", self._refit)
        self.tree.itemChanged.connect(lambda: self._fit.setEnabled(bool(self._ticked())))
        ticks = [
            button(text, f"Tick {text.lower()} of the groups.", partial(self._tick, state))
            for text, state in (("All", TICKED), ("None", UNTICKED))
        ]
        about = label(
            "A group that is flagged as a whole is a different population. It is better analysed alone."
        )
        bottom = row(*ticks, STRETCH, self._fit, button("Close", "Change nothing.", self.reject))
        self.setLayout(
            column(
                about, row(label("Group by", wrap=False), self._column, STRETCH), self.tree, bottom, margin=10
            )
        )
        self.resize(540, 440)
        self._list()

    def _list(self) -> None:
        self._groups = groups = group_rates(self._run, self._column.currentText())
        fitted = np.bincount(groups.codes[self._run.fitted_rows], minlength=len(groups.levels))
        self.tree.clear()
        for j in np.argsort(-groups.rates, kind="stable"):
            item = QTreeWidgetItem(
                [groups.levels[j], f"{groups.sizes[j]:,}", f"{groups.flagged[j]:,}", f"{groups.rates[j]:.0%}"]
            )
            item.setCheckState(0, TICKED if fitted[j] else UNTICKED)
            self.tree.addTopLevelItem(item)

    def _items(self) -> list[QTreeWidgetItem]:
        return self.tree.findItems("", Qt.MatchFlag.MatchContains)

    def _ticked(self) -> set[str]:
        return {item.text(0) for item in self._items() if item.checkState(0) == TICKED}

    def _tick(self, state: Qt.CheckState) -> None:
        for item in self._items():
            item.setCheckState(0, state)

    def _select(self, item: QTreeWidgetItem) -> None:
        self._workspace.selection.select(
            np.flatnonzero(self._groups.codes == self._groups.levels.index(item.text(0)))
        )

    def _refit(self) -> None:
        chosen = excluding_groups(self._run, self._column.currentText(), self._ticked())
        exclusions: dict[str, Any] = {"excluded": chosen.excluded, "excluded_groups": chosen.excluded_groups}
        self.accept()
        refit(
            self._workspace,
            "choice of groups",
            lambda s: replace(s, recipe=replace(s.recipe, **exclusions), hide_excluded=True),
        )
