"""Run the benchmarks that are named, or all of them."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

for name in sys.argv[1:] or ["peers", "scaling", "reading", "streaming", "window", "calibration"]:
    with TemporaryDirectory() as folder:
        import_module(f"benchmarks.{name}").run(Path(folder))
