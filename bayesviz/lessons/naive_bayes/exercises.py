"""Word problems on smoothing, on a missing value and on bell curves."""

import math
from fractions import Fraction

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.records.stories import STORIES, Story
from bayesviz.topics.word_problems import ByHand, bayes_table, likelihood_step, posterior_problem, shares

YES, NO = say("yes"), say("no")


def _counts(rng: RandomState, story: Story, features: int) -> tuple[dict[str, int], dict[str, list[int]]]:
    """The rows of each class, and how many of them have each feature."""
    sizes = dict(zip(story.classes, kit.picks(rng, range(3, 11), 2), strict=True))
    return sizes, {c: [kit.pick(rng, range(1, size)) for _ in range(features)] for c, size in sizes.items()}


def _tables(story: Story, sizes: dict[str, int], counts: dict[str, list[int]], case: list[str]) -> list[kit.Table]:
    features = story.features[: len(case)]
    columns = [say("class"), say("rows"), *(say("{feature} = yes", feature=feature) for feature in features)]
    rows: list[list[str | int]] = [[c, size, *counts[c]] for c, size in sizes.items()]
    return [kit.Table(say("The counts"), columns, rows), kit.Table(say("A new case"), features, [case])]


def _priors(sizes: dict[str, int]) -> list[Fraction]:
    return [Fraction(size, sum(sizes.values())) for size in sizes.values()]


def _question(h: str) -> str:
    return say("What probability of {name} does the new case get?", name=kit.quoted(h))


def smoothing(rng: RandomState) -> kit.Scene:
    story = kit.pick(rng, STORIES)
    (sizes, counts), alpha, h = _counts(rng, story, 2), kit.pick(rng, [1, 2]), kit.pick(rng, story.classes)
    counts[kit.pick(rng, story.classes)][kit.pick(rng, [0, 1])] = 0

    def factors(above: int, below: int) -> dict[str, list[Fraction]]:
        return {c: [Fraction(count + above, size + below) for count in counts[c]] for c, size in sizes.items()}

    def posterior(above: int, below: int) -> Fraction:
        return bayes_table(_priors(sizes), factors(above, below)).posterior[h]

    model = say(
        "Each feature is yes or no. Naive Bayes adds α = {alpha} to the count of each value, and does not smooth the "
        "class priors.",
        alpha=alpha,
    )
    return posterior_problem(
        kit.sentences(story.setup, model),
        _tables(story, sizes, counts, [YES, YES]),
        _question(h),
        bayes_table(_priors(sizes), factors(alpha, 2 * alpha)),
        h,
        likelihood_step(
            say("A feature has two values, so each factor is (count + α) / (rows + 2α). Multiply them in each class."),
            factors(alpha, 2 * alpha),
        ),
        kit.Slip(
            "once",
            say("That adds α to the rows once. It is added for each of the two values."),
            posterior(alpha, alpha),
        ),
        kit.Slip("veto", say("That leaves out α, so the count of 0 has a veto."), posterior(0, 0)),
    )


def missing_value(rng: RandomState) -> kit.Scene:
    story = kit.pick(rng, STORIES)
    (sizes, counts), h = _counts(rng, story, 3), kit.pick(rng, story.classes)
    present, absent, unknown = kit.picks(rng, range(3), 3)
    case = {present: YES, absent: NO, unknown: say("unknown")}
    chances = {c: [Fraction(count, size) for count in counts[c]] for c, size in sizes.items()}
    factors = {c: [p[present], 1 - p[absent]] for c, p in chances.items()}
    as_no = bayes_table(_priors(sizes), {c: [*factors[c], 1 - p[unknown]] for c, p in chances.items()})
    yes_only = bayes_table(_priors(sizes), {c: each[:1] for c, each in factors.items()})
    return posterior_problem(
        kit.sentences(story.setup, say("Each feature is yes or no. Naive Bayes is fitted without smoothing.")),
        _tables(story, sizes, counts, [case[feature] for feature in range(3)]),
        _question(h),
        bayes_table(_priors(sizes), factors),
        h,
        likelihood_step(
            say("In each class, the yes and the no each give a factor, and the unknown gives none."), factors
        ),
        kit.Slip(
            "as no", say("That takes the unknown value for a no. Its factor should be left out."), as_no.posterior[h]
        ),
        kit.Slip("yes only", say("That leaves out the no, which is evidence too."), yes_only.posterior[h]),
    )


def bell_curves(rng: RandomState) -> kit.Scene:
    story, priors = kit.pick(rng, STORIES), shares(rng, 2)
    widths, scores = kit.picks(rng, [2, 4, 6, 8], 2), kit.picks(rng, [-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2], 2)
    value = kit.pick(rng, range(30, 41))
    means = [int(value - z * width) for z, width in zip(scores, widths, strict=True)]
    heights = [math.exp(-(z**2) / 2) / width for z, width in zip(scores, widths, strict=True)]
    joints = [float(prior) * height for prior, height in zip(priors, heights, strict=True)]
    unscaled = [joint * width for joint, width in zip(joints, widths, strict=True)]
    slips = [
        kit.Slip(
            "no width",
            say("That forgets to divide by the standard deviation: a wider bell is lower."),
            unscaled[0] / sum(unscaled),
        ),
        kit.Slip("no prior", say("That ignores the priors."), heights[0] / sum(heights)),
    ]
    chance = joints[0] / sum(joints)
    products = (
        rf"{kit.decimal(prior)} \cdot \frac{{1}}{{{width}}} e^{{-{abs(z):g}^2 / 2}} \approx {kit.latex(joint)}"
        for prior, width, z, joint in zip(priors, widths, scores, joints, strict=True)
    )
    working = [
        kit.Step(
            say(
                "At z standard deviations from its mean, a bell is as high as exp(−z²/2) / σ, but for a constant that "
                "cancels. Multiply by each prior."
            ),
            r" \qquad ".join(products),
        ),
        kit.Step(
            say("The posterior is a share of their sum."),
            rf"{kit.latex(joints[0])} \div {kit.latex(sum(joints))} \approx {kit.latex(chance)}",
        ),
    ]
    rows = list(zip(story.classes, map(kit.decimal, priors), means, widths, strict=True))
    given = [
        kit.Table(say("The model"), [say("class"), say("prior"), say("mean"), say("standard deviation")], rows),
        kit.Table(say("A new case"), [story.measure], [[value]]),
    ]
    setup = kit.sentences(
        story.setup, say("The only feature is the {measure}, which is normal in each class.", measure=story.measure)
    )
    return kit.Scene(setup, kit.Probability(_question(story.classes[0]), chance, slips), working=working, given=given)


EXERCISES = [
    ByHand("smoothing", say("A count of zero, smoothed"), smoothing),
    ByHand("missing-value", say("A missing value"), missing_value),
    ByHand("bell-curves", say("Two bell curves"), bell_curves, tab="density"),
]
