"""What a trace says when it is pointed at."""

import math
from typing import Any

from bayesviz.exports.figure.places import is_shown
from bayesviz.exports.figure.text import plain
from bayesviz.kit.marks import Mark, Values
from bayesviz.kit.panel import Axis, Panel
from bayesviz.language.messages import say

Trace = dict[str, Any]
SILENT: Trace = {"hoverinfo": "skip"}


def number_format(axis: Axis) -> str:
    """With the digits that tell a thousandth of the axis, wherever it lies."""
    if axis.log:
        return ",.3~r"
    times = 100 if axis.reading == "percent" else 1
    decimals = min(max(math.floor(3.3 - math.log10(times * abs(axis.high - axis.low))), 0), 20)
    groups = "," if max(abs(axis.low), abs(axis.high)) >= 10_000 else ""  # a year has none
    return f"{groups}.{decimals}~{'%' if axis.reading == 'percent' else 'f'}"


def is_numeric(axis: Axis, panel: Panel) -> bool:
    return panel.zoom or (is_shown(axis) and axis.reading != "name")


def name_of(mark: Mark, panel: Panel) -> str:
    return mark.name or name_of_tone(mark.tone, panel)


def name_of_tone(tone: str, panel: Panel) -> str:
    return next((mark.name for mark in panel.marks if mark.tone == tone and mark.name), "")


def row_names(axis: Axis, places: Values) -> list[str]:
    ticks = axis.ticks or {0: ""}
    return [plain(ticks[min(ticks, key=lambda tick: abs(tick - place))]) for place in places]


def _reading(axis: Axis, field: str) -> str:
    value = f"%{{{field}}}" if axis.dates else f"%{{{field}:{number_format(axis)}}}"
    return say("{axis}: {value}", axis=plain(axis.title), value=value) if axis.title else value


def telling(panel: Panel, name: str, texts: Any = None, x: str = "x", y: str = "y") -> Trace:
    """A name, a text for each point, and the fields that hold its place on the axes."""
    readings = [_reading(axis, field) for axis, field in ((panel.x, x), (panel.y, y)) if is_numeric(axis, panel)]
    lines = [line for line in (plain(name), "%{hovertext}" if texts else "", *readings) if line]
    return {"hovertemplate": "<br>".join(lines) + "<extra></extra>", "hovertext": texts} if lines else SILENT
