"""Helpers for the word problems in each lesson's exercises.py.

A word problem is drawn from a random generator that is seeded with the problem's number. People keep links to numbered
problems, so an exercise must never add, remove or reorder a call to that generator.

A scene is a problem with its worked solution. A slip is a typical mistake, with the wrong answer that it gives.
"""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.inference.table import BayesTable
from bayesviz.topics import tex

TENTHS = [Fraction(n, 10) for n in range(1, 10)]
Factors = Mapping[str, Sequence[Fraction]]  # For each hypothesis, the factors whose product is its likelihood.


class PaperExercise(kit.Exercise):
    """An exercise to be solved on paper, so a probability must come out as a simple fraction.

    A float answer is exempt, because the student needs a calculator for that problem anyway.
    """

    def accepts(self, answer: kit.Answer) -> bool:
        return super().accepts(answer) if isinstance(answer.value, float) else answer.suits_practice()


class ProblemBuilder:
    """Collects the statement and the solution of a word problem. Each `ask` method returns the finished scene."""

    def __init__(self, *setup: str) -> None:
        self.setup = list(setup)
        self.tables: list[kit.Table] = []
        self.steps: list[kit.Step] = []
        self.slips: list[kit.Slip] = []

    def add_setup(self, *sentences: str) -> None:
        self.setup += sentences

    def add_table(self, title: str, columns: Sequence[str], rows: Iterable[Iterable[Any]]) -> None:
        """Add a table of data to the statement. Fractions are shown as decimals."""
        cells = [[kit.decimal(cell) if isinstance(cell, Fraction) else cell for cell in row] for row in rows]
        self.tables.append(kit.Table(title, columns, cells))

    def add_step(self, sentence: str, *formulas: str) -> None:
        """Add a step to the solution, with its LaTeX formulas side by side."""
        self.steps.append(kit.Step(sentence, r" \qquad ".join(formulas)))

    def add_likelihood_step(self, sentence: str, factors: Factors) -> None:
        products = (
            rf"P(D \mid {_symbol(h, factors)}) = {tex.product(*values)} = {kit.latex(math.prod(values))}"
            for h, values in factors.items()
        )
        self.add_step(sentence, *products)

    def add_slip(self, id: str, remark: str, value: kit.Number) -> None:
        """Add a typical mistake, with the wrong answer that it leads to. Add the commonest mistake first."""
        self.slips.append(kit.Slip(id, remark, value))

    def ask_number(self, question: str, value: kit.Number, written: str = "") -> kit.Scene:
        return self._scene(kit.Answer(question, value, self.slips, written))

    def ask_probability(self, question: str, value: kit.Number) -> kit.Scene:
        return self._scene(kit.Probability(question, value, self.slips))

    def ask_posterior(self, question: str, table: BayesTable[str], h: str) -> kit.Scene:
        """Ask for the posterior of the hypothesis `h`, adding the usual steps and slips of Bayes' rule."""
        self.steps += kit.rule_steps(table, h, _symbol(h, table.prior))
        self.slips += kit.classic_slips(table, h)
        return self.ask_probability(question, table.posterior[h])

    def _scene(self, answer: kit.Answer) -> kit.Scene:
        return kit.Scene(kit.sentences(*self.setup), answer, working=self.steps, given=self.tables)


def _symbol(h: str, hypotheses: Iterable[str]) -> str:
    """Return the symbol of a hypothesis. A name in words gets a number instead, because LaTeX is not translated."""
    return h if h in ("A", "B", "C") else f"h_{[*hypotheses].index(h) + 1}"


def bayes_table(priors: Sequence[Fraction], factors: Factors) -> BayesTable[str]:
    likelihoods = {h: Fraction(math.prod(values)) for h, values in factors.items()}
    return BayesTable(dict(zip(factors, priors, strict=True)), likelihoods)


def first_factor_table(priors: Sequence[Fraction], factors: Factors) -> BayesTable[str]:
    """Return the Bayes table that uses only the first factor of each likelihood."""
    return bayes_table(priors, {h: values[:1] for h, values in factors.items()})


def draw_distribution(rng: RandomState, n: int, denominator: int = 10) -> list[Fraction]:
    """Draw `n` positive multiples of 1 / denominator that add up to 1."""
    cuts = sorted(kit.picks(rng, range(1, denominator), n - 1))
    return [Fraction(high - low, denominator) for low, high in pairwise([0, *cuts, denominator])]


def proportions(counts: Collection[int]) -> list[Fraction]:
    return [Fraction(count, sum(counts)) for count in counts]


def total(values: Iterable[int | Fraction]) -> Fraction:
    return Fraction(sum(values))


def mean(values: Collection[int | Fraction]) -> Fraction:
    return total(values) / len(values)
