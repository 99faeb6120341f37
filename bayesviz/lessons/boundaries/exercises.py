"""Word problems on three ways to classify: by neighbours, by a line, and by the true probabilities."""

from fractions import Fraction
from itertools import product

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.plane.stories import STORIES
from bayesviz.topics.word_problems import ByHand, mean, shares, total

PLACES = list(product(range(1, 8), repeat=2))


def vote(rng: RandomState) -> kit.Scene | None:
    story, k = kit.pick(rng, STORIES), kit.pick(rng, [3, 4, 5])
    (x, y), *places = kit.picks(rng, PLACES, 8)
    labels = [int(a + b + kit.pick(rng, range(-3, 4)) > 8) for a, b in places]
    squares = [(a - x) ** 2 + (b - y) ** 2 for a, b in places]
    ranked = sorted(range(len(places)), key=lambda row: squares[row])
    if squares[ranked[k - 1]] == squares[ranked[k]]:
        return None
    votes = [labels[row] for row in ranked[:k]]
    slips = [
        kit.Slip("other class", say("That is the share of the other class."), 1 - mean(votes)),
        kit.Slip("all", say("That lets all the points vote, near and far."), mean(labels)),
        kit.Slip("nearest", say("That asks only the nearest point."), votes[0]),
    ]
    working = [
        kit.Step(
            say("Find each point’s squared distance from the new case. The order is the same without the root."),
            r" \qquad ".join(f"{name}: {square}" for name, square in zip("ABCDEFG", squares, strict=True)),
        ),
        kit.Step(
            say("The k nearest have one vote each."),
            rf"{', '.join('ABCDEFG'[row] for row in ranked[:k])} \qquad "
            rf"{sum(votes)} \div {k} = {kit.latex(mean(votes))}",
        ),
    ]
    rows = [(name, a, b, story.classes[c]) for name, (a, b), c in zip("ABCDEFG", places, labels, strict=True)]
    given = [
        kit.Table(say("The training points"), [say("point"), *story.features, say("class")], rows),
        kit.Table(say("A new case"), story.features, [(x, y)]),
    ]
    question = say(
        "By Euclidean distance, what share of the new case’s k = {k} nearest neighbours votes for {name}?",
        k=k,
        name=kit.quoted(story.classes[1]),
    )
    return kit.Scene(story.setup, kit.Probability(question, mean(votes), slips), working=working, given=given)


def cut(rng: RandomState) -> kit.Scene | None:
    story, places, zeros = kit.pick(rng, STORIES), sorted(kit.picks(rng, range(1, 16), 5)), kit.pick(rng, [1, 2, 3, 4])
    labels = [int(row >= zeros) for row in range(len(places))]
    centre, share = mean(places), mean(labels)
    if centre.denominator > 1:
        return None
    across = total((x - centre) * label for x, label in zip(places, labels, strict=True))
    squares = total((x - centre) ** 2 for x in places)
    slope = across / squares
    boundary = centre + (Fraction(1, 2) - share) / slope
    if not places[0] < boundary < places[-1]:
        return None
    slips = [
        kit.Slip(
            "midway",
            say("That is midway between the classes’ means, but the classes differ in size."),
            (mean(places[:zeros]) + mean(places[zeros:])) / 2,
        ),
        kit.Slip(
            "zero",
            say("That is where the line is 0. The labels are 0 and 1, so the cut is at 0.5."),
            centre - share / slope,
        ),
        kit.Slip(
            "gap",
            say("That is the middle of the gap, but least squares heeds the far points too."),
            mean(places[zeros - 1 : zeros + 1]),
        ),
    ]
    working = [
        kit.Step(
            say("The least-squares line passes through the means of x and y. Find those, and its slope."),
            rf"\bar x = {kit.latex(centre)} \qquad \bar y = {kit.latex(share)} \qquad "
            rf"\frac{{\sum (x - \bar x)(y - \bar y)}}{{\sum (x - \bar x)^2}} = "
            rf"{kit.latex(across)} \div {kit.latex(squares)} = {kit.latex(slope)}",
        ),
        kit.Step(
            say("Follow the line from there to a height of 0.5."),
            rf"{kit.latex(centre)} + \left(\frac{{1}}{{2}} - {kit.latex(share)}\right) \div {kit.latex(slope)}"
            f" = {kit.latex(boundary)}",
        ),
    ]
    columns = [say("{feature}, x", feature=story.features[0]), say("class"), "y"]
    rows = [(x, story.classes[label], label) for x, label in zip(places, labels, strict=True)]
    setup = kit.sentences(
        story.setup, say("A straight line is fitted to the labels y by least squares, and cut at 0.5.")
    )
    answer = kit.Answer(say("At what x is the boundary between the classes?"), boundary, slips)
    return kit.Scene(setup, answer, working=working, given=[kit.Table(say("The training points"), columns, rows)])


def bayes_error(rng: RandomState) -> kit.Scene:
    story, priors = kit.pick(rng, STORIES), shares(rng, 2, 20)
    chances = [sorted(shares(rng, 3), reverse=True), sorted(shares(rng, 3))]
    joints = [[prior * p for p in row] for prior, row in zip(priors, chances, strict=True)]
    pairs = list(zip(*joints, strict=True))
    error = total(map(min, pairs))
    slips = [
        kit.Slip("prior", say("That is the error of always naming the commoner class."), min(priors)),
        kit.Slip(
            "no prior",
            say("That treats the classes as equally common."),
            total(map(min, zip(*chances, strict=True))) / 2,
        ),
        kit.Slip("accuracy", say("That is how often the rule is right."), 1 - error),
    ]
    step = kit.Step(
        say(
            "At each value, find prior × likelihood for both classes. The rule names the larger, so the smaller is its "
            "error there."
        ),
        " + ".join(rf"\min({kit.decimal(a)}, {kit.decimal(b)})" for a, b in pairs) + f" = {kit.latex(error)}",
    )
    columns = [say("class"), say("prior"), say("P(low | class)"), say("P(medium | class)"), say("P(high | class)")]
    rows = [
        [name, *map(kit.decimal, [prior, *row])]
        for name, prior, row in zip(story.classes, priors, chances, strict=True)
    ]
    setup = kit.sentences(
        story.setup, say("The only feature is {feature}, which is low, medium or high.", feature=story.features[0])
    )
    answer = kit.Probability(
        say("What is the Bayes error: the least error rate that any classifier can have?"), error, slips
    )
    return kit.Scene(setup, answer, working=[step], given=[kit.Table(say("The true probabilities"), columns, rows)])


EXERCISES = [
    ByHand("vote", say("A vote among neighbours"), vote),
    ByHand("cut", say("Where least squares cuts"), cut),
    ByHand("bayes-error", say("The Bayes error"), bayes_error),
]
