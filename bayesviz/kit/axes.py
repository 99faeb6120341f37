"""Ready-made axes, and the shortening of the names that label them."""

import math
from collections.abc import Sequence
from os.path import commonprefix

import numpy as np

from bayesviz.kit.panel import Axis, nice_step
from bayesviz.language.messages import Message, Numeral
from bayesviz.language.number_formatting import thousands


def percent_axis(high: float = 1, title: str = "", *, grid: bool = True) -> Axis:
    """An axis for shares from 0 to `high`, labelled in per cent."""
    step = next(step for step in (0.02, 0.05, 0.1, 0.25) if high / step <= 6.01)  # at most six steps
    ticks = {share: f"{share:.0%}" for share in np.arange(0, high + 1e-9, step).tolist()}
    return Axis(-0.02 * high, 1.03 * high, title, ticks=ticks, grid=grid, value_type="percent")


def log_axis(low: float, high: float, title: str) -> Axis:
    """A logarithmic axis with ticks at the powers of ten, and also at three times those if there is space."""
    factors = (1, 3) if high / low < 2_000 else (1,)
    values = [factor * 10.0**power for power in range(-6, 7) for factor in factors]
    # A Numeral is text whose decimal and thousands separators follow the page's language.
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
    # A fixed text from `say` is known to fit, and could not be translated once it was cut.
    if isinstance(name, Message) and not name.fields:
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
