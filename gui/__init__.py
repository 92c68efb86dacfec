"""The window. It is the only package that imports Qt."""

from algorithms.forwarding import keep_earlier_paths
from gui.moved import MOVED, NAMES

keep_earlier_paths(__name__, MOVED, NAMES)
