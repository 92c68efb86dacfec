"""Plots and tables. They never call each other: each watches the document and the selection."""
