"""Word problems on a few points, a line, and the evidence for a degree."""

import math
from fractions import Fraction

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.word_problems import ByHand, mean, term, weighted_sum

STORIES = [
    say("A seedling is y cm tall on day x."),
    say("A spring stretches by y mm under a load of x kg."),
    say("A tank has taken in y litres after x minutes."),
]


def _points(rng: RandomState, n: int, intercept: int, slope: int) -> dict[int, int]:
    """Near a line, and never below 0."""
    places = sorted(kit.picks(rng, range(1, n + 5), n))
    return {x: max(intercept + slope * x + kit.pick(rng, range(-3, 4)), 0) for x in places}


def _table(title: str, points: dict[int, int]) -> kit.Table:
    return kit.Table(title, ["x", "y"], list(points.items()))


def held_out_error(rng: RandomState) -> kit.Scene:
    story, intercept, slope = kit.pick(rng, STORIES), kit.pick(rng, range(1, 7)), kit.pick(rng, range(2, 6))
    points = _points(rng, 4, intercept, slope)
    misses = [y - intercept - slope * x for x, y in points.items()]
    error = mean([miss**2 for miss in misses])
    slips = [
        kit.Slip(
            "absolute",
            say("That averages the sizes of the misses, and does not square them."),
            mean(list(map(abs, misses))),
        ),
        kit.Slip("sum", say("That is the sum of the squares, and not their mean."), error * len(misses)),
        kit.Slip("root", say("That is the root of the mean squared error."), math.sqrt(error)),
    ]
    step = kit.Step(
        say("At each test point, take the line’s value from y. Square these misses, and average them."),
        rf"\frac{{{' + '.join(f'{term(miss)}^2' for miss in misses)}}}{{{len(misses)}}} = {kit.latex(error)}",
    )
    setup = kit.sentences(story, say("The line y = {a} + {b}x was fitted to other points.", a=intercept, b=slope))
    answer = kit.Answer(say("What is its mean squared error on the test points?"), error, slips)
    return kit.Scene(setup, answer, working=[step], given=[_table(say("The test points"), points)])


def nearest_mean(rng: RandomState) -> kit.Scene | None:
    story, points = kit.pick(rng, STORIES), _points(rng, 6, kit.pick(rng, range(1, 7)), kit.pick(rng, range(2, 6)))
    at, k = kit.pick(rng, [x for x in range(1, 12) if x not in points]), kit.pick(rng, [2, 3, 4])
    ranked = sorted(points, key=lambda x: abs(x - at))
    if abs(ranked[k - 1] - at) == abs(ranked[k] - at):
        return None
    heights = [points[x] for x in ranked[:k]]
    slips = [
        kit.Slip("nearest", say("That is the y of one nearest point alone."), heights[0]),
        kit.Slip("all", say("That is the mean of all the points, near and far."), mean(list(points.values()))),
        kit.Slip("x", say("That averages the neighbours’ x, and the question is about y."), mean(ranked[:k])),
    ]
    step = kit.Step(
        say("Find the k points whose x is nearest, and average their y."),
        rf"x = {', '.join(map(str, ranked[:k]))} \qquad "
        rf"\frac{{{' + '.join(map(str, heights))}}}{{{k}}} = {kit.latex(mean(heights))}",
    )
    question = say(
        "With k = {k} and equal weights, what does k-nearest-neighbour regression predict at x = {at}?", k=k, at=at
    )
    return kit.Scene(
        story, kit.Answer(question, mean(heights), slips), working=[step], given=[_table(say("The points"), points)]
    )


def shrunk_slope(rng: RandomState) -> kit.Scene:
    story, points = kit.pick(rng, STORIES), _points(rng, 3, 0, kit.pick(rng, range(1, 5)))
    noise, width = kit.pick(rng, [2, 3, 4]), kit.pick(rng, [Fraction(1, 2), Fraction(1), Fraction(2)])
    across, squares = sum(x * y for x, y in points.items()), sum(x * x for x in points)
    penalty = (noise / width) ** 2
    slope = across / (squares + penalty)
    slips = [
        kit.Slip("flat", say("That is least squares, which ignores the prior."), Fraction(across, squares)),
        kit.Slip(
            "unsquared",
            say("That takes the ratio of the standard deviations, and not of the variances."),
            across / (squares + noise / width),
        ),
        kit.Slip("inverted", say("That has the ratio of the variances upside down."), across / (squares + 1 / penalty)),
    ]
    working = [
        kit.Step(
            say("The prior adds a penalty λw² to the squared error, where λ is the noise’s variance over the prior’s."),
            rf"\lambda = {noise}^2 \div {kit.decimal(width)}^2 = {kit.latex(penalty)}",
        ),
        kit.Step(
            say("The posterior is normal, so its mean is the w that makes that sum least."),
            rf"\frac{{\sum x y}}{{\sum x^2 + \lambda}} = \frac{{{weighted_sum(points, points.values())}}}"
            rf"{{{squares} + {kit.latex(penalty)}}} = {kit.latex(slope)}",
        ),
    ]
    model = say(
        "The model is y = wx plus independent normal noise with standard deviation {noise}. The prior on w is normal, "
        "with mean 0 and standard deviation {width}.",
        noise=noise,
        width=kit.decimal(width),
    )
    answer = kit.Answer(say("What is the posterior mean of the slope w?"), slope, slips)
    return kit.Scene(kit.sentences(story, model), answer, working=working, given=[_table(say("The points"), points)])


def occam(rng: RandomState) -> kit.Scene | None:
    story, degree = kit.pick(rng, STORIES), kit.pick(rng, [1, 2, 3])
    worst = -kit.pick(rng, range(12, 25))
    fits = [worst + gain for gain in sorted(kit.picks(rng, range(8), 3))]
    costs = sorted(kit.picks(rng, range(-9, -1), 3), reverse=True)
    logs = [fit + cost for fit, cost in zip(fits, costs, strict=True)]

    def share(logarithms: list[int]) -> float:
        return 1 / sum(math.exp(each - logarithms[degree - 1]) for each in logarithms)

    if not 0.01 < share(logs) < 0.99:
        return None
    slips = [
        kit.Slip("fit", say("That goes by the best fit alone, which always favours the highest degree."), share(fits)),
        kit.Slip(
            "logs",
            say("That is a share of the logarithms. Turn them into evidences first."),
            logs[degree - 1] / sum(logs),
        ),
    ]
    powers = [f"e^{{{each - max(logs)}}}" for each in logs]
    working = [
        kit.Step(
            say("The evidence is the best fit times the Occam factor, so add their logarithms."),
            r" \qquad ".join(f"{fit} - {-cost} = {fit + cost}" for fit, cost in zip(fits, costs, strict=True)),
        ),
        kit.Step(
            say(
                "With equal priors, a posterior is a share of the evidences. Take the largest logarithm from all, to "
                "keep the numbers in reach."
            ),
            rf"\frac{{{powers[degree - 1]}}}{{{' + '.join(powers)}}} \approx {kit.latex(share(logs))}",
        ),
    ]
    columns = [say("degree"), say("ln likelihood of the best fit"), say("ln Occam factor")]
    rows = [list(map(kit.brief, row)) for row in zip([1, 2, 3], fits, costs, strict=True)]
    setup = kit.sentences(story, say("Polynomials of three degrees are compared, and are equally probable beforehand."))
    answer = kit.Probability(
        say("What is the posterior probability of degree {degree}?", degree=degree), share(logs), slips
    )
    return kit.Scene(setup, answer, working=working, given=[kit.Table(say("The models"), columns, rows)])


EXERCISES = [
    ByHand("test-error", say("Test error"), held_out_error, tab="fit"),
    ByHand("neighbours", say("Regression by the nearest points"), nearest_mean, tab="fit"),
    ByHand("slope", say("A slope with a prior"), shrunk_slope, tab="line"),
    ByHand("occam", say("Choosing a degree by the evidence"), occam, tab="evidence"),
]
