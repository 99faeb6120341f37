"""Computes P(A | B), both exactly and as whole numbers of cases, and writes out the tables and the worked solution.

A is a hypothesis, and B is the evidence. The settings `if_a` and `if_not` are P(B | A) and P(B | not A).
"""

from dataclasses import dataclass
from typing import Any

from bayesviz import kit
from bayesviz.inference.base_rates import base_rate_posterior, population_counts
from bayesviz.inference.table import BayesTable
from bayesviz.kit import say
from bayesviz.lessons.base_rates.settings import BaseRateSettings


@dataclass(frozen=True)
class BaseRateResult:
    settings: BaseRateSettings
    table: BayesTable[bool]
    counts: list[int]  # true positives, false negatives, false positives and true negatives

    def counts_are_rounded(self) -> bool:
        """Whether the exact size of any group of cases is not a whole number."""
        shares = *self.table.prior.values(), *self.table.joint.values()
        return any((share * sum(self.counts)).denominator > 1 for share in shares)


def compute(settings: BaseRateSettings) -> BaseRateResult:
    table = base_rate_posterior(settings.base, settings.if_a, settings.if_not)
    return BaseRateResult(settings, table, population_counts(table))


def count_text(count: int, name: str) -> str:
    return say("{count:,} {name}", count=count, name=name)


def _counts_table(result: BaseRateResult) -> kit.Table:
    settings, total = result.settings, sum(result.counts)
    true_positives, false_negatives, false_positives, true_negatives = result.counts
    groups = (
        (settings.a, true_positives, false_negatives),
        (settings.not_a, false_positives, true_negatives),
        (say("all"), true_positives + false_positives, false_negatives + true_negatives),
    )
    rows: list[list[Any]] = [[name, with_b, without_b, with_b + without_b] for name, with_b, without_b in groups]
    title = count_text(total, settings.cases)
    if result.counts_are_rounded():
        title = say("{number:,} {cases}, rounded", number=total, cases=settings.cases)
    return kit.Table(title, ["", settings.b, say("not B"), say("all")], rows)


def scene(result: BaseRateResult) -> kit.Scene:
    settings, table = result.settings, result.table
    return kit.Scene(
        setup=say(
            "Of all {cases}, {base} count as {a}, and the rest as {not_a}. The evidence ({b}) shows in {if_a} of the "
            "first group, and in {if_not} of the second.",
            **{name: kit.as_percent(getattr(settings, name)) for name in ("base", "if_a", "if_not")},
            cases=settings.cases,
            a=kit.quoted(settings.a),
            not_a=kit.quoted(settings.not_a),
            b=settings.b,
        ),
        answer=kit.Probability(
            say("Given the evidence, what is the probability of {a}?", a=kit.quoted(settings.a)),
            table.posterior[True],
            kit.classic_slips(table, True),  # typical wrong answers
            hint=say(
                "Picture 10,000 cases. Count those in each group that show the evidence, and ask what share of them is "
                "from the first group."
            ),
        ),
        tables=[_counts_table(result), kit.posterior_table(table, names={True: settings.a, False: settings.not_a})],
        working=[
            kit.Step(
                say("Write A for {a} and B for the evidence. The base rate is the prior.", a=kit.quoted(settings.a)),
                rf"P(A) = {kit.latex(settings.base)} \qquad P(B \mid A) = {kit.latex(settings.if_a)}",
            ),
            *kit.rule_steps(table, True, "A", kit.quoted(settings.a), "B"),
        ],
        script=kit.code(
            """
            table = bv.base_rate_posterior('{s.base}', '{s.if_a}', '{s.if_not}')
            print(table)
            answer = table.posterior[True]
            """,
            s=settings,
        ),
    )
