"""A link's picture as the frontend shows it, whole or one panel."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from numbers import Integral

import numpy as np
import plotly.graph_objects as go

from bayesviz.engine.link import Link
from bayesviz.errors import InputError
from bayesviz.exports.figure import SLIDE, to_plotly
from bayesviz.kit.exercise import ExerciseSettings
from bayesviz.kit.faults import check_frame
from bayesviz.kit.marks import Boxes, Dots, Line, Mark
from bayesviz.kit.panel import Box, Panel
from bayesviz.kit.scene import Frame
from bayesviz.language.languages import ENGLISH, Language
from bayesviz.language.messages import joined, quoted, say, sentences

ENLARGED = 1.5  # at most, for a small panel that stands alone


def figure_of(link: Link, panel: int | None = None, language: Language = ENGLISH) -> go.Figure:
    """`panel` counts from 1, among those that the link shows."""
    link.check()
    check_frame(frame := link.frame())
    if isinstance(link.settings, ExerciseSettings):  # its bars say nothing by themselves
        frame = replace(frame, headline=sentences(link.scene().setup, frame.headline, frame.note))
    if link.pinned and link.pinned.key != link.settings.key:
        frame = _with_pinned(frame, link.lesson.frame_at(link.pinned))
    if link.presentation.present:
        frame = _presented(frame, link.presentation.panels.split("."), link.presentation.hide.split("."))
    return to_plotly(frame, language=language) if panel is None else _alone(_chosen(frame.panels, panel), language)


def _chosen(panels: Sequence[Panel], number: int) -> Panel:
    if not isinstance(number, Integral):
        raise InputError(say("A panel goes by its number, from 1. Give a table as data=…"))
    if not 1 <= number <= len(panels):
        names = (
            joined([str(n), quoted(panel.title)], " ") if panel.title else str(n) for n, panel in enumerate(panels, 1)
        )
        raise InputError(say("There is no panel {number}. The panels are {names}.", number=number, names=joined(names)))
    return panels[number - 1]


def _alone(panel: Panel, language: Language) -> go.Figure:
    """It keeps its shape, but for one that was narrow only to stand beside others."""
    left, top, right, bottom = panel.box
    times = min(1 / (right - left), 1 / (bottom - top), ENLARGED)
    width, height = SLIDE[0] * (right - left) * times, SLIDE[1] * (bottom - top) * times
    size = round(width if panel.square else max(width, 1.25 * height)), round(height)
    return to_plotly(Frame("", [replace(panel, box=(0, 0, 1, 1))]), size, language)


def _outlines(marks: Sequence[Mark]) -> Iterator[Mark]:
    for mark in marks:
        if isinstance(mark, Line) and mark.width:
            yield replace(mark, dashed=True, opacity=0.6, fill=0, width=min(mark.width, 0.12), name="")
        elif isinstance(mark, Dots) and len(mark.x) == 1:
            yield replace(mark, hollow=True, opacity=1, name="")
        elif isinstance(mark, Boxes) and mark.tone != "faint":
            gaps = np.full(len(mark.x), np.nan)
            x = np.column_stack([mark.x, mark.x2, mark.x2, mark.x, mark.x, gaps]).ravel()
            y = np.column_stack([mark.y, mark.y, mark.y2, mark.y2, mark.y, gaps]).ravel()
            yield Line(x, y, dashed=True, opacity=0.6, width=0.14, tone="muted", part=mark.part or mark.tone)


def _with_pinned(frame: Frame, pinned: Frame) -> Frame:
    """What was pinned is left in dashes, on the panels whose axes are the same."""
    panels = list(frame.panels)
    for position, (now, then) in enumerate(zip(frame.panels, pinned.panels, strict=False)):
        if (now.x.low, now.x.high, now.y.low, now.y.high) == (then.x.low, then.x.high, then.y.low, then.y.high):
            panels[position] = replace(now, marks=[*now.marks, *_outlines(then.marks)])
    return Frame(sentences(frame.headline, say("Pinned, in dashes: {headline}", headline=pinned.headline)), panels)


def _presented(frame: Frame, numbers: list[str], hidden: list[str]) -> Frame:
    kept = [panel for number, panel in enumerate(frame.panels) if str(number) in numbers] or frame.panels
    panels = [
        replace(panel, box=box, marks=[mark for mark in panel.marks if (mark.part or mark.tone) not in hidden])
        for panel, box in zip(kept, _spread([panel.box for panel in kept]), strict=True)
    ]
    return Frame("" if "headline" in hidden else frame.headline, panels)


def _spread(boxes: list[Box]) -> list[Box]:
    """Over the whole figure: as they stand if they fill a rectangle, and else side by side."""
    corners = np.reshape(boxes, (-1, 2, 2))
    origin = corners[:, 0].min(axis=0)
    corners = (corners - origin) / (corners[:, 1].max(axis=0) - origin)
    if np.prod(corners[:, 1] - corners[:, 0], axis=1).sum() < 0.9:
        return [(n / len(boxes), 0, (n + 0.96) / len(boxes), 1) for n in range(len(boxes))]
    return [tuple(box) for box in corners.reshape(-1, 4).tolist()]
