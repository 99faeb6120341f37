"""Many experiments: what a confidence interval promises, and what a credible one does."""

from fractions import Fraction
from typing import Any

import numpy as np
from scipy.special import ndtri

from bayesviz import kit
from bayesviz.inference.coverage import binomial
from bayesviz.kit import plural, say
from bayesviz.lessons.estimation.trial_figures import NAMES, count_panel, coverage_panel, stack_panel
from bayesviz.lessons.estimation.trials import Trials, TrialSettings, compute
from bayesviz.topics.estimates import span

MAX_ROWS = 21  # of the table of counts


def _span(trials: Trials, method: str, heads: int) -> str:
    """With enough digits to tell each end from the true chance."""
    intervals, chance = trials.methods[method].intervals, float(trials.settings.chance)
    ends = float(intervals.low[heads]), float(intervals.high[heads])
    return span(*(kit.Measured(end, round(abs(end - chance), 12)) for end in ends))


def _reason(trials: Trials) -> str:
    settings, heads = trials.settings, trials.settings.picked
    if not 0 <= heads <= settings.size:
        return ""
    verdicts = [
        say("The {kind} interval, {span}, holds the truth.", kind=kind, span=_span(trials, method, heads))
        if trials.holds(method)[heads]
        else say("The {kind} interval, {span}, misses.", kind=kind, span=_span(trials, method, heads))
        for method, kind in NAMES.items()
    ]
    count = plural(
        "The probability of {n:,} head is {chance}.",
        "The probability of {n:,} heads is {chance}.",
        heads,
        chance=kit.decimal(settings.chance_of(heads)),
    )
    return kit.sentences(count, *verdicts)


def frame(trials: Trials) -> kit.Frame:
    return kit.Frame(
        say(
            "The {level} confidence interval holds the truth with probability {confidence}, and the credible one with "
            "{credible}.",
            level=kit.as_percent(trials.settings.level),
            **{method: kit.decimal(trials.coverage(method), 4) for method in NAMES},
        ),
        [
            stack_panel(trials, "confidence", (0, 0, 0.3, 1)),
            stack_panel(trials, "credible", (0.305, 0, 0.605, 1)),
            count_panel(trials, (0.615, 0, 1, 0.48)),
            coverage_panel(trials, (0.615, 0.5, 1, 1)),
        ],
        say(
            "Each row is one experiment, and the upright line is the true chance. The confidence interval is Wald’s: "
            "the frequency ± {z} standard errors.",
            z=_z(trials.settings),
        ),
        _reason(trials),
    )


def _z(settings: TrialSettings) -> str:
    return kit.decimal(float(ndtri((1 + float(settings.level)) / 2)))


def _counts_table(trials: Trials) -> kit.Table:
    settings = trials.settings
    likeliest = np.argsort(-binomial(settings.size, float(settings.chance)).round(12), kind="stable")
    counts, rows = sorted(likeliest[:MAX_ROWS].tolist()), []
    for heads in counts:
        row: list[Any] = [heads, settings.chance_of(heads)]
        for method in NAMES:
            row += [_span(trials, method, heads), say("holds") if trials.holds(method)[heads] else say("misses")]
        rows.append(row)
    return kit.Table(
        say("Every result") if settings.size < MAX_ROWS else say("The likeliest results"),
        [say("heads"), say("probability"), NAMES["confidence"], say("verdict"), NAMES["credible"], say("its verdict")],
        rows,
    )


def _sum(trials: Trials, method: str) -> str:
    counts, total = np.flatnonzero(trials.holds(method)).tolist(), kit.latex(trials.coverage(method))
    if len(counts) > 5 and counts[-1] - counts[0] == len(counts) - 1:
        return rf"\sum_{{k={counts[0]}}}^{{{counts[-1]}}} P(k) = {total}"
    return " + ".join(f"P({k})" for k in counts) + f" = {total}" if counts else "0"


def scene(trials: Trials) -> kit.Scene:
    settings, results = trials.settings, _counts_table(trials)
    totals: list[list[Any]] = [
        [kind, trials.coverage(method), int(trials.holds(method)[trials.heads].sum())] for method, kind in NAMES.items()
    ]
    return kit.Scene(
        setup=plural(
            "A coin’s chance of heads is {chance}. You toss it {n:,} time, and report Wald’s {level} confidence "
            "interval: the frequency ± {z} standard errors.",
            "A coin’s chance of heads is {chance}. You toss it {n:,} times, and report Wald’s {level} confidence "
            "interval: the frequency ± {z} standard errors.",
            settings.size,
            chance=kit.brief(settings.chance),
            level=kit.as_percent(settings.level),
            z=_z(settings),
        ),
        answer=kit.Probability(
            say("What is the probability that your interval holds the true chance?"),
            trials.coverage("confidence"),
            [
                kit.Slip(
                    "level", say("That is what the interval aims at. Its formula is only approximate."), settings.level
                )
            ],
            written=kit.decimal(trials.coverage("confidence"), 4) if settings.size > 5 else "",
            hint=say("Find the counts whose interval holds the true chance, and add up their binomial probabilities."),
        ),
        tables=[
            kit.Table(
                say("Coverage"), [say("interval"), say("probability of holding it"), say("held in the picture")], totals
            ),
            results,
        ],
        working=[
            kit.Step(
                say("In n tosses with the true chance p, the number of heads k has the binomial distribution."),
                r"P(k) = \binom{n}{k} p^k (1 - p)^{n - k}",
            ),
            kit.Step(
                say(
                    "Wald’s interval lies around the frequency f = k / n. With no heads, or no tails, it has no width."
                ),
                rf"f \pm {_z(settings)} \sqrt{{f (1 - f) / n}}",
            ),
            kit.Step(
                say("Add the chances of the counts whose interval holds p. This is its coverage."),
                _sum(trials, "confidence"),
            ),
            kit.Step(
                say(
                    "The credible interval leaves {tail} of the posterior Beta(a + k, b + n − k) on each side. Its "
                    "coverage is found in the same way.",
                    tail=kit.percent((1 - settings.level) / 2),
                ),
                _sum(trials, "credible"),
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
        given=[
            kit.Table(results.title, [say("heads"), say("interval")], [(row[0], row[2]) for row in results.rows]),
        ],
    )


VIEW = kit.View(
    say("Does a 95% interval hold the truth 95% of the time?"),
    TrialSettings,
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
