"""The worked solution of the base rates lesson, which finds P(A | B) for a hypothesis A and evidence B.

The settings `base`, `if_a` and `if_not` are P(A), P(B | A) and P(B | not A), and `a`, `not_a`, `b` and `cases` are the
names of the events and of what is counted. In the Bayes table, the hypotheses A and not A are True and False.
"""

from typing import Any

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.base_rates.result import BaseRateResult, count_text


def _counts_table(result: BaseRateResult) -> kit.Table:
    settings, counts, total = result.settings, result.counts, sum(result.counts)
    groups = (
        (settings.a, counts.true_positives, counts.false_negatives),
        (settings.not_a, counts.false_positives, counts.true_negatives),
        (say("all"), *counts.by_evidence()),
    )
    rows: list[list[Any]] = [[name, with_b, without_b, with_b + without_b] for name, with_b, without_b in groups]
    title = count_text(total, settings.cases)
    if result.counts_are_rounded():
        title = say("{number:,} {cases}, rounded", number=total, cases=settings.cases)
    return kit.Table(title, ["", settings.b, say("not B"), say("all")], rows)


def solution(result: BaseRateResult) -> kit.Scene:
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
            *kit.rule_steps(table, True, symbol="A", name=kit.quoted(settings.a), data="B"),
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
