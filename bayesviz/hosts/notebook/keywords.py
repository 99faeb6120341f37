"""Writes the keyword settings of `bv.figure` and `bv.show` into a link, such as "boundaries?k=5"."""

import re
from collections.abc import Mapping
from numbers import Number
from typing import Any

import numpy as np

from bayesviz.engine.course import Course
from bayesviz.engine.link import UNKNOWN_NAME, Link
from bayesviz.engine.urls import LANG, join_url, language_in, split_url
from bayesviz.errors import InputError
from bayesviz.hosts.link_arguments import lecture_or_link
from bayesviz.kit.cells import write_cells
from bayesviz.kit.controls import Text
from bayesviz.language.messages import joined, quoted, say, sentences
from bayesviz.language.number_parsing import fraction

# These keywords select a slide of a lecture or a step of a guided tour, whose settings the other keywords then change.
SLIDE_KEYWORDS = ("lecture", "slide", "step")
MAX_DECIMALS = 12  # By default, a slider refuses a number with more decimals.
SEQUENCE_TYPES = (list, tuple, range, np.ndarray)


def with_settings(course: Course, link: str, settings: Mapping[str, Any]) -> str:
    """Return the link with the keyword settings written into it, or raise InputError if the lesson refuses one."""
    if not settings or not isinstance(link, str):  # A link that is not text is refused later, when it is opened.
        return link
    path, query = split_url(link)
    link = join_url(path, query | {name: str(settings[name]) for name in (*SLIDE_KEYWORDS, LANG) if name in settings})
    lesson_link = lecture_or_link(course, link)
    if not isinstance(lesson_link, str):  # A link to a whole lecture is also left for the caller to handle.
        return link
    lesson, query = course.parse_link(lesson_link)
    controls, errors = lesson.settings.controls, []
    for name, value in settings.items():
        try:
            if name != LANG:
                query[name] = _format_setting(name, value, is_text_box=isinstance(controls.get(name), Text))
        except InputError as error:
            errors.append(str(error))
    notices = Link.read(lesson, query).notices  # error messages, by the name of the setting
    errors += [notice for name, notice in notices.items() if name in settings or name == UNKNOWN_NAME]
    if errors:
        hint = say("The settings of {lesson} are {names}.", lesson=quoted(lesson.slug), names=joined(sorted(controls)))
        raise InputError(sentences(*errors, hint))
    if language := language_in(link):
        query[LANG] = language.code
    return join_url(lesson.slug, query)


def _format_setting(name: str, value: Any, is_text_box: bool) -> str:
    """Return a keyword's value as link text. A flat list is one row of a table, or the words in a text box."""
    if not _is_sequence(value):
        return _format_scalar(name, value)
    if is_text_box:
        return " ".join(_format_scalar(name, item) for item in value)
    rows = value if all(map(_is_sequence, value)) else [value]
    return write_cells(tuple(tuple(_format_scalar(name, cell) for cell in row) for row in rows))


def _is_sequence(value: Any) -> bool:
    return isinstance(value, SEQUENCE_TYPES) and np.iterable(value)  # An array without dimensions is not iterable.


def _format_scalar(name: str, value: Any) -> str:
    if not isinstance(value, str | Number | np.bool_):
        raise InputError(say("The setting {name} cannot take {text}.", name=quoted(name), text=quoted(value)))
    if not isinstance(value, float | np.floating) or not 1e-6 <= abs(float(value)) < 1e6:
        return str(value)
    # Rounding turns 0.1 + 0.2 into 0.3. But the float 1 / 3 stands for 1/3, as everywhere in the library.
    text = np.format_float_positional(value, MAX_DECIMALS, trim="-")
    exact = fraction(float(value))
    if exact.denominator <= 1_000 and 10**MAX_DECIMALS % exact.denominator:  # a simple fraction with no exact decimal
        return str(exact)
    # In a link, 1.125 can also be read as 1125 with a thousands separator. A fourth decimal rules that out.
    return f"{text}0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text
