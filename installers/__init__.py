"""Stand-alone builds, for users who have no Python: `uv run --group bundle python -m installers`."""
