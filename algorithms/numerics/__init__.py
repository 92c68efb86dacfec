"""Arrays, linear algebra, subspaces and neighbours: what every method computes with."""
