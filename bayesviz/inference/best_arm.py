"""The chance that each of several Beta-distributed rates is the highest: ∫ pdfᵢ(p) Π cdfⱼ(p) dp, over all j ≠ i."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb

import numpy as np
from scipy.special import betainc, digamma, expit, log_expit, polygamma, softmax

from bayesviz.errors import InputError
from bayesviz.language.arguments import as_list, as_pair
from bayesviz.language.messages import say
from bayesviz.language.reading import Written, non_negative

MAX_EXACT = 200  # the sum of all parameters; past it the fractions are too long to read
LEAST, MOST = Fraction(1, 2), 10**7  # of a parameter; below 1/2, floats cannot tell the rates near 1 apart
MAX_ARMS = 50
REACH = np.array([0, 1, 2, 3, 4.5, 6, 8, 11, 14, 18, 22, 27, 33])  # standard deviations at which pieces end


def chance_best(arms: Iterable[Sequence[Written]]) -> list[Fraction] | list[float]:
    """For arms with these Beta(a, b) posteriors. Exact where the parameters are small whole numbers."""
    shapes = [_shape(arm, number) for number, arm in enumerate(as_list(arms, "arms"), 1)]
    if not 1 <= len(shapes) <= MAX_ARMS:
        raise InputError(say("Give from 1 to {most} arms.", most=MAX_ARMS))
    parameters = [each for shape in shapes for each in shape]
    if sum(parameters) <= MAX_EXACT and all(each.denominator == 1 for each in parameters):
        whole = [(int(a), int(b)) for a, b in shapes]
        return [_exactly(arm, whole[:i] + whole[i + 1 :]) for i, arm in enumerate(whole)]
    return _by_quadrature([(float(a), float(b)) for a, b in shapes])


def _shape(arm: Sequence[Written], number: int) -> tuple[Fraction, Fraction]:
    parameters = as_pair(arm, say("Arm {number}", number=number))
    a, b = (non_negative(each, say("A parameter of arm {number}", number=number)) for each in parameters)
    if min(a, b) < LEAST or max(a, b) > MOST:
        raise InputError(say("The parameters of arm {number} must be from 1/2 to {most:,}.", number=number, most=MOST))
    return a, b


def _exactly(arm: tuple[int, int], rivals: list[tuple[int, int]]) -> Fraction:
    """A rival's cdf is a binomial tail, so the integrand is a sum of terms pᵏ (1 − p)ⁿ⁻ᵏ. Each has a known integral."""
    a, b = arm
    terms = np.array([0] * (a - 1) + [a * comb(a + b - 1, a)] + [0] * (b - 1), dtype=object)
    for a, b in rivals:
        tail = [comb(a + b - 1, k) if k >= a else 0 for k in range(a + b)]
        terms = np.convolve(terms, np.array(tail, dtype=object))
    n = len(terms) - 1
    return sum((Fraction(term, (n + 1) * comb(n, k)) for k, term in enumerate(terms)), Fraction(0))


def _by_quadrature(shapes: list[tuple[float, float]]) -> list[float]:
    """Over the log-odds, where every density is smooth. Each arm cuts the range, so no narrow rival is missed."""
    a, b = np.array(shapes).T[:, :, None]
    mean, deviation = digamma(a) - digamma(b), np.sqrt(polygamma(1, a) + polygamma(1, b))
    cuts = np.unique(mean + deviation * np.r_[-REACH, REACH])
    nodes, weights = np.polynomial.legendre.leggauss(10)
    widths = np.diff(cuts)[:, None]
    log_odds = (cuts[:-1, None] + widths * (nodes + 1) / 2).ravel()
    log_densities = a * log_expit(log_odds) + b * log_expit(-log_odds)
    masses = softmax(log_densities + np.log(widths * weights).ravel(), axis=1)
    below = betainc(a, b, expit(log_odds))
    chances = [mass @ np.delete(below, i, axis=0).prod(axis=0) for i, mass in enumerate(masses)]
    return [float(chance / sum(chances)) for chance in chances]
