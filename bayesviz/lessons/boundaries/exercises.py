"""Word problems on three classifiers: k nearest neighbours, least squares and the Bayes classifier."""

from fractions import Fraction
from itertools import product

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics import tex
from bayesviz.topics.scenarios import POINT_SCENARIOS
from bayesviz.topics.word_problems import Exercises, WordProblem, draw_distribution, mean, redraw_if, total

EXERCISES = Exercises()
GRID_POINTS = list(product(range(1, 8), repeat=2))
POINT_NAMES = "ABCDEFG"


@EXERCISES.add(slug="vote", name=say("A vote among neighbours"))
def neighbours_problem(rng: RandomState) -> kit.Scene:
    scenario = kit.pick(rng, POINT_SCENARIOS)
    k = kit.pick(rng, [3, 4, 5])
    (x, y), *others = kit.picks(rng, GRID_POINTS, 1 + len(POINT_NAMES))
    points = dict(zip(POINT_NAMES, others, strict=True))
    # The diagonal a + b = 8 divides the classes, apart from some noise.
    labels = {name: int(a + b + kit.pick(rng, range(-3, 4)) > 8) for name, (a, b) in points.items()}
    squared_distances = {name: (a - x) ** 2 + (b - y) ** 2 for name, (a, b) in points.items()}
    ranked = sorted(points, key=lambda name: squared_distances[name])
    redraw_if(squared_distances[ranked[k - 1]] == squared_distances[ranked[k]])  # a tie for the last vote
    votes = [labels[name] for name in ranked[:k]]
    rows = [(name, *point, scenario.classes[labels[name]]) for name, point in points.items()]
    problem = WordProblem(scenario.setup)
    problem.add_table(say("The training points"), [say("point"), *scenario.features, say("class")], rows)
    problem.add_table(say("A new case"), scenario.features, [(x, y)])
    problem.add_step(
        say("Find each point’s squared distance from the new case. The order is the same without the root."),
        *(f"{name}: {square}" for name, square in squared_distances.items()),
    )
    problem.add_step(say("The k nearest have one vote each."), ", ".join(ranked[:k]), tex.division(sum(votes), k))
    problem.add_mistake("other class", say("That is the share of the other class."), 1 - mean(votes))
    problem.add_mistake("all", say("That lets all the points vote, near and far."), mean(labels.values()))
    problem.add_mistake("nearest", say("That asks only the nearest point."), votes[0])
    question = say(
        "By Euclidean distance, what share of the new case’s k = {k} nearest neighbours votes for {name}?",
        k=k,
        name=kit.quoted(scenario.classes[1]),
    )
    return problem.ask_probability(question, mean(votes))


@EXERCISES.add(slug="cut", name=say("Where least squares cuts"))
def least_squares_problem(rng: RandomState) -> kit.Scene:
    scenario = kit.pick(rng, POINT_SCENARIOS)
    xs = sorted(kit.picks(rng, range(1, 16), 5))
    n_class_0 = kit.pick(rng, [1, 2, 3, 4])
    labels = {x: int(row >= n_class_0) for row, x in enumerate(xs)}
    mean_x, mean_y = mean(xs), mean(labels.values())
    sum_xy = total((x - mean_x) * y for x, y in labels.items())
    sum_xx = total((x - mean_x) ** 2 for x in xs)
    slope = sum_xy / sum_xx
    boundary = mean_x + (Fraction(1, 2) - mean_y) / slope
    redraw_if(mean_x.denominator > 1 or not xs[0] < boundary < xs[-1])
    problem = WordProblem(scenario.setup)
    problem.add_setup(say("A straight line is fitted to the labels y by least squares, and cut at 0.5."))
    columns = [say("{feature}, x", feature=scenario.features[0]), say("class"), "y"]
    problem.add_table(say("The training points"), columns, [(x, scenario.classes[y], y) for x, y in labels.items()])
    problem.add_step(
        say("The least-squares line passes through the means of x and y. Find those, and its slope."),
        rf"\bar x = {kit.latex(mean_x)}",
        rf"\bar y = {kit.latex(mean_y)}",
        r"\frac{\sum (x - \bar x)(y - \bar y)}{\sum (x - \bar x)^2} = " + tex.division(sum_xy, sum_xx),
    )
    problem.add_step(
        say("Follow the line from there to a height of 0.5."),
        rf"{kit.latex(mean_x)} + \left(\frac{{1}}{{2}} - {kit.latex(mean_y)}\right) \div {kit.latex(slope)}"
        f" = {kit.latex(boundary)}",
    )
    midway = (mean(xs[:n_class_0]) + mean(xs[n_class_0:])) / 2
    root = mean_x - mean_y / slope
    mid_gap = mean(xs[n_class_0 - 1 : n_class_0 + 1])
    problem.add_mistake(
        "midway", say("That is midway between the classes’ means, but the classes differ in size."), midway
    )
    problem.add_mistake("zero", say("That is where the line is 0. The labels are 0 and 1, so the cut is at 0.5."), root)
    problem.add_mistake(
        "gap", say("That is the middle of the gap, but least squares heeds the far points too."), mid_gap
    )
    return problem.ask_number(say("At what x is the boundary between the classes?"), boundary)


@EXERCISES.add(slug="bayes-error", name=say("The Bayes error"))
def bayes_error_problem(rng: RandomState) -> kit.Scene:
    scenario = kit.pick(rng, POINT_SCENARIOS)
    priors = draw_distribution(rng, 2, denominator=20)
    likelihoods = [sorted(draw_distribution(rng, 3), reverse=True), sorted(draw_distribution(rng, 3))]
    joints = [(priors[0] * a, priors[1] * b) for a, b in zip(*likelihoods, strict=True)]
    error = total(map(min, joints))
    columns = [say("class"), say("prior"), say("P(low | class)"), say("P(medium | class)"), say("P(high | class)")]
    rows = [(name, priors[label], *likelihoods[label]) for label, name in enumerate(scenario.classes)]
    problem = WordProblem(scenario.setup)
    problem.add_setup(say("The only feature is {feature}, which is low, medium or high.", feature=scenario.features[0]))
    problem.add_table(say("The true probabilities"), columns, rows)
    problem.add_step(
        say(
            "At each value, find prior × likelihood for both classes. The rule names the larger, so the smaller is its "
            "error there."
        ),
        " + ".join(rf"\min({kit.decimal(a)}, {kit.decimal(b)})" for a, b in joints) + f" = {kit.latex(error)}",
    )
    problem.add_mistake("prior", say("That is the error of always naming the commoner class."), min(priors))
    problem.add_mistake(
        "no prior", say("That treats the classes as equally common."), total(map(min, *likelihoods)) / 2
    )
    problem.add_mistake("accuracy", say("That is how often the rule is right."), 1 - error)
    question = say("What is the Bayes error: the least error rate that any classifier can have?")
    return problem.ask_probability(question, error)
