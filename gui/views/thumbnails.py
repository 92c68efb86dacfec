"""Samples that are pictures, as Qt images."""

import numpy as np
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from algorithms.numerics.arrays import Array
from gui import theme
from robustlens.explain.evidence import regular_range
from robustlens.plots.evidence import picture
from robustlens.plots.photographs import with_heat_map
from robustlens.plots.spec import colored
from robustlens.results.samples import Lineup

SIDE = 96


def thumbnail(lineup: Lineup, row: int) -> QImage:
    """A photograph comes with its heat map beside it."""
    run, index = lineup.locate(row)
    if run.dataset.table.photographs:
        image = _image(np.hstack(with_heat_map(run, index)))
        return image.scaled(
            2 * SIDE, SIDE, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
    view = run.view_of(index)
    values = view.part.preparation.readable(view.prepared(np.array([index]))[0])
    image = _image(colored(picture(values, run.model.layout, regular_range(view))))
    return image.scaled(SIDE, SIDE, Qt.AspectRatioMode.KeepAspectRatio)


def _image(pixels: Array) -> QImage:
    rgb = np.ascontiguousarray(pixels)
    return QImage(rgb.data, rgb.shape[1], rgb.shape[0], rgb.strides[0], QImage.Format.Format_RGB888).copy()


def framed(image: QImage, color: str) -> QImage:
    result = image.copy()
    with QPainter(result) as painter:
        painter.setPen(QPen(QColor(color), 6))  # half of it falls outside
        painter.drawRect(result.rect())
    return result


def paled(image: QImage, strength: float) -> QImage:
    result = image.copy()
    with QPainter(result) as painter:
        painter.fillRect(result.rect(), theme.faded(theme.paper(), 1 - strength))
    return result


def as_html(image: QImage) -> str:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return f'<img src="data:image/png;base64,{bytes(buffer.data().toBase64().data()).decode()}">'
