"""Writes estimates and intervals with as many digits as their uncertainty calls for."""

from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.kit import say

MLE, MAP, UNDEFINED = say("MLE"), say("MAP"), say("undefined")


def _rough_std(interval: kit.Array) -> float:
    """A 95% interval is about four standard deviations wide."""
    return float(np.ptp(interval)) / 4


def with_enough_digits(probability: Fraction, interval: kit.Array) -> kit.Number:
    """Turn a long fraction into a decimal with enough digits to resolve its 95% interval, and to differ from 1."""
    if kit.is_short_fraction(probability):
        return probability
    return kit.Measured(probability, step=min(_rough_std(interval), float(1 - probability)))


def format_estimate(probability: Fraction | None, interval: kit.Array) -> str:
    """Write an estimate as a decimal, after its fraction if that is short, as in 3/10 = 0.3."""
    return UNDEFINED if probability is None else kit.both(with_enough_digits(probability, interval))


def format_range(low: kit.Number, high: kit.Number) -> str:
    return say("{low} to {high}", low=kit.decimal(low), high=kit.decimal(high))


def format_interval(interval: kit.Array) -> str:
    """Write the ends of an interval with enough digits to tell them apart."""
    return format_range(*(kit.Measured(end, step=_rough_std(interval)) for end in interval))
