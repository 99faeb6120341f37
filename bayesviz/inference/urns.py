"""Which urn did the balls come from?

With replacement, P(draws | urn) = Π (balls of that colour / balls). Without, both counts fall as balls leave.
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
from bayesviz.inference.table import BayesTable, keyed, normalise, update
from bayesviz.language.arguments import as_list
from bayesviz.language.messages import plural, quoted, say
from bayesviz.language.reading import Written, non_negative, whole_number
from bayesviz.language.writing import Exact, safe_log
from bayesviz.results import described

Prior = Sequence[Written] | Mapping[int, Written] | None


class Urns:
    """Urns, and the balls drawn from one of them. Hypotheses count from 0; messages count urns from 1."""

    def __init__(self, urns: Sequence[Mapping[str, Written]], draws: Sequence[str] = (), replace: bool = True) -> None:
        if not np.iterable(urns) or not len(urns) or not all(hasattr(urn, "items") for urn in urns):
            raise InputError(say('The urns must be a list of one or more dicts, such as [{{"red": 3, "black": 1}}].'))
        self.contents = [
            Counter(
                {
                    colour: whole_number(n, say("The number of {colour} in urn {urn}", colour=quoted(colour), urn=i))
                    for colour, n in urn.items()
                }
            )
            for i, urn in enumerate(urns, 1)
        ]
        self.draws = [draws] if isinstance(draws, str) else as_list(draws, "draws")
        if not all(isinstance(draw, Hashable) for draw in self.draws):
            raise InputError(say("The draws must be a flat list of colours."))
        self.replace = replace
        self._has_index = isinstance(urns, pd.Series)
        self._index = list(urns.index if isinstance(urns, pd.Series) else range(len(urns)))
        self.colours = list(dict.fromkeys(colour for urn in self.contents for colour in urn))

    def __repr__(self) -> str:
        return described(self, contents=self.contents, draws=self.draws, replace=self.replace)

    @cached_property
    def likelihood(self) -> dict[int, Fraction]:
        drawn, ways = Counter(self.draws), pow if self.replace else math.perm
        return {
            i: Exact(math.prod(ways(urn[c], n) for c, n in drawn.items()), ways(urn.total(), len(self.draws)) or 1)
            for i, urn in enumerate(self.contents)
        }

    @cached_property
    def log_likelihoods(self) -> Array:
        """log P(first t draws | urn), with a row for each t from 0."""
        gone: Counter[str] = Counter()
        steps = [[0.0] * len(self.contents)]
        for t, colour in enumerate(self.draws):
            steps.append([self._log_chance(urn, colour, gone[colour], t) for urn in self.contents])
            gone[colour] += 1
        return np.cumsum(steps, axis=0)

    def _log_chance(self, urn: Counter[str], colour: str, gone: int, all_gone: int) -> float:
        left, all_left = (urn[colour], urn.total()) if self.replace else (urn[colour] - gone, urn.total() - all_gone)
        return math.log(left / all_left) if 0 < left <= all_left else -math.inf

    @cached_property
    def remaining(self) -> list[Counter[str]]:
        return self.contents if self.replace else [urn - Counter(self.draws) for urn in self.contents]

    def table(self, prior: Prior = None) -> BayesTable[int]:
        return update(self._checked(prior), self.likelihood, kind="urns")

    def history(self, prior: Prior = None) -> Array:
        """The log posterior of each urn (columns) before the first draw and after each (rows)."""
        joint = self.log_likelihoods + [safe_log(each) for each in self._checked(prior).values()]
        return joint - logsumexp(joint, axis=1, keepdims=True)

    def next_colour(self, posterior: Sequence[Written] | Mapping[int, Written]) -> dict[str, Fraction]:
        """The chance of each colour, given that a ball is left. Empty where none can be."""
        given = keyed(posterior, say("The posterior"))
        if set(given) != set(range(len(self.contents))):
            raise InputError(say("The posterior needs one probability for each urn."))
        chances = [non_negative(given[i], say("The posterior")) for i in range(len(given))]
        stocked = [(p, urn) for p, urn in zip(chances, self.remaining, strict=True) if p and urn.total()]
        total = sum(p for p, _ in stocked)
        return {
            colour: Exact(sum(p * Fraction(urn[colour], urn.total()) for p, urn in stocked) / total)
            for colour in self.colours
            if stocked
        }

    def _in_order(self, prior: pd.Series) -> list[Written]:
        """Urns that are a Series too are matched by their index. Other urns have only their positions."""
        index = list(prior.index)
        is_reordered = set(index) == set(self._index) and prior.index.is_unique
        if index == self._index or not (self._has_index or is_reordered):
            return prior.tolist()
        if self._has_index and is_reordered:
            return prior.loc[self._index].tolist()
        raise InputError(say("The prior’s index does not match the urns. Pass it as a list, in their order."))

    def _checked(self, prior: Prior) -> dict[int, Fraction]:
        urns = range(len(self.contents))
        if self._has_index and isinstance(prior, Mapping) and set(prior) == set(self._index):
            prior = [prior[label] for label in self._index]
        if isinstance(prior, pd.Series):
            prior = self._in_order(prior)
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
        believed = [i for i in urns if weights[i]]
        for i in believed:
            if self.draws and not self.contents[i].total():
                raise InputError(
                    say("Urn {urn} is empty, so no draw from it is defined. Fill it or give it prior 0.", urn=i + 1)
                )
        allowed = np.isfinite(self.log_likelihoods[:, believed].max(axis=1))
        if not allowed[-1]:
            t = int(allowed.argmin())
            raise InputError(
                say(
                    "The posterior is undefined: no urn with a prior above 0 allows draw {draw}, {colour}.",
                    draw=t,
                    colour=quoted(self.draws[t - 1]),
                )
            )
        return dict(enumerate(weights))


def urn_posterior(
    urns: Sequence[Mapping[str, Written]], draws: Sequence[str] = (), prior: Prior = None, replace: bool = True
) -> BayesTable[int]:
    """The table over urns 0, 1, … after a sequence of colours. Without a prior, the urns start equal."""
    return Urns(urns, draws, replace).table(prior)
