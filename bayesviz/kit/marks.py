"""The vocabulary of pictures. Plotly draws a panel's axes, and the frontend paints its marks over them.

Positions are in the panel's own units. Sizes are in ems, so that they grow with the projector.
Text is always plain text.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

import numpy as np

from bayesviz.arrays import Array

Values = Sequence[float] | Array
Box = tuple[float, float, float, float]


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark:
    tone: str = "ink"
    opacity: float = 1
    name: str = ""  # a named mark enters the legend
    part: str = ""  # what a step of a story calls it to leave it out; otherwise it goes by its tone


@dataclass(frozen=True, eq=False)
class Line(Mark):
    """NaN lifts the pen. `fill` is the opacity of the area enclosed."""

    x: Values
    y: Values
    _: KW_ONLY
    width: float = 0.17
    dashed: bool = False
    smooth: bool = False
    fill: float = 0
    pulled: bool = False  # it follows a dragged point, as that point's Pull says


@dataclass(frozen=True, eq=False)
class Dots(Mark):
    """With `room`, a width and a height in the panel's units, dots shrink until they fit in it."""

    x: Values
    y: Values
    _: KW_ONLY
    size: float = 0.6
    shape: str = "circle"
    edge: str = ""
    hollow: bool = False
    room: tuple[float, float] | None = None
    movable: bool = False
    letter: str = ""  # written on each


@dataclass(frozen=True, eq=False)
class Boxes(Mark):
    x: Values
    x2: Values
    y: Values
    y2: Values
    _: KW_ONLY
    hollow: bool = False


@dataclass(frozen=True, eq=False)
class Labels(Mark):
    """`nudge` is in ems. Text shrinks to fit its `room`, and past that is cut.

    In a heatmap's `cell`, a fraction is stacked, and numbers that do not all fit are left out.
    """

    x: Values
    y: Values
    texts: Sequence[str]
    _: KW_ONLY
    size: float = 1
    align: str = "center"
    nudge: tuple[float, float] = (0, 0)
    bold: bool = False
    halo: bool = False
    room: tuple[float, float] | None = None
    cell: bool = False


@dataclass(frozen=True, eq=False)
class Counts(Mark):
    """Beside each place where points coincide, their total, or the count of each class where that covers no dot.

    A text that would overlap an earlier one is left out, and so are all of them while too many places are in view.
    Zooming in brings them back, and pointing at a place always tells its count.
    """

    x: Values
    y: Values
    texts: Sequence[str]
    by_class: Sequence[str]  # empty where all the points are of one class


@dataclass(frozen=True, eq=False)
class Raster(Mark):
    """Cells that fill the panel, bottom row first. A byte picks tone `byte // levels` and a shade of it."""

    cells: Array
    tones: Sequence[str]
    levels: int
    _: KW_ONLY
    palest: float = 0
    values: Sequence[str] = ()  # what each cell says when it is pointed at, in the same order
    smooth: bool = False


@dataclass(frozen=True, eq=False)
class Words(Mark):
    """Text that flows through the panel, each word on its own tint with a figure beneath."""

    texts: Sequence[str]
    figures: Sequence[str]
    tones: Sequence[str]
    tints: Sequence[float]


@dataclass(frozen=True, eq=False)
class Pull(Mark):
    """Unseen. When the movable dot at `point` rises by 1, pulled lines rise by these `shares` at each x.

    So the frontend can bend them at every move of the hand, and need not wait for the next frame.
    """

    x: Values
    shares: Values
    point: tuple[float, float]


@dataclass(frozen=True)
class Track:
    """A number that a handle moves from `value`, in steps. One unit of it is `scale` long on the panel's axis.

    The frontend keeps that axis still during a drag, so the axis must be in the same units in every frame.
    """

    value: float
    low: float
    high: float
    step: float
    scale: float = 1
    stops: Sequence[tuple[float, str]] = ()  # Any uneven values to rest on, such as months, with their text in a link.


@dataclass(frozen=True, eq=False)
class Handle(Mark):
    """Something to touch, by mouse, finger or keyboard. It stands at a point, or covers the span of two x and two y.

    A click `sets` these settings, each to its text in a link. With a track, {x} or {y} in that text stands for the
    number that a point is dragged to, or for the place that is picked in a span.
    """

    x: Values
    y: Values
    id: str  # which stays the same from frame to frame
    says: str
    sets: Mapping[str, str]
    _: KW_ONLY
    across: Track | None = None
    up: Track | None = None
    sign: str = ""  # written on it
    tab: bool = True  # False for all but one of many that do the same


@dataclass(frozen=True, eq=False)
class Axis:
    """Without `ticks`, Plotly chooses them. Empty `ticks` hide the axis."""

    low: float = 0
    high: float = 1
    title: str = ""
    _: KW_ONLY
    ticks: Mapping[float, str] | None = None
    log: bool = False
    grid: bool = False
    reading: Literal["number", "percent", "name"] = "number"  # of a place that is pointed at
    dates: tuple[int, int] | None = None  # The Timeline of an x axis whose numbers stand for dates.

    def share(self, value: Any) -> Any:
        """How far along the axis a value lies, from 0 to 1."""
        if self.log:
            return np.log(value / self.low) / np.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


@dataclass(frozen=True, eq=False)
class Panel:
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    _: KW_ONLY
    box: Box = (0, 0, 1, 1)  # left, top, right and bottom, as shares of a wide screen's figure
    aspect: float = 0.7  # height over width on a phone, where panels stack
    square: bool = False  # a unit is equally long on both axes
    legend: bool = True
    scale: float = 1  # of the dots, for a small panel
    first: bool = False  # it makes the point, so on a phone it comes before the others
    zoom: bool = False  # can be zoomed and panned
    pointer: bool = False  # takes clicks and paint
    clicked: Mapping[str, str] = field(default_factory=dict)  # what a click here sets, besides its point
