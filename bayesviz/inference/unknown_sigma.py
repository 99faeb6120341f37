"""The mean of a normal distribution whose σ is unknown, under a normal prior on that mean.

The prior on σ is p(σ) ∝ 1/σ. With σ integrated out, the likelihood is Student's t, and its product with a normal
prior has no closed form. Given σ the posterior is normal, so it is computed as a mixture over a grid of log σ.
"""

import math
from itertools import pairwise

import numpy as np
from scipy.optimize import brentq
from scipy.special import softmax

from bayesviz.inference.distributions import Normal, NormalMixture, StudentT

MAX_LOG_DROP = 40  # A term is left out if its logarithm is this far below that of the largest term.


def posterior_and_predictive(prior: Normal, likelihood: StudentT) -> tuple[NormalMixture, NormalMixture]:
    """Return the posterior of the mean, and the posterior predictive of the next value."""
    n = likelihood.df + 1
    gap = float(likelihood.centre - prior.mean)
    squared_standard_error = float(likelihood.squared_scale)
    prior_variance = float(prior.variance)

    # The grid holds σ²/n, the variance of the sample mean. It starts well below the squared standard error. It ends
    # above any variance that the prior, or the gap between the sample mean and the prior's mean, makes plausible.
    # The step is a fraction of the posterior's width in log σ², which makes the sums exact to rounding.
    lowest = math.log(squared_standard_error) - 5
    highest = math.log(max(squared_standard_error, prior_variance, gap**2)) + 2 + 2 * MAX_LOG_DROP / max(n - 2, 2)
    mean_variances = np.exp(np.arange(lowest, highest, 0.4 / math.sqrt(n)))
    gap_variances = mean_variances + prior_variance
    ratios = mean_variances / squared_standard_error
    log_weights = -((n - 1) * (np.log(ratios) + 1 / ratios) + np.log(gap_variances) + gap**2 / gap_variances) / 2

    # A rare but very large σ has no effect on the intervals, and may still make up most of a variance.
    log_variance_terms = log_weights + np.log(mean_variances)
    kept = log_weights > log_weights.max() - MAX_LOG_DROP
    kept |= log_variance_terms > log_variance_terms.max() - MAX_LOG_DROP
    weights = softmax(log_weights[kept])
    mean_variances = mean_variances[kept]
    gap_variances = gap_variances[kept]

    # Given σ, the posterior mean is an average of the sample mean and the prior's mean, with these weights.
    data_share, prior_share = prior_variance / gap_variances, mean_variances / gap_variances
    # The components' means are measured from the nearer of the two means, which keeps the most digits.
    if weights @ data_share > 1 / 2:
        origin = float(likelihood.centre)
        offsets = -gap * prior_share
    else:
        origin, offsets = float(prior.mean), gap * data_share
    variances = data_share * mean_variances
    posterior = NormalMixture(weights, origin, offsets, variances)
    return posterior, NormalMixture(weights, origin, offsets, variances + n * mean_variances)


def posterior_mode(prior: Normal, likelihood: StudentT) -> float:
    """Return the posterior mode. A prior that disagrees with the values can give two, and then the higher is taken."""
    # Let u be the distance from the values' mean, in units of their root mean squared deviation.
    # The log posterior is then −n/2 · log(1 + u²) − (u − gap)² / (2 τ²), where `gap` is the prior's mean and τ is its
    # standard deviation, both on the scale of u.
    n = likelihood.df + 1
    unit = math.sqrt(likelihood.df * likelihood.squared_scale)
    gap = float(prior.mean - likelihood.centre) / unit
    scaled_prior_variance = n * float(prior.variance) / unit**2  # This is n τ².

    def slope(u: float) -> float:
        """Evaluate a cubic that has the sign of the log posterior's slope."""
        return (gap - u) * (1 + u**2) - scaled_prior_variance * u

    def log_posterior(u: float) -> float:
        """Return the log posterior at a root of the slope, up to a factor. This form of u − gap loses no digits."""
        return -math.log1p(u**2) - scaled_prior_variance * (u / (1 + u**2)) ** 2

    # Every root lies between 0 and the gap, and there is at most one between two turning points of the cubic.
    brackets = [0, gap]
    if (discriminant := gap**2 - 3 * (1 + scaled_prior_variance)) > 0:
        turning_point = (gap + math.copysign(math.sqrt(discriminant), gap)) / 3
        brackets += [turning_point, (1 + scaled_prior_variance) / (3 * turning_point)]
    roots = [
        brentq(slope, low, high, xtol=1e-15, maxiter=1_000)
        for low, high in pairwise(sorted(brackets))
        if np.sign(slope(low)) * np.sign(slope(high)) <= 0
    ]
    # At the mode, the two means are weighted by their precisions as they are for a known σ.
    precision_ratio = scaled_prior_variance / (1 + max(roots, key=log_posterior) ** 2)
    if precision_ratio > 1:
        return float(likelihood.centre) + gap * unit / (1 + precision_ratio)
    return float(prior.mean) - gap * unit * precision_ratio / (1 + precision_ratio)
