"""How far points scatter about the polynomial that suits them. This is the σ that the lesson starts from."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp

from bayesviz import kit
from bayesviz.inference.empirical_curve import LOG_PRIOR, LOG_RATIOS
from bayesviz.inference.newton_basis import NewtonBasis

HIGHEST_TESTED = 5  # At higher degrees, the leave-one-out error is mostly that of extrapolating to the end points.
NEARLY_EXACT = 0.01  # This is a share of the standard deviation of y.


@dataclass(frozen=True)
class Scatter:
    degree: int
    noise: float
    freedom: int | None = None  # These are the residual degrees of freedom. Exact points have none to count.
    is_exact: bool = False
    is_slight: bool = False


def rounding_error(x: kit.Array, y: kit.Array) -> float:
    """A residual up to this size comes from the rounding of floats, and counts as 0."""
    if not len(x):
        return 0
    from_x = min(4 * np.spacing(np.abs(x).max()) / np.ptp(x), 1e-5) if np.ptp(x) else 0
    return float(np.ptp(y) * (1e-11 + from_x) + 32 * np.spacing(np.abs(y).max()))


def is_constant(y: kit.Array) -> bool:
    """Whether the values differ by no more than rounding, as 0.1 + 0.2 does from 0.3."""
    return bool(np.ptp(y) <= 4 * np.spacing(np.abs(y).max()))


def root_mean_square(values: kit.Array) -> kit.Array:
    """Of each column, without overflow."""
    unit = np.abs(values).max(axis=0).clip(1e-300, 1e300)
    return unit * np.sqrt(np.mean((values / unit) ** 2, axis=0))


def scatter_of(points: kit.Array, degrees: range) -> Scatter | None:
    """The scatter about the polynomial that suits the points, among these degrees. None if there are too few points.

    That is the low degree that predicts left-out points best, or the most probable degree if that is higher.
    """
    x, y = points.T
    if len(x) < 2:
        return None
    if is_constant(y):
        return Scatter(0, max(1e-4 * min(abs(y[0]) or 1, 1), rounding_error(x, y)), is_exact=True, is_slight=True)
    if len(x) < 3:
        return None
    places = len(np.unique(x))
    residuals, left_out = _least_squares(x, y, min(degrees[-1], places - 1, len(x) - 2))
    training, tolerance = root_mean_square(residuals), rounding_error(x, y)
    if (exact := np.abs(residuals).max(axis=0) <= tolerance)[1:].any():
        degree = 1 + int(exact[1:].argmax())
        # Any points with different x lie on a curve with one weight for each, which proves nothing unless all repeat.
        is_proven = degree < places - 1 or np.isfinite(left_out[degree])
        # The cubic through 3, 5, 6, 7, 9 is a coincidence, as they are a rounded line. The degree just below is not
        # tried, because the sums of squares 1, 5, 14, 30, 55 are a true cubic and also a rounded parabola.
        is_coincidence = degree > 1 and _could_be_rounding(residuals[:, degree - 2], y, tolerance)
        if is_proven and not is_coincidence:
            # A σ of 0 has no likelihood. One far below what the last power explains leaves no doubt about that power.
            return Scatter(degree, max(1e-4 * training[degree - 1], tolerance), is_exact=True, is_slight=True)
        training, left_out = training[:degree], left_out[:degree]
    best_predicting = int(left_out[: min(HIGHEST_TESTED, len(x) - 3) + 1].argmin())
    degree = min(max(best_predicting, _most_probable_degree(training, len(x)), degrees[0]), len(training) - 1)
    freedom = len(x) - degree - 1
    noise = float(training[degree]) * math.sqrt(len(x) / freedom)
    return Scatter(degree, noise, freedom, is_slight=noise < NEARLY_EXACT * y.std())


def _could_be_rounding(residuals: kit.Array, y: kit.Array, tolerance: float) -> bool:
    """Whether the curve with these residuals gives y when it is rounded to the last digit that y uses."""
    step = 10.0 ** math.ceil(math.log10(2 * (np.abs(residuals).max() + tolerance)))
    return bool((np.abs(y - step * np.round(y / step)) <= tolerance).all())


def _most_probable_degree(errors: kit.Array, points: int) -> int:
    """From the training error of each degree, with an unknown σ and a prior of 1 / (degree + 1)².

    The weights have Zellner's g-prior, under which the evidence depends only on the share of the variance that is left
    unexplained. Its width is averaged over, as in BayesianCurve.
    """
    degrees, unexplained = np.arange(len(errors)), (errors / errors[0]) ** 2
    narrowing = 1 / (1 + points * np.exp(2 * LOG_RATIOS)[:, None])
    log_fit = -(points - 1) / 2 * np.log(unexplained + (1 - unexplained) * narrowing)
    log_evidence = log_fit + degrees / 2 * np.log(narrowing)
    return int(np.argmax(logsumexp(LOG_PRIOR[:, None] + log_evidence, axis=0) - 2 * np.log1p(degrees)))


def _least_squares(x: kit.Array, y: kit.Array, highest: int) -> tuple[kit.Array, kit.Array]:
    """The residuals at [point, degree], and the leave-one-out error of each degree."""
    basis = np.linalg.qr(NewtonBasis.on(x, highest).at(x, highest)).Q
    centred = y - y.mean()
    residuals = centred[:, None] - np.cumsum(basis * (centred @ basis), axis=1)
    others = 1 - np.cumsum(basis**2, axis=1)
    errors = root_mean_square(residuals / np.maximum(others, 1e-9))
    return residuals, np.where((others > 1e-9).all(axis=0), errors, math.inf)
