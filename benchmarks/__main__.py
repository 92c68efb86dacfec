"""Run the benchmarks that are named, or all that make their own data. Two take a folder of sets."""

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
ON_SETS = ("quality", "reasons")
if set(names) & set(ON_SETS):
    if len(names) != 2 or names[0] not in ON_SETS:
        sys.exit("Usage: python -m benchmarks quality|reasons FOLDER")
    import_module(f"benchmarks.{names[0]}").run(Path(names[1]))
else:
    for name in names:
        with TemporaryDirectory() as folder:
            import_module(f"benchmarks.{name}").run(Path(folder))
