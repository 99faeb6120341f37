"""Simulates many experiments with one coin, and computes a confidence and a credible interval for each outcome.

The *coverage* of a method is the probability that its interval contains the coin's true probability of heads, which is
the setting `chance`.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import comb

import numpy as np

from bayesviz import kit
from bayesviz.inference.coverage import Intervals
from bayesviz.kit import say
from bayesviz.lessons.estimation.coin import CoinSettings

MAX_TOSSES, MAX_REPEATS = 5_000, 100
PROBABILITY_GRID = np.linspace(0.002, 0.998, 499)


class ExperimentsSettings(kit.Settings):
    chance = kit.Slider(
        say("True chance of heads"),
        Fraction(1, 10),
        kit.steps("0.01", "0.99", "0.01"),
        limits=("0.001", "0.999"),
        decimals=4,
        lead=True,  # the main slider of the page
    )
    size = kit.Count(
        say("Tosses in an experiment"),
        10,
        [*range(1, 21), 25, 30, 40, 50, 75, 100, 200, 500, 1_000],
        limits=(1, MAX_TOSSES),
        resets=("picked",),
    )
    level = kit.Slider(
        say("Level of the intervals"),
        Fraction(95, 100),
        kit.fractions("0.5 0.6 0.7 0.8 0.9 0.95 0.99"),
        limits=("0.5", "0.999"),
        show=kit.as_percent,
    )
    # The credible interval has the prior Beta(a, b).
    a = CoinSettings.a.copy_with()
    b = CoinSettings.b.copy_with()
    repeats = kit.Count(say("Experiments shown"), 20, [1, 2, 5, 10, 20, 30, 50, MAX_REPEATS], rare=True)
    sample = kit.Seed(say("Sample"), 6, say("Toss again"))
    # A click in the picture sets this hidden control. It is -1 until then.
    picked = kit.Count(say("Heads in the result that was clicked"), -1, (-1, MAX_TOSSES), when=False)

    def probability_of(self, heads: int) -> Fraction:
        return comb(self.size, heads) * self.chance**heads * (1 - self.chance) ** (self.size - heads)


@dataclass(frozen=True)
class Method:
    """One way to construct an interval. It has an interval for each possible number of heads."""

    intervals: Intervals
    coverage_curve: kit.Array  # the coverage at each point of PROBABILITY_GRID


@dataclass(frozen=True)
class ExperimentsResult:
    settings: ExperimentsSettings
    methods: dict[str, Method]
    heads: kit.Array  # the number of heads in each experiment

    def coverage(self, method: str) -> Fraction:
        return self.methods[method].intervals.coverage(self.settings.chance)

    def covers(self, method: str) -> kit.Array:
        """Return, for each number of heads, whether the method's interval contains the true probability."""
        return self.methods[method].intervals.contain(float(self.settings.chance))


@kit.remember
def _methods(size: int, level: float, a: float, b: float) -> dict[str, Method]:
    by_name = {"confidence": Intervals.wald(size, level), "credible": Intervals.credible(size, level, a, b)}
    return {name: Method(intervals, intervals.coverage_curve(PROBABILITY_GRID)) for name, intervals in by_name.items()}


def compute(settings: ExperimentsSettings) -> ExperimentsResult:
    # The random numbers are the same at every setting, so raising `chance` turns tails into heads one at a time.
    uniforms = np.random.RandomState(settings.sample).random_sample((settings.size, MAX_REPEATS))
    heads = (uniforms[:, : settings.repeats] < float(settings.chance)).sum(axis=0)
    methods = _methods(settings.size, float(settings.level), float(settings.a), float(settings.b))
    return ExperimentsResult(settings, methods, heads)
