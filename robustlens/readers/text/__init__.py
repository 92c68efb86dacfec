"""Typed cells, from delimited text or a workbook, into a table."""
