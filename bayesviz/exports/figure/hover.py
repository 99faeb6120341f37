"""Builds the tooltip that Plotly shows when the pointer is over a trace."""

from typing import Any

from bayesviz.engine.axis_layout import has_ticks, tooltip_decimals
from bayesviz.exports.figure.text import escape
from bayesviz.kit.marks import Mark, Values
from bayesviz.kit.panel import Axis, Panel
from bayesviz.language.messages import say

Trace = dict[str, Any]
NO_HOVER: Trace = {"hoverinfo": "skip"}


def _number_format(axis: Axis) -> str:
    """Return a format in the syntax of d3-format, which Plotly uses."""
    if axis.log:
        return ",.3~r"
    decimals = min(max(tooltip_decimals(axis), 0), 20)
    grouping = "," if max(abs(axis.low), abs(axis.high)) >= 10_000 else ""  # A year is written without a comma.
    return f"{grouping}.{decimals}~{'%' if axis.value_type == 'percent' else 'f'}"


def legend_name(tone: str, panel: Panel) -> str:
    """Return the name that the panel's legend gives to a tone (a colour of the palette), if any."""
    return next((mark.name for mark in panel.marks if mark.tone == tone and mark.name), "")


def nearest_tick_labels(axis: Axis, values: Values) -> list[str]:
    ticks = axis.ticks or {0: ""}
    return [escape(ticks[min(ticks, key=lambda tick: abs(tick - value))]) for value in values]


def hover_options(panel: Panel, mark: Mark | None, texts: Any = None, x: str = "x", y: str = "y") -> Trace:
    """Show the series' name, each point's text, and its coordinates, which are in the trace's fields `x` and `y`."""
    name = (mark.name or legend_name(mark.tone, panel)) if mark else ""
    lines = [escape(name), "%{hovertext}" if texts else ""]
    for axis, field in (panel.x, x), (panel.y, y):
        if panel.zoom or (has_ticks(axis) and axis.value_type != "name"):
            value = f"%{{{field}}}" if axis.dates else f"%{{{field}:{_number_format(axis)}}}"
            lines.append(say("{axis}: {value}", axis=escape(axis.title), value=value) if axis.title else value)
    template = "<br>".join(filter(None, lines))
    # An empty <extra> hides the second box, in which Plotly would repeat the trace's name.
    return {"hovertemplate": template + "<extra></extra>", "hovertext": texts} if template else NO_HOVER
