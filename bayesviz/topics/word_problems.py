"""What the lessons' word problems share. Their links are stored, so no draw from a stream may change."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.inference.table import BayesTable

TENTHS = [Fraction(n, 10) for n in range(1, 10)]


class ByHand(kit.Exercise):
    """Its exact probabilities are short fractions. A float comes from a calculator, and need not be."""

    def suits(self, answer: kit.Answer) -> bool:
        return super().suits(answer) if isinstance(answer.value, float) else answer.suits_practice()


def shares(rng: RandomState, n: int, parts: int = 10) -> list[Fraction]:
    """Whole parts of 1, none of them empty."""
    cuts = sorted(kit.picks(rng, range(1, parts), n - 1))
    return [Fraction(high - low, parts) for low, high in pairwise([0, *cuts, parts])]


def total(values: Iterable[Fraction]) -> Fraction:
    return sum(values, Fraction(0))


def mean(values: Sequence[int] | Sequence[Fraction]) -> Fraction:
    return total(map(Fraction, values)) / len(values)


def product(values: Iterable[Fraction]) -> Fraction:
    return math.prod(values, start=Fraction(1))


def term(value: kit.Number) -> str:
    """As LaTeX that can follow a sign."""
    return f"({kit.latex(value)})" if value < 0 else kit.latex(value)


def times(*factors: kit.Number) -> str:
    return r" \cdot ".join(map(term, factors))


def weighted_sum(weights: Iterable[kit.Number], values: Iterable[kit.Number]) -> str:
    return " + ".join(times(weight, value) for weight, value in zip(weights, values, strict=True))


def _symbol(h: str, hypotheses: Iterable[str]) -> str:
    """Its letter, or else its place among them, since a name has no place in LaTeX."""
    return h if h in ("A", "B", "C") else f"h_{[*hypotheses].index(h) + 1}"


def likelihood_step(sentence: str, factors: Mapping[str, Sequence[Fraction]]) -> kit.Step:
    products = (
        rf"P(D \mid {_symbol(h, factors)}) = {times(*each)} = {kit.latex(product(each))}" for h, each in factors.items()
    )
    return kit.Step(sentence, r" \qquad ".join(products))


def bayes_table(priors: Sequence[Fraction], factors: Mapping[str, Sequence[Fraction]]) -> BayesTable[str]:
    return BayesTable(dict(zip(factors, priors, strict=True)), {h: product(each) for h, each in factors.items()})


def posterior_problem(
    setup: str,
    given: Sequence[kit.Table],
    question: str,
    table: BayesTable[str],
    h: str,
    first: kit.Step,
    *slips: kit.Slip,
) -> kit.Scene:
    """It asks for the posterior of `h`. The `first` step finds the likelihoods, and the slips are its own."""
    answer = kit.Probability(question, table.posterior[h], [*slips, *kit.classic_slips(table, h)])
    return kit.Scene(setup, answer, working=[first, *kit.rule_steps(table, h, _symbol(h, table.prior))], given=given)
