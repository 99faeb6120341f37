"""Ready-made marks, such as bars, bands and density curves. A tone is the name of a colour in the palette."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from bayesviz.arrays import Array
from bayesviz.errors import InputError, LessonError
from bayesviz.kit.axes import name_axis
from bayesviz.kit.marks import Boxes, Dots, Handle, Labels, Line, Mark, Track, Values
from bayesviz.kit.panel import AREA_OPACITY, Axis, Panel, nice_steps
from bayesviz.kit.sliders import MAX_DENOMINATOR
from bayesviz.language.messages import say
from bayesviz.language.number_formatting import Number, both

Z_95 = 1.959964  # 95% of a normal distribution lies within this many standard deviations of its mean.


def horizontal_bars(
    lengths: Values, texts: Sequence[str], tones: Sequence[str] | str, full: float = 1, gap: float = 0.4
) -> list[Mark]:
    """A bar in each row of a `name_axis`, with its text at a distance of `gap` from the bar's end.

    `full` is the length that fills the axis. The text is inside a bar of over half that length, and otherwise after it.
    """
    marks: list[Mark] = []
    for row, (length, text) in enumerate(zip(lengths, texts, strict=True)):
        tone = tones if isinstance(tones, str) else tones[row]
        align, offset = ("right", (-gap, 0)) if length > full / 2 else ("left", (gap, 0))
        marks += [
            Boxes([0], [length], [row - 0.36], [row + 0.36], tone=tone, opacity=0.65),
            Labels([min(length, full)], [row], [text], bold=True, fit_within=(full / 2, 1), align=align, offset=offset),
        ]
    return marks


def chance_bars(
    title: str,
    probabilities: Mapping[Any, Number],
    texts: Sequence[str] = (),
    tones: Sequence[str] | str = "posterior",
    handles: Sequence[Mark] = (),  # the points by which the bars can be dragged
    **panel_options: Any,
) -> Panel:
    """A bar chart of probabilities by name. Without `texts`, each is written as a fraction and a decimal."""
    axis = Axis(0, 1, ticks={0: "0", 0.5: "1/2", 1: "1"}, grid=True)
    texts = texts or [both(p) for p in probabilities.values()]
    bars = horizontal_bars([float(p) for p in probabilities.values()], texts, tones, gap=1 if handles else 0.4)
    panel_options.setdefault("aspect", 0.2 + 0.09 * len(probabilities))
    return Panel(title, axis, name_axis([str(name) for name in probabilities]), [*bars, *handles], **panel_options)


def density_curve(distribution: Any, tone: str = "posterior", interval: float = 0, name: str = "") -> list[Mark]:
    """The density of a continuous SciPy distribution, such as `scipy.stats.gamma(2)`.

    With `interval=0.95`, the area over the central 95% interval is shaded.
    """
    if not 0 <= interval < 1:
        raise LessonError(say("An interval is given by its probability, such as 0.95, not {value}.", value=interval))
    x = _points_within(distribution, 0.99995)
    if not np.isfinite(x).all():
        raise InputError(say("The distribution does not exist with these parameters."))
    marks: list[Mark] = [Line(x, distribution.pdf(x), tone=tone, name=name)]
    if interval:
        x = _points_within(distribution, interval)
        marks.insert(0, band(x, np.zeros_like(x), distribution.pdf(x), tone, part="interval"))
    return marks


def _points_within(distribution: Any, mass: float) -> Array:
    """Points across the central interval that has this probability. Half are quantiles, so a narrow peak is smooth."""
    quantiles = distribution.ppf(np.linspace(1 - mass, 1 + mass, 150) / 2)
    return np.union1d(quantiles, np.linspace(quantiles[0], quantiles[-1], 150))


def probability_track(probability: Number, scale: float = 1, coarsest: float = 0.01) -> Track:
    """The range and step for dragging a probability. The step is `coarsest`, or finer near 0 or 1."""
    distance_to_end = float(min(probability, 1 - probability))
    step = nice_steps(max(min(distance_to_end or coarsest, coarsest), 1 / MAX_DENOMINATOR))[0]
    return Track(float(probability), 0, 1, float(step), scale)


def probability_handle(
    x: float, y: float, id: str, says: str, sets: Mapping[str, str], probability: Number, scale: float = 1, **style: Any
) -> Handle:
    """A handle at the end of a horizontal bar, for dragging its probability.

    At probability 1 the bar is `scale` long. `says` is the tooltip, and `sets` has the settings that a drag changes.
    """
    return Handle([x], [y], id, says, sets, across=probability_track(probability, scale), **style)


def cursor(x: float, y: Axis, heights: dict[str, float]) -> list[Mark]:
    """A vertical line at a slider's value, with a dot on each curve. `heights` maps a curve's tone to its height."""
    return [
        Line([x, x], [y.low, y.high], tone="muted", width=0.08),
        *(Dots([x], [height], tone=tone, size=0.9, edge="paper") for tone, height in heights.items()),
    ]


def horizontal_line(height: float, x: Axis, name: str = "") -> Line:
    """A dashed reference line across the whole panel."""
    return Line([x.low, x.high], [height, height], dashed=True, width=0.14, name=name, tone="posterior")


def many_lines(x: Array, heights: Array, **style: Any) -> Line:
    """A curve for each row of `heights`, all in one mark, which is faster to send and to draw."""
    gaps = np.full((len(heights), 1), np.nan)  # A NaN after each curve breaks the line there.
    return Line(np.tile(np.r_[x, np.nan], len(heights)), np.hstack([heights, gaps]).ravel(), **style)


def band(x: Values, low: Values, high: Values, tone: str, **style: Any) -> Line:
    """The translucent area between two curves."""
    return Line(np.r_[x, x[::-1]], np.r_[low, high[::-1]], tone=tone, width=0, fill=AREA_OPACITY, **style)
