"""The runs of tosses, and the prior on the coin."""

import re
from contextlib import suppress
from fractions import Fraction

import numpy as np

from bayesviz.arrays import Array
from bayesviz.errors import InputError
from bayesviz.kit.controls import IT, Count, Seed, Slider, Text, amounts
from bayesviz.kit.settings import Settings
from bayesviz.language.messages import quoted, say
from bayesviz.language.reading import count

SHAPES = amounts("0.2 0.5 0.8 1 1.5 2 3 4 5 7 10 15 20 30 50")
MOST_TOSSES = 10_000
IS_FLAT = say("Beta(1, 1) is flat.")


class CoinSettings(Settings):
    runs = Text(say("Heads / tosses, for each run"), "3/10  5/10  7/10  8/10", longest=2_000, resets=("seen",))
    seen = Count(
        say("Tosses seen"),
        lambda s: len(s.tosses()),
        lambda s: np.unique(np.linspace(0, max(len(s.tosses()), 1), 101).round().astype(int)).tolist(),
        limits=(0, MOST_TOSSES),
        lead=True,
        play=True,
    )
    a = Slider(say("Prior: a, for heads"), Fraction(1), SHAPES, limits=("0.01", 10_000), help=IS_FLAT)
    b = Slider(say("Prior: b, for tails"), Fraction(1), SHAPES, limits=("0.01", 10_000), help=IS_FLAT)
    seed = Seed(say("Sample"), 0, say("Draw again"), help=say("This shuffles the tosses within each run."))

    def tosses(self) -> Array:
        """1 for heads. Only the counts are typed, so the order within a run is drawn."""
        stream, tosses = np.random.RandomState(self.seed), [np.zeros(0, int)]
        for heads, total in map(_run, _runs(self.runs)):
            if sum(map(len, tosses)) + total > MOST_TOSSES:
                raise InputError(say("There are more than {most:,} tosses, which is the limit.", most=MOST_TOSSES))
            tosses.append((stream.permutation(total) < heads).astype(int))
        return np.concatenate(tosses)


def _runs(text: str) -> list[str]:
    items = [item.strip(",") for item in re.findall(r"[^\s;]+", re.sub(r"\s*(/|of)\s*", "/", text))]
    return [run for item in items for run in (item.split(",") if item.count("/") > 1 else [item]) if run]


def _run(text: str) -> tuple[int, int]:
    heads, _, tosses = text.partition("/")
    with suppress(InputError):
        total = count(tosses, IT)
        return count(heads, IT, 0, total), total
    raise InputError(
        say("A run is heads/tosses, such as 3/10, with no more heads than tosses; not {text}.", text=quoted(text))
    )
