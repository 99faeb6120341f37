"""The controls of both views."""

import math
import re
import statistics
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

import numpy as np

from bayesviz.arrays import Array
from bayesviz.errors import InputError
from bayesviz.language.messages import quoted
from bayesviz.language.reading import count, fraction
from bayesviz.lessons.controls import Choice, Count, Seed, Slider, Text, amounts, steps
from bayesviz.lessons.lists import split_numbers
from bayesviz.lessons.settings import Settings

FLAT = Fraction(10**13)  # the slider's last stop, which stands for no prior at all
WIDTHS = [*steps("0.2", "0.98", "0.02"), *steps(1, "2.9", "0.1"), *amounts("3 3.5 4 4.5 5 6 7 8 10 12 15 20")]
SIGMAS = steps("0.25", 3, "0.25", "0.1", 4, 5, 7, 10)
PLACES = steps(-3, 3, "0.25")
SHAPES = amounts("0.2 0.5 0.8 1 1.5 2 3 4 5 7 10 15 20 30 50")
MOST_TOSSES = 10_000
FINEST, FURTHEST = Fraction(1, 10**9), 10**12


def _unit(size: float | Fraction) -> Fraction:
    """The nearest power of ten."""
    return min(max(Fraction(10) ** round(math.log10(size)), 100 * FINEST), Fraction(FURTHEST, 10))


def of_mean(settings: "EstimationSettings") -> bool:
    return settings.view == "mean"


def simulated(settings: "EstimationSettings") -> bool:
    return of_mean(settings) and settings.source == "simulated"


def of_coin(settings: "EstimationSettings") -> bool:
    return settings.view == "coin"


class EstimationSettings(Settings):
    view = Choice("View", "mean", {"mean": "A mean", "coin": "A coin"}, tabs=True)
    width = Slider(
        "Width of the prior",
        Fraction(1, 2),
        lambda s: [*(width * s.unit() for width in WIDTHS), FLAT],
        limits=(FINEST, FLAT),
        top="flat",
        lead=True,
        when=of_mean,
    )
    source = Choice("Values", "typed", {"typed": "Typed", "simulated": "Simulated"}, when=of_mean, rare=True)
    values = Text(
        "Measured values", "1.2  2.9  1.6  2.5  1.8", longest=5_000, when=lambda s: of_mean(s) and not simulated(s)
    )
    n = Count(
        "Values drawn",
        5,
        [*range(11), 15, 20, 30, 50, 100, 200, 500, 1000],
        limits=(0, 5_000),
        play=True,
        when=simulated,
    )
    sigma = Slider(
        "Scatter of a value, σ",
        Fraction(1),
        lambda s: [sigma * _unit(s.scatter() or 1) for sigma in SIGMAS],
        limits=(FINEST, FURTHEST),
        when=of_mean,
    )
    truth = Slider("True mean", Fraction(2), lambda s: s.places(s.centre), limits=(-FURTHEST, FURTHEST), when=simulated)
    centre = Slider(
        "Centre of the prior", Fraction(0), lambda s: s.places(s.middle()), limits=(-FURTHEST, FURTHEST), when=of_mean
    )
    candidates = Choice(
        "Candidates for the mean", "all", {"3": "3", "10": "10", "100": "100", "all": "Every number"}, when=of_mean
    )
    runs = Text("Heads / tosses, for each run", "3/10  5/10  7/10  8/10", longest=2_000, when=of_coin, resets=("seen",))
    seen = Count(
        "Tosses seen",
        lambda s: len(s.tosses()),
        lambda s: np.unique(np.linspace(0, max(len(s.tosses()), 1), 101).round().astype(int)).tolist(),
        limits=(0, MOST_TOSSES),
        lead=True,
        play=True,
        when=of_coin,
    )
    a = Slider(
        "Prior: a, for heads", Fraction(1), SHAPES, limits=("0.01", 10_000), when=of_coin, help="Beta(1, 1) is flat."
    )
    b = Slider(
        "Prior: b, for tails", Fraction(1), SHAPES, limits=("0.01", 10_000), when=of_coin, help="Beta(1, 1) is flat."
    )
    seed = Seed(
        "Sample",
        0,
        "Draw again",
        when=lambda s: simulated(s) or of_coin(s),
        help="For the coin, this shuffles the tosses within each run.",
    )

    def typed(self) -> list[Fraction]:
        values = [fraction(text, f"Value {i}") for i, text in enumerate(split_numbers(self.values), 1)]
        if any(abs(value) > FURTHEST or (value.denominator > 100 and 10**12 % value.denominator) for value in values):
            raise InputError(f"A value must lie within ±{FURTHEST:,}, and have at most twelve decimals.")
        return values

    @cached_property
    def _readable(self) -> list[Fraction]:
        """For the sliders' stops, which must be there while a slip in the values is being mended."""
        with suppress(InputError):
            return [self.truth] if simulated(self) else self.typed()
        return []

    def middle(self) -> Fraction:
        return Fraction(sum(self._readable), len(self._readable) or 1)

    def scatter(self) -> float:
        """The typed values' own standard deviation, or 0."""
        return statistics.stdev(map(float, self._readable)) if len(self._readable) > 1 else 0

    def unit(self) -> Fraction:
        return _unit(max(self.scatter(), float(self.sigma)))

    def places(self, near: Fraction) -> list[Fraction]:
        """Stops on the scale of the values: around 0, unless that is far from `near`."""
        unit = self.unit()
        origin = round(near / unit) if abs(near) > PLACES[-1] * unit else 0
        return [place for step in PLACES if abs(place := (origin + step) * unit) <= FURTHEST]

    def tosses(self) -> Array:
        """1 for heads. Only the counts are typed, so the order within a run is drawn."""
        stream, tosses = np.random.RandomState(self.seed), [np.zeros(0, int)]
        for heads, total in map(_run, _runs(self.runs)):
            if sum(map(len, tosses)) + total > MOST_TOSSES:
                raise InputError(f"There are more than {MOST_TOSSES:,} tosses, which is the limit.")
            tosses.append((stream.permutation(total) < heads).astype(int))
        return np.concatenate(tosses)


def _runs(text: str) -> list[str]:
    items = [item.strip(",") for item in re.findall(r"[^\s;]+", re.sub(r"\s*(/|of)\s*", "/", text))]
    return [run for item in items for run in (item.split(",") if item.count("/") > 1 else [item]) if run]


def _run(text: str) -> tuple[int, int]:
    heads, _, tosses = text.partition("/")
    with suppress(InputError):
        total = count(tosses, "The tosses")
        return count(heads, "The heads", 0, total), total
    raise InputError(f"A run is heads/tosses, such as 3/10, with no more heads than tosses; not {quoted(text)}.")
