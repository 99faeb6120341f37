"""The checks that run when a `Lesson` is created. They raise a LessonError that tells its author what to fix.

A view is one tab of a lesson, and a slug is the name of a lesson, view or exercise in URLs. Messages call a
lesson's slug its address.
"""

import re
from collections.abc import Sequence
from typing import Any

from bayesviz.errors import InputError, LessonError
from bayesviz.kit.data_source import DataSource
from bayesviz.kit.exercise import Exercise
from bayesviz.kit.settings import Settings
from bayesviz.kit.view import View
from bayesviz.language.messages import quoted, say

# A control's name is its parameter in the URL. These names are taken, mostly to say how a lesson is presented.
RESERVED = {
    "lang",
    "present",
    "show",
    "predict",
    "guess",
    "practice",
    "exercise",
    "answered",
    "pin",
    "lecture",
    "title",
    "note",
    "slide",
    "step",
    "panels",
    "hide",
    "view",
    "buttons",
    "embed",
}


def check_views(slug: str, views: Sequence[View[Any, Any]]) -> None:
    if not re.fullmatch("[a-z][a-z0-9-]*", slug) or slug == "lecture":
        raise LessonError(
            say(
                "A lesson’s address is of small letters, digits and hyphens, and is not “lecture”. Change {slug}.",
                slug=quoted(slug),
            )
        )
    if not views or not all(isinstance(view, View) for view in views):
        raise LessonError(say("A lesson takes its address, its name, and then one or more of kit.View."))
    slugs = {view.slug for view in views if view.name and re.fullmatch("[a-z0-9-]+", view.slug)}
    if len(views) > 1 and len(slugs) != len(views):
        raise LessonError(
            say("Give each view of {slug} a name, and a slug of its own in small letters.", slug=quoted(slug))
        )
    controls = [(name, control) for view in views for name, control in view.settings.controls.items()]
    reserved = RESERVED | {*dir(Settings), "non_defaults", "upload"}  # `dir` misses these two instance attributes.
    if sources := {name for name, control in controls if isinstance(control, DataSource)}:
        if sources != {"data"}:
            raise LessonError(say("Declare a kit.DataSource under the name “data”."))
        hidden = DataSource.hidden_controls
        # An author's control may not take the name of one that the data source adds, such as "header".
        reserved |= {name for name, control in controls if name in hidden and hidden[name] is not control}
    for view in views:
        if taken := view.settings.controls.keys() & reserved:
            raise LessonError(
                say("Rename the control {name}: bayesviz itself uses that name.", name=quoted(min(taken)))
            )
        for name, control in view.settings.controls.items():
            try:
                if not callable(control.default):
                    control.read(control.write(control.default))  # The default must survive being put in a URL.
            except InputError as error:
                raise LessonError(
                    say("Mend the default of {name}. {fault}", name=quoted(name), fault=str(error))
                ) from None


def check_exercises(slug: str, views: Sequence[View[Any, Any]], exercises: Sequence[Exercise]) -> None:
    if not isinstance(exercises, Sequence) or not all(isinstance(each, Exercise) for each in exercises):
        raise LessonError(say("A lesson takes its exercises as a list of kit.Exercise."))
    tabs = {view.slug for view in views}
    taken = {view.slug or slug for view in views}  # A lesson's only view goes by the lesson's slug.
    for exercise in exercises:
        name = quoted(exercise.slug)
        if exercise.slug in taken or not re.fullmatch("[a-z0-9-]+", exercise.slug):
            raise LessonError(
                say("Give the exercise {name} a slug in small letters that no other, and no view, has.", name=name)
            )
        if exercise.tab and exercise.tab not in tabs:
            raise LessonError(
                say(
                    "The tab of the exercise {name} is {tab}, which is no view’s slug.",
                    name=name,
                    tab=quoted(exercise.tab),
                )
            )
        taken.add(exercise.slug)
