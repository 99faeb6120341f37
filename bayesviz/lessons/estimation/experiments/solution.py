"""The worked solution of the experiments tab, which finds how often an interval contains the truth (its coverage).

The truth is the coin's probability of heads, the setting `chance`. An experiment has `size` tosses, and the credible
interval has the prior Beta(`a`, `b`).
"""

import numpy as np

from bayesviz import kit
from bayesviz.inference.coverage import binomial_pmf
from bayesviz.kit import plural, say
from bayesviz.lessons.estimation.experiments.result import METHOD_NAMES, ExperimentsResult

MAX_TABLE_ROWS = 21


def _outcomes_table(result: ExperimentsResult) -> kit.Table:
    settings = result.settings
    # Rounding makes equally likely counts tie exactly, so that their order does not depend on float error.
    likeliest = np.argsort(-binomial_pmf(settings.size, settings.true_probability).round(12), kind="stable")
    rows = []
    for heads in sorted(likeliest[:MAX_TABLE_ROWS].tolist()):
        row = [heads, settings.probability_of(heads)]
        for method in METHOD_NAMES:
            verdict = say("holds") if result.covers(method)[heads] else say("misses")
            row += [result.format_interval(method, heads), verdict]
        rows.append(row)
    confidence, credible = METHOD_NAMES.values()
    columns = [say("heads"), say("probability"), confidence, say("verdict"), credible, say("its verdict")]
    title = say("Every result") if settings.size < MAX_TABLE_ROWS else say("The likeliest results")
    return kit.Table(title, columns, rows)


def _coverage_formula(result: ExperimentsResult, method: str) -> str:
    """Add up P(k) over the counts k whose interval contains the truth. A long unbroken range is written with Σ."""
    counts = np.flatnonzero(result.covers(method)).tolist()
    total = kit.latex(result.coverage(method))
    if len(counts) > 5 and counts[-1] - counts[0] == len(counts) - 1:
        return rf"\sum_{{k={counts[0]}}}^{{{counts[-1]}}} P(k) = {total}"
    return " + ".join(f"P({k})" for k in counts) + f" = {total}" if counts else "0"


def solution(result: ExperimentsResult) -> kit.Scene:
    settings = result.settings
    outcomes = _outcomes_table(result)
    coverage = result.coverage("confidence")
    columns = [say("interval"), say("probability of holding it"), say("held in the picture")]
    rows = [
        (name, result.coverage(method), int(result.covers(method)[result.heads].sum()))
        for method, name in METHOD_NAMES.items()
    ]
    remark = say("That is what the interval aims at. Its formula is only approximate.")
    return kit.Scene(
        setup=plural(
            "A coin’s chance of heads is {probability}. You toss it {n:,} time, and report Wald’s {level} confidence "
            "interval: the frequency ± {z} standard errors.",
            "A coin’s chance of heads is {probability}. You toss it {n:,} times, and report Wald’s {level} confidence "
            "interval: the frequency ± {z} standard errors.",
            settings.size,
            probability=kit.brief(settings.chance),
            level=kit.as_percent(settings.level),
            z=settings.format_z(),
        ),
        answer=kit.Probability(
            say("What is the probability that your interval holds the true chance?"),
            coverage,
            [kit.Slip("level", remark, settings.level)],  # a typical wrong answer
            written=kit.decimal(coverage, digits=4) if settings.size > 5 else "",  # Few tosses give a short fraction.
            hint=say("Find the counts whose interval holds the true chance, and add up their binomial probabilities."),
        ),
        tables=[kit.Table(say("Coverage"), columns, rows), outcomes],
        working=[
            kit.Step(
                say("In n tosses with the true chance p, the number of heads k has the binomial distribution."),
                r"P(k) = \binom{n}{k} p^k (1 - p)^{n - k}",
            ),
            kit.Step(
                say(
                    "Wald’s interval lies around the frequency f = k / n. With no heads, or no tails, it has no width."
                ),
                rf"f \pm {settings.format_z()} \sqrt{{f (1 - f) / n}}",
            ),
            kit.Step(
                say("Add the chances of the counts whose interval holds p. This is its coverage."),
                _coverage_formula(result, "confidence"),
            ),
            kit.Step(
                say(
                    "The credible interval leaves {tail} of the posterior Beta(a + k, b + n − k) on each side. Its "
                    "coverage is found in the same way.",
                    tail=kit.percent((1 - settings.level) / 2),
                ),
                _coverage_formula(result, "credible"),
            ),
        ],
        script=kit.code(
            """
            from scipy import stats
            n, p, level = {s.size}, {chance}, {level}
            k = np.arange(n + 1)
            chances = stats.binom.pmf(k, n, p)
            low, high = stats.beta.interval(level, {a} + k, {b} + n - k)
            print('credible', chances[(low <= p) & (p <= high)].sum())
            margin = stats.norm.ppf((1 + level) / 2) * np.sqrt(k / n * (1 - k / n) / n)
            answer = chances[abs(k / n - p) <= margin].sum()
            """,
            s=settings,
            **{name: float(getattr(settings, name)) for name in ("chance", "level", "a", "b")},
        ),
        # These are the columns that a student needs to solve the problem.
        given=[kit.Table(outcomes.title, [say("heads"), say("interval")], [(row[0], row[2]) for row in outcomes.rows])],
    )
