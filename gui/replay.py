"""Which recorded iteration is on show."""

from PySide6.QtCore import QObject, QTimer, Signal

from gui.document import Document

WHOLE_MS = 5000
SLOWEST_MS = 600


class Replay(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.step: int | None = None  # None is the final result
        self._clock = QTimer(self)
        self._clock.timeout.connect(self._advance)
        document.lineup_changed.connect(self._stop)

    @property
    def count(self) -> int:
        return len(self._document.run.iterations) if self._document.run else 0

    @property
    def playing(self) -> bool:
        return self._clock.isActive()

    def go_to(self, step: int) -> None:
        self.step = step if step < self.count - 1 else None
        if self.step is None:
            self._clock.stop()
        self.changed.emit()

    def play_or_pause(self) -> None:
        if self.playing:
            self._clock.stop()
            self.changed.emit()
        else:
            self._clock.start(min(WHOLE_MS // max(self.count, 1), SLOWEST_MS))
            self.go_to(self.step or 0)

    def _advance(self) -> None:
        self.go_to((self.step or 0) + 1)

    def _stop(self) -> None:
        self.go_to(self.count)
