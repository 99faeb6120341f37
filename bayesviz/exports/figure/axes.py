"""Builds Plotly's options for the axes of a panel (one chart of a figure)."""

import math
from typing import Any

import numpy as np

from bayesviz.engine.axis_layout import exponent_format, has_ticks
from bayesviz.exports.figure.dimensions import EM_PX, LABEL_FONT_PX, SIZES
from bayesviz.exports.figure.layout import PanelLayout, widest_tick_label
from bayesviz.exports.figure.text import escape, fit_text, text_width
from bayesviz.exports.figure.traces import colour
from bayesviz.kit.marks import Dots, Values
from bayesviz.kit.panel import Axis
from bayesviz.kit.timeline import Timeline

Options = dict[str, Any]
Size = tuple[int, int]  # the width and height of the whole figure, in pixels
TIME_FORMATS = {"ms": " %H:%M:%S.%L", "s": " %H:%M:%S", "m": " %H:%M", "h": " %H:%M"}  # by NumPy time unit


def plotly_id(name: str, number: int) -> str:
    """Plotly numbers its axes and legends like x, x2, x3."""
    return name if number == 1 else f"{name}{number}"


def _axis(axis: Axis, domain: tuple[float, float], anchor: str, length_px: float) -> Options:
    title, title_size = fit_text(axis.title, SIZES.AXIS_TITLE_FONT_EM * EM_PX, length_px + 2 * EM_PX)
    ticks = {"tickvals": list(axis.ticks), "ticktext": list(map(escape, axis.ticks.values()))} if axis.ticks else {}
    return ticks | {
        "type": "log" if axis.log else "linear",
        "range": [math.log10(end) if axis.log else float(end) for end in (axis.low, axis.high)],
        "domain": [min(max(end, 0), 1) for end in domain],
        "anchor": anchor,
        "visible": has_ticks(axis),
        "zeroline": False,
        "showgrid": axis.grid,
        "gridcolor": colour("faint"),
        "showline": True,
        "linecolor": colour("faint"),
        "ticks": "",
        "tickangle": 0,
        "ticklabelstandoff": 3,
        "ticklabeloverflow": "allow",
        "tickfont": {"size": LABEL_FONT_PX},
        "exponentformat": exponent_format(axis),
        "title": {"text": escape(title), "standoff": 0.4 * EM_PX, "font": {"size": title_size}},
    }


def panel_axes(layout: PanelLayout, number: int, size: Size) -> Options:
    panel, (left, top, width, height) = layout.panel, layout.area
    x = _axis(panel.x, (left / size[0], (left + width) / size[0]), plotly_id("y", number), width)
    y = _axis(panel.y, (1 - (top + height) / size[1], 1 - top / size[1]), plotly_id("x", number), height)
    max_ticks = max(int(width / (widest_tick_label(panel.x) + EM_PX)), 2)
    if not panel.x.log and max_ticks < 8:  # Plotly would let long numbers run into each other.
        x["nticks"] = max_ticks
    if dates := panel.x.dates:
        x |= _date_axis(layout, Timeline(*dates))
    if panel.square:  # The two axes keep the same scale when the user zooms or resizes the figure.
        x["constrain"] = "domain"
        y |= {"constrain": "domain", "scaleanchor": plotly_id("x", number)}
    return {plotly_id("xaxis", number): x, plotly_id("yaxis", number): y}


def to_dates(timeline: Timeline, x: Values) -> list[str | None]:
    """NaN, which marks a gap in a line, becomes None. So does a value that lies outside the calendar."""
    low, high = timeline.limits()
    return [str(timeline.moment(value)) if low <= value <= high else None for value in np.asarray(x, float).tolist()]


def _date_axis(layout: PanelLayout, timeline: Timeline) -> Options:
    """The axis holds real dates, and not our numbers for them, so that users can add their own traces."""
    axis = layout.panel.x
    ticks = list((axis.ticks or {}).items())
    if len(ticks) > 1:  # Dates are long, so a narrow panel keeps only every second or third tick.
        spacing, _ = layout.size_in_pixels((ticks[1][0] - ticks[0][0], 0))
        needed = text_width(ticks[0][1], LABEL_FONT_PX) + SIZES.DATE_TICK_GAP_EM * EM_PX
        ticks = ticks[:: math.ceil(needed / spacing)]
    points = np.array([x for mark in layout.panel.marks if isinstance(mark, Dots) for x in mark.x])
    return {
        "type": "date",
        "range": to_dates(timeline, [axis.low, axis.high]),
        "tickvals": to_dates(timeline, [x for x, _ in ticks]),
        "ticktext": [escape(label) for _, label in ticks],
        "hoverformat": "%Y-%m-%d" + TIME_FORMATS.get(timeline.precision(points), ""),
    }
