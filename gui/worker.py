"""Long jobs, run off the window's thread."""

import atexit
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QObject, QThread, QTimer, Signal

from algorithms.progress import Callback, Cancelled, Progress

T = TypeVar("T")
FRAME_MS = 33


class Job(QThread):
    def __init__(self, task: Callable[[Callback], Any], done: Callable[[Any], object]) -> None:
        super().__init__()
        self.task, self.done = task, done
        self.reports: deque[Progress] = deque()
        self.result: Any = None
        self.error: Exception | None = None
        self.cancelled = False

    def run(self) -> None:
        try:
            self.result = self.task(self._report)
        except Exception as error:
            self.error = error

    def _report(self, report: Progress) -> None:
        if self.cancelled:
            raise Cancelled
        self.reports.append(report)


# Destroying a thread that still runs aborts the process, so jobs are held here until they end.
_running: set[Job] = set()


@atexit.register
def finish_jobs() -> None:
    """Cancel every job, and wait for it to notice."""
    for job in _running:
        job.cancelled = True
    while _running:
        _running.pop().wait()


@cache
def _collect_garbage_in_this_thread() -> GarbageCollector:
    """Python's collector, if it fired in a job, could destroy Qt objects there."""
    return GarbageCollector(interval=1.0)


class Worker(QObject):
    """Runs one job at a time. A new job cancels the last, and a cancelled job's result is dropped."""

    busy_changed = Signal()
    progressed = Signal(list)  # the reports since the last frame
    failed = Signal(Exception)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        _collect_garbage_in_this_thread()
        self._job: Job | None = None
        self._frames = QTimer(self, interval=FRAME_MS)
        self._frames.timeout.connect(self._pass_on_reports)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, stage: str, task: Callable[[Callback], T], done: Callable[[T], object]) -> None:
        self.cancel()
        job = self._job = Job(task, done)
        _running.add(job)
        job.finished.connect(self._reap)
        self.busy_changed.emit()
        self.progressed.emit([Progress(stage)])
        self._frames.start()
        job.start()

    def cancel(self) -> None:
        """Answers at once; the thread winds down by itself."""
        if self._job:
            self._job.cancelled = True
            self._release()

    def _release(self) -> None:
        self._job = None
        self._frames.stop()
        self.busy_changed.emit()

    def _pass_on_reports(self) -> None:
        if self._job and (waiting := self._job.reports):
            self.progressed.emit([waiting.popleft() for _ in range(len(waiting))])

    def _reap(self) -> None:
        job = self.sender()
        if not isinstance(job, Job):
            return
        job.wait()
        _running.discard(job)
        result, error, job.result, job.error = job.result, job.error, None, None
        if job is self._job:
            self._release()
            if error:
                self.failed.emit(error)
            else:
                job.done(result)
