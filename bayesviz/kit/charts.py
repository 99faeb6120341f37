"""Ready-made axes, marks (such as lines and bars) and small charts. A tone is the name of a colour in the palette."""

import math
from collections.abc import Mapping, Sequence
from os.path import commonprefix
from typing import Any

import numpy as np

from bayesviz.arrays import Array
from bayesviz.errors import InputError, LessonError
from bayesviz.kit.controls import MAX_DENOMINATOR
from bayesviz.kit.marks import Boxes, Dots, Handle, Labels, Line, Mark, Track, Values
from bayesviz.kit.panel import AREA_OPACITY, Axis, Panel, nice_step, nice_steps
from bayesviz.language.messages import Message, Numeral, say
from bayesviz.language.number_formatting import Number, both, thousands

Z_95 = 1.959964  # 95% of a normal distribution lies within this many standard deviations of its mean.


def percent_axis(high: float = 1, title: str = "", *, grid: bool = True) -> Axis:
    """An axis for shares from 0 to `high`, labelled in per cent."""
    step = next(step for step in (0.02, 0.05, 0.1, 0.25) if high / step <= 6.01)  # at most six steps
    ticks = {share: f"{share:.0%}" for share in np.arange(0, high + 1e-9, step).tolist()}
    return Axis(-0.02 * high, 1.03 * high, title, ticks=ticks, grid=grid, value_type="percent")


def log_axis(low: float, high: float, title: str) -> Axis:
    """A logarithmic axis with ticks at the powers of ten, and also at three times those if there is space."""
    factors = (1, 3) if high / low < 2_000 else (1,)
    values = [factor * 10.0**power for power in range(-6, 7) for factor in factors]
    ticks = {value: Numeral(f"{value:,g}") for value in values if low <= value <= high}
    return Axis(low / 1.1, high * 1.1, title, log=True, ticks=ticks)


def count_axis(low: int, high: int, title: str, *, most_steps: int = 10) -> Axis:
    """An axis of whole numbers, with half a unit of space at each end and at most `most_steps` between its ticks."""
    step = int(nice_step(max((high - low) / most_steps, 1)))
    first = math.ceil(low / step) * step
    ticks = {float(n): thousands(n) for n in range(first, high + 1, step)}
    return Axis(low - 0.5, high + 0.5, title, ticks=ticks)


def name_axis(names: Sequence[str]) -> Axis:
    """A vertical axis with a row for each name, at 0, 1, 2 and so on from the top."""
    return Axis(len(names) - 0.5, -0.5, ticks=dict(enumerate(shorten_all(names))), value_type="name")


def shorten(name: str, longest: int = 22) -> str:
    """The name on one line of at most `longest` characters. The middle is cut, as names often differ at their ends."""
    if isinstance(name, Message) and not name.fields:  # Our own words fit, and a cut one could not be translated.
        return name
    line = " ".join(name.split())
    if len(line) > longest:
        return f"{line[: longest - 9]}…{line[-8:]}"  # the start, the ellipsis and the last eight characters
    return name if line == name else line  # Returning the same object keeps a message translatable.


def shorten_all(names: Sequence[str], longest: int = 22) -> list[str]:
    """Shorten each name. Names that would then look alike are shown from just before where they differ."""
    short_names = [shorten(name, longest) for name in names]
    result = []
    for name, short in zip(names, short_names, strict=True):
        alike = {other for other, its_short in zip(names, short_names, strict=True) if its_short == short}
        start = len(commonprefix(list(alike))) - 2 if len(alike) > 1 else 0  # noqa: RUF071 (these are no paths)
        result.append(f"…{name[start:][: longest - 1]}" if start > 0 else short)
    return result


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
    handles: Sequence[Mark] = (),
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

    At probability 1 the bar is `scale` long. `says` describes the handle, and `sets` has the settings that it changes.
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
