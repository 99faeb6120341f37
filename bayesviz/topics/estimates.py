"""Prior, likelihood and posterior as curves over one unknown number."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.inference.conjugate import Coin, NormalMean
from bayesviz.inference.distributions import Distribution
from bayesviz.kit import say

CURVES = {"prior": say("prior"), "likelihood": say("likelihood"), "posterior": say("posterior")}
MLE, MAP = say("MLE"), say("MAP")
CHANCES = {0: "0", 0.25: "1/4", 0.5: "1/2", 0.75: "3/4", 1: "1"}
HEADS_AXIS = kit.Axis(-0.1, 1.1, say("t, the coin’s chance of heads"), ticks=CHANCES)
NARROW = 0.1  # a coin's posterior within less than this would be a mere spike between 0 and 1


def curves(t: kit.Array, heights: Mapping[str, kit.Array], interval: kit.Array) -> list[kit.Mark]:
    """A curve for each tone, with the posterior's credible interval filled in."""
    inside = np.r_[interval[0], t[(t > interval[0]) & (t < interval[1])], interval[1]]
    area = np.r_[0, np.interp(inside, t, np.minimum(heights["posterior"], 1e30)), 0]
    marks: list[kit.Mark] = [
        kit.Line(
            np.r_[inside[0], inside, inside[-1]], area, tone="posterior", width=0, fill=0.2, name=say("95% credible")
        )
    ]
    # Widths differ, so that curves which have merged can all still be seen.
    widths = {"prior": 0.25, "likelihood": 0.45, "posterior": 0.2}
    return [
        *(kit.Line(t, height, tone=tone, name=CURVES[tone], width=widths[tone]) for tone, height in heights.items()),
        *marks,
    ]


def estimate(name: str, at: float, tone: str, y: kit.Axis, row: int) -> list[kit.Mark]:
    """A flag on a pole. Flags of different rows stand at different heights, so they never overlap."""
    top = y.high * (0.96 - 0.07 * row)
    return [
        kit.Line([at, at], [0, top], tone=tone, width=0.09, dashed=True),
        kit.Dots([at], [top], tone=tone),
        kit.Labels(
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


def mean_curves(model: NormalMean) -> dict[str, Distribution]:
    """By their tones. A flat prior has no curve, and there is no likelihood without values."""
    every = {"prior": model.prior, "likelihood": model.likelihood, "posterior": model.posterior}
    return {tone: distribution for tone, distribution in every.items() if distribution}


def _bells(coin: Coin) -> dict[str, Coin]:
    prior = Coin(0, 0, coin.a - coin.heads, coin.b - coin.tails)
    return {"prior": prior, "likelihood": Coin(coin.heads, coin.tails), "posterior": coin}


def _peak(coin: Coin) -> float:
    """A curve that rises without end at an edge counts with its height at the mean."""
    at = coin.modes[0] if coin.modes and min(coin.a, coin.b) >= 1 else coin.mean
    return float(coin.density(np.array(float(at))))


def highest_density(coin: Coin, final: Coin) -> float:
    """Room for a coin's curves, and for flags above the posterior that it will end with."""
    return max(1.35 * _peak(final), 2.7, *(1.05 * _peak(bell) for bell in _bells(coin).values()))


def heads_axis(coin: Coin, including: Sequence[float] = ()) -> kit.Axis:
    """From 0 to 1, or a close-up of a narrow posterior. That widens in a few large steps to hold `including`."""
    low, high = coin.interval(0.9999).tolist()
    margin = (high - low) / 2
    while 0 < margin < NARROW / 2:
        start, end = max(low - margin, -0.4 * margin), min(high + margin, 1 + 0.4 * margin)
        if all(start <= chance <= end for chance in including):
            return kit.Axis(start, end, HEADS_AXIS.title, ticks=_ticks(max(start, 0), min(end, 1)))
        margin *= 3
    return HEADS_AXIS


def _ticks(low: float, high: float) -> dict[float, str]:
    least = (high - low) / 6
    step = next(step for step in kit.nice_steps(least) if step >= least)
    places = (i * step for i in range(math.ceil(low / step), math.floor(high / step) + 1))
    return {float(place): kit.decimal(kit.Measured(place, step)) for place in places}


def marks_within(x: kit.Axis, marks: list[kit.Mark]) -> list[kit.Mark]:
    """Without the flags that stand beyond the axis, as their dots and names would not be cut off."""
    return [mark for mark in marks if isinstance(mark, kit.Line) or x.low <= vars(mark)["x"][0] <= x.high]


def coin_marks(coin: Coin, x: kit.Axis, y: kit.Axis) -> list[kit.Mark]:
    start, end = max(x.low, 0), min(x.high, 1)
    bells, inside = _bells(coin), 1e-6 * (end - start)  # at an edge, a density can be infinite
    # Each curve gets points of its own, however narrow it is.
    own = [np.linspace(low, high, 50) for low, high in (bell.interval(0.9999) for bell in bells.values())]
    t = np.unique(np.clip(np.concatenate([np.linspace(start, end, 101), *own]), start + inside, end - inside))
    heights = {tone: bell.density(t) for tone, bell in bells.items()}
    marks = [*curves(t, heights, coin.interval()), *estimate(say("mean"), float(coin.mean), "ink", y, 2)]
    marks += [] if coin.mle is None else estimate(MLE, float(coin.mle), "likelihood", y, 0)
    marks += [mark for mode in coin.modes for mark in estimate(MAP, float(mode), "posterior", y, 1)]
    return marks_within(x, marks)


def with_enough_digits(chance: Fraction, interval: kit.Array) -> kit.Number:
    """A long fraction as a decimal, with the digits to tell the places in its 95% interval apart, and it from 1."""
    if kit.is_short_fraction(chance):
        return chance
    return kit.Measured(chance, min(float(np.ptp(interval)) / 4, float(1 - chance)))


def span(low: kit.Number, high: kit.Number) -> str:
    return say("{low} to {high}", low=kit.decimal(low), high=kit.decimal(high))
