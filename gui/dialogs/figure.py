"""A figure's size, type and words, beside a preview."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QSizePolicy,
    QWidget,
)

from algorithms import InputError
from algorithms.progress import Callback
from gui.widgets import STRETCH, checkbox, choice, column, describe, label, row
from gui.worker import Worker
from gui.workspace import Workspace
from robustlens.plots.page import FONT_SIZES, MM_PER_INCH, RESOLUTIONS, SIDES, Page
from robustlens.plots.spec import Plot

Standard = QDialogButtonBox.StandardButton
PRESETS = {
    "One column, 85 mm": (85, 70),
    "A column and a half, 120 mm": (120, 90),
    "Two columns, 175 mm": (175, 115),
    "Slide, 254 mm": (254, 143),
}
CUSTOM = "Custom"
FORMATS = {"PNG": ".png", "TIFF": ".tiff", "PDF": ".pdf", "SVG": ".svg"}
PAUSE_MS = 200
PREVIEW_PIXELS = 1400


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setAccessibleName("Preview of the figure")
        self.setMinimumSize(360, 280)

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().mid())
            if not self.image.isNull():
                ratio = self.devicePixelRatioF()
                room = (self.size() - QSize(24, 24)) * ratio
                shown = self.image.scaled(
                    room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
                )
                shown.setDevicePixelRatio(ratio)
                margin = (self.size() - shown.size() / ratio) / 2
                painter.drawImage(margin.width(), margin.height(), shown)


class FigureDialog(QDialog):
    def __init__(self, workspace: Workspace, plot: Plot, then: Callable[[Plot, Page, str], None]) -> None:
        super().__init__(workspace.front())
        self.setWindowTitle("Save Figure")
        self._workspace = workspace
        self._plot = plot
        self._then = then
        self._worker = Worker(self)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._worker.failed.connect(self._refuse)
        self._pause.timeout.connect(self._draw)
        self.preview = Preview()
        self._facts = label()
        self._form = QFormLayout()
        self._facts.setObjectName("figureFacts")
        buttons = QDialogButtonBox(Standard.Save | Standard.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._save = buttons.button(Standard.Save)
        self._save.setText("Save…")
        self._add_fields()
        sides = row(column(self._form, STRETCH), column(self.preview, self._facts), spacing=16)
        sides.setStretch(1, 1)
        self.preview.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setLayout(column(sides, buttons, margin=12))
        self.resize(920, 520)
        self.finished.connect(self._finish)
        self._changed()

    def _add_fields(self) -> None:
        plot = self._plot
        (width, height) = Page().millimetres(self._plot)
        self._preset = choice(
            "Size", "Widths that journals ask for.", self._take_preset, [*PRESETS, CUSTOM], 20
        )
        self._preset.setObjectName("figurePreset")
        self._form.addRow("Si&ze", self._preset)
        self._width = self._number("Width", "mm", SIDES, width, "Of the whole figure.")
        self._height = self._number("Height", "mm", SIDES, height, "Of the whole figure, with its legend.")
        self._dpi = self._number("Resolution", "dpi", RESOLUTIONS, 300, "Journals ask for 300 to 1,200.", 0)
        self._font = self._number("Font size", "pt", FONT_SIZES, 9, "As it will be printed.")
        self._title = self._text("Title", plot.title)
        self._across = self._text("Horizontal axis", plot.x_title)
        self._up = self._text("Vertical axis", plot.y_title)
        stored = self._workspace.settings.value
        self._legend, self._grey = (
            checkbox(name, tip, self._changed, bool(stored(f"figure/{name}", usual, bool)))
            for name, tip, usual in (
                ("Legend", "Explain the colours and shapes.", True),
                ("Greyscale", "Tones and patterns take the place of colours.", False),
            )
        )
        for box in (self._legend, self._grey):
            box.setObjectName(f"figure{box.text()}")
            self._form.addRow("", box)
        self._format = choice("Format", "In PDF and SVG, text stays text.", self._changed, FORMATS)
        self._format.setObjectName("figureFormat")
        with QSignalBlocker(self._format):
            self._format.setCurrentText(str(stored("figure/Format", "PNG")))
        self._form.addRow("F&ormat", self._format)

    def _number(
        self, name: str, unit: str, ends: tuple[int, int], usual: float, tip: str, decimals: int = 1
    ) -> QDoubleSpinBox:
        field = QDoubleSpinBox(decimals=decimals, minimum=ends[0], maximum=ends[1], suffix=f" {unit}")
        field.setValue(cast(float, self._workspace.settings.value(f"figure/{name}", usual, float)))
        field.valueChanged.connect(self._changed)
        self._add(name, field, tip)
        return field

    def _text(self, name: str, text: str) -> QLineEdit:
        field = QLineEdit(text)
        field.setCursorPosition(0)
        field.textChanged.connect(self._changed)
        self._add(name, field, "Leave it empty for none.")
        return field

    def _add(self, name: str, field: QWidget, tip: str) -> None:
        field.setObjectName(f"figure{name.split()[0]}")
        describe(field, name, tip)
        self._form.addRow(name, field)

    def _take_preset(self) -> None:
        if size := PRESETS.get(self._preset.currentText()):
            self._width.setValue(size[0])
            self._height.setValue(size[1])
            self._font.setValue(Page(size).points)

    def _size(self) -> tuple[float, float]:
        return self._width.value(), self._height.value()

    def _page(self) -> Page:
        return Page(
            self._size(),
            round(self._dpi.value()),
            self._font.value(),
            self._legend.isChecked(),
            self._grey.isChecked(),
        )

    def _titled(self) -> Plot:
        return replace(
            self._plot, title=self._title.text(), x_title=self._across.text(), y_title=self._up.text()
        )

    def _changed(self) -> None:
        with QSignalBlocker(self._preset):
            self._preset.setCurrentText(
                next((n for n, size in PRESETS.items() if size == self._size()), CUSTOM)
            )
        self._worker.cancel()
        try:
            page = self._page()
        except InputError as error:
            self._pause.stop()
            self._refuse(error)
            return
        facts = "{:g} × {:g} mm".format(*self._size())
        is_picture = self._format.currentText() in ("PNG", "TIFF")
        self._facts.setText(
            facts + (", {:,} × {:,} pixels".format(*page.pixels(self._plot)) if is_picture else "")
        )
        self._save.setEnabled(True)
        self._pause.start()

    def _draw(self) -> None:
        dpi = max(RESOLUTIONS[0], round(PREVIEW_PIXELS * MM_PER_INCH / max(self._size())))
        task = partial(picture_of, self._titled(), replace(self._page(), dpi=dpi))
        self._worker.start("Drawing the figure", task, self.preview.show_image)

    def _refuse(self, error: Exception) -> None:
        self.preview.show_image(QImage())
        self._facts.setText(self._workspace.explain(error))
        self._save.setEnabled(False)

    def _finish(self, accepted: int) -> None:
        self._pause.stop()
        self._worker.cancel()
        if accepted:
            kept: dict[str, object] = {
                f.accessibleName(): f.value() for f in self.findChildren(QDoubleSpinBox)
            }
            kept |= {box.text(): box.isChecked() for box in (self._legend, self._grey)}
            for name, value in (kept | {"Format": self._format.currentText()}).items():
                self._workspace.settings.setValue(f"figure/{name}", value)
            self._then(self._titled(), self._page(), FORMATS[self._format.currentText()])


def picture_of(plot: Plot, page: Page, progress: Callback) -> QImage:
    from robustlens.writers.figure import rendered

    return QImage.fromData(rendered(plot, "png", page))
