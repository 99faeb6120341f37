"""The errors that people are meant to see: one for visitors, and one for a lesson's author."""


class InputError(ValueError):
    """Input that has no answer. The message names the cause in words that a student understands."""


class LessonError(Exception):
    """A fault in a lesson's code. The message tells its author what to mend."""
