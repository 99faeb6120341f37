"""Converts each kind of mark, such as a line, dots or boxes, to Plotly traces in the units of the panel's axes."""

from functools import singledispatch

import numpy as np
from plotly.colors import hex_to_rgb

from bayesviz.arrays import Array
from bayesviz.exports.figure.dimensions import EM_PX, SIZES
from bayesviz.exports.figure.hover import NO_HOVER, Trace, hover_options, legend_name, nearest_tick_labels
from bayesviz.exports.figure.layout import PanelLayout
from bayesviz.exports.figure.text import escape, fit_text
from bayesviz.exports.figure.text_marks import cell_marks, count_labels, word_marks
from bayesviz.kit.marks import Boxes, Counts, Dots, Labels, Line, Mark, Raster, Values, Words
from bayesviz.kit.palette import TONES
from bayesviz.language.messages import say

# Each shape has a Plotly symbol, and a factor on its size that makes it look as large as a circle.
SYMBOLS = {
    "circle": ("circle", 1),
    "triangle": ("triangle-up", 1.2),
    "square": ("square", 0.9),
    "diamond": ("diamond", 1),
    "wedge": ("triangle-down", 1.2),
    "cross": ("x", 1),
    "star": ("star", 1),
    "hexagon": ("hexagon", 1.1),
}
# Plotly names the side of the point on which the text goes, which is the opposite of its alignment.
TEXT_POSITIONS = {"left": "middle right", "center": "middle center", "right": "middle left"}


def colour(tone: str, opacity: float = 1) -> str:
    """Return the light theme's CSS colour for a tone, which is a name in the palette such as "prior"."""
    light, _dark = TONES[tone]
    red, green, blue = hex_to_rgb(light)
    return light if opacity == 1 else f"rgba({red},{green},{blue},{opacity:.3f})"


def _floats(values: Values) -> Array:
    return np.asarray(values, float)


@singledispatch
def traces(mark: Mark, layout: PanelLayout) -> list[Trace]:
    """Return a mark's traces, of which the legend shows the first. A mark that is only for dragging has none."""
    return []


def _smooth(values: Array) -> Array:
    """A contour steps from one grid cell to the next. Averaging each point with its neighbours rounds the corners."""
    padded = np.r_[np.nan, values, np.nan]
    averages = (padded[:-2] + 2 * values + padded[2:]) / 4
    return np.where(np.isnan(averages), values, averages)


@traces.register
def _line_traces(mark: Line, layout: PanelLayout) -> list[Trace]:
    x, y, panel = _floats(mark.x), _floats(mark.y), layout.panel
    is_curve = mark.name or (len(x) > 2 and np.isfinite(x).all())
    # A smoothed line, or any line on a map (a panel that can be zoomed), is a boundary and has no values to show.
    has_tooltip = is_curve and mark.width and not mark.smooth and not panel.zoom
    trace = {
        "type": "scatter",
        "mode": "lines",
        "x": _smooth(x) if mark.smooth else x,
        "y": _smooth(y) if mark.smooth else y,
        "line": {
            "color": colour(mark.tone, mark.opacity),
            "width": mark.width * EM_PX,
            "dash": f"{SIZES.DASH_EM * EM_PX}px,{SIZES.DASH_GAP_EM * EM_PX}px" if mark.dashed else "solid",
        },
        "hoveron": "points",
    }
    if mark.fill:
        trace |= {"fill": "toself", "fillcolor": colour(mark.tone, mark.fill)}
    return [trace | (hover_options(panel, mark) if has_tooltip else NO_HOVER)]


@traces.register
def _dot_traces(mark: Dots, layout: PanelLayout) -> list[Trace]:
    size = min(mark.size * EM_PX * layout.panel.scale, *layout.size_in_pixels(mark.fit_within))
    symbol, size_factor = SYMBOLS[mark.shape]
    edge = mark.tone if mark.hollow else mark.edge
    trace = {
        "type": "scatter",
        "mode": "markers",
        "cliponaxis": False,
        "x": _floats(mark.x) if len(mark.x) else [None],  # Plotly would leave an empty trace out of the legend.
        "y": _floats(mark.y) if len(mark.y) else [None],
        "marker": {
            "symbol": symbol,
            "size": size * size_factor,
            "color": colour(mark.tone, 0 if mark.hollow else 1),
            "opacity": mark.opacity,
            "line": {"color": colour(edge or "ink"), "width": min(size / 10, 1.3) if edge else 0},
        },
    }
    if mark.letter:
        font = {"size": max(0.62 * size, 1), "weight": "bold", "color": colour("ink"), "shadow": _halo(size / 2)}
        trace |= {"mode": "markers+text", "text": escape(mark.letter), "textfont": font}
    row_names = nearest_tick_labels(layout.panel.y, mark.y) if layout.panel.y.value_type == "name" else None
    return [trace | (NO_HOVER if mark.hollow else hover_options(layout.panel, mark, row_names))]


@traces.register
def _box_traces(mark: Boxes, layout: PanelLayout) -> list[Trace]:
    if mark.hollow and mark.dashed:  # Plotly cannot dash the outline of a bar, so a line takes its place.
        gaps = np.full(len(mark.x), np.nan)
        xs = np.column_stack([mark.x, mark.x2, mark.x2, mark.x, mark.x, gaps]).ravel()
        ys = np.column_stack([mark.y, mark.y, mark.y2, mark.y2, mark.y, gaps]).ravel()
        outline = Line(xs, ys, dashed=True, width=SIZES.BOX_OUTLINE_EM, tone=mark.tone, opacity=mark.opacity)
        return traces(outline, layout)
    panel = layout.panel
    is_horizontal = panel.y.value_type == "name"  # The y axis lists names, one for each bar.
    x, y = (_floats(mark.x), _floats(mark.x2)), (_floats(mark.y), _floats(mark.y2))
    (start, end), (side, other_side) = (x, y) if is_horizontal else (y, x)
    middle = (side + other_side) / 2
    outline_width = SIZES.BOX_OUTLINE_EM * EM_PX if mark.hollow else 0
    trace = {
        "type": "bar",
        "orientation": "h" if is_horizontal else "v",
        "x": end - start if is_horizontal else middle,
        "y": middle if is_horizontal else end - start,
        "base": start,
        "width": abs(other_side - side),
        "marker": {
            "color": colour(mark.tone, 0 if mark.hollow else mark.opacity),
            "line": {"color": colour(mark.tone, mark.opacity), "width": outline_width},
        },
    }
    # The tooltip shows a bar's length, since a stacked bar does not start at zero. A log axis has no zero, so there
    # the tooltip shows where the bar ends.
    trace["customdata"] = end if (panel.x if is_horizontal else panel.y).log else end - start
    if mark.hollow or mark.tone == "faint":  # Outlines and pale backgrounds get no tooltip.
        return [trace | NO_HOVER]
    if is_horizontal:
        return [trace | hover_options(panel, mark, nearest_tick_labels(panel.y, middle), x="customdata")]
    return [trace | hover_options(panel, mark, y="customdata")]


def _halo(size: float) -> str:
    """Return a CSS text shadow in the background's colour, which keeps text readable over other marks."""
    return ", ".join([f"0 0 {size / 6:.1f}px {colour('paper')}"] * 4)


@traces.register
def _label_traces(mark: Labels, layout: PanelLayout) -> list[Trace]:
    if mark.cell:  # The texts are the numbers in a heatmap's cells.
        return [trace for part in cell_marks(mark, layout) for trace in traces(part, layout)]
    width, height = layout.size_in_pixels(mark.fit_within)
    max_width = width - 2 * abs(mark.offset[0]) * EM_PX if width else np.inf
    labels = [fit_text(text, min(mark.size * EM_PX, height), max_width, mark.bold) for text in mark.texts]
    x, y = layout.shift(mark.x, mark.y, mark.offset[0] * EM_PX, -mark.offset[1] * EM_PX)
    trace = {
        "type": "scatter",
        "mode": "text",
        "cliponaxis": False,
        "x": x,
        "y": y,
        "text": [escape(text) for text, _ in labels],
        "textposition": TEXT_POSITIONS[mark.align],
        "textfont": {
            "size": [max(size, 1) for _, size in labels],
            "color": colour(mark.tone),
            "weight": "bold" if mark.bold else "normal",
            "shadow": _halo(mark.size * EM_PX) if mark.halo else "none",
        },
    }
    return [trace | NO_HOVER]


@traces.register
def _count_traces(mark: Counts, layout: PanelLayout) -> list[Trace]:
    return traces(count_labels(mark, layout), layout)


@traces.register
def _raster_traces(mark: Raster, layout: PanelLayout) -> list[Trace]:
    panel, (rows, columns) = layout.panel, mark.cells.shape
    opacities = np.linspace(mark.min_opacity, mark.opacity, mark.levels)
    shades = [colour(tone, opacity) for tone in mark.tones for opacity in opacities]
    dx, dy = (panel.x.high - panel.x.low) / columns, (panel.y.high - panel.y.low) / rows
    names = [legend_name(tone, panel) for tone in mark.tones]
    texts = None
    if mark.tooltips:
        texts = np.reshape([escape(text) for text in mark.tooltips], (rows, columns)).tolist()
    elif len(names) > 1 and all(names):
        predictions = np.array([say("The model says {label}", label=escape(name)) for name in names], object)
        texts = predictions[mark.cells // mark.levels].tolist()  # A cell holds tone index × levels + shade.
    trace = {
        "type": "heatmap",
        "z": mark.cells,
        "x0": panel.x.low + dx / 2,
        "dx": dx,
        "y0": panel.y.low + dy / 2,
        "dy": dy,
        "zmin": 0,
        "zmax": len(shades) - 1,
        "colorscale": shades,
        "showscale": False,
        "zsmooth": "fast" if mark.smooth else False,  # "best" would blend the colour indices, not the colours.
    }
    return [trace | hover_options(panel, None, texts)]


@traces.register
def _word_traces(mark: Words, layout: PanelLayout) -> list[Trace]:
    """Draw running text with a box behind each word. A box's template is cleared, as it would override NO_HOVER."""
    parts = word_marks(mark, layout)
    return [trace | {"hovertemplate": None} | NO_HOVER for part in parts for trace in traces(part, layout)]
