"""Fitting, and judging new samples."""
