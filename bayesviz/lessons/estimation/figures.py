"""Prior, likelihood and posterior as curves over one unknown number."""

from collections.abc import Mapping

import numpy as np

from bayesviz.arrays import Array
from bayesviz.kit.marks import Axis, Dots, Labels, Line, Mark
from bayesviz.language.messages import say
from bayesviz.language.writing import Number, decimal

CURVES = {"prior": say("prior"), "likelihood": say("likelihood"), "posterior": say("posterior")}
MLE, MAP = say("MLE"), say("MAP")


def curves(t: Array, heights: Mapping[str, Array], interval: Array) -> list[Mark]:
    """A curve for each tone, with the posterior's credible interval filled in."""
    inside = np.r_[interval[0], t[(t > interval[0]) & (t < interval[1])], interval[1]]
    area = np.r_[0, np.interp(inside, t, np.minimum(heights["posterior"], 1e30)), 0]
    marks: list[Mark] = [
        Line(np.r_[inside[0], inside, inside[-1]], area, tone="posterior", width=0, fill=0.2, name=say("95% credible"))
    ]
    # Widths differ, so that curves which have merged can all still be seen.
    widths = {"prior": 0.25, "likelihood": 0.45, "posterior": 0.2}
    return [
        *(Line(t, height, tone=tone, name=CURVES[tone], width=widths[tone]) for tone, height in heights.items()),
        *marks,
    ]


def estimate(name: str, at: float, tone: str, y: Axis, row: int) -> list[Mark]:
    """A flag on a pole. Flags of different rows stand at different heights, so they never overlap."""
    top = y.high * (0.96 - 0.07 * row)
    return [
        Line([at, at], [0, top], tone=tone, width=0.09, dashed=True),
        Dots([at], [top], tone=tone),
        Labels(
            [at],
            [top],
            [name],
            align="right" if row % 2 else "left",
            nudge=(-0.6 if row % 2 else 0.6, 0),
            bold=True,
            halo=True,
            part=tone,
        ),
    ]


def span(low: Number, high: Number) -> str:
    return say("{low} to {high}", low=decimal(low), high=decimal(high))
