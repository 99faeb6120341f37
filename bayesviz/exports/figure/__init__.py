"""The one translator from marks to a Plotly figure, for the library and for files of pictures."""

import math
from dataclasses import replace
from typing import Any

import plotly.graph_objects as go

from bayesviz.exports.figure.dates import date_axis, on_dates
from bayesviz.exports.figure.hover import Trace
from bayesviz.exports.figure.places import EM, LEGEND_ROW, SMALL, TITLE, Area, Place, is_shown, place
from bayesviz.exports.figure.text import FONT, fitted, plain, wrapped
from bayesviz.exports.figure.traces import colour, traces
from bayesviz.kit.panel import Axis, Panel
from bayesviz.kit.scene import Frame
from bayesviz.kit.timeline import Timeline
from bayesviz.language.languages import ENGLISH, Language
from bayesviz.language.messages import translated

SLIDE = 896, 504  # 16:9, and as wide as a notebook's cell on a small laptop
MARGIN, HEADLINE = 10, 1.15 * EM
LAYERS = ["heatmap", "bar", "scatter"]  # as Plotly stacks the traces of one zorder
WORDED = {"title", "ticks", "name", "texts", "figures", "values", "letter"}  # the fields that a figure writes out
Layout = dict[str, Any]


def to_plotly(frame: Frame, size: tuple[int, int] = SLIDE, language: Language = ENGLISH) -> go.Figure:
    headline = wrapped(translated(frame.headline, language), HEADLINE, size[0] - 3 * MARGIN)
    top = round(MARGIN + 1.3 * HEADLINE * len(headline)) if headline else 0
    layout = _page("\n".join(headline), size, top)
    layout["separators"] = language.decimal_mark + language.group_mark
    size = size[0], size[1] - top  # Plotly measures all else within the margin
    width, height = size[0] - 2 * MARGIN, size[1] - 2 * MARGIN
    data: list[Trace] = []
    rows = 0
    for number, panel in enumerate(frame.panels, 1):
        left, upper, right, lower = panel.box
        box = Area(MARGIN + left * width, MARGIN + upper * height, (right - left) * width, (lower - upper) * height)
        here = place(_said_in(panel, language), box)
        legends = [_numbered("legend", rows + row + 1) for row in range(len(here.legend))]
        rows += len(legends)
        data += _panel_traces(here, number, legends)
        layout |= _axes(here, number, size)
        layout |= {name: _legend(here, row, size) for row, name in enumerate(legends)}
        if panel.title:
            layout["annotations"].append(_title(here, size))
    return go.Figure(data, layout)


def _said_in(panel: Panel, language: Language) -> Panel:
    def said(part: Any) -> Any:
        words = {name: value for name, value in vars(part).items() if name in WORDED}
        return replace(part, **translated(words, language))

    return replace(said(panel), x=said(panel.x), y=said(panel.y), marks=[said(mark) for mark in panel.marks])


def _numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name}{number}"


def _page(headline: str, size: tuple[int, int], top: int) -> Layout:
    # A title's place is in the template, so that it holds for a title of the user's own.
    down = MARGIN + (HEADLINE if "\n" in headline else 4)
    title = {"font": {"size": HEADLINE}, "automargin": not headline} | _corner(MARGIN, down, size)
    return {
        "template": {"layout": {"title": title}},
        "width": size[0],
        "height": size[1],
        "margin": {"l": 0, "r": 0, "t": top, "b": 0},
        "paper_bgcolor": colour("paper"),
        "plot_bgcolor": colour("paper"),
        "font": {"family": FONT, "size": EM, "color": colour("ink")},
        "title": {"text": plain(headline)},
        "modebar": {"remove": ["lasso", "select", "autoscale", "zoomin", "zoomout"]},
        "annotations": [],
        "barmode": "overlay",
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": colour("ink"), "font": {"color": colour("paper"), "family": FONT}, "align": "left"},
        "showlegend": True,
    }


def _panel_traces(here: Place, number: int, legends: list[str]) -> list[Trace]:
    entries = {mark: name for name, row in zip(legends, here.legend, strict=True) for mark in row}
    axes = {"xaxis": _numbered("x", number), "yaxis": _numbered("y", number)}
    found: list[Trace] = []
    for mark in here.panel.marks:
        for position, trace in enumerate(traces(mark, here)):
            listed = mark in entries and position == 0
            trace |= axes | {"name": plain(mark.name), "showlegend": listed}
            found.append(trace | ({"legend": entries[mark]} if listed else {}))
    if dates := here.panel.x.dates:
        found = [on_dates(trace, Timeline(*dates)) for trace in found]
    # Plotly shows the axes only of a panel that has a trace.
    return _in_order(found) or [{"type": "scatter", "x": [None], "y": [None], "showlegend": False} | axes]


def _in_order(found: list[Trace]) -> list[Trace]:
    """A later mark lies over an earlier one, whatever their kinds."""
    zorder, below = 0, 0
    for trace in found:
        layer = LAYERS.index(trace["type"])
        zorder += layer < below
        trace["zorder"], below = zorder, layer
    return found


def _axis(axis: Axis, start: float, end: float, anchor: str, pixels: float) -> Layout:
    title, points = fitted(axis.title, 0.95 * EM, pixels + 2 * EM)
    ticks = {"tickvals": list(axis.ticks), "ticktext": list(map(plain, axis.ticks.values()))} if axis.ticks else {}
    return ticks | {
        "type": "log" if axis.log else "linear",
        "range": [math.log10(each) if axis.log else float(each) for each in (axis.low, axis.high)],
        "domain": [min(max(each, 0), 1) for each in (start, end)],
        "anchor": anchor,
        "visible": is_shown(axis),
        "zeroline": False,
        "showgrid": axis.grid,
        "gridcolor": colour("faint"),
        "showline": True,
        "linecolor": colour("faint"),
        "ticks": "",
        "tickangle": 0,
        "ticklabelstandoff": 3,
        "ticklabeloverflow": "allow",
        "tickfont": {"size": SMALL},
        "exponentformat": "none" if 1e-6 < max(abs(axis.low), abs(axis.high)) < 1e15 else "power",
        "title": {"text": plain(title), "standoff": 0.4 * EM, "font": {"size": points}},
    }


def _axes(here: Place, number: int, size: tuple[int, int]) -> Layout:
    area, (width, height) = here.area, size
    x = _axis(here.panel.x, area.left / width, (area.left + area.width) / width, _numbered("y", number), area.width)
    y = _axis(
        here.panel.y, 1 - (area.top + area.height) / height, 1 - area.top / height, _numbered("x", number), area.height
    )
    if not here.panel.x.log and here.room_for_ticks < 8:  # Plotly would let long numbers run into each other
        x["nticks"] = here.room_for_ticks
    if dates := here.panel.x.dates:
        x |= date_axis(here, Timeline(*dates))
    if here.panel.square:  # also after a zoom, or at another size
        x["constrain"] = "domain"
        y |= {"constrain": "domain", "scaleanchor": _numbered("x", number)}
    return {_numbered("xaxis", number): x, _numbered("yaxis", number): y}


def _corner(left: float, top: float, size: tuple[int, int]) -> Layout:
    return {"x": left / size[0], "y": 1 - top / size[1], "xanchor": "left", "yanchor": "top"}


def _title(here: Place, size: tuple[int, int]) -> Layout:
    text, points = fitted(here.panel.title, 1.1 * EM, here.heading.width, bold=True)
    words = {"text": plain(text), "font": {"size": points, "weight": "bold"}, "showarrow": False}
    return words | {"xref": "paper", "yref": "paper"} | _corner(here.heading.left, here.heading.top, size)


def _legend(here: Place, row: int, size: tuple[int, int]) -> Layout:
    """One for each row, since Plotly wraps a legend at the figure's edge and not at its panel's."""
    top = here.heading.top + (TITLE if here.panel.title else 0) + LEGEND_ROW * row - 5
    style = {"orientation": "h", "font": {"size": SMALL}, "bgcolor": colour("paper", 0), "traceorder": "normal"}
    return style | _corner(here.heading.left - 8, top, size)
