"""Decides how much space an axis needs and how precise its tooltips are, for pages and exported figures alike.

Sizes are in ems (multiples of the font size). The code that draws the axis only has to measure the tick labels.
"""

import math

from bayesviz.kit.panel import Axis


def has_ticks(axis: Axis) -> bool:
    """`ticks=None` leaves the ticks to Plotly, whereas an axis with empty `ticks` is hidden altogether."""
    return axis.ticks is None or bool(axis.ticks)


def exponent_format(axis: Axis) -> str:
    """Return Plotly's setting for the tick labels. Its default would write 24,950 as 24.95k."""
    return "none" if 1e-6 < max(abs(axis.low), abs(axis.high)) < 1e15 else "power"


def end_labels(axis: Axis) -> list[str]:
    """Estimate the first and last tick labels, for measuring, where Plotly is left to choose the ticks."""
    if axis.ticks is not None:
        return []
    # There are enough decimals to tell apart ticks that are a quarter of the axis apart.
    decimals = min(max(math.ceil(math.log10(4 / abs(axis.high - axis.low))), 0), 12)
    return [f"{float(end):{',' if abs(end) >= 10_000 else ''}.{decimals}f}" for end in (axis.low, axis.high)]


def left_margin_em(axis: Axis) -> float:
    """Return the width that a y axis needs in addition to its widest tick label."""
    return (0.7 if has_ticks(axis) else 0) + (1.5 if axis.title else 0)


def bottom_margin_em(axis: Axis) -> float:
    """Return the height that an x axis needs for its tick labels and its title."""
    has_two_lines = "\n" in "".join((axis.ticks or {}).values())
    return 0.3 + (1.4 if has_ticks(axis) else 0) + (1.1 if has_two_lines else 0) + (1.3 if axis.title else 0)


def tooltip_decimals(axis: Axis) -> int:
    """Return enough decimal places to resolve about a thousandth of the axis. A negative number rounds to tens."""
    length = abs(axis.high - axis.low) * (100 if axis.value_type == "percent" else 1)
    return math.floor(3.3 - math.log10(length))  # The last digit is worth from 1/2,000 to 1/200 of the length.
