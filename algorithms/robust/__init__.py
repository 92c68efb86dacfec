"""Estimates of location, scale and direction that outliers cannot move."""
