"""A panel whose x stands for dates gets Plotly's own date axis, so that users can add their traces to it."""

import math
from typing import Any

import numpy as np

from bayesviz.exports.figure.hover import Trace
from bayesviz.exports.figure.places import EM, SMALL, Place
from bayesviz.exports.figure.text import length, plain
from bayesviz.kit.marks import Dots, Values
from bayesviz.kit.timeline import Timeline


def _dates(timeline: Timeline, x: Values) -> list[str | None]:
    """NaN, which lifts the pen, becomes None. So does a place beyond the calendar."""
    low, high = timeline.limits()
    return [str(timeline.moment(each)) if low <= each <= high else None for each in np.asarray(x, float).tolist()]


def on_dates(trace: Trace, timeline: Timeline) -> Trace:
    return trace | {"x": _dates(timeline, trace["x"])}


def date_axis(here: Place, timeline: Timeline) -> dict[str, Any]:
    """A narrow panel keeps only every second or third tick."""
    axis = here.panel.x
    ticks = list((axis.ticks or {}).items())
    if len(ticks) > 1:
        room = here.along(length(ticks[0][1], SMALL) + 0.6 * EM)
        ticks = ticks[:: math.ceil(room / (ticks[1][0] - ticks[0][0]))]
    return {
        "type": "date",
        "range": _dates(timeline, [axis.low, axis.high]),
        "tickvals": _dates(timeline, [x for x, _ in ticks]),
        "ticktext": [plain(text) for _, text in ticks],
        "hoverformat": _hover_format(here, timeline),
    }


def _hover_format(here: Place, timeline: Timeline) -> str:
    """With as much of the time of day as the points have."""
    places = [x for mark in here.panel.marks if isinstance(mark, Dots) for x in mark.x]
    times = {"ms": " %H:%M:%S.%L", "s": " %H:%M:%S", "m": " %H:%M", "h": " %H:%M"}
    return "%Y-%m-%d" + times.get(timeline.precision(np.array(places)), "")
