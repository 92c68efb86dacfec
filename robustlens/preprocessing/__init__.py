"""From a dataset to the matrix that a method sees."""
