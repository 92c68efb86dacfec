"""What is shown of the samples, one by one or as a table."""
