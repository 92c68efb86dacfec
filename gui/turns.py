"""Chores of the window's own thread, spread out so that it stays responsive."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

TURN_SECONDS = 0.02


class Turns(QObject):
    """A chore that is added several times before its turn is done once."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.waiting: dict[Callable[[], object], None] = {}
        self._clock = QTimer(self, interval=0)
        self._clock.timeout.connect(self._work)

    def add(self, chore: Callable[[], object]) -> None:
        self.waiting[chore] = None
        self._clock.start()

    def _work(self) -> None:
        end = time.perf_counter() + TURN_SECONDS
        while self.waiting and time.perf_counter() < end:
            chore = next(iter(self.waiting))
            del self.waiting[chore]
            chore()
        if not self.waiting:
            self._clock.stop()
