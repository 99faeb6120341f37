"""The view that repeats a coin experiment, to compare how often confidence and credible intervals contain the truth.

The truth is the coin's probability of heads, `chance`. An experiment has `size` tosses, and the prior is Beta(a, b).
"""

from fractions import Fraction

import numpy as np
from scipy.special import ndtri

from bayesviz import kit
from bayesviz.inference.coverage import binomial_pmf
from bayesviz.kit import plural, say
from bayesviz.lessons.estimation.experiments_figures import (
    METHOD_NAMES,
    binomial_panel,
    coverage_panel,
    intervals_panel,
)
from bayesviz.lessons.estimation.experiments_result import ExperimentsResult, ExperimentsSettings, compute
from bayesviz.topics.estimates import format_range

MAX_TABLE_ROWS = 21


def _format_interval(result: ExperimentsResult, method: str, heads: int) -> str:
    """Write an interval with enough digits to tell each end from the true probability of heads."""
    intervals = result.methods[method].intervals
    true_probability = float(result.settings.chance)
    ends = float(intervals.low[heads]), float(intervals.high[heads])
    return format_range(*(kit.Measured(end, round(abs(end - true_probability), 12)) for end in ends))


def _describe_picked_count(result: ExperimentsResult) -> str:
    """Say how probable the clicked number of heads is, and whether its two intervals contain the true probability."""
    settings, heads = result.settings, result.settings.picked
    if not 0 <= heads <= settings.size:  # `picked` is -1 until a count is clicked.
        return ""
    probability = plural(
        "The probability of {n:,} head is {chance}.",
        "The probability of {n:,} heads is {chance}.",
        heads,
        chance=kit.decimal(settings.probability_of(heads)),
    )
    verdicts = []
    for method, kind in METHOD_NAMES.items():
        span = _format_interval(result, method, heads)
        if result.covers(method)[heads]:
            verdicts.append(say("The {kind} interval, {span}, holds the truth.", kind=kind, span=span))
        else:
            verdicts.append(say("The {kind} interval, {span}, misses.", kind=kind, span=span))
    return kit.sentences(probability, *verdicts)


def _format_z(settings: ExperimentsSettings) -> str:
    """Write the normal quantile that Wald's interval uses, which is 1.96 at the 95% level."""
    return kit.decimal(float(ndtri((1 + float(settings.level)) / 2)))


def frame(result: ExperimentsResult) -> kit.Frame:
    headline = say(
        "The {level} confidence interval holds the truth with probability {confidence}, and the credible one with "
        "{credible}.",
        level=kit.as_percent(result.settings.level),
        **{method: kit.decimal(result.coverage(method), 4) for method in METHOD_NAMES},
    )
    panels = [
        intervals_panel(result, "confidence", (0, 0, 0.3, 1)),
        intervals_panel(result, "credible", (0.305, 0, 0.605, 1)),
        binomial_panel(result, (0.615, 0, 1, 0.48)),
        coverage_panel(result, (0.615, 0.5, 1, 1)),
    ]
    note = say(
        "Each row is one experiment, and the upright line is the true chance. The confidence interval is Wald’s: "
        "the frequency ± {z} standard errors.",
        z=_format_z(result.settings),
    )
    return kit.Frame(headline, panels, note, _describe_picked_count(result))


def _outcomes_table(result: ExperimentsResult) -> kit.Table:
    settings = result.settings
    # Rounding makes equally likely counts tie exactly, so that their order does not depend on float error.
    likeliest = np.argsort(-binomial_pmf(settings.size, float(settings.chance)).round(12), kind="stable")
    rows = []
    for heads in sorted(likeliest[:MAX_TABLE_ROWS].tolist()):
        row = [heads, settings.probability_of(heads)]
        for method in METHOD_NAMES:
            verdict = say("holds") if result.covers(method)[heads] else say("misses")
            row += [_format_interval(result, method, heads), verdict]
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


def scene(result: ExperimentsResult) -> kit.Scene:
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
            "A coin’s chance of heads is {chance}. You toss it {n:,} time, and report Wald’s {level} confidence "
            "interval: the frequency ± {z} standard errors.",
            "A coin’s chance of heads is {chance}. You toss it {n:,} times, and report Wald’s {level} confidence "
            "interval: the frequency ± {z} standard errors.",
            settings.size,
            chance=kit.brief(settings.chance),
            level=kit.as_percent(settings.level),
            z=_format_z(settings),
        ),
        answer=kit.Probability(
            say("What is the probability that your interval holds the true chance?"),
            coverage,
            [kit.Slip("level", remark, settings.level)],
            written=kit.decimal(coverage, 4) if settings.size > 5 else "",  # Few tosses give a short exact fraction.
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
                rf"f \pm {_format_z(settings)} \sqrt{{f (1 - f) / n}}",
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
        given=[kit.Table(outcomes.title, [say("heads"), say("interval")], [(row[0], row[2]) for row in outcomes.rows])],
    )


VIEW = kit.View(
    say("Does a 95% interval hold the truth 95% of the time?"),
    ExperimentsSettings,
    compute,
    frame,
    scene,
    slug="experiments",
    name=say("Many experiments"),
    problem=say(
        "Many people toss the same coin, and each reports an interval for its chance of heads. How many of those "
        "intervals hold the true chance?"
    ),
    picture=say(
        "Two stacks of intervals from the same experiments, confidence and credible, with the misses marked. Beside "
        "them, the binomial distribution of the heads, and how often each kind holds the true chance."
    ),
    idea=say(
        "A confidence interval makes a promise about many experiments: whatever the true chance is, 95% of the "
        "intervals should hold it. A credible interval is about your one result: it holds 95% of your posterior. It "
        "holds the truth 95% of the time on average over coins drawn from the prior, and not for each single coin."
    ),
    mistake=say(
        "Reading a confidence interval as “the chance lies in here with probability 95%”. After no heads in ten "
        "tosses, Wald’s interval runs from 0 to 0, and nobody is 95% sure of that. Only a credible interval can be "
        "read in that way, and it needs a prior."
    ),
    prompts=[
        kit.Action("none", say("Look at a result with no heads"), picked=0),
        kit.Action("long", say("Toss 200 times in each experiment"), size=200),
        kit.Action("strong", say("Insist that the coin is fair"), a=Fraction(20), b=Fraction(20)),
    ],
    exercise=lambda rng: {
        "size": rng.randint(2, 6),
        "chance": str(rng.choice(["1/10", "1/5", "1/4", "1/3", "1/2", "2/3", "3/4", "4/5"])),
    },
)
