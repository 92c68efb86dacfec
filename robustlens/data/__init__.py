"""What was read, and the roles of its columns."""
