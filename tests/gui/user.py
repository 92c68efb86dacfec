"""Drives the window with the mouse and the keyboard."""

from unittest.mock import patch

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QMessageBox,
    QTabWidget,
    QTextEdit,
    QWidget,
)

from gui.layout import Drawer, Handle
from gui.views.canvas import Canvas

LEFT = Qt.MouseButton.LeftButton
RIGHT = Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
CONTROL = Qt.KeyboardModifier.ControlModifier


class User:
    def __init__(self, qtbot, window):
        self.qtbot = qtbot
        self.window = window
        self.workspace = window.workspace
        self.document = window.workspace.document

    def find(self, name, kind=QWidget):
        found = self.window.findChildren(kind, name)
        return next((widget for widget in found if widget.isVisible()), None) or found[0]

    def unfold(self, *titles):
        for handle in self.window.findChildren(Handle):
            if handle.text() in titles and handle.isVisible() and not handle.isChecked():
                self.click(handle)

    def reach(self, name):
        """The control of this name. If it is not in view, look for it in the folds."""
        if not any(each.isVisible() for each in self.window.findChildren(QWidget, name)):
            holders = [each for each in self.window.findChildren(Drawer) if each.findChild(QWidget, name)]
            # A method's parameters are made only once their fold is open.
            title = holders[0].handle.text() if holders else "Advanced"
            self.unfold("All samples" if name in ("search", "samplesTable") else title)
        return self.find(name)

    def preset(self, title):
        self.choose("preset", title)
        self.window.activateWindow()  # off screen, a list that closes does not give the focus back
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def switch(self, plot, text):
        """Click an entry of a plot's right-click menu."""
        self.qtbot.mouseClick(self.canvas(plot).viewport(), RIGHT)
        (menu,) = self.dialogs(QMenu)
        action = next(each for each in menu.actions() if each.text() == text)
        self.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.settle()

    def settle(self):
        self.qtbot.wait(1)
        self.qtbot.waitUntil(self.workspace.idle, timeout=30_000)
        self.qtbot.wait(10)
        self.qtbot.waitUntil(lambda: not self.workspace.turns.waiting)
        QApplication.processEvents()  # new widgets are shown in the next round

    def open(self, path):
        self.window.open_path(path)
        self.settle()

    def open_unanalysed(self, path):
        """As data that are too large to be analysed at once."""
        with patch("gui.commands.files.MOST_CELLS_AT_ONCE", 0):
            self.open(path)

    def notes(self):
        """Unfold the notes, and return what they say."""
        toggle = self.find("allNotes")
        if toggle.isVisible() and not toggle.isChecked():
            self.click(toggle)
        return self.text("notes")

    def click(self, widget, wait=True):
        widget = self.reach(widget) if isinstance(widget, str) else widget
        self.qtbot.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        if wait:
            self.settle()

    def press(self, text, within=None):
        """Click the visible button with this text."""
        buttons = (within or self.window).findChildren(QAbstractButton)
        self.click(next(b for b in buttons if b.isVisible() and b.text().replace("&", "") == text))

    def take(self, remedy):
        """Click a button among the notes."""
        self.notes()
        self.press(remedy, self.find("notes"))

    def run(self):
        self.click("runButton")

    def key(self, key, modifiers=PLAIN):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        self.qtbot.keyClick(self.window, key, modifiers)
        self.settle()

    def menu(self, key):
        action = self.workspace.actions[key]
        assert action.isEnabled()
        action.trigger()
        self.settle()

    def enter(self, name, text):
        field = self.reach(name)
        field.selectAll()
        self.qtbot.keyClicks(field, text)
        self.settle()

    def choose(self, box, text):
        box = self.reach(box) if isinstance(box, str) else box
        target = max(box.findText(text), box.findData(text))
        assert target >= 0
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(target, 0))
        self.qtbot.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()

    def tool(self, name):
        """Click the visible button that has an icon, and this name."""
        buttons = self.window.findChildren(QAbstractButton)
        self.click(next(b for b in buttons if b.isVisible() and b.accessibleName() == name))

    def add_step(self, title):
        menu = self.reach("steps").findChild(QMenu)
        menu.popup(self.window.pos())
        action = next(each for each in menu.actions() if each.text() == title)
        self.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.settle()

    def tab(self, title):
        bar = self.window.findChild(QTabWidget).tabBar()
        index = [bar.tabText(each) for each in range(bar.count())].index(title)
        self.qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
        self.settle()

    def canvas(self, name):
        return self.find(name).findChild(Canvas)

    def pixel(self, name, x, y):
        canvas = self.canvas(name)
        return canvas.mapFromScene(canvas.box.mapViewToScene(QPointF(x, y)))

    def click_at(self, name, x, y, modifiers=PLAIN):
        self.qtbot.mouseClick(self.canvas(name).viewport(), LEFT, modifiers, self.pixel(name, x, y))
        self.settle()

    def drag(self, name, corners, button=LEFT):
        viewport = self.canvas(name).viewport()
        points = [self.pixel(name, *corner) for corner in corners]
        self.qtbot.mousePress(viewport, button, pos=points[0])
        for point in points[1:]:
            self.qtbot.mouseMove(viewport, point)
        self.qtbot.mouseRelease(viewport, button, pos=points[-1])
        self.settle()

    def click_cell(self, grid, row, column=0, modifiers=PLAIN):
        index = grid.model().index(row, column)
        grid.scrollTo(index)
        self.qtbot.mouseClick(grid.viewport(), LEFT, modifiers, grid.visualRect(index).center())
        self.settle()

    def text(self, name):
        widget = self.find(name)
        parts = [widget] if isinstance(widget, QLabel) else widget.findChildren(QLabel)
        texts = [part.text() for part in parts if part.isVisible()]
        return " ".join(texts + [part.toPlainText() for part in widget.findChildren(QTextEdit)])

    def selected(self):
        return {self.document.lineup.label(row).removeprefix("row ") for row in self.workspace.selection.rows}

    def dialogs(self, kind=QDialog):
        return [dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()]

    def count_table(self, rows=None, values=None, ticks=()):
        """Make these choices in Export Table, and return what it then says."""
        if not self.dialogs():
            self.menu("export table")
        (dialog,) = self.dialogs()
        for box, text in (("tableRows", rows), ("tableValues", values)):
            if text:
                self.choose(box, str(text))
        for name in ticks:
            self.click(name)
        self.qtbot.waitUntil(lambda: not dialog.worker.busy, timeout=30_000)
        return f"{self.text('tableHeadline')} {self.text('tableAccount')}"

    def export_table(self, *choices, **named):
        """Up to the question for the file's name."""
        self.count_table(*choices, **named)
        self.press("Export…")

    def name_file(self, path):
        (dialog,) = self.dialogs(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def answer(self, button):
        (box,) = self.dialogs(QMessageBox)
        self.click(box.button(getattr(QMessageBox.StandardButton, button)))

    def leave(self):
        for dialog in self.dialogs():
            dialog.reject()
        self.window.close()
        if self.window.isVisible():
            self.answer("Discard")
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
