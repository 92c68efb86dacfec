"""What the window shows while nothing is open."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from gui.commands.files import FileCommands
from gui.widgets import STRETCH, button, column, emptied, holding, label, row, scrolling
from gui.workspace import Workspace
from robustlens.examples import EXAMPLES
from robustlens.wording import shortened


class StartPage(QWidget):
    def __init__(self, workspace: Workspace, files: FileCommands) -> None:
        super().__init__()
        self._files, self._workspace = files, workspace
        self._recent = column()
        examples = QGridLayout()
        examples.setColumnStretch(1, 1)
        for line, (key, example) in enumerate(EXAMPLES.items()):
            examples.addWidget(
                button(example.title, example.credit, partial(files.open_example, key)), line, 0
            )
            examples.addWidget(label(example.summary), line, 1)
        lists = row(spacing=30)
        lists.addLayout(column(label("Examples", bold=True), examples, STRETCH), 3)
        lists.addLayout(column(label("Recent files", bold=True), self._recent, STRETCH), 1)
        title = label("RobustLens", bold=True, size=2)
        about = label("Find the samples that do not fit, and see why.", wrap=False)
        tutorial = button("Five-minute tutorial", "Open the manual.", workspace.actions["manual"].trigger)
        top = column(title, row(about, STRETCH, tutorial))
        page = holding(column(STRETCH, top, self._drop_area(), lists, STRETCH, margin=12, spacing=12))
        page.setMaximumWidth(980)
        self.setLayout(column(scrolling(holding(row(page)))))
        workspace.document.opened.connect(self._list_recent)
        self._list_recent()

    def _drop_area(self) -> QFrame:
        actions = [self._workspace.actions[key] for key in ("open", "open folder", "paste")]
        buttons = [
            button(action.text().replace("&", ""), action.toolTip(), action.trigger) for action in actions
        ]
        return drop_area("Drop a table, or a folder of images or spectra", *buttons)

    def _list_recent(self) -> None:
        emptied(self._recent)
        for path in self._workspace.recent():
            self._recent.addWidget(
                button(shortened(path.name, 28), str(path), partial(self._files.open_path, path))
            )
        if not self._recent.count():
            self._recent.addWidget(label("None yet."))


def drop_area(invitation: str, *buttons: QWidget) -> QFrame:
    area, words = QFrame(), label(invitation, size=1.3)
    area.setObjectName("dropArea")
    area.setStyleSheet("#dropArea { border: 2px dashed gray; border-radius: 10px; }")
    words.setAlignment(Qt.AlignmentFlag.AlignCenter)
    area.setLayout(column(words, row(STRETCH, *buttons, STRETCH), margin=30, spacing=12))
    return area
