"""The runs of tosses, and the prior on the coin."""

from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.estimation.tosses import MAX_TOSSES, Tosses, ordered_tosses

SHAPES = kit.fractions("0.2 0.5 0.8 1 1.5 2 3 4 5 7 10 15 20 30 50")
IS_FLAT = say("Beta(1, 1) is flat.")


class CoinSettings(kit.Settings):
    runs = kit.Text(
        say("Heads / tosses, for each run"),
        "3/10  5/10  7/10  8/10",
        longest=2_000,
        resets=("seen",),
        help=say("Up to {most:,} tosses in all.", most=MAX_TOSSES),
    )
    seen = kit.Count(
        say("Tosses seen"),
        lambda s: s.tosses().total,
        lambda s: np.unique(np.linspace(0, max(s.tosses().total, 1), 101).round().astype(int)).tolist(),
        limits=(0, MAX_TOSSES),
        lead=True,
        play=True,
        show=kit.thousands,
    )
    # The posterior of one experiment may be typed as the prior of the next.
    a = kit.Slider(say("Prior: a, for heads"), Fraction(1), SHAPES, limits=("0.01", MAX_TOSSES), help=IS_FLAT)
    b = kit.Slider(say("Prior: b, for tails"), Fraction(1), SHAPES, limits=("0.01", MAX_TOSSES), help=IS_FLAT)
    seed = kit.Seed(say("Sample"), 0, say("Draw again"), help=say("This shuffles the tosses within each run."))

    def tosses(self) -> Tosses:
        return ordered_tosses(self.runs, self.seed)
