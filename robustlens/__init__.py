"""Everything between a file and a result. No Qt."""
