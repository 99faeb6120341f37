"""Converts a frame (a headline and charts of marks, such as lines) to a Plotly figure, for the library or a file."""

from dataclasses import replace
from typing import Any

import plotly.graph_objects as go

from bayesviz.exports.figure.axes import Options, Size, panel_axes, plotly_id, to_dates
from bayesviz.exports.figure.dimensions import EM_PX, LABEL_FONT_PX, TITLE_FONT_PX, TITLE_HEIGHT_PX
from bayesviz.exports.figure.hover import Trace
from bayesviz.exports.figure.layout import LEGEND_ROW_PX, Area, PanelLayout, lay_out_panel
from bayesviz.exports.figure.text import FONT_FAMILY, escape, fit_text, wrap_text
from bayesviz.exports.figure.traces import colour, traces
from bayesviz.kit.frame import TEXT_FIELDS, Frame
from bayesviz.kit.panel import Panel
from bayesviz.kit.timeline import Timeline
from bayesviz.language.languages import ENGLISH, Language
from bayesviz.language.messages import translated

SLIDE_SIZE_PX = 896, 504  # 16:9, and as wide as a notebook's cell on a small laptop
MARGIN_PX = 10
HEADLINE_FONT_PX = 1.15 * EM_PX
TRACE_STACKING_ORDER = ["heatmap", "bar", "scatter"]  # Plotly stacks traces of equal zorder like this, from the bottom.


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
        legend_ids = [plotly_id("legend", legend_count + row + 1) for row in range(len(layout.legend_rows))]
        legend_count += len(legend_ids)
        data += _panel_traces(layout, number, legend_ids)
        options |= panel_axes(layout, number, size)
        options |= {legend_id: _legend(layout, row, size) for row, legend_id in enumerate(legend_ids)}
        if panel.title:
            options["annotations"].append(_title(layout, size))
    return go.Figure(data, options)


def _translate_panel(panel: Panel, language: Language) -> Panel:
    def translate(item: Any) -> Any:
        texts = {name: value for name, value in vars(item).items() if name in TEXT_FIELDS}
        return replace(item, **translated(texts, language))

    marks = [translate(mark) for mark in panel.marks]
    return replace(translate(panel), x=translate(panel.x), y=translate(panel.y), marks=marks)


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
    defaults = {"xaxis": plotly_id("x", number), "yaxis": plotly_id("y", number), "showlegend": False}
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
