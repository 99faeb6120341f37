"""The degree, the prior, and the noise that the model expects."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.curves.fits import Curve
from bayesviz.lessons.curves.sample import DEGREES, SampleSettings
from bayesviz.lessons.curves.scatter import Scatter, scatter_of
from bayesviz.lessons.curves.source import BISHOP_NOISE, MAX_MAGNITUDE, is_own, plane_around

FLAT = Fraction(10**13)  # the slider's last stop, which stands for no prior at all
NARROWEST = Fraction(1, 10**6)
USUAL_WIDTH = Fraction(15)
MIN_NOISE = Fraction(1, 10**70)
ROUND = kit.fractions("1 1.5 2 3 5 7")
WIDTHS = [each * Fraction(10) ** power for power in range(-2, 8) for each in ROUND][:-5]


def _power_of_ten(size: float | Fraction) -> Fraction:
    return Fraction(10) ** math.floor(math.log10(size))


def _rounded(size: float) -> Fraction:
    unit = _power_of_ten(size) / 10
    return round(size / unit) * unit


def exactly(value: Fraction) -> str:
    """A very small value is written as a power of ten, and not as a fraction with a long row of zeros."""
    number = Decimal(value.numerator) / value.denominator
    if 0 < abs(value) < 1e-6 or abs(value) >= 1e15:
        return kit.Numeral(f"{number.normalize():e}".replace("+", ""))
    return kit.Numeral(f"{number:f}" if number == value else str(value))


def _noise_from(scatter: Scatter | None, points: kit.Array) -> Fraction:
    """With too few points to tell, σ is a twentieth of the picture's height."""
    noise = scatter.noise if scatter else np.ptp(plane_around(points, "x", "y").y) / 20
    return min(_rounded(max(noise, 10 * float(MIN_NOISE))), Fraction(MAX_MAGNITUDE))


@kit.remember
def _scatter(points: SampleSettings, degrees: range) -> Scatter | None:
    return scatter_of(points.sample().data.points, degrees)


@kit.remember
def _estimated_noise(points: SampleSettings, degrees: range) -> Fraction:
    return _noise_from(_scatter(points, degrees), points.sample().data.points)


@kit.remember
def _noises_without_each_fold(points: SampleSettings) -> dict[int, float]:
    sample, noises = points.sample(), {}
    for fold in kit.with_progress(np.unique(sample.folds).tolist(), say("Fitting")):
        others = sample.data.points[sample.folds != fold]
        noises[fold] = float(_noise_from(scatter_of(others, DEGREES), others))
    return noises


@kit.remember
def _usual_width(points: SampleSettings, degrees: range) -> Fraction:
    if not (scatter := _scatter(points.without("rescale"), degrees)):
        return USUAL_WIDTH
    length = np.hypot.reduce(Curve(points.sample(), scatter.degree).weights(), initial=0)
    if length <= USUAL_WIDTH:
        return USUAL_WIDTH
    return next((width for width in [*WIDTHS, *(Fraction(10**n) for n in range(8, 12))] if width >= length), FLAT / 10)


def degree(default: int, label: str = say("Degree"), lead: bool = False) -> kit.Count:
    return kit.Count(label, default, DEGREES, lead=lead, play=lead)


class Believed(SampleSettings):
    width = kit.Slider(
        say("Width of the prior"),
        lambda s: s.usual_width(),
        WIDTHS,
        limits=(NARROWEST, FLAT),
        top="flat",
        lead=True,
        help=say("The standard deviation of each weight, before any point is seen."),
    )
    noise = kit.Slider(
        say("Assumed noise, σ"),
        lambda s: s.usual_noise(),
        lambda s: s.noise_stops(),
        limits=(MIN_NOISE, MAX_MAGNITUDE),
        decimals=80,
        show=exactly,
        help=say("How far a point scatters about the curve, in the units of y."),
    )

    def _measured(self, degrees: range = DEGREES) -> SampleSettings:
        """The points whose scatter is the usual σ.

        They are taken before any is moved, so that σ holds still under a drag. But a single moved point can make or
        spoil an exact polynomial, and then σ has to follow.
        """
        painted = self.only(SampleSettings).without("rescale")
        unpainted = painted.without("paint")
        scatters = (_scatter(each, degrees) for each in (unpainted, painted))
        return painted if any(each and each.is_slight for each in scatters) else unpainted

    def exact_degree(self) -> int | None:
        """The degree of the polynomial on which one's own points lie exactly, if there is one."""
        scatter = _scatter(self._measured(), DEGREES) if is_own(self) else None
        return scatter.degree if scatter and scatter.is_exact else None

    def usual_noise(self, degrees: range = DEGREES) -> Fraction:
        """For points of one's own: the scatter about the polynomial, among these degrees, that suits them."""
        if not is_own(self):
            return self.true_noise() or BISHOP_NOISE / 30
        return _estimated_noise(self._measured(degrees), degrees)

    def usual_width(self, degrees: range = DEGREES) -> Fraction:
        """For points of one's own, the prior is wide enough for the weights of the polynomial that suits them.

        A narrower prior would flatten that curve. It would also hand the evidence to a higher degree, which can pass
        near the points with smaller weights.
        """
        return (
            _usual_width(self._measured(degrees).with_values(rescale=self.rescale), degrees)
            if is_own(self)
            else USUAL_WIDTH
        )

    def noise_freedom(self, degrees: range = DEGREES) -> int | None:
        """The degrees of freedom of σ while it is the estimate from the points. Any other σ is taken as known."""
        if not is_own(self) or self.noise != self.usual_noise(degrees):
            return None
        scatter = _scatter(self._measured(degrees), degrees)
        return scatter.freedom if scatter else None

    def noise_stops(self, degrees: range = DEGREES) -> list[Fraction]:
        """They lie around the usual σ. Where that is tiny, powers of ten lead on up to the size of the picture."""
        first = _power_of_ten(self.usual_noise(degrees)) / 10
        stops = [each * first * 10**power for power in range(3) for each in ROUND]
        further, height = first * 1_000, np.ptp(self.unpainted().plane.y)
        while further <= height / 10:
            stops.append(further)
            further *= 10
        return [stop for stop in stops if MIN_NOISE <= stop <= MAX_MAGNITUDE]

    def fold_noises(self) -> dict[int, float]:
        """The σ with which each fold is tested. One that is estimated is estimated again without the fold."""
        noises = dict.fromkeys(self.sample().folds.tolist(), float(self.noise))
        if is_own(self) and self.noise == self.usual_noise():
            noises |= _noises_without_each_fold(self._measured())
        return noises

    def prior_width(self) -> float:
        return math.inf if self.width == FLAT else float(self.width)

    def curve(self, degree: int) -> Curve:
        return Curve(self.sample(), degree, float(self.noise), self.prior_width())
