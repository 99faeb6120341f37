"""Intervals for a coin's chance of heads, and how often they hold the true chance."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, gammaln, ndtri

from bayesviz.arrays import Array
from bayesviz.errors import InputError
from bayesviz.inference.distributions import floats
from bayesviz.language.messages import say
from bayesviz.language.reading import Written, positive, probability, whole_number

ROUNDING = 1e-12  # an interval holds a chance that lies exactly on its end


def _chances(values: ArrayLike) -> Array:
    chances = floats(values, "chance")
    if ((chances < 0) | (chances > 1)).any():
        raise InputError(say("A chance of heads must be from 0 to 1."))
    return chances


def _checked(tosses: int, level: Written) -> tuple[int, float]:
    if (share := probability(level, "level")) == 1:
        raise InputError(say("The level of an interval must be below 1."))
    return whole_number(tosses, "tosses", 1), float(share)


def binomial(tosses: int, chance: ArrayLike) -> Array:
    """The chance of 0, 1, … heads. A column of chances gives a row for each."""
    chance = _chances(chance)
    heads = np.arange(tosses + 1)
    log_ways = gammaln(tosses + 1) - gammaln(heads + 1) - gammaln(tosses - heads + 1)
    with np.errstate(divide="ignore"):
        # A finite stand-in for log 0 keeps 0 · log 0 at 0. `xlogy` would take each logarithm again for every count.
        log_heads, log_tails = np.maximum([np.log(chance), np.log1p(-chance)], -1e100)
    return np.exp(log_ways + heads * log_heads + (tosses - heads) * log_tails)


@dataclass(frozen=True)
class Intervals:
    """What a method reports after 0, 1, … heads in a fixed number of tosses."""

    estimate: Array
    low: Array
    high: Array

    @classmethod
    def wald(cls, tosses: int, level: float) -> Self:
        """The textbook's confidence interval: the frequency ± z standard errors. It may reach past 0 or 1."""
        tosses, level = _checked(tosses, level)
        frequency = np.arange(tosses + 1) / tosses
        margin = ndtri((1 + level) / 2) * np.sqrt(frequency * (1 - frequency) / tosses)
        return cls(frequency, frequency - margin, frequency + margin)

    @classmethod
    def credible(cls, tosses: int, level: float, a: float = 1, b: float = 1) -> Self:
        """With equal tails, under the prior Beta(a, b)."""
        tosses, level = _checked(tosses, level)
        a, b = positive(a, "a"), positive(b, "b")
        heads = np.arange(tosses + 1)
        low, high = (betaincinv(a + heads, b + tosses - heads, (1 + side * level) / 2) for side in (-1, 1))
        return cls((a + heads) / (a + b + tosses), low, high)

    @property
    def tosses(self) -> int:
        return len(self.low) - 1

    def hold(self, chance: ArrayLike) -> Array:
        chance = _chances(chance)
        return (self.low - ROUNDING <= chance) & (chance <= self.high + ROUNDING)

    def coverage(self, chance: Written) -> Fraction:
        """The probability that the interval holds the true chance, if that is this one."""
        chance = probability(chance, "chance")
        n, up, down = self.tosses, chance.numerator, chance.denominator - chance.numerator
        counts = np.flatnonzero(self.hold(float(chance))).tolist()
        terms: dict[int, int] = {}
        for k in counts:
            # With thousands of tosses, a binomial term is far quicker to get from its neighbour than from powers.
            if down and k - 1 in terms:
                terms[k] = terms[k - 1] * (n - k + 1) * up // (k * down)
            else:
                terms[k] = comb(n, k) * up**k * down ** (n - k)
        return Fraction(sum(terms.values()), chance.denominator**n)

    def coverage_curve(self, chances: ArrayLike) -> Array:
        column = _chances(chances)[..., None]
        return (binomial(self.tosses, column) * self.hold(column)).sum(axis=-1)
