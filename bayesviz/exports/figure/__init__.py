"""Converts a frame (a headline and its panels of marks) to a Plotly figure, for the library and for image files."""

import math
from dataclasses import replace
from typing import Any

import plotly.graph_objects as go

from bayesviz.engine.axis_layout import exponent_format, has_ticks
from bayesviz.exports.figure.dates import date_axis, to_dates
from bayesviz.exports.figure.dimensions import EM_PX, LABEL_FONT_PX, SHARED, TITLE_FONT_PX, TITLE_HEIGHT_PX
from bayesviz.exports.figure.hover import Trace
from bayesviz.exports.figure.layout import LEGEND_ROW_PX, Area, PanelLayout, lay_out_panel, widest_tick_label
from bayesviz.exports.figure.text import FONT_FAMILY, escape, fit_text, wrap_text
from bayesviz.exports.figure.traces import colour, traces
from bayesviz.kit.panel import Axis, Panel
from bayesviz.kit.scene import Frame
from bayesviz.kit.timeline import Timeline
from bayesviz.language.languages import ENGLISH, Language
from bayesviz.language.messages import translated

SLIDE_SIZE_PX = 896, 504  # 16:9, and as wide as a notebook's cell on a small laptop
MARGIN_PX = 10
HEADLINE_FONT_PX = 1.15 * EM_PX
TRACE_STACKING_ORDER = ["heatmap", "bar", "scatter"]  # Plotly stacks traces of equal zorder like this, from the bottom.
TEXT_FIELDS = {"title", "ticks", "name", "texts", "captions", "values", "letter"}  # the fields to translate
Options = dict[str, Any]
Size = tuple[int, int]


def to_plotly(frame: Frame, size: Size = SLIDE_SIZE_PX, language: Language = ENGLISH) -> go.Figure:
    headline = wrap_text(translated(frame.headline, language), HEADLINE_FONT_PX, size[0] - 3 * MARGIN_PX)
    top_margin = round(MARGIN_PX + 1.3 * HEADLINE_FONT_PX * len(headline)) if headline else 0
    options = _figure_options("\n".join(headline), size, top_margin, language)
    size = size[0], size[1] - top_margin  # Plotly positions everything but the headline within the margins.
    width, height = size[0] - 2 * MARGIN_PX, size[1] - 2 * MARGIN_PX
    data: list[Trace] = []
    legend_count = 0
    for number, panel in enumerate(frame.panels, 1):
        left, top, right, bottom = panel.box
        box = Area(MARGIN_PX + left * width, MARGIN_PX + top * height, (right - left) * width, (bottom - top) * height)
        layout = lay_out_panel(_translate_panel(panel, language), box)
        legend_ids = [_plotly_id("legend", legend_count + row + 1) for row in range(len(layout.legend_rows))]
        legend_count += len(legend_ids)
        data += _panel_traces(layout, number, legend_ids)
        options |= _panel_axes(layout, number, size)
        options |= {legend_id: _legend(layout, row, size) for row, legend_id in enumerate(legend_ids)}
        if panel.title:
            options["annotations"].append(_title(layout, size))
    return go.Figure(data, options)


def _translate_panel(panel: Panel, language: Language) -> Panel:
    def translate(part: Any) -> Any:
        texts = {name: value for name, value in vars(part).items() if name in TEXT_FIELDS}
        return replace(part, **translated(texts, language))

    marks = [translate(mark) for mark in panel.marks]
    return replace(translate(panel), x=translate(panel.x), y=translate(panel.y), marks=marks)


def _plotly_id(name: str, number: int) -> str:
    """Plotly numbers its axes and legends like x, x2, x3."""
    return name if number == 1 else f"{name}{number}"


def _figure_options(headline: str, size: Size, top_margin: int, language: Language) -> Options:
    # The title's position goes into the template, so that it also applies to a title that the user sets later.
    top = MARGIN_PX + (HEADLINE_FONT_PX if "\n" in headline else 4)
    title = {"font": {"size": HEADLINE_FONT_PX}, "automargin": not headline} | _top_left_at(MARGIN_PX, top, size)
    tooltip_font = {"color": colour("paper"), "family": FONT_FAMILY}
    return {
        "template": {"layout": {"title": title}},
        "width": size[0],
        "height": size[1],
        "margin": {"l": 0, "r": 0, "t": top_margin, "b": 0},
        "paper_bgcolor": colour("paper"),
        "plot_bgcolor": colour("paper"),
        "font": {"family": FONT_FAMILY, "size": EM_PX, "color": colour("ink")},
        "separators": language.decimal_mark + language.group_mark,
        "title": {"text": escape(headline)},
        "modebar": {"remove": ["lasso", "select", "autoscale", "zoomin", "zoomout"]},
        "annotations": [],
        "barmode": "overlay",
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": colour("ink"), "font": tooltip_font, "align": "left"},
        "showlegend": True,
    }


def _panel_traces(layout: PanelLayout, number: int, legend_ids: list[str]) -> list[Trace]:
    legend_of = {mark: legend_id for legend_id, row in zip(legend_ids, layout.legend_rows, strict=True) for mark in row}
    defaults = {"xaxis": _plotly_id("x", number), "yaxis": _plotly_id("y", number), "showlegend": False}
    data: list[Trace] = []
    zorder = previous_level = 0
    for mark in layout.panel.marks:
        for index, trace in enumerate(traces(mark, layout)):
            # A later mark must lie over an earlier one, even where Plotly would stack their types the other way.
            level = TRACE_STACKING_ORDER.index(trace["type"])
            zorder += level < previous_level
            previous_level = level
            trace |= defaults | {"name": escape(mark.name), "zorder": zorder}
            if mark in legend_of and index == 0:
                trace |= {"showlegend": True, "legend": legend_of[mark]}
            if dates := layout.panel.x.dates:
                trace["x"] = to_dates(Timeline(*dates), trace["x"])
            data.append(trace)
    # Plotly shows a panel's axes only if the panel has a trace.
    return data or [{"type": "scatter", "x": [None], "y": [None]} | defaults]


def _axis(axis: Axis, domain: tuple[float, float], anchor: str, length: float) -> Options:
    title, title_size = fit_text(axis.title, SHARED.AXIS_TITLE_FONT_EM * EM_PX, length + 2 * EM_PX)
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


def _panel_axes(layout: PanelLayout, number: int, size: Size) -> Options:
    panel, (left, top, width, height) = layout.panel, layout.area
    x = _axis(panel.x, (left / size[0], (left + width) / size[0]), _plotly_id("y", number), width)
    y = _axis(panel.y, (1 - (top + height) / size[1], 1 - top / size[1]), _plotly_id("x", number), height)
    max_ticks = max(int(width / (widest_tick_label(panel.x) + EM_PX)), 2)
    if not panel.x.log and max_ticks < 8:  # Plotly would let long numbers run into each other.
        x["nticks"] = max_ticks
    if dates := panel.x.dates:
        x |= date_axis(layout, Timeline(*dates))
    if panel.square:  # The two axes keep the same scale when the user zooms or resizes the figure.
        x["constrain"] = "domain"
        y |= {"constrain": "domain", "scaleanchor": _plotly_id("x", number)}
    return {_plotly_id("xaxis", number): x, _plotly_id("yaxis", number): y}


def _top_left_at(left: float, top: float, size: Size) -> Options:
    return {"x": left / size[0], "y": 1 - top / size[1], "xanchor": "left", "yanchor": "top"}


def _title(layout: PanelLayout, size: Size) -> Options:
    text, font_size = fit_text(layout.panel.title, TITLE_FONT_PX, layout.heading.width, bold=True)
    title = {"text": escape(text), "font": {"size": font_size, "weight": "bold"}, "showarrow": False}
    return title | {"xref": "paper", "yref": "paper"} | _top_left_at(layout.heading.left, layout.heading.top, size)


def _legend(layout: PanelLayout, row: int, size: Size) -> Options:
    """Each row is a legend of its own, because Plotly wraps a legend at the edge of the figure, not of the panel."""
    top = layout.heading.top + (TITLE_HEIGHT_PX if layout.panel.title else 0) + LEGEND_ROW_PX * row
    style = {"orientation": "h", "font": {"size": LABEL_FONT_PX}, "bgcolor": colour("paper", 0), "traceorder": "normal"}
    return style | _top_left_at(layout.heading.left - 8, top - 4, size)  # The offsets undo Plotly's own padding.
