"""Checks what a lesson's functions return, and raises a LessonError that tells its author what to fix.

A frame is a lesson's picture, whose panels hold marks such as lines and dots. A scene is its worked solution.
"""

import math
from collections.abc import Sequence
from numbers import Real

import numpy as np
import pandas as pd

from bayesviz.errors import LessonError
from bayesviz.kit.frame import Frame
from bayesviz.kit.marks import LIST_FIELDS, Mark
from bayesviz.kit.palette import SHAPES, TONES
from bayesviz.kit.panel import Panel
from bayesviz.kit.scene import Answer, Probability, Scene
from bayesviz.language.messages import joined, quoted, say


def check_frame(frame: object, checked: Frame | None = None) -> None:
    """Raise LessonError if the frame cannot be drawn. Marks that it shares with the `checked` frame are skipped."""
    if not isinstance(frame, Frame) or not isinstance(frame.headline, str):
        raise LessonError(say("A view’s frame function must return a kit.Frame, which starts with its headline."))
    if not isinstance(frame.panels, Sequence) or not all(isinstance(panel, Panel) for panel in frame.panels):
        raise LessonError(say("A frame takes its panels as a list of kit.Panel, even if there is only one."))
    already_checked = {id(mark) for panel in checked.panels for mark in panel.marks} if checked else set()
    for panel in frame.panels:
        title = quoted(panel.title)
        for mark in panel.marks:
            if id(mark) not in already_checked:
                _check_mark(mark, title)
        for axis in panel.x, panel.y:
            if not math.isfinite(axis.high - axis.low) or axis.low == axis.high or (axis.log and axis.low <= 0):
                raise LessonError(
                    say(
                        "An axis of {panel} runs from {low} to {high}. Its ends must be finite and differ, and on a "
                        "log axis be above 0.",
                        panel=title,
                        low=axis.low,
                        high=axis.high,
                    )
                )


def _check_mark(mark: Mark, title: str) -> None:
    if not isinstance(mark, Mark):
        raise LessonError(
            say(
                "The marks of {panel} must be one flat list of marks, such as kit.Line. Put * before a function that "
                "gives several.",
                panel=title,
            )
        )
    fields, kind = vars(mark), type(mark).__name__
    for tone in mark.tone, fields.get("edge") or "ink", *fields.get("tones", ()):
        if tone not in TONES:
            raise LessonError(
                say("There is no tone {tone}. The tones are {tones}.", tone=quoted(tone), tones=joined(TONES))
            )
    if fields.get("shape", SHAPES[0]) not in SHAPES:
        raise LessonError(
            say(
                "There is no shape {shape}. The shapes are {shapes}.",
                shape=quoted(fields["shape"]),
                shapes=joined(SHAPES),
            )
        )
    lists = [fields[name] for name in LIST_FIELDS if name in fields]
    if not all(isinstance(each, (np.ndarray, list, Sequence)) for each in lists):
        raise LessonError(
            say(
                "{kind} in {panel} takes lists or arrays. Put list(…) or […] around what it is given.",
                kind=kind,
                panel=title,
            )
        )
    if any(len(fields.get(name, ())) and not isinstance(fields[name][0], (float, int, Real)) for name in ("x", "y")):
        raise LessonError(say("{kind} in {panel} takes numbers for x and y.", kind=kind, panel=title))
    if len(set(map(len, lists))) > 1:
        raise LessonError(
            say(
                "{kind} in {panel} takes lists of one length: as many x as y, and a text for each.",
                kind=kind,
                panel=title,
            )
        )


def check_scene(scene: object) -> None:
    """Raise LessonError if the scene cannot be shown."""
    if not isinstance(scene, Scene) or not isinstance(scene.answer, Answer):
        raise LessonError(say("A view’s scene function must return a kit.Scene, with its setup and a kit.Answer."))
    value = scene.answer.value
    if not isinstance(value, Real) or not -math.inf < value < math.inf:
        raise LessonError(
            say(
                "An answer must be a finite number, not {value}. For impossible settings, raise kit.InputError.",
                value=quoted(value),
            )
        )
    if isinstance(scene.answer, Probability) and not -1e-9 <= value <= 1 + 1e-9:
        raise LessonError(
            say("A kit.Probability is from 0 to 1, not {value}. Use kit.Answer.", value=scene.answer.text)
        )
    for table in *scene.tables, *scene.given:
        if isinstance(table.rows, pd.DataFrame):
            raise LessonError(say("A table takes a list of rows. For a DataFrame, give its .values.tolist()."))
        if any(len(row) != len(table.columns) for row in table.rows):
            raise LessonError(
                say("Each row of the table {title} needs one cell for each column.", title=quoted(table.title))
            )
