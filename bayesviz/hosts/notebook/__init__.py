"""`bv.figure` and `bv.show`, which put a lesson into a notebook as a Plotly figure or as a live widget.

Both take a link, which is a lesson's name in URLs with its settings as a query, such as "boundaries?k=5". Settings
that are given as keywords are written into that link.
"""

import warnings
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import plotly.graph_objects as go

from bayesviz.engine.course import Course
from bayesviz.engine.urls import language_in
from bayesviz.errors import InputError
from bayesviz.exports.link_figure import build_figure
from bayesviz.hosts.course_file import with_own_lessons
from bayesviz.hosts.notebook.keywords import with_settings
from bayesviz.hosts.notebook.table import NotebookTable
from bayesviz.language.languages import ENGLISH
from bayesviz.language.messages import quoted, say

if TYPE_CHECKING:
    from bayesviz.hosts.notebook.widget import LiveLesson


def figure(
    link: str, panel: int | None = None, *, data: Any = None, course: str | PathLike[str] | None = None, **settings: Any
) -> go.Figure:
    """Return a lesson's picture as a Plotly figure.

    Parameters
    ----------
    link : str
        A lesson's name in URLs, with or without settings, such as "boundaries" or "boundaries?k=5".
    panel : int, optional
        The one panel to draw, counting from 1. By default all panels are drawn.
    data : DataFrame or path, optional
        Your own table. A built-in data set is chosen in the link instead, as in "boundaries?data=iris".
    course : path, optional
        A Python file with lessons of your own.
    **settings : number, bool, str, list or list of lists
        Settings by their names in links, including `view` and `lang`. They override those in `link`. A list of lists
        fills an editable table, header row first.

    Returns
    -------
    plotly.graph_objects.Figure
        The picture, with its headline as the title.

    Examples
    --------
    >>> import bayesviz as bv
    >>> bv.figure("boundaries", k=5) == bv.figure("boundaries?k=5")
    True
    >>> figure = bv.figure("urns", urns=[["red", "black"], [3, 1], [1, 1]], draws="rr")
    """
    lessons = _load_course(course)
    link = with_settings(lessons, link, settings)
    parsed_link = NotebookTable.of(data).link(lessons, link)
    picture = build_figure(parsed_link, panel, language_in(link) or ENGLISH)
    # A data file can be ambiguous, as in whether 1,234 has a decimal comma. A figure cannot ask, so it warns, and of
    # one question at a time, because each suggested answer includes the answers to the questions before it.
    if questions := parsed_link.questions():
        warnings.warn(questions[0], stacklevel=2)
    return picture


def show(link: str, data: Any = None, *, course: str | PathLike[str] | None = None, **settings: Any) -> "LiveLesson":
    """Return a whole interactive lesson as a notebook widget. This needs the package anywidget.

    Parameters
    ----------
    link : str
        A lesson's name in URLs, with or without settings, such as "curves" or "curves?degree=9".
    data : DataFrame or path, optional
        Your own table. A built-in data set is chosen in the link instead, as in "boundaries?data=iris".
    course : path, optional
        A Python file with lessons of your own.
    **settings : number, bool, str, list or list of lists
        Settings by their names in links, including `view` and `lang`. They override those in `link`. A list of lists
        fills an editable table, header row first.

    Returns
    -------
    LiveLesson
        The widget. Its attribute `link` follows what the user sets in the lesson, and can be assigned to.

    Examples
    --------
    >>> import bayesviz as bv
    >>> lesson = bv.show("curves", degree=9)
    >>> lesson.link
    'curves?degree=9'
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

    lessons = _load_course(course)
    return LiveLesson(lessons, with_settings(lessons, link, settings), NotebookTable.of(data))


def _load_course(path: str | PathLike[str] | None) -> Course:
    if not isinstance(path, str | PathLike | None):
        raise InputError(say("The course must be the path of a file, not {text}.", text=quoted(path)))
    return with_own_lessons(Path(path) if path else None)
