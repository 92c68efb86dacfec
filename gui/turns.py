"""Chores of the window's own thread, spread out so that it stays responsive."""

import time
from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer

TURN_SECONDS = 0.015
PAUSE_MS = 4  # in which the window paints what is ready, and answers the user
LAYOUT_DEPTH = 8  # a change of size climbs one widget in each pass, and would be painted after each


class Turns(QObject):
    """A chore that is added several times before its turn is done once."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.waiting: dict[Callable[[], object], None] = {}
        self._clock = QTimer(self, singleShot=True)
        self._clock.timeout.connect(self._work)

    def add(self, chore: Callable[[], object]) -> None:
        self.waiting[chore] = None
        if not self._clock.isActive():
            self._clock.start(0)

    def _work(self) -> None:
        end = time.perf_counter() + TURN_SECONDS
        while self.waiting and time.perf_counter() < end:
            chore = next(iter(self.waiting))
            del self.waiting[chore]
            chore()
        for _ in range(LAYOUT_DEPTH):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if self.waiting:
            self._clock.start(PAUSE_MS)
