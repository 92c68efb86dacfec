"""The one error that is the user's to mend."""


class InputError(ValueError):
    """Data or settings that cannot be used. The message names the cause and, where it can, the remedy."""
