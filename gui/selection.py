"""The one selection that every view shares."""

from enum import Enum, auto

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal

from algorithms.numerics.arrays import Array


class Mode(Enum):
    REPLACE = auto()
    ADD = auto()
    SUBTRACT = auto()

    @staticmethod
    def of(keys: Qt.KeyboardModifier) -> "Mode":
        if keys & Qt.KeyboardModifier.ShiftModifier:
            return Mode.ADD
        return Mode.SUBTRACT if keys & Qt.KeyboardModifier.ControlModifier else Mode.REPLACE


class Selection(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.mask = np.zeros(0, dtype=bool)
        self.rows = np.zeros(0, dtype=np.intp)

    @property
    def single(self) -> int | None:
        return int(self.rows[0]) if len(self.rows) == 1 else None

    def select(self, rows: Array | list[int] | slice, mode: Mode = Mode.REPLACE) -> None:
        mask = np.zeros_like(self.mask) if mode is Mode.REPLACE else self.mask.copy()
        mask[rows] = mode is not Mode.SUBTRACT
        self._set(mask)

    def clear(self) -> None:
        self.select([])

    def resize(self, size: int, keep: int) -> None:
        """Make room for `size` rows. The first `keep` stay as they are."""
        mask = np.zeros(size, dtype=bool)
        keep = min(keep, size, len(self.mask))
        mask[:keep] = self.mask[:keep]
        self._set(mask)

    def _set(self, mask: Array) -> None:
        self.mask = mask
        self.rows = np.flatnonzero(mask)
        self.changed.emit()
