"""Which recorded iteration is on show."""

from PySide6.QtCore import QEasingCurve, QObject, QTimer, QVariantAnimation, Signal

from gui.document import Document
from robustlens.plots.replay import can_replay, sentence_at

WHOLE_MS = 5000
SLOWEST_MS = 600
READING_MS = 2400  # for a new sentence
GLIDING = 0.5  # the share of a step's time in which the points move


class Replay(QObject):
    changed = Signal()
    moved = Signal()  # on the way from one step to the next

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.step: int | None = None  # None is the final result
        self.sentence = ""
        self.arrived = 1.0  # the share of the way from the step before
        self._glide = QVariantAnimation(self)
        self._glide.setStartValue(0.0)
        self._glide.setEndValue(1.0)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._glide.valueChanged.connect(self._move)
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
        self._glide.stop()
        self.arrived = 1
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
        if self.playing:
            self._glide.setDuration(round(GLIDING * self._clock.interval()))
            self._glide.start()
            self._move(0)

    def _move(self, arrived: float) -> None:
        self.arrived = arrived
        self.moved.emit()

    def stop(self) -> None:
        self.go_to(self.count)
