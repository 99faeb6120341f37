"""Computes the probability that each arm of a bandit has the highest success rate.

Each rate has a Beta posterior. For arm i the probability is ∫ pdfᵢ(p) Π cdfⱼ(p) dp, with the product over all j ≠ i.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb

import numpy as np
from scipy.special import betainc, digamma, expit, log_expit, polygamma, softmax

from bayesviz.errors import InputError
from bayesviz.language.arguments import as_list, as_pair
from bayesviz.language.messages import say
from bayesviz.language.number_parsing import NumberLike, non_negative

MAX_EXACT_SUM = 200  # If all parameters add up to more, the exact fractions are too long to read.
MIN_PARAMETER = Fraction(1, 2)  # With a smaller Beta parameter, floats cannot tell the rates near 1 apart.
MAX_PARAMETER = 10**7
MAX_ARMS = 50
# The integral is split into pieces at these distances from each arm's mean, in standard deviations.
BREAKPOINT_Z_SCORES = np.array([0, 1, 2, 3, 4.5, 6, 8, 11, 14, 18, 22, 27, 33])


def chance_best(arms: Iterable[Sequence[NumberLike]]) -> list[Fraction] | list[float]:
    """Compute the probability that each arm of a bandit has the highest success rate.

    Parameters
    ----------
    arms : list of (number, number)
        The parameters (a, b) of each arm's Beta posterior, from 1/2 to 10,000,000. There may be up to 50 arms.

    Returns
    -------
    list of Fraction or list of float
        A probability for each arm. They are exact if all parameters are whole and add up to at most 200.

    Examples
    --------
    A rate with the density 2p exceeds a uniform one with probability ∫ 2p · p dp.

    >>> import bayesviz as bv
    >>> print(*bv.chance_best([(2, 1), (1, 1)]))
    2/3 1/3
    """
    betas = [_read_arm(arm, number) for number, arm in enumerate(as_list(arms, "arms"), 1)]
    if not 1 <= len(betas) <= MAX_ARMS:
        raise InputError(say("Give from 1 to {most} arms.", most=MAX_ARMS))
    parameters = [each for beta in betas for each in beta]
    if sum(parameters) <= MAX_EXACT_SUM and all(each.denominator == 1 for each in parameters):
        whole = [(int(a), int(b)) for a, b in betas]
        return [_exact_probability(arm, whole[:i] + whole[i + 1 :]) for i, arm in enumerate(whole)]
    return _probabilities_by_quadrature([(float(a), float(b)) for a, b in betas])


def _read_arm(arm: Sequence[NumberLike], number: int) -> tuple[Fraction, Fraction]:
    parameters = as_pair(arm, say("Arm {number}", number=number))
    a, b = (non_negative(each, say("A parameter of arm {number}", number=number)) for each in parameters)
    if min(a, b) < MIN_PARAMETER or max(a, b) > MAX_PARAMETER:
        raise InputError(
            say("The parameters of arm {number} must be from 1/2 to {most:,}.", number=number, most=MAX_PARAMETER)
        )
    return a, b


def _exact_probability(arm: tuple[int, int], other_arms: list[tuple[int, int]]) -> Fraction:
    """Return the probability that `arm` beats all other arms.

    With whole parameters, a Beta cdf is a binomial tail. So the integrand is a sum of terms pᵏ (1 − p)ⁿ⁻ᵏ, whose
    integrals are known.
    """
    a, b = arm
    # `terms[k]` is the coefficient of pᵏ (1 − p)ⁿ⁻ᵏ. It starts as the arm's pdf, and is multiplied by each other cdf.
    terms = np.array([0] * (a - 1) + [a * comb(a + b - 1, a)] + [0] * (b - 1), dtype=object)
    for a, b in other_arms:
        tail = [comb(a + b - 1, k) if k >= a else 0 for k in range(a + b)]
        terms = np.convolve(terms, np.array(tail, dtype=object))
    n = len(terms) - 1
    return sum((Fraction(term, (n + 1) * comb(n, k)) for k, term in enumerate(terms)), Fraction(0))


def _probabilities_by_quadrature(betas: list[tuple[float, float]]) -> list[float]:
    """Integrate by Gauss–Legendre quadrature over the log-odds, where every density is smooth.

    Every arm adds its own breakpoints to the range, so that no narrow density falls between the nodes.
    """
    a, b = np.array(betas).T[:, :, None]
    log_odds_mean = digamma(a) - digamma(b)
    log_odds_std = np.sqrt(polygamma(1, a) + polygamma(1, b))
    breakpoints = np.unique(log_odds_mean + log_odds_std * np.r_[-BREAKPOINT_Z_SCORES, BREAKPOINT_Z_SCORES])
    nodes, weights = np.polynomial.legendre.leggauss(10)
    widths = np.diff(breakpoints)[:, None]
    log_odds = (breakpoints[:-1, None] + widths * (nodes + 1) / 2).ravel()
    log_densities = a * log_expit(log_odds) + b * log_expit(-log_odds)
    # Each row holds one arm's probability mass at each node.
    masses = softmax(log_densities + np.log(widths * weights).ravel(), axis=1)
    cdfs = betainc(a, b, expit(log_odds))
    probabilities = [mass @ np.delete(cdfs, i, axis=0).prod(axis=0) for i, mass in enumerate(masses)]
    return [float(probability / sum(probabilities)) for probability in probabilities]
