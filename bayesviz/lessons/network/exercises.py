"""Word problems on one pass through a small network, for a calculator."""

import math
from collections.abc import Sequence

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.plane.stories import STORIES, Story
from bayesviz.topics.word_problems import ByHand, weighted_sum

WEIGHTS = [-2.0, -1.5, -1.0, -0.5, 0.5, 1.0, 1.5, 2.0]
INTERCEPT = say("intercept")
SCORE = say("That is the score. The logistic function still has to turn it into a probability.")


def _logistic(score: float) -> float:
    return 1 / (1 + math.exp(-score))


def _score(weights: Sequence[float], inputs: Sequence[float]) -> float:
    """The first weight is the intercept."""
    return sum(weight * value for weight, value in zip(weights, [1, *inputs], strict=True))


def _scoring(weights: Sequence[float], inputs: Sequence[float]) -> str:
    return f"{kit.latex(weights[0])} + {weighted_sum(weights[1:], inputs)}"


def _squashing(score: float) -> str:
    return rf"\frac{{1}}{{1 + e^{{{kit.latex(-score)}}}}} \approx {kit.latex(_logistic(score))}"


def _case(rng: RandomState) -> tuple[Story, list[float], kit.Table]:
    story, inputs = kit.pick(rng, STORIES), kit.picks(rng, WEIGHTS, 2)
    return story, inputs, kit.Table(say("A new case, on standard scales"), story.features, [inputs])


def _setup(story: Story, model: str) -> str:
    rule = say("A score s gives {name} the probability 1 / (1 + exp(−s)).", name=kit.quoted(story.classes[1]))
    return kit.sentences(story.setup, model, rule)


def _question(story: Story) -> str:
    return say("What probability of {name} does the new case get?", name=kit.quoted(story.classes[1]))


def one_line(rng: RandomState) -> kit.Scene | None:
    (story, inputs, case), weights = _case(rng), kit.picks(rng, WEIGHTS, 3)
    score = _score(weights, inputs)
    if not 0 < abs(score) <= 3:
        return None
    slips = [
        kit.Slip(
            "sign", say("That is the probability of the other class. Mind the minus in exp(−s)."), _logistic(-score)
        ),
        kit.Slip("no intercept", say("That leaves out the intercept."), _logistic(score - weights[0])),
        kit.Slip("score", SCORE, score),
    ]
    working = [
        kit.Step(
            say("Multiply each feature by its weight, and add the intercept."),
            f"s = {_scoring(weights, inputs)} = {kit.latex(score)}",
        ),
        kit.Step(say("Turn the score into a probability."), _squashing(score)),
    ]
    setup = _setup(story, say("Logistic regression adds its intercept to the weighted features, which gives a score."))
    given = [kit.Table(say("The weights"), [INTERCEPT, *story.features], [weights]), case]
    return kit.Scene(setup, kit.Probability(_question(story), _logistic(score), slips), working=working, given=given)


def forward_pass(rng: RandomState) -> kit.Scene | None:
    story, inputs, case = _case(rng)
    *units, output = (kit.picks(rng, WEIGHTS, 3) for _ in range(3))
    sums = [_score(unit, inputs) for unit in units]
    hidden = [math.tanh(each) for each in sums]
    score = _score(output, hidden)
    if abs(score) > 3 or max(map(abs, sums)) > 2.5:  # tanh would be 1 to any calculator's digits
        return None
    slips = [
        kit.Slip(
            "linear",
            say("That leaves out tanh, without which the network is only a line."),
            _logistic(_score(output, sums)),
        ),
        kit.Slip(
            "sign", say("That is the probability of the other class. Mind the minus in exp(−s)."), _logistic(-score)
        ),
        kit.Slip("score", SCORE, score),
    ]
    activations = (
        rf"\tanh({_scoring(unit, inputs)}) \approx {kit.latex(h)}" for unit, h in zip(units, hidden, strict=True)
    )
    working = [
        kit.Step(say("Work out each hidden unit first."), r" \qquad ".join(activations)),
        kit.Step(
            say("The output weighs those two values."), rf"s = {_scoring(output, hidden)} \approx {kit.latex(score)}"
        ),
        kit.Step(say("Turn the score into a probability."), _squashing(score)),
    ]
    model = say(
        "In a network, each hidden unit takes tanh of its intercept plus the weighted features. The output adds its "
        "own intercept to the weighted hidden units, which gives a score."
    )
    rows: list[list[str | float]] = [[name, *unit] for name, unit in zip("AB", units, strict=True)]
    given = [
        kit.Table(say("Weights of the hidden units"), [say("unit"), INTERCEPT, *story.features], rows),
        kit.Table(say("Weights of the output"), [INTERCEPT, "A", "B"], [output]),
        case,
    ]
    answer = kit.Probability(_question(story), _logistic(score), slips)
    return kit.Scene(_setup(story, model), answer, working=working, given=given)


def committee(rng: RandomState) -> kit.Scene:
    story, scores = kit.pick(rng, STORIES), kit.picks(rng, [n / 2 for n in range(-8, 9) if n], 3)
    chances = list(map(_logistic, scores))
    average = sum(chances) / 3
    slips = [
        kit.Slip(
            "scores",
            say("That averages the scores. It is the probabilities that are averaged."),
            _logistic(sum(scores) / 3),
        ),
        kit.Slip(
            "hard vote", say("That gives each network one vote, however sure it is."), sum(s > 0 for s in scores) / 3
        ),
    ]
    working = [
        kit.Step(say("Turn each network’s score into a probability."), r" \qquad ".join(map(_squashing, scores))),
        kit.Step(
            say("They were drawn from the posterior, so each counts the same."),
            rf"\frac{{{' + '.join(map(kit.latex, chances))}}}{{3}} \approx {kit.latex(average)}",
        ),
    ]
    setup = _setup(story, say("Three networks are drawn from the posterior, and each gives a new case a score."))
    given = kit.Table(say("The scores"), [say("network"), say("score")], list(zip("ABC", scores, strict=True)))
    question = say("By these draws, what is the posterior probability of {name}?", name=kit.quoted(story.classes[1]))
    return kit.Scene(setup, kit.Probability(question, average, slips), working=working, given=[given])


EXERCISES = [
    ByHand("forward-pass", say("One pass through a network"), forward_pass, tab="network"),
    ByHand("committee", say("The vote of several networks"), committee, tab="network"),
    ByHand("probability", say("A logistic probability"), one_line, tab="logistic"),
]
