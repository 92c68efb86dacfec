"""The images of a table in its own order, for the gallery to show before any is judged."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractListModel, Qt
from PySide6.QtGui import QImage

from gui.views.grid import DECORATION, DISPLAY, TOOLTIP, Index
from gui.views.thumbnails import SIDE
from gui.widgets import tooltip
from robustlens.data.dataset import Dataset
from robustlens.plots.prepared import as_read
from robustlens.plots.spec import colored
from robustlens.wording import counted


class ContactSheet(QAbstractListModel):
    def __init__(self, dataset: Dataset) -> None:
        super().__init__()
        self._dataset = dataset

    def caption(self) -> str:
        return f"{counted(len(self._dataset), 'image')}. Press Run to find the odd ones."

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._dataset)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        name = self._dataset.name_of(index.row())
        if role == DISPLAY:
            return name
        if role == TOOLTIP:
            return tooltip(name)
        if role != DECORATION:
            return None
        rgb = np.ascontiguousarray(colored(as_read(self._dataset.table, index.row())))
        image = QImage(rgb.data, rgb.shape[1], rgb.shape[0], rgb.strides[0], QImage.Format.Format_RGB888)
        return image.copy().scaled(SIDE, SIDE, Qt.AspectRatioMode.KeepAspectRatio)
