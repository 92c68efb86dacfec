"""Run the benchmarks that are named, or all that need no data or weights. Four take the paths of data."""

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
    "forecast",
    "network",
    "window",
    "cube",
    "calibration",
    "known_good",
]
ON_SETS = ("quality", "reasons", "plant")
if names[0] == "faces":
    if len(names) < 2:
        sys.exit("Usage: python -m benchmarks faces FILE...")
    import_module("benchmarks.faces").run([Path(name) for name in names[1:]])
elif set(names) & set(ON_SETS):
    if len(names) != 2 or names[0] not in ON_SETS:
        sys.exit("Usage: python -m benchmarks quality|reasons|plant FOLDER")
    import_module(f"benchmarks.{names[0]}").run(Path(names[1]))
else:
    for name in names:
        with TemporaryDirectory() as folder:
            import_module(f"benchmarks.{name}").run(Path(folder))
