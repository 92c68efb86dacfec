"""A large ENVI cube in the window: how long it takes to open, fit and draw, and in how much memory."""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtWidgets import QTabWidget
from spectral.io import envi

from benchmarks.common import K, print_table
from benchmarks.window import Trial, prepare
from gui.views.spectra import SpectraView
from gui.views.values import Values

SIDE = 500
BANDS = 200
MOST_MEGABYTES = 3000


def write_cube(header: Path) -> Path:
    """Five bands of varying height, with noise. A disc has a sixth, and one corner has no data."""
    random = np.random.default_rng(0)
    axis = np.linspace(0, 1, BANDS)
    peaks = np.exp(-(((axis - np.linspace(0.1, 0.9, K + 1)[:, None]) / 0.05) ** 2))
    y, x = np.indices((SIDE, SIDE))
    heights = random.normal(1, 0.1, (SIDE, SIDE, K + 1))
    heights[..., K] = 0.3 * (np.hypot(x - 300, y - 150) < 30)
    values = heights @ peaks + random.normal(0, 0.005, (SIDE, SIDE, BANDS))
    values[x + y < 100] = -9999
    fields = {"wavelength": list(range(900, 900 + 4 * BANDS, 4)), "data ignore value": -9999}
    envi.save_image(str(header), values, dtype=np.float32, interleave="bil", metadata=fields)
    return header


def in_the_window(header: Path) -> None:
    _ = prepare(header.parent)
    trial = Trial()
    (tabs,) = trial.window.findChildren(QTabWidget)[:1]

    def timed(name: str, start: Callable[[], object]) -> list[object]:
        begun = time.perf_counter()
        stall = trial.longest_stall(start)
        return [name, time.perf_counter() - begun, stall]

    steps: dict[str, Callable[[], object]] = {
        "Open": partial(trial.window.open_path, header),
        "Fit": trial.actions["run"].trigger,
        "Draw the map": lambda: tabs.setCurrentWidget(trial.window.findChildren(Values)[0]),
        "Draw the spectra": lambda: tabs.setCurrentWidget(trial.window.findChildren(SpectraView)[0]),
    }
    headings = [f"{SIDE} × {SIDE} × {BANDS}", "Time (s)", "Longest stall (ms)"]
    print_table(headings, (timed(name, start) for name, start in steps.items()))
    trial.longest_stall(trial.settle, linger=10)  # work in the background takes memory, too
    assert trial.workspace.document.run
    trial.workspace.document.open(None)
    trial.window.close()


def run(folder: Path) -> None:
    """The window has a process of its own, so that nothing else counts towards its memory."""
    job = psutil.Popen([sys.executable, "-m", "benchmarks.cube", write_cube(folder / "cube.hdr")])
    peak = 0
    while job.poll() is None:
        peak = max(peak, job.memory_info().rss)
        time.sleep(0.005)
    if job.returncode:
        raise subprocess.CalledProcessError(job.returncode, job.args)
    print_table(["Peak memory (MB)"], [[peak / 1e6]])
    assert peak / 1e6 < MOST_MEGABYTES


if __name__ == "__main__":
    in_the_window(Path(sys.argv[1]))
