"""The manual, which ships with the program."""

import re
from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QMargins, QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QImage, QTextBlock, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

import resources
from gui.widgets import column, describe, row

PAGES = {
    "tutorial.md": "Tutorial",
    "plots.md": "Reading the plots",
    "flags.md": "How far to trust a flag",
    "data.md": "Data",
    "methods.md": "Methods",
    "commands.md": "Commands and Python",
    "formats.md": "File formats",
    "performance.md": "Performance",
    "installing.md": "Installing and building",
    "architecture.md": "Architecture",
}
PICTURE_WIDTH = 720


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("RobustLens manual")
        self.text = Page()
        self.pages = QListWidget()
        self.pages.addItems(list(PAGES.values()))
        self.pages.setAccessibleName("Pages")
        self.pages.currentRowChanged.connect(lambda place: self.turn_to(list(PAGES)[place]))
        self.text.anchorClicked.connect(lambda link: self.turn_to(link.fileName(), link.fragment()))
        self._search = QLineEdit(placeholderText="Find on this page")
        describe(self._search, "Find on this page", "Type a word. Enter goes to its next place.")
        self._search.returnPressed.connect(self._find)
        for side in (self.pages, self._search):
            side.setFixedWidth(180)
        self.setLayout(row(column(self.pages, self._search), self.text, margin=8))
        self.resize(QSize(1000, 800).boundedTo(parent.size().shrunkBy(QMargins(0, 10, 0, 10))))

    def turn_to(self, page: str, section: str = "") -> None:
        if page:
            self.text.show_markdown((resources.MANUAL / page).read_text(encoding="utf-8"))
            with QSignalBlocker(self.pages):
                self.pages.setCurrentRow(list(PAGES).index(page))
        self.text.scroll_to(section)

    def _find(self) -> None:
        if not self.text.find(self._search.text()):
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
            self.text.find(self._search.text())


class Page(QTextBrowser):
    """Qt reads Markdown, but gives it no spacing, no anchors and no scaling of pictures."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Manual")
        self.document().setDocumentMargin(16)

    def show_markdown(self, text: str) -> None:
        # Qt lays a long page out bit by bit, and changes in between would leave paragraphs blank.
        self.document().setLayoutEnabled(False)
        self.setMarkdown(text)
        for block in self._blocks():
            if (look := block.blockFormat()).headingLevel():
                look.setTopMargin(18)
                look.setBottomMargin(6)
                QTextCursor(block).setBlockFormat(look)
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                shape = table.format()
                shape.setCellPadding(4)
                shape.setBottomMargin(10)
                table.setFormat(shape)
        self.document().setLayoutEnabled(True)

    def scroll_to(self, section: str) -> None:
        for block in self._blocks():
            anchor = re.sub(r"[^\w -]", "", block.text().lower()).replace(" ", "-")
            if block.blockFormat().headingLevel() and anchor == section:
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(round(top))
                return

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return None
        image = QImage(resources.MANUAL / QUrl(name).path())
        ratio = self.devicePixelRatio()
        width = round(ratio * min(image.width(), PICTURE_WIDTH))
        image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image

    def _blocks(self) -> Iterator[QTextBlock]:
        return map(self.document().findBlockByNumber, range(self.document().blockCount()))
