"""Small charts that several lessons share."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import takewhile
from typing import Any

import numpy as np

from bayesviz.arrays import Array
from bayesviz.kit.controls import MAX_DENOMINATOR
from bayesviz.kit.marks import Axis, Boxes, Dots, Handle, Labels, Line, Mark, Panel, Track, Values
from bayesviz.language.messages import Message, Numeral
from bayesviz.language.writing import Number, both, thousands

Z_95 = 1.959964  # deviations each way that hold 95%


def nice_steps(size: float) -> list[Fraction]:
    """1, 2, 5 and 10 times the power of ten at or below `size`."""
    return [each * Fraction(10) ** math.floor(math.log10(size)) for each in (1, 2, 5, 10)]


def percent_axis(high: float = 1, title: str = "", *, grid: bool = True) -> Axis:
    step = next(step for step in (0.02, 0.05, 0.1, 0.25) if high / step <= 6.01)
    ticks = {share: f"{share:.0%}" for share in np.arange(0, high + 1e-9, step).tolist()}
    return Axis(-0.02 * high, 1.03 * high, title, ticks=ticks, grid=grid, reading="percent")


def log_axis(low: float, high: float, title: str) -> Axis:
    steps = (1, 3) if high / low < 2_000 else (1,)
    ticks = [step * 10.0**power for power in range(-6, 7) for step in steps]
    return Axis(
        low / 1.1, high * 1.1, title, log=True, ticks={t: Numeral(f"{t:,g}") for t in ticks if low <= t <= high}
    )


def count_axis(low: int, high: int, title: str, *, most_steps: int = 10) -> Axis:
    """Whole numbers, each in the middle of its cell."""
    least = max((high - low) / most_steps, 1)
    step = next(int(step) for step in nice_steps(least) if step >= least)
    ticks = {float(n): thousands(n) for n in range(-(-low // step) * step, high + 1, step)}
    return Axis(low - 0.5, high + 0.5, title, ticks=ticks)


def name_axis(names: Sequence[str]) -> Axis:
    """A row for each name, the first on top."""
    return Axis(len(names) - 0.5, -0.5, ticks=dict(enumerate(shorten_all(names))), reading="name")


def shorten(name: str, longest: int = 22) -> str:
    """On one line, and cut in the middle, since names often differ at their ends."""
    if isinstance(name, Message) and not name.fields:  # a word of ours, which fits
        return name
    line = " ".join(name.split())
    if len(line) > longest:
        return f"{line[: longest - 9]}…{line[-8:]}"
    return name if line == name else line  # a message stays one


def _shared(names: set[str]) -> int:
    """How many first letters they have in common."""
    return len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))))


def shorten_all(names: Sequence[str], longest: int = 22) -> list[str]:
    """Shortened. Those that would then look alike are shown from where they begin to differ."""
    short = [shorten(name, longest) for name in names]
    alike = [{other for other, cut in zip(names, short, strict=True) if cut == each} for each in short]
    starts = [max(_shared(group) - 2, 0) if len(group) > 1 else 0 for group in alike]
    return [
        f"…{name[start:][: longest - 1]}" if start else cut
        for name, start, cut in zip(names, starts, short, strict=True)
    ]


def horizontal_bars(
    lengths: Values, texts: Sequence[str], tones: Sequence[str] | str, full: float = 1, gap: float = 0.4
) -> list[Mark]:
    """A bar from 0 in each row, with its value written where there is space."""
    marks: list[Mark] = []
    for row, (length, text) in enumerate(zip(lengths, texts, strict=True)):
        inside = length > full / 2
        marks += [
            Boxes(
                [0],
                [length],
                [row - 0.36],
                [row + 0.36],
                tone=tones if isinstance(tones, str) else tones[row],
                opacity=0.65,
            ),
            Labels(
                [min(length, full)],
                [row],
                [text],
                bold=True,
                room=(full / 2, 1),
                align="right" if inside else "left",
                nudge=(-gap if inside else gap, 0),
            ),
        ]
    return marks


def chance_bars(
    title: str,
    chances: Mapping[Any, Number],
    texts: Sequence[str] = (),
    tones: Sequence[str] | str = "posterior",
    handles: Sequence[Mark] = (),
    **place: Any,
) -> Panel:
    """A bar for each name. Without `texts`, each is written as a fraction and a decimal."""
    axis = Axis(0, 1, ticks={0: "0", 0.5: "1/2", 1: "1"}, grid=True)
    marks = horizontal_bars(
        [float(p) for p in chances.values()],
        texts or [both(p) for p in chances.values()],
        tones,
        gap=1 if handles else 0.4,
    )
    place.setdefault("aspect", 0.2 + 0.09 * len(chances))
    return Panel(title, axis, name_axis([str(name) for name in chances]), [*marks, *handles], **place)


def probability_track(chance: Number, scale: float = 1, coarsest: float = 0.01) -> Track:
    """A probability moves in hundredths, or in finer steps if it is closer than that to 0 or 1."""
    margin = float(min(chance, 1 - chance))
    step = nice_steps(max(min(margin or coarsest, coarsest), 1 / MAX_DENOMINATOR))[0]
    return Track(float(chance), 0, 1, float(step), scale)


def probability_handle(
    x: float, y: float, id: str, says: str, sets: Mapping[str, str], chance: Number, scale: float = 1, **style: Any
) -> Handle:
    """At the end of a bar, to drag a probability. At a chance of 1 the bar is `scale` long."""
    return Handle([x], [y], id, says, sets, across=probability_track(chance, scale), **style)


def cursor(x: float, y: Axis, readings: dict[str, float]) -> list[Mark]:
    """Where the slider stands on a set of curves, given each curve's tone and height."""
    return [
        Line([x, x], [y.low, y.high], tone="muted", width=0.08),
        *(Dots([x], [height], tone=tone, size=0.9, edge="paper") for tone, height in readings.items()),
    ]


def horizontal_line(height: float, x: Axis, name: str = "") -> Line:
    return Line([x.low, x.high], [height, height], dashed=True, width=0.14, name=name, tone="posterior")


def many_lines(x: Array, heights: Array, **style: Any) -> Line:
    """Many curves as one mark."""
    gaps = np.full((len(heights), 1), np.nan)
    return Line(np.tile(np.r_[x, np.nan], len(heights)), np.hstack([heights, gaps]).ravel(), **style)


def band(x: Values, low: Values, high: Values, tone: str, **style: Any) -> Line:
    return Line(np.r_[x, x[::-1]], np.r_[low, high[::-1]], tone=tone, width=0, fill=0.18, **style)
