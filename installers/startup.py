"""Runs in a build, before the program."""

import os

# PyInstaller points this at the bundled libraries, and the loader has read it by now. Programs that we start,
# such as the browser for a report, must get the user's own.
os.environ.pop("LD_LIBRARY_PATH", None)
if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = original
