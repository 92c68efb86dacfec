"""Distances, cutoffs and verdicts."""
