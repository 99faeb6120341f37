"""Finds a chart's plot area within its box, leaving space for the title, legend and tick labels. Units are pixels."""

from typing import NamedTuple

import numpy as np

from bayesviz.arrays import Array
from bayesviz.engine.axis_layout import bottom_margin_em, end_labels, has_ticks, left_margin_em
from bayesviz.exports.figure.dimensions import EM_PX, LABEL_FONT_PX, SIZES, TITLE_FONT_PX, TITLE_HEIGHT_PX
from bayesviz.exports.figure.text import text_width
from bayesviz.kit.marks import Mark, Values
from bayesviz.kit.panel import Axis, Panel

# Plotly draws the legends of an exported figure, and needs more space for them than the web app does.
LEGEND_ROW_PX = 1.4 * EM_PX
LEGEND_SYMBOL_PX = 46


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class PanelLayout(NamedTuple):
    panel: Panel
    area: Area  # the plot area, which the axes enclose
    heading: Area  # The title and the legend go here.
    legend_rows: list[list[Mark]]

    def shift(self, x: Values, y: Values, right: Array | float, down: Array | float) -> tuple[Array, Array]:
        """Move points that are in the axes' units by a number of pixels."""
        return _shift(x, self.panel.x, right / self.area.width), _shift(y, self.panel.y, -down / self.area.height)

    def from_pixels(self, x: Values, y: Values) -> tuple[Array, Array]:
        """Convert pixels, counted from the plot area's top left corner, to the axes' units."""
        return self.shift([self.panel.x.low], [self.panel.y.high], np.asarray(x), np.asarray(y))

    def to_pixels(self, x: Values, y: Values) -> Array:
        """Return a row of x and y for each point, in pixels from the plot area's top left corner."""
        fractions = np.c_[self.panel.x.share(np.asarray(x)), 1 - self.panel.y.share(np.asarray(y))]
        return fractions * (self.area.width, self.area.height)

    def size_in_pixels(self, size: tuple[float, float] | None) -> tuple[float, float]:
        """Convert a width and a height in the axes' units. None means that there is no limit."""
        if not size:
            return np.inf, np.inf
        x, y = self.panel.x, self.panel.y
        return abs(size[0] * self.area.width / (x.high - x.low)), abs(size[1] * self.area.height / (y.high - y.low))


def _shift(values: Values, axis: Axis, fraction: Array | float) -> Array:
    if axis.log:
        return np.asarray(values, float) * (axis.high / axis.low) ** fraction
    return np.asarray(values, float) + fraction * (axis.high - axis.low)


def widest_tick_label(axis: Axis) -> float:
    labels = axis.ticks.values() if axis.ticks else end_labels(axis)
    return max((text_width(label, LABEL_FONT_PX) for label in labels), default=0)


def _entry_width(mark: Mark) -> float:
    return LEGEND_SYMBOL_PX + text_width(mark.name, LABEL_FONT_PX)


def _legend_rows(panel: Panel, width: float) -> list[list[Mark]]:
    rows: list[list[Mark]] = []
    for mark in panel.marks:
        if panel.legend and mark.name:
            if not rows or sum(map(_entry_width, [*rows[-1], mark])) > width:
                rows.append([])
            rows[-1].append(mark)
    return rows


def lay_out_panel(panel: Panel, box: Area) -> PanelLayout:
    x, y = panel.x, panel.y
    left = left_margin_em(y) * EM_PX + (widest_tick_label(y) if has_ticks(y) else SIZES.HIDDEN_AXIS_MARGIN_PX)
    right = SIZES.HIDDEN_AXIS_MARGIN_PX
    if has_ticks(x):  # The last tick label sticks out past the end of the axis.
        overhang = 0 if x.ticks else widest_tick_label(x) / 2  # `ticks` is set only if they are not automatic.
        right = np.clip(overhang, SIZES.MIN_RIGHT_MARGIN_EM * EM_PX, SIZES.MAX_RIGHT_MARGIN_EM * EM_PX).item()
    indent = min(left, SIZES.MAX_HEADING_INDENT_EM * EM_PX)
    legend_rows = _legend_rows(panel, box.width - indent)
    top = (TITLE_HEIGHT_PX if panel.title else 0) + LEGEND_ROW_PX * len(legend_rows) + 0.3 * EM_PX
    width = full_width = max(box.width - left - right, SIZES.MIN_PLOT_SIZE_PX)
    height = max(box.height - top - bottom_margin_em(x) * EM_PX, SIZES.MIN_PLOT_SIZE_PX)
    if panel.square:
        aspect_ratio = abs((x.high - x.low) / (y.high - y.low))
        width, height = min(width, height * aspect_ratio), min(height, width / aspect_ratio)

    # A plot that is narrower than its box is centred, and the heading follows as far as its own width allows.
    centring = (full_width - width) / 2
    row_widths = [sum(map(_entry_width, row)) for row in legend_rows]
    heading_width = max([text_width(panel.title, TITLE_FONT_PX, bold=True), *row_widths])
    indent += min(max(box.width - indent - heading_width, 0), centring)
    area = Area(box.left + left + centring, box.top + top, width, height)
    return PanelLayout(panel, area, Area(box.left + indent, box.top, box.width - indent, top), legend_rows)
