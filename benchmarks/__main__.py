"""Run the benchmarks that are named, or all that make their own data. `quality` takes a folder of sets."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

names = sys.argv[1:] or [
    "commands",
    "peers",
    "scaling",
    "cells",
    "reading",
    "streaming",
    "window",
    "calibration",
]
if "quality" in names:
    if names[:-1] != ["quality"]:
        sys.exit("Usage: python -m benchmarks quality FOLDER")
    import_module("benchmarks.quality").run(Path(names[1]))
else:
    for name in names:
        with TemporaryDirectory() as folder:
            import_module(f"benchmarks.{name}").run(Path(folder))
