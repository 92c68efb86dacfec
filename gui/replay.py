"""Which recorded iteration is on show."""

from PySide6.QtCore import QObject, QTimer, Signal

from gui.document import Document
from robustlens.plots.replay import can_replay, sentence_at

WHOLE_MS = 5000
SLOWEST_MS = 600
READING_MS = 2200  # for a new sentence


class Replay(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.step: int | None = None  # None is the final result
        self.sentence = ""
        self._clock = QTimer(self)
        self._clock.timeout.connect(self._advance)
        document.lineup_changed.connect(self.stop)

    @property
    def count(self) -> int:
        run = self._document.run
        return len(run.iterations) if run and can_replay(run) else 0


    @property
    def playing(self) -> bool:
        return self._clock.isActive()

    def go_to(self, step: int) -> None:
        """The result follows the last step."""
        before = self.sentence
        self.step = step if step < self.count else None
        run = self._document.run
        self.sentence = sentence_at(run, self.step) if run else ""
        if self.step is None:
            self._clock.stop()
        elif self.sentence != before or step == self.count - 1:
            self._clock.setInterval(READING_MS)
        else:
            self._clock.setInterval(min(WHOLE_MS // self.count, SLOWEST_MS))
        self.changed.emit()

    def play_or_pause(self) -> None:
        if self.playing:
            self._clock.stop()
            self.changed.emit()
        else:
            self._clock.start()
            self.go_to(self.step or 0)

    def _advance(self) -> None:
        self.go_to((self.step or 0) + 1)

    def stop(self) -> None:
        self.go_to(self.count)
