"""Measured values with the posterior of their mean, and the scale on which they are drawn and written."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from scipy.special import stdtrit

from bayesviz import kit
from bayesviz.inference.conjugate import NormalMean
from bayesviz.inference.distributions import StudentT
from bayesviz.kit import say
from bayesviz.lessons.estimation.mean_settings import FLAT, MeanSettings, simulated

FAR = 8  # σ from the nearest value, past which the prior's centre is left out of the picture


@dataclass(frozen=True)
class Measurement:
    settings: MeanSettings
    values: list[Fraction]
    width: Fraction | None
    model: NormalMean
    sigma: Fraction  # or the values' standard deviation if σ is unknown; it sets the scale of the picture
    unit: Fraction  # a round number near that
    axis: kit.Axis

    def candidates(self) -> kit.Array:
        """Evenly spaced about the middle of the prior and the data. More of them reach further."""
        number, unit = int(self.settings.candidates), float(self.unit)
        middle, half = (self.axis.low + self.axis.high - unit) / 2, (self.axis.high - self.axis.low - unit) / 2
        return middle + half * {3: 1 / 3, 10: 3 / 4, 100: 1}[number] * np.linspace(-1, 1, number)

    @cached_property
    def deviation(self) -> float:
        """The posterior's standard deviation. If σ is unknown, it is the one that σ's estimate would give."""
        return float(self.model.n / self.sigma**2 + (1 / self.width**2 if self.width else 0)) ** -0.5

    def measured(self, value: kit.Number) -> kit.Measured:
        """With the digits that the posterior's width calls for, and that tell the MAP from the MLE."""
        width, mle = self.deviation, self.model.mle
        gap = 0 if mle is None else abs(float(mle - self.model.map))
        return kit.Measured(value, min(width, 10 * gap) if gap else width)

    def written(self, value: kit.Number) -> str:
        return kit.decimal(self.measured(value))

    def exact(self, value: kit.Number) -> str:
        """As a fraction too, where its decimal does not end."""
        text = self.written(value)
        if isinstance(value, Fraction) and kit.is_short_fraction(value) and 1_000 % value.denominator:
            return kit.Numeral(f"{kit.brief(value)} ≈ {text}")
        return text


def _axis(settings: MeanSettings, model: NormalMean, unit: Fraction) -> kit.Axis:
    """In whole multiples of the unit, so that it seldom moves, and with room for the flags."""
    places = [settings.truth] if simulated(settings) else model.values
    near = not places or min(places) - FAR * unit <= settings.centre <= max(places) + FAR * unit
    # Candidates span the axis, and they must not move with the prior's width.
    among = settings.candidates != "all" and settings.width != FLAT
    anchor = settings.centre if near or among else Fraction(model.map)
    places, room = [*places, anchor], 2
    if isinstance(likelihood := model.likelihood, StudentT):
        # With few values the next one may lie many units away, so its interval under a flat prior sets the room.
        reach = Fraction(stdtrit(likelihood.freedom, 0.975) * math.sqrt(likelihood.squared_scale * (model.n + 1)))
        places += [middle + side for middle in (likelihood.centre, anchor) for side in (-reach, reach)]
        places += [] if near or among else map(Fraction, model.interval())
        room = 0
    ends = [place // unit for place in places]
    if max(map(abs, ends)) > 10**12:
        if settings.unknown:
            raise kit.InputError(
                say("The values differ too little beside numbers this large: no picture can show both.")
            )
        raise kit.InputError(say("σ is too small beside values this large: no picture can show both. Raise σ."))
    room += (max(ends) - min(ends)) // 8
    low, high = (float(unit * end) for end in (min(ends) - room, max(ends) + 1 + room))
    return kit.Axis(low, high, say("t, the unknown mean"))


def compute(settings: MeanSettings) -> Measurement:
    if simulated(settings):
        noise = np.random.RandomState(settings.seed).standard_normal(settings.n)
        values = [settings.truth + settings.sigma * Fraction(round(1000 * each), 1000) for each in noise.tolist()]
    else:
        values = settings.typed()
    width = None if settings.width == FLAT else settings.width
    model = NormalMean(values, None if settings.unknown else settings.sigma, settings.centre, width)
    sigma = unit = settings.sigma
    if isinstance(model.likelihood, StudentT):
        sigma = Fraction(math.sqrt(model.n * model.likelihood.squared_scale))
        unit = max(step for step in kit.nice_steps(float(sigma)) if step <= 1.5 * sigma)
    return Measurement(settings, values, width, model, sigma, unit, _axis(settings, model, unit))
