"""Corrections and missing codes, as people type them."""

from pathlib import Path

from robustlens.data.dataset import Dataset
from robustlens.data.edits import Edit


def missing_code(typed: float | str) -> float:
    return float(typed)


def read_edits(path: Path, dataset: Dataset) -> tuple[Edit, ...]:
    raise NotImplementedError
