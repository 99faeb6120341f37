"""Word problems on a small sample from unknown contents."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import comb
from typing import NamedTuple

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.word_problems import ByHand, bayes_table, posterior_problem, shares

Counts = tuple[int, int]
STORIES = [
    (
        say("A covered basket holds red and green apples. You take some at random, and put none back."),
        (say("red"), say("green")),
    ),
    (
        say("A garden pond holds carp and perch. You net some fish, each as likely as any other, and keep them all."),
        (say("carp"), say("perch")),
    ),
    (
        say("A paper bag holds tulip and crocus bulbs. You take a few at random and plant them, and they all flower."),
        (say("tulips"), say("crocuses")),
    ),
]
COUNTING = say("Count the ways to choose the sample’s two kinds, and divide by the ways to choose any of its size.")


class Case(NamedTuple):
    setup: str
    sample: Counts
    contents: dict[str, Counts]
    given: list[kit.Table]

    def likelihood(self, h: str) -> Fraction:
        (a, b), (x, y) = self.contents[h], self.sample
        return Fraction(comb(a, x) * comb(b, y), comb(a + b, x + y))

    def if_replaced(self, h: str) -> Fraction:
        (a, b), (x, y) = self.contents[h], self.sample
        return Fraction(comb(x + y, x) * a**x * b**y, (a + b) ** (x + y))

    def counting(self) -> kit.Step:
        x, y = self.sample
        formulas = (
            rf"P(D \mid {h}) = \binom{{{a}}}{{{x}}} \binom{{{b}}}{{{y}}} \div \binom{{{a + b}}}{{{x + y}}}"
            f" = {kit.latex(self.likelihood(h))}"
            for h, (a, b) in self.contents.items()
        )
        return kit.Step(COUNTING, r" \qquad ".join(formulas))


def _case(rng: RandomState, names: str, spare: int, priors: Sequence[Fraction] = ()) -> Case:
    """Each hypothesis holds the sample, and up to `spare` more of each kind."""
    setup, kinds = kit.pick(rng, STORIES)
    x, y = kit.pick(rng, [(1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1)])
    extras = kit.picks(rng, list(product(range(spare + 1), repeat=2)), len(names))
    contents = {h: (x + a, y + b) for h, (a, b) in zip(names, extras, strict=True)}
    columns: list[str] = [say("hypothesis"), *kinds]
    rows: list[list[str | int]] = [[h, *counts] for h, counts in contents.items()]
    if priors:
        columns.append(say("prior"))
        rows = [[*row, kit.decimal(prior)] for row, prior in zip(rows, priors, strict=True)]
    given = [kit.Table(say("The contents at the start"), columns, rows), kit.Table(say("Your sample"), kinds, [(x, y)])]
    return Case(setup, (x, y), contents, given)


REPLACED = say("That would be right if each had been put back before the next.")


def likelihood(rng: RandomState) -> kit.Scene:
    case = _case(rng, "A", 6)
    chance, orders = case.likelihood("A"), comb(sum(case.sample), case.sample[0])
    slips = [
        kit.Slip("replaced", REPLACED, case.if_replaced("A")),
        kit.Slip("one order", say("That is the chance of one order only, and any order will do."), chance / orders),
    ]
    answer = kit.Probability(say("If A is true, what is the probability of this sample, in any order?"), chance, slips)
    return kit.Scene(case.setup, answer, working=[case.counting()], given=case.given)


def bayes_factor(rng: RandomState) -> kit.Scene:
    case = _case(rng, "AB", 4)
    first, second = map(case.likelihood, "AB")
    slips = [
        kit.Slip("inverted", say("That is the factor in favour of B."), second / first),
        kit.Slip("replaced", REPLACED, case.if_replaced("A") / case.if_replaced("B")),
        kit.Slip(
            "posterior", say("That is a posterior. A Bayes factor is a ratio of likelihoods."), first / (first + second)
        ),
    ]
    ratio = kit.Step(
        say("The Bayes factor is the ratio of the likelihoods."),
        rf"{kit.latex(first)} \div {kit.latex(second)} = {kit.latex(first / second)}",
    )
    answer = kit.Answer(say("What is the Bayes factor in favour of A against B?"), first / second, slips)
    return kit.Scene(case.setup, answer, working=[case.counting(), ratio], given=case.given)


def shortlist(rng: RandomState) -> kit.Scene:
    priors = shares(rng, 3)
    case, h = _case(rng, "ABC", 3, priors), kit.pick(rng, "ABC")
    table = bayes_table(priors, {name: [case.likelihood(name)] for name in case.contents})
    question = say("Exactly one of these hypotheses is true. What is the posterior probability of {name}?", name=h)
    return posterior_problem(case.setup, case.given, question, table, h, case.counting())


EXERCISES = [
    ByHand("likelihood", say("The likelihood of a sample"), likelihood),
    ByHand("bayes-factor", say("A Bayes factor"), bayes_factor),
    ByHand("shortlist", say("Three hypotheses and a prior"), shortlist),
]
