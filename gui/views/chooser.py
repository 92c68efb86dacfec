"""A drop-down list that can be searched, and stays quick with a hundred thousand names."""

from collections.abc import Callable

from PySide6.QtCore import QStringListModel, Qt, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QListView

from gui.widgets import describe


class Chooser(QComboBox):
    """It calls `slot` when the user, not the program, changes it."""

    def __init__(self, name: str, tip: str, slot: Callable[[], object], letters: int = 14) -> None:
        super().__init__(editable=True, maxVisibleItems=20, minimumContentsLength=letters)
        describe(self, name, f"{tip} Type any part of a name to find it.")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self._names: list[str] = []
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self.setView(_even_list())
        search = QCompleter(self._model, self)
        search.setFilterMode(Qt.MatchFlag.MatchContains)
        search.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        search.setMaxVisibleItems(20)
        search.setPopup(_even_list())
        self.setCompleter(search)
        self.activated.connect(lambda: slot())

    def offer(self, names: list[str], current: int) -> None:
        if names != self._names:
            self._names = names
            self._model.setStringList(names)
            widest = self.fontMetrics().horizontalAdvance(max(names, key=len, default=""))
            for each in self.findChildren(QListView):
                each.setMinimumWidth(min(widest + 40, 400))
        self.setCurrentIndex(current)
        self._show_choice()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Typing then starts a search. Later, or the click would undo the selection."""
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self._select_text)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """A search that was given up must not pass for the choice."""
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._show_choice()

    def _select_text(self) -> None:
        if field := self.lineEdit():
            field.selectAll()

    def _show_choice(self) -> None:
        if field := self.lineEdit():
            field.setText(self.itemText(self.currentIndex()))
            field.home(self.hasFocus())  # the start of a long name, and ready for the next search


def _even_list() -> QListView:
    """Otherwise Qt measures every name."""
    made = QListView()
    made.setUniformItemSizes(True)
    return made
