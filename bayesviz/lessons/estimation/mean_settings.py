"""The values, their scatter and the prior on their mean."""

import math
import statistics
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from bayesviz import kit
from bayesviz.kit import say

FLAT = Fraction(10**13)  # the slider's last stop, which stands for no prior at all
WIDTHS = [
    *kit.steps("0.2", "0.98", "0.02"),
    *kit.steps(1, "2.9", "0.1"),
    *kit.fractions("3 3.5 4 4.5 5 6 7 8 10 12 15 20"),
]
SIGMAS = kit.steps("0.25", 3, "0.25", "0.1", 4, 5, 7, 10)
PLACES = kit.steps(-3, 3, "0.25")
FINEST, FURTHEST = Fraction(1, 10**9), 10**12


def _unit(size: float | Fraction) -> Fraction:
    """The nearest power of ten."""
    return min(max(Fraction(10) ** round(math.log10(size)), 100 * FINEST), Fraction(FURTHEST, 10))


def simulated(settings: "MeanSettings") -> bool:
    return settings.source == "simulated"


class MeanSettings(kit.Settings):
    width = kit.Slider(
        say("Width of the prior"),
        Fraction(1, 2),
        lambda s: [*(width * s.unit() for width in WIDTHS), FLAT],
        limits=(FINEST, FLAT),
        top="flat",
        lead=True,
    )
    source = kit.Choice(say("Values"), "typed", {"typed": say("Typed"), "simulated": say("Simulated")}, rare=True)
    values = kit.Text(
        say("Measured values"),
        "1.2  2.9  1.6  2.5  1.8",
        longest=5_000,
        holds="numbers",
        when=lambda s: not simulated(s),
    )
    n = kit.Count(
        say("Values drawn"),
        5,
        [*range(11), 15, 20, 30, 50, 100, 200, 500, 1000],
        limits=(0, 5_000),
        play=True,
        when=simulated,
    )
    sigma = kit.Slider(
        say("Scatter of a value, σ"),
        Fraction(1),
        lambda s: [sigma * _unit(s.scatter or 1) for sigma in SIGMAS],
        limits=(FINEST, FURTHEST),
        when=lambda s: simulated(s) or not s.unknown,  # simulated values still need a σ to be drawn with
    )
    unknown = kit.Switch(
        say("σ is unknown"),
        False,
        help=say("σ is estimated from the values, and the intervals allow for the error of that estimate."),
    )
    truth = kit.Slider(
        say("True mean"), Fraction(2), lambda s: s.places(s.centre), limits=(-FURTHEST, FURTHEST), when=simulated
    )
    centre = kit.Slider(
        say("Centre of the prior"), Fraction(0), lambda s: s.places(s.middle()), limits=(-FURTHEST, FURTHEST)
    )
    candidates = kit.Choice(
        say("Candidates for the mean"), "all", {"3": "3", "10": "10", "100": "100", "all": say("Every number")}
    )
    seed = kit.Seed(say("Sample"), 0, say("Draw again"), when=simulated)

    def typed(self) -> list[Fraction]:
        values = kit.numbers(self.values)
        if any(abs(value) > FURTHEST or (value.denominator > 100 and 10**12 % value.denominator) for value in values):
            raise kit.InputError(
                say("A value must lie within ±{most:,}, and have at most twelve decimals.", most=FURTHEST)
            )
        return values

    @cached_property
    def _readable(self) -> list[Fraction]:
        """For the sliders' stops, which must be there while a slip in the values is being mended."""
        with suppress(kit.InputError):
            return [self.truth] if simulated(self) else self.typed()
        return []

    def middle(self) -> Fraction:
        return Fraction(sum(self._readable), len(self._readable) or 1)

    @cached_property
    def scatter(self) -> float:
        """The typed values' own standard deviation, or 0."""
        return float(statistics.stdev(self._readable)) if len(self._readable) > 1 else 0

    def belies_sigma(self) -> bool:
        return not self.unknown and bool(self.scatter) and not 1 / 3 < self.scatter / self.sigma < 3

    def unit(self) -> Fraction:
        if self.unknown and self.scatter:
            return _unit(self.scatter)
        return _unit(max(self.scatter, float(self.sigma)))

    def places(self, near: Fraction) -> list[Fraction]:
        """Stops on the scale of the values: around 0, unless that is far from `near`."""
        unit = self.unit()
        origin = round(near / unit) if abs(near) > PLACES[-1] * unit else 0
        return [place for step in PLACES if abs(place := (origin + step) * unit) <= FURTHEST]
