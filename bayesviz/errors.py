"""The one error that users are meant to see."""


class InputError(ValueError):
    """Input that has no answer. The message names the cause in words that a student understands."""
