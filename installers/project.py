"""What is built, and where."""

import tomllib
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION = PROJECT["version"]

NAME = "RobustLens"
COMMAND = "robustlens"
WINDOWED = "robustlensw"  # as in pythonw. Windows would take RobustLens.exe for the command.

WORK = ROOT / "build"
