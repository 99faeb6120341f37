"""The one error that users are meant to see."""


class InputError(ValueError):
    """Input that has no answer. The message names the cause in words that a student understands."""


def quoted(text: object, longest: int = 40) -> str:
    """A user's value, short enough to stand in a message."""
    text = str(text)
    return f"“{text if len(text) <= longest else text[:longest] + '…'}”"
