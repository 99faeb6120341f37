"""Each mark as Plotly traces, in the panel's own units."""

from functools import singledispatch

import numpy as np
from plotly.colors import hex_to_rgb

from bayesviz.arrays import Array
from bayesviz.exports.figure import lettering
from bayesviz.exports.figure.hover import SILENT, Trace, name_of, name_of_tone, row_names, telling
from bayesviz.exports.figure.places import EM, Place
from bayesviz.exports.figure.text import fitted, plain
from bayesviz.kit.marks import Boxes, Counts, Dots, Labels, Line, Mark, Raster, Values, Words
from bayesviz.kit.palette import TONES
from bayesviz.kit.panel import Axis
from bayesviz.language.messages import say

# Plotly's symbol for each shape, and how much larger than a circle it has to be asked for, to look as large.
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
SIDES = {"left": "middle right", "center": "middle center", "right": "middle left"}  # Plotly names where text goes


def colour(tone: str, opacity: float = 1) -> str:
    red, green, blue = hex_to_rgb(TONES[tone][0])
    return TONES[tone][0] if opacity == 1 else f"rgba({red},{green},{blue},{opacity:.3f})"


def _floats(values: Values) -> Array:
    return np.asarray(values, float)


def _moved(values: Values, axis: Axis, share: float) -> Array:
    """By a share of the axis."""
    if axis.log:
        return _floats(values) * (axis.high / axis.low) ** share
    return _floats(values) + share * (axis.high - axis.low)


@singledispatch
def traces(mark: Mark, place: Place) -> list[Trace]:
    """The first stands for the mark in the legend. Handles and pulls serve the hand, and have none."""
    return []


def _rounded(values: Array) -> Array:
    """A contour steps from cell to cell. Averaging neighbours takes off the corners."""
    padded = np.r_[np.nan, values, np.nan]
    averages = (padded[:-2] + 2 * values + padded[2:]) / 4
    return np.where(np.isnan(averages), values, averages)


@traces.register
def _line(mark: Line, place: Place) -> list[Trace]:
    x, y, panel = _floats(mark.x), _floats(mark.y), place.panel
    has_values = mark.width and not mark.smooth and not panel.zoom and (mark.name or np.isfinite(x).all())
    trace = {
        "type": "scatter",
        "mode": "lines",
        "x": _rounded(x) if mark.smooth else x,
        "y": _rounded(y) if mark.smooth else y,
        "line": {
            "color": colour(mark.tone, mark.opacity),
            "width": mark.width * EM,
            "dash": f"{EM / 2}px,{EM * 0.3}px" if mark.dashed else "solid",
        },
        "hoveron": "points",
    }
    if mark.fill:
        trace |= {"fill": "toself", "fillcolor": colour(mark.tone, mark.fill)}
    return [trace | (telling(panel, name_of(mark, panel)) if has_values and (mark.name or len(x) > 2) else SILENT)]


@traces.register
def _dots(mark: Dots, place: Place) -> list[Trace]:
    size = min(mark.size * EM * place.panel.scale, *place.pixels(mark.room) if mark.room else [np.inf])
    symbol, enlarged = SYMBOLS[mark.shape]
    edge = mark.tone if mark.hollow else mark.edge
    trace = {
        "type": "scatter",
        "mode": "markers",
        "cliponaxis": False,
        "x": _floats(mark.x) if len(mark.x) else [None],  # Plotly leaves an empty trace out of the legend
        "y": _floats(mark.y) if len(mark.y) else [None],
        "marker": {
            "symbol": symbol,
            "size": size * enlarged,
            "color": colour(mark.tone, 0 if mark.hollow else 1),
            "opacity": mark.opacity,
            "line": {"color": colour(edge or "ink"), "width": min(size / 10, 1.3) if edge else 0},
        },
    }
    if mark.letter:
        font = {"size": max(0.62 * size, 1), "weight": "bold", "color": colour("ink"), "shadow": _halo(size / 2)}
        trace |= {"mode": "markers+text", "text": plain(mark.letter), "textfont": font}
    rows = row_names(place.panel.y, mark.y) if place.panel.y.reading == "name" else None
    return [trace | (SILENT if mark.hollow else telling(place.panel, name_of(mark, place.panel), rows))]


@traces.register
def _boxes(mark: Boxes, place: Place) -> list[Trace]:
    panel, lying = place.panel, place.panel.y.reading == "name"
    x, y = (_floats(mark.x), _floats(mark.x2)), (_floats(mark.y), _floats(mark.y2))
    (start, end), (side, other_side) = (x, y) if lying else (y, x)
    middle = (side + other_side) / 2
    trace = {
        "type": "bar",
        "orientation": "h" if lying else "v",
        "x": end - start if lying else middle,
        "y": middle if lying else end - start,
        "base": start,
        "width": abs(other_side - side),
        "marker": {
            "color": colour(mark.tone, 0 if mark.hollow else mark.opacity),
            "line": {"color": colour(mark.tone, mark.opacity), "width": 0.14 * EM if mark.hollow else 0},
        },
    }
    # A bar tells its length, which in a stack is not where it ends. On a log axis it starts from no zero.
    trace["customdata"] = end if (panel.x if lying else panel.y).log else end - start
    name = name_of(mark, panel)
    if mark.hollow or mark.tone == "faint":
        return [trace | SILENT]
    if lying:
        return [trace | telling(panel, name, row_names(panel.y, middle), x="customdata")]
    return [trace | telling(panel, name, y="customdata")]


def _halo(size: float) -> str:
    return ", ".join([f"0 0 {size / 6:.1f}px {colour('paper')}"] * 4)


@traces.register
def _labels(mark: Labels, place: Place) -> list[Trace]:
    if mark.cell:
        return [trace for each in lettering.cells(mark, place) for trace in traces(each, place)]
    width, height = place.pixels(mark.room) if mark.room else (np.inf, np.inf)
    room = width - 2 * abs(mark.nudge[0]) * EM if width else np.inf
    labels = [fitted(text, min(mark.size * EM, height), room, mark.bold) for text in mark.texts]
    trace = {
        "type": "scatter",
        "mode": "text",
        "cliponaxis": False,
        "x": _moved(mark.x, place.panel.x, mark.nudge[0] * EM / place.area.width),
        "y": _moved(mark.y, place.panel.y, mark.nudge[1] * EM / place.area.height),
        "text": [plain(text) for text, _ in labels],
        "textposition": SIDES[mark.align],
        "textfont": {
            "size": [max(size, 1) for _, size in labels],
            "color": colour(mark.tone),
            "weight": "bold" if mark.bold else "normal",
            "shadow": _halo(mark.size * EM) if mark.halo else "none",
        },
    }
    return [trace | SILENT]


@traces.register
def _counts(mark: Counts, place: Place) -> list[Trace]:
    return traces(lettering.counts(mark, place), place)


@traces.register
def _raster(mark: Raster, place: Place) -> list[Trace]:
    panel, (rows, columns) = place.panel, mark.cells.shape
    opacities = np.linspace(mark.palest, mark.opacity, mark.levels)
    shades = [colour(tone, opacity) for tone in mark.tones for opacity in opacities]
    dx, dy = (panel.x.high - panel.x.low) / columns, (panel.y.high - panel.y.low) / rows
    names = [name_of_tone(tone, panel) for tone in mark.tones]
    texts = None
    if mark.values:
        texts = np.reshape([plain(value) for value in mark.values], (rows, columns)).tolist()
    elif len(names) > 1 and all(names):
        verdicts = np.array([say("The model says {label}", label=plain(name)) for name in names], object)
        texts = verdicts[mark.cells // mark.levels].tolist()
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
        "zsmooth": "fast" if mark.smooth else False,  # “best” would blend the bytes, and not their colours
    }
    return [trace | telling(panel, "", texts)]


@traces.register
def _words(mark: Words, place: Place) -> list[Trace]:
    return [
        trace | {"hovertemplate": None} | SILENT
        for each in lettering.words(mark, place)
        for trace in traces(each, place)
    ]
