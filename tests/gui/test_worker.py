from PySide6.QtCore import QObject

from gui.worker import Worker


def test_a_panic_in_a_job_is_reported_as_a_failure(qtbot):
    def panic(report):
        raise BaseException("out of range")

    parent = QObject()
    results = []
    worker = Worker(parent)
    with qtbot.waitSignal(worker.failed) as failure:
        worker.start("Reading", panic, results.append)
    assert "out of range" in str(failure.args[0]) and not results
