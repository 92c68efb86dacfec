"""The estimator contract, and what the methods of each family share."""
