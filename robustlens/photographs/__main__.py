"""Fetch the weights ahead of their first use."""

from algorithms.progress import Reporter
from robustlens.photographs import weights

if __name__ == "__main__":
    weights.load(None, Reporter())
