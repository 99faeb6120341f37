"""A panel is one chart: a pair of axes and the marks (lines, dots, labels and so on) that are drawn on them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from bayesviz.arrays import Array
from bayesviz.errors import LessonError
from bayesviz.kit.marks import Dots, Handle, Labels, Line, Mark
from bayesviz.language.messages import say

Box = tuple[float, float, float, float]  # left, top, right and bottom, from 0 to 1 across the figure and down it
WHOLE_FIGURE: Box = (0.0, 0.0, 1.0, 1.0)
AREA_OPACITY = 0.18
MIN_FREE_AREA = 0.05  # A smaller share of the figure is only a gap between panels.
MARGIN = 0.04  # An axis goes this share of its length past dots, labels and peaks, so that none is cut at the edge.


def nice_steps(size: float) -> list[Fraction]:
    """1, 2, 5 and 10 times the power of ten at or below `size`. These are the usual distances between ticks."""
    return [factor * Fraction(10) ** math.floor(math.log10(size)) for factor in (1, 2, 5, 10)]


def nice_step(at_least: float) -> Fraction:
    """The smallest of …, 0.5, 1, 2, 5, 10, 20, … that is not below the given size."""
    return next(step for step in nice_steps(at_least) if step >= at_least)


@dataclass(frozen=True, eq=False)
class Axis:
    """One axis of a panel. An end that is not given is found from the panel's marks.

    `ticks` maps positions to their labels. They are chosen automatically by default, and `ticks={}` hides the axis.
    """

    low: float = -math.inf
    high: float = math.inf
    title: str = ""
    _: KW_ONLY
    ticks: Mapping[float, str] | None = None
    log: bool = False
    grid: bool = False
    value_type: Literal["number", "percent", "name"] = "number"  # how a tooltip writes a position on this axis
    dates: tuple[int, int] | None = None  # the start and unit of a `Timeline`, if x stands for dates
    automatic: bool = False  # The panel sets this when it has found an end from its marks.

    @property
    def scale_id(self) -> str:
        """Axes with the same id measure the same thing, so their pictures can be drawn over each other."""
        if self.automatic and not self.log:
            return f"automatic: {self.title}"
        return f"{float(self.low) + 0.0} to {float(self.high) + 0.0}"  # Adding 0 turns −0.0 into 0.0.

    def __post_init__(self) -> None:
        if isinstance(self.low, str) or isinstance(self.high, str):
            raise LessonError(say("An axis starts with its two ends. To leave them out, write kit.Axis(title=…)."))

    def share(self, value: Any) -> Any:
        """How far along the axis a value lies, from 0 to 1."""
        if self.log:
            return np.log(value / self.low) / np.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


@dataclass(frozen=True, eq=False)
class Panel:
    """One chart of a frame. On a wide screen it fills its `box`, and on a phone the panels are stacked."""

    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    _: KW_ONLY
    box: Box = WHOLE_FIGURE  # Panels that are given no box share the free space; see `laid_out`.
    aspect: float = 0.7  # height divided by width, on a phone
    square: bool = False  # One unit is equally long on both axes.
    legend: bool = True
    scale: float = 1  # multiplies the size of the dots
    first: bool = False  # On a phone, this panel comes before the others.
    zoom: bool = False  # The visitor can zoom and pan.
    clickable: bool = False  # A click sets the lesson's Point control, and the visitor can paint data points here.
    changes_on_click: Mapping[str, str] = field(default_factory=dict)  # further settings that a click here sets

    def __post_init__(self) -> None:
        # Malformed marks are left as they are, because `check_frame` has a clearer message for them.
        with suppress(AttributeError, TypeError, ValueError):
            for name, axis in ("x", self.x), ("y", self.y):
                if axis.low == -math.inf or axis.high == math.inf:
                    self._fit_axis(name, axis)
            if any(type(mark) is Line and mark.fill is True for mark in self.marks):
                object.__setattr__(self, "marks", list(_with_areas(self.marks, self.y)))

    def _fit_axis(self, name: str, axis: Axis) -> None:
        axis = _fitted(axis, self.marks, name)
        object.__setattr__(self, name, axis)
        object.__setattr__(self, "marks", [_ending_at_edges(mark, name, axis) for mark in self.marks])


def mark_positions(marks: Sequence[Mark], name: str, log: bool = False) -> Array:
    """The finite positions of the marks along the axis "x" or "y". On a log axis, their logarithms to base 10."""
    lists = [getattr(mark, each, ()) for mark in marks for each in (name, f"{name}2")]  # Boxes have x2 and y2.
    values = np.concatenate([[], *(np.asarray(each, float) for each in lists)])
    values = values[np.isfinite(values)]
    return np.log10(values[values > 0]) if log else values


def _fitted(axis: Axis, marks: Sequence[Mark], name: str) -> Axis:
    """The axis with its missing ends at round numbers, so that it holds all marks and seldom moves with a slider."""
    given_ends = Line([axis.low, axis.high], [axis.low, axis.high])
    values = mark_positions([given_ends, *(mark for mark in marks if not isinstance(mark, Handle))], name, axis.log)
    low, high = (values.min(), values.max()) if len(values) else (0, 1)
    if low == high:
        room = 1 if axis.log else abs(low) / 10 or 1
        low, high = low - room, high + room
    margin = MARGIN * (high - low)
    dots = mark_positions([mark for mark in marks if isinstance(mark, Dots | Labels)], name, axis.log)
    low = (dots - margin).min(initial=low)
    high = high + margin if name == "y" else (dots + margin).max(initial=high)
    step = nice_step((high - low) / 20)  # Rounding moves each end by a small part of the axis.
    low, high = float(step * math.floor(low / step)), float(step * math.ceil(high / step))
    if axis.log:
        low, high = 10**low, 10**high
    low = low if axis.low == -math.inf else axis.low
    high = high if axis.high == math.inf else axis.high
    return replace(axis, low=low, high=high, automatic=True)


def _ending_at_edges(mark: Mark, name: str, axis: Axis) -> Mark:
    """Cut off a line at the panel's edge if it was drawn to a missing end of the axis, which is infinite."""
    if not isinstance(mark, Line) or not np.isinf(values := np.asarray(getattr(mark, name), float)).any():
        return mark
    changes: dict[str, Any] = {name: np.nan_to_num(values, nan=np.nan, neginf=axis.low, posinf=axis.high)}
    return replace(mark, **changes)


def _with_areas(marks: Sequence[Mark], y: Axis) -> Iterator[Mark]:
    """Replace each line that has `fill=True` by a translucent polygon, and the line itself on top."""
    for mark in marks:
        if not isinstance(mark, Line) or mark.fill is not True:
            yield mark
            continue
        shading = replace(mark, width=0, fill=AREA_OPACITY, name="" if mark.width else mark.name)
        steps = np.diff(np.asarray(mark.x, float))
        if len(steps) and ((steps >= 0).all() or (steps <= 0).all()):  # a curve, and not the outline of a shape
            base = y.low if y.log else 0
            shading = replace(shading, x=[mark.x[0], *mark.x, mark.x[-1]], y=[base, *mark.y, base])
        yield shading
        if mark.width:
            yield replace(mark, fill=0)


def laid_out(panels: Sequence[Panel]) -> Sequence[Panel]:
    """Give a box to each panel that has none. They form a grid in the space that the other panels leave free."""
    unplaced = [panel for panel in panels if panel.box is WHOLE_FIGURE]
    if not unplaced or len(panels) == 1:
        return panels
    left, top, right, bottom = _free_space([panel.box for panel in panels if panel.box is not WHOLE_FIGURE])
    # A figure is about twice as wide as it is high, so up to three panels stand in a row.
    rows = math.ceil(math.sqrt(len(unplaced) * (bottom - top) / (right - left) / 3))
    rows = min(rows, len(unplaced))
    columns = math.ceil(len(unplaced) / rows)
    xs = np.linspace(left, right, columns + 1).tolist()
    ys = np.linspace(top, bottom, rows + 1).tolist()
    boxes = ((xs[i], ys[j], xs[i + 1], ys[j + 1]) for j in range(rows) for i in range(columns))
    return [replace(panel, box=next(boxes)) if panel.box is WHOLE_FIGURE else panel for panel in panels]


def _free_space(taken: Sequence[Box]) -> Box:
    """The largest rectangle that overlaps none of the boxes, or the whole figure if they leave no space."""
    # Such a rectangle has its sides on edges of the boxes or of the figure, so all of those are tried.
    xs, ys = ({0, 1, *(edge for box in taken for edge in box[start::2])} for start in (0, 1))
    rectangles = [(x, y, x2, y2) for x in xs for x2 in xs if x < x2 for y in ys for y2 in ys if y < y2]
    free = [each for each in rectangles if not any(overlap(each, box) for box in taken)]
    return max(sorted(each for each in free if area(each) >= MIN_FREE_AREA), key=area, default=WHOLE_FIGURE)


def area(box: Box) -> float:
    left, top, right, bottom = box
    return (right - left) * (bottom - top)


def overlap(first: Box, second: Box) -> float:
    """The area that two boxes share."""
    width = min(first[2], second[2]) - max(first[0], second[0])
    height = min(first[3], second[3]) - max(first[1], second[1])
    return max(width, 0) * max(height, 0)
