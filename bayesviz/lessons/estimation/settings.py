"""The controls of both views."""

import re
from fractions import Fraction

import numpy as np

from bayesviz.arrays import Array
from bayesviz.errors import InputError, quoted
from bayesviz.lessons.controls import Choice, Count, Seed, Slider, Text, amounts, steps
from bayesviz.lessons.settings import Settings

FLAT = Fraction(10**7)  # the slider's last stop, which stands for no prior at all
WIDTHS = [*steps("0.2", "0.98", "0.02"), *steps(1, "2.9", "0.1"), *amounts("3 3.5 4 4.5 5 6 7 8 10 12 15 20")]
SHAPES = amounts("0.2 0.5 0.8 1 1.5 2 3 4 5 7 10 15 20 30 50")
MOST_TOSSES = 10_000
FURTHEST = 10**6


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
        [*WIDTHS, FLAT],
        limits=("0.001", FLAT),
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
    truth = Slider("True mean", Fraction(2), steps(-3, 3, "0.25"), limits=(-FURTHEST, FURTHEST), when=simulated)
    centre = Slider(
        "Centre of the prior", Fraction(0), steps(-3, 3, "0.25"), limits=(-FURTHEST, FURTHEST), when=of_mean
    )
    sigma = Slider(
        "Scatter of a value, σ",
        Fraction(1),
        steps("0.25", 3, "0.25"),
        limits=("0.001", FURTHEST),
        when=of_mean,
        rare=True,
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

    def tosses(self) -> Array:
        """1 for heads. Only the counts are typed, so the order within a run is drawn."""
        stream, tosses = np.random.RandomState(self.seed), [np.zeros(0, int)]
        for run in re.findall(r"[^\s,;]+", re.sub(r"\s*(/|of)\s*", "/", self.runs)):
            if not (counts := re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", run)) or int(counts[1]) > int(counts[2]):
                raise InputError(
                    f"A run is heads/tosses, such as 3/10, with no more heads than tosses; not {quoted(run)}."
                )
            if sum(map(len, tosses)) + int(counts[2]) > MOST_TOSSES:
                raise InputError(f"There are more than {MOST_TOSSES:,} tosses, which is the limit.")
            tosses.append((stream.permutation(int(counts[2])) < int(counts[1])).astype(int))
        return np.concatenate(tosses)
