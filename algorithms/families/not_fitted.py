"""Imported only where scikit-learn is already loaded."""

from sklearn import exceptions

from algorithms.errors import InputError


class NotFittedError(InputError, exceptions.NotFittedError):
    """Caught by code that expects either."""
