"""The errors whose messages are written for people: for users who give bad input, and for authors of lessons."""


class InputError(ValueError):
    """Raised for input that is invalid or has no answer. It is a `ValueError`.

    Parameters
    ----------
    message : str
        The cause, in words that a student understands.

    Attributes
    ----------
    args : tuple
        The message, as for any exception.

    Examples
    --------
    >>> import bayesviz as bv
    >>> try:
    ...     bv.Die([4])
    ... except bv.InputError as error:
    ...     print(error)
    A die needs at least two faces.
    """


class InputTypeError(InputError, TypeError):
    """Raised for a value of the wrong type, such as a word where a number is needed."""


class LessonError(Exception):
    """Raised for a mistake in a lesson's code. The message tells the lesson's author what to fix."""
