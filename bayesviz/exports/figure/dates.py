"""Gives a panel whose x values stand for dates a real Plotly date axis, so that users can add their own traces."""

import math
from typing import Any

import numpy as np

from bayesviz.exports.figure.dimensions import EM_PX, LABEL_FONT_PX, SHARED
from bayesviz.exports.figure.layout import PanelLayout
from bayesviz.exports.figure.text import escape, text_width
from bayesviz.kit.marks import Dots, Values
from bayesviz.kit.timeline import Timeline

TIME_FORMATS = {"ms": " %H:%M:%S.%L", "s": " %H:%M:%S", "m": " %H:%M", "h": " %H:%M"}


def to_dates(timeline: Timeline, x: Values) -> list[str | None]:
    """NaN, which marks a gap in a line, becomes None. So does a value that lies outside the calendar."""
    low, high = timeline.limits()
    return [str(timeline.moment(value)) if low <= value <= high else None for value in np.asarray(x, float).tolist()]


def date_axis(layout: PanelLayout, timeline: Timeline) -> dict[str, Any]:
    axis = layout.panel.x
    ticks = list((axis.ticks or {}).items())
    if len(ticks) > 1:  # Dates are long, so a narrow panel keeps only every second or third tick.
        spacing, _ = layout.size_in_pixels((ticks[1][0] - ticks[0][0], 0))
        needed = text_width(ticks[0][1], LABEL_FONT_PX) + SHARED.DATE_TICK_GAP_EM * EM_PX
        ticks = ticks[:: math.ceil(needed / spacing)]
    points = np.array([x for mark in layout.panel.marks if isinstance(mark, Dots) for x in mark.x])
    return {
        "type": "date",
        "range": to_dates(timeline, [axis.low, axis.high]),
        "tickvals": to_dates(timeline, [x for x, _ in ticks]),
        "ticktext": [escape(label) for _, label in ticks],
        "hoverformat": "%Y-%m-%d" + TIME_FORMATS.get(timeline.precision(points), ""),
    }
