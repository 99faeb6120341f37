"""Turns an exception in a lesson's code into a message that tells its author what is wrong, and on which line."""

import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb

from bayesviz.errors import InputError, LessonError
from bayesviz.language.messages import say
from bayesviz.progress import Interruption

LIBRARIES = Path(__file__).parents[1], Path(sysconfig.get_path("stdlib"))  # the folders of bayesviz and of Python


def is_author_code(file: str) -> bool:
    """Whether the file belongs to the lesson's author, and not to bayesviz, Python or an installed package."""
    path = Path(file)
    installed = {"site-packages", "dist-packages"} & set(path.parts)
    return path.is_file() and not installed and not any(map(path.is_relative_to, LIBRARIES))


@contextmanager
def lesson_errors(*expected: type[Exception]) -> Iterator[None]:
    """Turn an error in a lesson's code into a LessonError that names its line. The `expected` errors pass through."""
    try:
        yield
    except SyntaxError as error:
        raise _error_at(error.filename or "", error.lineno, error.msg) from error
    except (Exception, SystemExit) as error:
        if isinstance(error, (Interruption, *expected)):  # An Interruption only cancels the computation.
            raise
        fault = str(error) if isinstance(error, LessonError | InputError) else f"{type(error).__name__}: {error}"
        if isinstance(error, SystemExit):
            fault = say("A lesson must not call exit(), since that would end the program that runs it.")
        calls = extract_tb(error.__traceback__)[1:]  # The first entry is this function itself.
        author_calls = [call for call in calls if is_author_code(call.filename)]
        if author_calls:
            raise _error_at(author_calls[-1].filename, author_calls[-1].lineno, fault) from error
        if isinstance(error, LessonError):
            raise
        place = f"{Path(calls[-1].filename).name}:{calls[-1].lineno}"
        raise LessonError(
            say("The lesson gave bayesviz something that it cannot use, at {place}. {fault}", place=place, fault=fault)
        ) from error


def _error_at(file: str, line: int | None, fault: str) -> LessonError:
    return LessonError(say("Mend {file}, line {line}. {fault}", file=Path(file).name, line=line, fault=fault))
