"""Questions and messages."""

import traceback
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QInputDialog, QMessageBox, QWidget

from gui.widgets import tooltip

Button = QMessageBox.StandardButton


def present(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str, buttons: Button) -> QMessageBox:
    box = QMessageBox(icon, "RobustLens", text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def ask(parent: QWidget, question: str, answers: dict[Button, Callable[[], object]]) -> None:
    box = _box(parent, QMessageBox.Icon.Question, question, Button.Cancel)
    for answer in answers:
        box.addButton(answer)
    box.finished.connect(lambda: answers.get(box.standardButton(box.clickedButton()), lambda: None)())
    present(box)


def show_crash(parent: QWidget, error: BaseException) -> None:
    # An error in painting comes again with every frame, and one dialog is enough.
    if any(box.isVisible() for box in parent.findChildren(QMessageBox, "crash")):
        return
    text = (
        f"Something went wrong inside RobustLens: {type(error).__name__}: {error}\n\n"
        "Your data and results are unchanged, and you can go on working. "
        "To report it, attach the file from Help > Show Log Folder."
    )
    box = _box(parent, QMessageBox.Icon.Critical, text, Button.Ok)
    box.setObjectName("crash")
    box.setDetailedText("".join(traceback.format_exception(error)))
    present(box)


def ask_for_text(parent: QWidget, title: str, question: str, then: Callable[[str], object]) -> None:
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(tooltip(question).replace("\n", "<br>"))
    dialog.setOkButtonText(title)
    dialog.accepted.connect(lambda: then(dialog.textValue()))
    present(dialog)
