"""A link in a notebook: as a Plotly figure, or as the live lesson."""

import warnings
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import plotly.graph_objects as go

from bayesviz.engine.course import Course, language_in
from bayesviz.errors import InputError
from bayesviz.exports.picture import figure_of
from bayesviz.hosts.course_file import with_own_lessons
from bayesviz.hosts.notebook.data import Data
from bayesviz.language.languages import ENGLISH
from bayesviz.language.messages import quoted, say

if TYPE_CHECKING:
    from bayesviz.hosts.notebook.widget import LiveLesson


def _course(path: str | PathLike[str] | None) -> Course:
    if not isinstance(path, str | PathLike | None):
        raise InputError(say("The course must be the path of a file, not {text}.", text=quoted(path)))
    return with_own_lessons(Path(path) if path else None)


def figure(
    link: str, panel: int | None = None, *, data: Any = None, course: str | PathLike[str] | None = None
) -> go.Figure:
    """The picture of a link such as "boundaries?k=5", whole or one `panel`, counting from 1.

    `data` is a DataFrame or the path of a table, and `course` a file with lessons of your own.
    """
    read = Data.of(data).link(_course(course), link)
    picture = figure_of(read, panel, language_in(link) or ENGLISH)
    for question in read.questions()[:1]:  # a figure has no buttons to ask with, and each answer includes the last
        warnings.warn(question, stacklevel=2)
    return picture


def show(link: str, data: Any = None, *, course: str | PathLike[str] | None = None) -> "LiveLesson":
    """The whole lesson, live in a notebook's cell. Its `link` follows the hand, and can be set.

    `data` is a DataFrame or the path of a table, and `course` a file with lessons of your own.
    """
    try:
        import anywidget  # noqa: F401
    except ImportError:
        raise InputError(
            say(
                "A live lesson needs anywidget. Install it with {command}, and reload the notebook’s page.",
                command="%pip install anywidget",
            )
        ) from None
    from bayesviz.hosts.notebook.widget import LiveLesson

    return LiveLesson(_course(course), link, Data.of(data))
