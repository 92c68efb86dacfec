"""Project and model files. docs/formats.md describes them."""

from robustlens.storage.archive import load, store

__all__ = ["load", "store"]
