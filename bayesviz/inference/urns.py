"""Infers which of several urns a sequence of coloured balls was drawn from.

With replacement, P(draws | urn) = Π (balls of that colour / all balls). Without, both counts fall as balls are drawn.
"""

import math
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import logsumexp

from bayesviz.arrays import Array
from bayesviz.errors import InputError
from bayesviz.inference.table import BayesTable, as_dict, normalise, update
from bayesviz.language.arguments import as_list
from bayesviz.language.messages import plural, quoted, say
from bayesviz.language.number_formatting import PrintableFraction, safe_log
from bayesviz.language.number_parsing import NumberLike, non_negative, whole_number
from bayesviz.results import summary_repr

Prior = Sequence[NumberLike] | Mapping[int, NumberLike] | None


def _read_urn(urn: Mapping[str, NumberLike], number: int) -> Counter[str]:
    balls: Counter[str] = Counter()
    for colour, n in urn.items():
        balls[colour] = whole_number(n, say("The number of {colour} in urn {urn}", colour=quoted(colour), urn=number))
    return balls


class Urns:
    """Urns of coloured balls, and a sequence of draws from an unknown one of them.

    The hypotheses are the urns' positions from 0, but error messages count urns from 1.

    Parameters
    ----------
    urns : list of dict
        The number of balls of each colour in each urn.
    draws : list of str, optional
        The colours that were drawn, in order.
    replace : bool, default=True
        Whether each ball is put back before the next draw.

    Attributes
    ----------
    colours : list of str
        All colours in the urns.
    likelihood : dict of Fraction
        The probability of the draws under each urn.
    remaining : list of Counter
        The balls that each urn would hold after the draws.

    Examples
    --------
    >>> import bayesviz as bv
    >>> urns = bv.Urns([{"red": 3, "black": 1}, {"red": 1, "black": 1}], draws=["red"])
    >>> posterior = urns.table().posterior
    >>> print(posterior[0], urns.next_colour(posterior)["red"])
    3/5 13/20
    """

    def __init__(
        self, urns: Sequence[Mapping[str, NumberLike]], draws: Sequence[str] = (), replace: bool = True
    ) -> None:
        if not np.iterable(urns) or not len(urns) or not all(hasattr(urn, "items") for urn in urns):
            raise InputError(say('The urns must be a list of one or more dicts, such as [{{"red": 3, "black": 1}}].'))
        self.contents = [_read_urn(urn, number) for number, urn in enumerate(urns, 1)]
        self.draws = [draws] if isinstance(draws, str) else as_list(draws, "draws")
        if not all(isinstance(draw, Hashable) for draw in self.draws):
            raise InputError(say("The draws must be a flat list of colours."))
        self.replace = replace
        # If the urns are a Series, a prior may name them by the labels of its index.
        self._urns_are_series = isinstance(urns, pd.Series)
        self._index = list(urns.index if isinstance(urns, pd.Series) else range(len(urns)))
        self.colours = list(dict.fromkeys(colour for urn in self.contents for colour in urn))

    def __repr__(self) -> str:
        return summary_repr(self, contents=self.contents, draws=self.draws, replace=self.replace)

    @cached_property
    def likelihood(self) -> dict[int, Fraction]:
        drawn = Counter(self.draws)
        # The probability is the number of ways to draw these colours in this order, over the number of ways to draw
        # any balls. An urn with too few balls has 0 of both, and `or 1` makes its likelihood 0.
        return {
            i: PrintableFraction(
                math.prod(self._ways_to_draw(urn[colour], n) for colour, n in drawn.items()),
                self._ways_to_draw(urn.total(), len(self.draws)) or 1,
            )
            for i, urn in enumerate(self.contents)
        }

    def _ways_to_draw(self, balls: int, draws: int) -> int:
        """Count the ordered ways to make `draws` draws from `balls` distinct balls."""
        return balls**draws if self.replace else math.perm(balls, draws)

    @cached_property
    def log_likelihoods(self) -> Array:
        """The values log P(first t draws | urn), with a row for each t from 0 and a column for each urn."""
        drawn: Counter[str] = Counter()
        log_probabilities = [[0.0] * len(self.contents)]
        for t, colour in enumerate(self.draws):
            log_probabilities.append([self._log_probability(urn, colour, drawn[colour], t) for urn in self.contents])
            drawn[colour] += 1
        return np.cumsum(log_probabilities, axis=0)

    def _log_probability(self, urn: Counter[str], colour: str, drawn: int, total_drawn: int) -> float:
        """Return log P(the next ball has this colour), after `total_drawn` draws, `drawn` of them of this colour."""
        if self.replace:
            drawn = total_drawn = 0
        left = urn[colour] - drawn
        total_left = urn.total() - total_drawn
        return math.log(left / total_left) if 0 < left <= total_left else -math.inf

    @cached_property
    def remaining(self) -> list[Counter[str]]:
        return self.contents if self.replace else [urn - Counter(self.draws) for urn in self.contents]

    def table(self, prior: Prior = None) -> BayesTable[int]:
        """Return the BayesTable over the urns. `prior` has a weight for each urn, and by default they are equal."""
        return update(self._read_prior(prior), self.likelihood, kind="urns")

    def history(self, prior: Prior = None) -> Array:
        """Return the log posterior of each urn (columns) before the first draw and after each draw (rows)."""
        log_joint = self.log_likelihoods + [safe_log(each) for each in self._read_prior(prior).values()]
        return log_joint - logsumexp(log_joint, axis=1, keepdims=True)

    def next_colour(self, posterior: Sequence[NumberLike] | Mapping[int, NumberLike]) -> dict[str, Fraction]:
        """Return each colour's probability on the next draw, given that a ball is left, or {} if none can be left."""
        given = as_dict(posterior, say("The posterior"))
        if set(given) != set(range(len(self.contents))):
            raise InputError(say("The posterior needs one probability for each urn."))
        probabilities = [non_negative(given[i], say("The posterior")) for i in range(len(given))]
        with_balls_left = [(p, urn) for p, urn in zip(probabilities, self.remaining, strict=True) if p and urn.total()]
        total = sum(p for p, _ in with_balls_left)
        return {
            colour: PrintableFraction(sum(p * Fraction(urn[colour], urn.total()) for p, urn in with_balls_left) / total)
            for colour in self.colours
            if with_balls_left
        }

    def _align_series(self, prior: pd.Series) -> list[NumberLike]:
        """Return the prior in the urns' order. It is matched by index if the urns are a Series too."""
        index = list(prior.index)
        has_same_labels = set(index) == set(self._index) and prior.index.is_unique
        if index == self._index or not (self._urns_are_series or has_same_labels):
            return prior.tolist()
        if self._urns_are_series and has_same_labels:
            return prior.loc[self._index].tolist()
        raise InputError(say("The prior’s index does not match the urns. Pass it as a list, in their order."))

    def _read_prior(self, prior: Prior) -> dict[int, Fraction]:
        """Return the normalised prior, or raise InputError if it leaves the posterior undefined."""
        urns = range(len(self.contents))
        if self._urns_are_series and isinstance(prior, Mapping) and set(prior) == set(self._index):
            prior = [prior[label] for label in self._index]
        if isinstance(prior, pd.Series):
            prior = self._align_series(prior)
        if not isinstance(prior, Mapping):
            prior = dict.fromkeys(urns, 1) if prior is None else dict(enumerate(as_list(prior, say("The prior"))))
        if set(prior) != set(urns):
            raise InputError(
                plural(
                    "There is {n} urn, so give {n} prior.",
                    "There are {n} urns, so give {n} priors, one for each.",
                    len(urns),
                )
            )
        weights = list(normalise({say("urn {urn}", urn=i + 1): prior[i] for i in urns}).values())
        possible_urns = [i for i in urns if weights[i]]
        for i in possible_urns:
            if self.draws and not self.contents[i].total():
                raise InputError(
                    say("Urn {urn} is empty, so no draw from it is defined. Fill it or give it prior 0.", urn=i + 1)
                )
        # Entry t says whether some urn could have given the first t draws.
        is_possible = np.isfinite(self.log_likelihoods[:, possible_urns].max(axis=1))
        if not is_possible[-1]:
            t = int(is_possible.argmin())
            raise InputError(
                say(
                    "The posterior is undefined: no urn with a prior above 0 allows draw {draw}, {colour}.",
                    draw=t,
                    colour=quoted(self.draws[t - 1]),
                )
            )
        return dict(enumerate(weights))


def urn_posterior(
    urns: Sequence[Mapping[str, NumberLike]], draws: Sequence[str] = (), prior: Prior = None, replace: bool = True
) -> BayesTable[int]:
    """Compute the posterior over urns after a sequence of draws from one of them.

    Parameters
    ----------
    urns : list of dict
        The number of balls of each colour in each urn.
    draws : list of str, optional
        The colours that were drawn, in order.
    prior : list, dict or Series of numbers, optional
        A weight for each urn. By default the urns are equally likely.
    replace : bool, default=True
        Whether each ball is put back before the next draw.

    Returns
    -------
    BayesTable
        The table over the urns 0, 1, ….

    Examples
    --------
    >>> import bayesviz as bv
    >>> urns = [{"red": 3, "black": 1}, {"red": 1, "black": 1}]
    >>> print(bv.urn_posterior(urns, ["red", "red"]).posterior[0])
    9/13
    """
    return Urns(urns, draws, replace).table(prior)
