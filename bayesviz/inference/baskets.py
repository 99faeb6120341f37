"""Which basket did the apples come from?

R red and G green are drawn without replacement: P(R, G | R₀, G₀) = C(R₀, R) C(G₀, G) / C(R₀ + G₀, R + G).
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import comb
from operator import mul

import numpy as np
from scipy.special import betaln, gammaln, logsumexp

from bayesviz.arrays import Array
from bayesviz.errors import InputError
from bayesviz.inference.table import BayesTable, normalise
from bayesviz.language.messages import plural, quoted, say
from bayesviz.language.reading import Written, non_negative, probability, whole_number
from bayesviz.language.writing import Exact, safe_log
from bayesviz.progress import interruptible

Basket = tuple[int, int]
LARGEST_BASKET = 200


@dataclass(frozen=True)
class BasketPrior:
    """Belief in each basket whose total is in range.

    Either each "basket" or each "total" starts `equal`. Every apple away from `favourite_total` then costs
    the share `total_pull` of the weight. Within a total, the number of red is beta-binomial, as if
    `share_pull` apples had been seen of which the share `favourite_share` were red.
    """

    totals: tuple[int, int]
    equal: str = "basket"
    favourite_total: int = 0
    total_pull: Written = 0
    favourite_share: Written = Fraction(1, 2)
    share_pull: Written = 0

    def of_totals(self) -> dict[int, Fraction]:
        if np.array(self.totals, dtype=object).shape != (2,):
            raise InputError(say("Give the totals as a pair: the smallest and the largest."))
        smallest = whole_number(self.totals[0], say("The smallest total"), 0, LARGEST_BASKET)
        largest = whole_number(self.totals[1], say("The largest total"), 0, LARGEST_BASKET)
        if smallest > largest:
            raise InputError(
                say(
                    "The smallest total, {smallest}, is above the largest, {largest}: no basket is left.",
                    smallest=smallest,
                    largest=largest,
                )
            )
        if self.equal not in ("basket", "total"):
            raise InputError(
                say("Either each “basket” or each “total” is equally likely, not {text}.", text=quoted(self.equal))
            )
        kept = 1 - probability(self.total_pull, say("The pull of the favourite total"))
        favourite = whole_number(self.favourite_total, say("The favourite total"), 0, LARGEST_BASKET)
        weights = {
            total: kept ** abs(total - favourite) * (total + 1 if self.equal == "basket" else 1)
            for total in range(smallest, largest + 1)
        }
        if not any(weights.values()):
            raise InputError(say("A pull of 1 allows only the total {total}, which is out of range.", total=favourite))
        return weights

    def _imagined(self) -> tuple[Fraction, Fraction]:
        share = probability(self.favourite_share, say("The favourite share of red"))
        seen = non_negative(self.share_pull, say("The pull of the favourite share"))
        return 1 + seen * share, 1 + seen * (1 - share)

    def probabilities(self) -> dict[Basket, Fraction]:
        totals, (a, b) = normalise(self.of_totals()), self._imagined()
        # These are rising factorials divided by factorials, whose fractions are far shorter than either.
        red, green, either = (
            list(accumulate(((start + i) / (i + 1) for i in range(max(totals))), mul, initial=Fraction(1)))
            for start in (a, b, a + b)
        )
        scales = {total: belief / either[total] for total, belief in totals.items()}
        baskets = ((r, total - r) for total in totals for r in range(total + 1))
        return {(r, g): Exact(red[r] * green[g] * scales[r + g]) for r, g in interruptible(baskets)}

    def log_grid(self) -> Array:
        """log P(basket) at [R₀, G₀]."""
        totals, (a, b) = self.of_totals(), map(float, self._imagined())
        red, green = np.indices((max(totals) + 1,) * 2)
        of_total = np.array([safe_log(totals.get(total, 0)) for total in range(2 * max(totals) + 1)])
        logs = of_total[red + green] + _log_comb(red + green, red) + betaln(a + red, b + green)
        return logs - logsumexp(logs)


def _log_comb(n: Array, k: Array | int) -> Array:
    return gammaln(n + 1) - gammaln(k + 1) - gammaln(np.maximum(n - k, 0) + 1)


def basket_likelihood(basket: Basket, red: int, green: int) -> Fraction:
    return Exact(comb(basket[0], red) * comb(basket[1], green), comb(sum(basket), red + green) or 1)


def log_likelihood_grid(red: int, green: int, largest: int) -> Array:
    """log P(sample | basket) at [R₀, G₀], for baskets of up to `largest` apples."""
    reds, greens = np.indices((largest + 1,) * 2)
    logs = _log_comb(reds, red) + _log_comb(greens, green) - _log_comb(reds + greens, red + green)
    return np.where((reds >= red) & (greens >= green) & (reds + greens <= largest), logs, -np.inf)


def check_sample(red: int, green: int, prior: BasketPrior) -> None:
    largest = max(total for total, belief in prior.of_totals().items() if belief)
    if red + green > largest:
        raise InputError(
            plural(
                "The posterior is undefined: no basket of at most {n} apple allows {red} red and {green} green.",
                "The posterior is undefined: no basket of at most {n} apples allows {red} red and {green} green.",
                largest,
                red=red,
                green=green,
            )
        )


def basket_posterior(
    red: int,
    green: int,
    totals: tuple[int, int] = (3, 8),
    *,
    equal: str = "basket",
    favourite_total: int = 0,
    total_pull: Written = 0,
    favourite_share: Written = Fraction(1, 2),
    share_pull: Written = 0,
) -> BayesTable[Basket]:
    """The table over baskets (red, green) with totals in an inclusive range. `BasketPrior` explains the keywords."""
    red, green = (
        whole_number(red, say("The number of red apples")),
        whole_number(green, say("The number of green apples")),
    )
    prior = BasketPrior(totals, equal, favourite_total, total_pull, favourite_share, share_pull)
    check_sample(red, green, prior)
    beliefs = prior.probabilities()
    likelihoods = {basket: basket_likelihood(basket, red, green) for basket in interruptible(beliefs)}
    return BayesTable(beliefs, likelihoods, "baskets")


def next_red(belief: BayesTable[Basket] | Mapping[Basket, Fraction], red: int, green: int) -> Fraction | None:
    """The chance that the next apple is red, given that one is left. None where none can be."""
    belief = belief.posterior if isinstance(belief, BayesTable) else belief
    if not isinstance(belief, Mapping) or not all(isinstance(each, tuple) and len(each) == 2 for each in belief):
        raise InputError(say("Give a table from basket_posterior, or a dict with a weight for each pair (red, green)."))
    red, green = (
        whole_number(red, say("The number of red apples")),
        whole_number(green, say("The number of green apples")),
    )
    stocked = {basket: p for basket, p in belief.items() if p and sum(basket) > red + green}
    if not stocked:
        return None
    reds = sum(p * Fraction(basket[0] - red, sum(basket) - red - green) for basket, p in interruptible(stocked.items()))
    return Exact(reds / sum(interruptible(stocked.values())))
