"""Dialogs. None runs an event loop of its own, so jobs can finish and the window can close meanwhile."""
