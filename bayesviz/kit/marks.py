"""Marks are the things that a picture is made of: lines, dots, boxes, text and handles to drag.

Positions are in the units of the chart's axes. Sizes are in ems (multiples of the font size), so that they grow with
the text on a projector.
"""

from collections.abc import Mapping, Sequence, Sized
from dataclasses import KW_ONLY, dataclass
from numbers import Real

import numpy as np
import pandas as pd

from bayesviz.arrays import Array

Values = Sequence[float] | Array
LIST_FIELDS = "x", "x2", "y", "y2", "texts"  # A mark that has these has one entry in each for every point.


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark:
    """The style that every mark takes as keywords.

    A `tone` is the name of a colour in the palette. A mark with a `name` is listed in the legend. A slide, or a step of
    a guided tour, can hide a group of marks, such as "posterior". `part` names the group, and defaults to the tone.
    """

    tone: str = "ink"
    opacity: float = 1
    name: str = ""
    part: str = ""

    def __post_init__(self) -> None:
        """Accept a DataFrame's column in place of a list, and one number as the position of all the points."""
        values = vars(self)
        for name in LIST_FIELDS:
            value = values.get(name)
            if value is None or type(value) in (list, np.ndarray):  # This is the usual case, and has to be fast.
                continue
            if isinstance(value, pd.Series | pd.Index | pd.Categorical):
                values[name] = value.tolist()
            elif isinstance(value, Real):
                lists = [values[other] for other in LIST_FIELDS if isinstance(values.get(other), Sized)]
                values[name] = [value] * max(map(len, lists), default=1)


@dataclass(frozen=True, eq=False)
class Line(Mark):
    """A line through the points (x, y), with a gap wherever a value is NaN.

    `fill=True` shades the area under the curve. A number from 0 to 1 is instead the opacity of the polygon that the
    points enclose.
    """

    x: Values
    y: Values
    _: KW_ONLY
    width: float = 0.17
    dashed: bool = False
    smooth: bool = False
    fill: float = 0
    follows_drag: bool = False  # While a point is dragged, the browser bends this line; see `Influence`.


@dataclass(frozen=True, eq=False)
class Dots(Mark):
    """A dot at each point (x, y)."""

    x: Values
    y: Values
    _: KW_ONLY
    size: float = 0.6
    shape: str = "circle"
    edge: str = ""  # the tone of the outline
    hollow: bool = False
    fit_within: tuple[float, float] | None = None  # Each dot shrinks to fit this width and height, in the axes' units.
    movable: bool = False  # The visitor can move and erase these dots; see `Paint` in painting.py.
    letter: str = ""  # written on every dot


@dataclass(frozen=True, eq=False)
class Boxes(Mark):
    """Rectangles, each from x to x2 and from y to y2."""

    x: Values
    x2: Values
    y: Values
    y2: Values
    _: KW_ONLY
    hollow: bool = False
    dashed: bool = False  # The outline of a hollow box is dashed.


@dataclass(frozen=True, eq=False)
class Labels(Mark):
    """A text at each point (x, y).

    `fit_within` is a width and a height in the axes' units. A text shrinks to fit, and is cut if it is still too long.
    With `cell=True` the texts are the numbers of a heatmap: fractions are stacked, and none is shown unless all fit.
    """

    x: Values
    y: Values
    texts: Sequence[str]
    _: KW_ONLY
    size: float = 1
    align: str = "center"
    offset: tuple[float, float] = (0, 0)  # an offset from the point, in ems
    bold: bool = False
    halo: bool = False  # an outline in the background's colour, which keeps the text readable over other marks
    fit_within: tuple[float, float] | None = None
    cell: bool = False


@dataclass(frozen=True, eq=False)
class Counts(Mark):
    """The number of points at each place where several coincide. `point_counts` makes this mark.

    The browser writes the count of each class where that text covers no dot, and otherwise the total. It leaves out a
    text that would overlap an earlier one, and all texts while too many places are in view. Zooming in brings them
    back, and hovering over a place always shows its count.
    """

    x: Values
    y: Values
    texts: Sequence[str]
    by_class: Sequence[str]  # A text is empty where all the points are of one class.


@dataclass(frozen=True, eq=False)
class Raster(Mark):
    """An image that fills the chart. `cells` is a matrix of bytes, with the bottom row first.

    A cell has the colour `tones[byte // levels]`, in the shade `byte % levels`. The shades run from `min_opacity` up
    to `opacity`.
    """

    cells: Array
    tones: Sequence[str]
    levels: int
    _: KW_ONLY
    min_opacity: float = 0
    tooltips: Sequence[str] = ()  # one for each cell, row by row
    smooth: bool = False


@dataclass(frozen=True, eq=False)
class Words(Mark):
    """Running text in which each word is highlighted, and has a caption, such as a number, under it.

    `tones` and `opacities` belong to the highlights.
    """

    texts: Sequence[str]
    captions: Sequence[str]
    tones: Sequence[str]
    opacities: Sequence[float]


@dataclass(frozen=True, eq=False)
class Influence(Mark):
    """An invisible mark that holds the influence of one data point on a fitted curve.

    When the movable dot at `point` rises by 1, each line with `follows_drag=True` rises by `rises[i]` at `x[i]`. The
    browser can therefore bend the curve during a drag, without waiting for the server.
    """

    x: Values
    rises: Values
    point: tuple[float, float]


@dataclass(frozen=True)
class Track:
    """The range over which a handle is dragged. The handle's number starts at `value` and moves in steps.

    A change of 1 in the number moves the handle by `scale` along the chart's axis. That axis stays still during a
    drag, so its units must not change when the picture is redrawn.
    """

    value: float
    low: float
    high: float
    step: float
    scale: float = 1
    stops: Sequence[tuple[float, str]] = ()  # uneven steps, such as months: each value, and its text in the URL


@dataclass(frozen=True, eq=False)
class Handle(Mark):
    """A place to click or drag with mouse, finger or keyboard: one point, or the rectangle between two x and two y.

    `says` is its label for tooltips and screen readers. `sets` maps each setting that it changes to the new value,
    written as in a URL. If the handle has a track `across` or `up`, then {x} or {y} in that value stands for the
    number that the point is dragged to, or that is picked in the rectangle.
    """

    x: Values
    y: Values
    id: str  # It must stay the same when the picture is redrawn, so that a drag can go on.
    says: str
    sets: Mapping[str, str]
    _: KW_ONLY
    across: Track | None = None
    up: Track | None = None
    symbol: str = ""  # written on the handle, such as +
    tab_stop: bool = True  # Among many handles that do the same, the Tab key should stop at only one.
