"""Computes the posterior over the baskets. A basket is a hypothesis, written as (red apples, green apples)."""

from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp

from bayesviz import kit
from bayesviz.inference.baskets import Basket, BasketPrior, check_sample, log_likelihood_grid
from bayesviz.kit import say
from bayesviz.lessons.apples.settings import AppleSettings

MIN_LOG = -700  # The exponential of a much smaller number underflows to 0.
TIE_TOLERANCE = 1e-10  # Log probabilities that differ by less count as equal.
_cached_log_likelihood_grid = kit.remember(log_likelihood_grid)


@dataclass(frozen=True)
class ApplesResult:
    """The arrays are indexed by [red, green]. They hold floats, as exact fractions are too slow on a large grid."""

    settings: AppleSettings
    prior: kit.Array
    likelihood: kit.Array
    posterior: kit.Array
    winners: list[Basket]  # the baskets that tie for the highest posterior, the smallest first


def _exp_without_underflow(logs: kit.Array) -> kit.Array:
    """Every possible basket stays above 0, so that the heatmap still shades it."""
    return np.where(np.isfinite(logs), np.exp(np.maximum(logs, MIN_LOG)), 0)


def compute(settings: AppleSettings) -> ApplesResult:
    """The settings' `red` and `green` count the apples drawn, and `largest` is the most that a basket may hold."""
    basket_prior = BasketPrior(**settings.prior_arguments())
    check_sample(settings.red, settings.green, basket_prior)
    log_prior = basket_prior.log_grid()
    log_likelihood = _cached_log_likelihood_grid(settings.red, settings.green, settings.largest)
    log_joint = log_prior + log_likelihood
    winners = [(red, green) for red, green in np.argwhere(log_joint > log_joint.max() - TIE_TOLERANCE).tolist()]
    log_posterior = log_joint - logsumexp(log_joint)
    prior, likelihood, posterior = map(_exp_without_underflow, (log_prior, log_likelihood, log_posterior))
    return ApplesResult(settings, prior, likelihood, posterior, sorted(winners, key=sum))


def basket_text(basket: Basket) -> str:
    return say("({red},{green})", red=basket[0], green=basket[1])
