"""Measurements of speed and memory. Run them all with `uv run python -m benchmarks`."""
