"""A widget lifted out of its place, to cover the whole page."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from gui import theme
from gui.widgets import column

PAGES = "pages"  # the name of the stack that an enlarged plot covers; without one, it covers its window


class Enlargement(QWidget):
    """A stand-in keeps the widget's place. When either goes out of sight, the widget returns."""

    def __init__(self, widget: QWidget, ended: Callable[[], object]) -> None:
        pages = widget.window().findChild(QStackedWidget, PAGES)
        self._page = (pages.currentWidget() if pages else None) or widget.window()
        super().__init__(self._page)
        self.setObjectName("enlarged")
        self.setAutoFillBackground(True)
        self.setBackgroundRole(theme.Role.Base)
        self._widget = widget
        self._ended = ended
        self._stand_in = QWidget()
        self._stand_in.setFixedSize(widget.minimumSizeHint())
        _swap(widget, self._stand_in)
        self.setLayout(column(widget, margin=8))
        self.setGeometry(self._page.rect())
        self.show()
        widget.show()
        widget.setFocus()
        self._watched = [self._page, self._stand_in, widget]
        for each in self._watched:
            each.installEventFilter(self)

    def end(self) -> None:
        if not self._watched:
            return
        while self._watched:
            self._watched.pop().removeEventFilter(self)
        hidden = self._widget.isHidden()
        _swap(self._stand_in, self._widget)
        self._widget.setHidden(hidden)
        for each in (self._stand_in, self):
            each.hide()
            each.deleteLater()
        self._ended()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and watched is self._page:
            self.setGeometry(self._page.rect())
        elif event.type() == QEvent.Type.Hide and not event.spontaneous():
            QTimer.singleShot(0, self, self.end)  # not while Qt goes through the children
        return False


def _swap(old: QWidget, new: QWidget) -> None:
    parent = old.parentWidget()
    layout = parent.layout() if parent else None
    assert layout
    layout.replaceWidget(old, new)
    new.show()
