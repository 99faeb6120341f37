"""The settings of the Bayesian model: the prior's width, and the noise σ that the model assumes.

The width is the prior standard deviation of each weight. For the visitor's own points, which may be in any units, the
defaults of both settings are estimated from the points.

A fold is the group of points that is left out of the estimates when one of them is tested, for the leave-one-out
error. With `rescale`, the prior applies to the weights for a rescaled x and y.
"""

import math
from fractions import Fraction
from functools import cached_property

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.curves.fits import Curve
from bayesviz.lessons.curves.noise import NoiseEstimate, estimate_noise
from bayesviz.lessons.curves.point_settings import BISHOP_NOISE, PointSettings
from bayesviz.lessons.curves.sample import DEGREES
from bayesviz.lessons.curves.source import MAX_MAGNITUDE, plane_around
from bayesviz.lessons.curves.wording import slider_text

FLAT_WIDTH = Fraction(10**13)  # the slider's last stop, which stands for a flat prior
DEFAULT_WIDTH = Fraction(15)
MIN_NOISE = Fraction(1, 10**70)


def _round_numbers(first: Fraction, decades: int) -> list[Fraction]:
    """Return the stops of a logarithmic slider, six to a decade, starting at a power of ten."""
    return [first * factor * 10**power for power in range(decades) for factor in kit.fractions("1 1.5 2 3 5 7")]


WIDTHS = [*_round_numbers(Fraction(1, 100), 9), Fraction(10**7)]


def _noise_setting(estimate: NoiseEstimate | None, points: kit.Array) -> Fraction:
    """Return σ to two digits. With too few points for an estimate, σ is a twentieth of the picture's height."""
    noise = estimate.noise if estimate else np.ptp(plane_around(points, "x", "y").y) / 20
    noise = max(noise, 10 * float(MIN_NOISE))
    last_digit = kit.nice_steps(noise)[0] / 10
    return min(round(noise / last_digit) * last_digit, Fraction(MAX_MAGNITUDE))


@kit.remember
def _noise_estimate(points: PointSettings, degrees: range) -> NoiseEstimate | None:
    return estimate_noise(points.sample().data.points, degrees)


@kit.remember
def _noises_without_each_fold(points: PointSettings) -> dict[int, float]:
    sample, noises = points.sample(), {}
    for fold in kit.with_progress(np.unique(sample.folds).tolist(), say("Fitting")):
        others = sample.data.points[sample.folds != fold]
        noises[fold] = float(_noise_setting(estimate_noise(others, DEGREES), others))
    return noises


@kit.remember
def _sufficient_width(points: PointSettings, degree: int) -> Fraction:
    """Return a round width that is at least the norm of the least-squares weights."""
    norm = np.hypot.reduce(Curve(points.sample(), degree).scaled_weights(), initial=0)
    widths = [*WIDTHS, *(Fraction(10**power) for power in range(8, 12))]
    return max(DEFAULT_WIDTH, next((width for width in widths if width >= norm), FLAT_WIDTH / 10))


class ModelSettings(PointSettings):
    width = kit.Slider(
        say("Width of the prior"),
        lambda s: s.default_width(),
        WIDTHS,
        limits=(Fraction(1, 10**6), FLAT_WIDTH),
        top="flat",
        lead=True,
        help=say("The standard deviation of each weight, before any point is seen."),
    )
    noise = kit.Slider(
        say("Assumed noise, σ"),
        lambda s: s.default_noise,
        lambda s: s.noise_stops(),
        limits=(MIN_NOISE, MAX_MAGNITUDE),
        decimals=80,
        show=slider_text,
        help=say("How far a point scatters about the curve, in the units of y."),
    )
    candidate_degrees = DEGREES  # The defaults are estimated from the best polynomial among these degrees.

    @cached_property
    def _estimation_points(self) -> PointSettings:
        """The points from which the defaults are estimated.

        Normally the visitor's painting (points added, moved or erased by hand) is left out, so that σ holds still under
        a drag. But a single moved point can make or spoil an exact polynomial, and then σ has to follow the painting.
        """
        painted = self.only(PointSettings).without("rescale")
        unpainted = painted.without("paint")
        estimates = (_noise_estimate(points, self.candidate_degrees) for points in (unpainted, painted))
        return painted if any(estimate and estimate.is_nearly_exact for estimate in estimates) else unpainted

    @cached_property
    def noise_estimate(self) -> NoiseEstimate | None:
        return _noise_estimate(self._estimation_points, self.candidate_degrees) if self.is_users_data else None

    @cached_property
    def default_noise(self) -> Fraction:
        if not self.is_users_data:
            return self.true_noise() or BISHOP_NOISE / 30  # A σ of 0 has no likelihood.
        return _noise_setting(self.noise_estimate, self._estimation_points.sample().data.points)

    @property
    def is_noise_estimated(self) -> bool:
        """Whether σ is the estimate from the points. Any other σ is taken as known."""
        return self.is_users_data and self.noise == self.default_noise

    def default_width(self) -> Fraction:
        """For the visitor's points, return a width that allows the weights of the polynomial that suits them best.

        A narrower prior would flatten that curve. It would also give the highest evidence to a higher degree, which can
        pass near the points with smaller weights.
        """
        if not self.noise_estimate:
            return DEFAULT_WIDTH
        return _sufficient_width(self._estimation_points.with_values(rescale=self.rescale), self.noise_estimate.degree)

    def noise_dof(self) -> int | None:
        """Return the degrees of freedom of an estimated σ, or None if σ is taken as known."""
        return self.noise_estimate.dof if self.noise_estimate and self.is_noise_estimated else None

    def noise_stops(self) -> list[Fraction]:
        """Return stops around the default σ. If that is tiny, powers of ten lead on up to the size of the picture."""
        first = kit.nice_steps(float(self.default_noise))[0] / 10
        stops = _round_numbers(first, 3)
        further = first * 1_000
        height = np.ptp(self.unpainted().plane.y)
        while further <= height / 10:
            stops.append(further)
            further *= 10
        return [stop for stop in stops if MIN_NOISE <= stop <= MAX_MAGNITUDE]

    def fold_noises(self) -> dict[int, float]:
        """Return the σ with which each fold is tested. An estimated σ is estimated again without the fold."""
        noises = dict.fromkeys(self.sample().folds.tolist(), float(self.noise))
        return noises | _noises_without_each_fold(self._estimation_points) if self.is_noise_estimated else noises

    def prior_width(self) -> float:
        return math.inf if self.width == FLAT_WIDTH else float(self.width)
