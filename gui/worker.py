"""Long jobs, run off the window's thread."""

import atexit
import gc
from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, QTimer, Signal

from algorithms.progress import Callback, Cancelled, Progress

T = TypeVar("T")
FRAME_MS = 33
COLLECT_MS = 100
FULL_EVERY = 500


class Kind(Enum):
    COMPUTES = auto()
    LOADS = auto()  # its result replaces the open work, which must not change meanwhile
    WRITES = auto()


class Job(QThread):
    def __init__(self, task: Callable[[Callback], Any], done: Callable[[Any], object], kind: Kind) -> None:
        super().__init__()
        self.task = task
        self.done = done
        self.kind = kind
        self.reports: deque[Progress] = deque()
        self.result: Any = None
        self.error: Exception | None = None
        self.cancelled = False

    def run(self) -> None:
        try:
            self.result = self.task(self._report)
        except Exception as error:
            self.error = error
        except BaseException as error:  # the panic of a library in Rust, which must not escape on this thread
            self.error = RuntimeError(f"{type(error).__name__}: {error}")
            self.error.__cause__ = error

    def _report(self, report: Progress) -> None:
        if self.cancelled:
            raise Cancelled
        self.reports.append(report)


class Keeper(QObject):
    """Holds each job until it ends, even if its dialog is gone: destroying a running thread would abort."""

    def __init__(self) -> None:
        super().__init__()
        self.jobs: set[Job] = set()
        # Python's own collector, if it fired in a job, could destroy Qt objects there.
        gc.disable()
        clock = QTimer(self, interval=COLLECT_MS)
        clock.timeout.connect(self._collect)
        clock.start()
        atexit.register(self.finish)

    def hold(self, job: Job) -> None:
        self.jobs.add(job)
        job.finished.connect(self._let_go)

    def finish(self) -> None:
        """Cancel every job, and wait for it to notice."""
        for job in self.jobs:
            job.cancelled = True
        self.wait_for_cancelled()

    def wait_for_cancelled(self) -> None:
        """Other jobs may be those of another window."""
        for job in [job for job in self.jobs if job.cancelled]:
            job.wait()
            self.jobs.discard(job)

    def _collect(self) -> None:
        """Young objects often, so that each pause is short. A full pass is long, and waits for the jobs."""
        young, _, passes = gc.get_count()
        if passes > FULL_EVERY and not self.jobs:
            gc.collect()
        elif young > gc.get_threshold()[0]:
            gc.collect(1)

    def _let_go(self) -> None:
        if isinstance(job := self.sender(), Job):
            job.wait()
            job.result = job.error = None
            self.jobs.discard(job)


keeper = cache(Keeper)


class Worker(QObject):
    """Runs one job at a time. A new job cancels the last, and a cancelled job's result is dropped."""

    busy_changed = Signal()
    progressed = Signal(list)  # the reports since the last frame
    failed = Signal(Exception)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._keeper = keeper()
        self._job: Job | None = None
        self._frames = QTimer(self, interval=FRAME_MS)
        self._frames.timeout.connect(self._pass_on_reports)

    @property
    def busy(self) -> bool:
        return self._job is not None

    @property
    def kind(self) -> Kind | None:
        return self._job.kind if self._job else None

    def start(
        self,
        stage: str,
        task: Callable[[Callback], T],
        done: Callable[[T], object],
        kind: Kind = Kind.COMPUTES,
    ) -> None:
        self.cancel()
        job = self._job = Job(task, done, kind)
        job.finished.connect(self._deliver)
        self._keeper.hold(job)  # second, so that it lets go only after the delivery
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

    def _deliver(self) -> None:
        if (job := self._job) and job is self.sender():
            self._release()
            if job.error:
                self.failed.emit(job.error)
            else:
                job.done(job.result)
