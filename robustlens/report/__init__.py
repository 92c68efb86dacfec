"""The report: its content once, and a module for each kind of file."""
