"""Files that ship with the program."""

from pathlib import Path

FOLDER = Path(__file__).parent
# An installed copy has the manual among its resources, and a checkout beside them.
MANUAL = FOLDER / "manual" if (FOLDER / "manual").is_dir() else FOLDER.parent / "docs"
