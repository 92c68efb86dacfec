"""A drop-down list that can be searched, and stays quick with a hundred thousand names."""

from collections.abc import Callable

from PySide6.QtCore import QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QListView

from gui.widgets import describe


class Chooser(QComboBox):
    """It calls `slot` when the user, not the program, changes it."""

    unmatched = Signal(str)  # what was entered, if no name holds it

    def __init__(self, name: str, tip: str, slot: Callable[[], object], letters: int = 14) -> None:
        super().__init__(maxVisibleItems=20, minimumContentsLength=letters)
        describe(self, name, f"{tip} Type any part of a name to find it.")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self._names: list[str] = []
        self._model = QStringListModel(self)
        self._field = QLineEdit()
        self.setLineEdit(self._field)
        self.setModel(self._model)
        self.setView(_even_list())
        search = QCompleter(self._model, self)
        search.setFilterMode(Qt.MatchFlag.MatchContains)
        search.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        search.setMaxVisibleItems(20)
        search.setPopup(_even_list())
        self.setCompleter(search)
        self.activated.connect(lambda: slot())
        self._field.returnPressed.connect(self._take_first_match)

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
            QTimer.singleShot(0, self, self._field.selectAll)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """A search that was given up must not pass for the choice."""
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._show_choice()

    def _take_first_match(self) -> None:
        """Qt itself takes only a whole name."""
        typed = self._field.text()
        if typed and typed != self.itemText(self.currentIndex()):
            found = self.findText(typed, Qt.MatchFlag.MatchContains)
            if found >= 0:
                self.setCurrentIndex(found)
                self.activated.emit(found)
            else:
                self.unmatched.emit(typed)
        self._show_choice()

    def _show_choice(self) -> None:
        self._field.setText(self.itemText(self.currentIndex()))
        self._field.home(self.hasFocus())  # the start of a long name, and ready for the next search


def _even_list() -> QListView:
    """Otherwise Qt measures every name."""
    made = QListView()
    made.setUniformItemSizes(True)
    return made
