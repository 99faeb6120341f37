"""Word problems on hypotheses that disagree about the next case."""

from fractions import Fraction
from typing import NamedTuple

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say, say_as
from bayesviz.topics.word_problems import TENTHS, ByHand, bayes_table, shares, total, weighted_sum

STORIES = [
    (say("Exactly one of these models of a river is right. Will it flood tomorrow?"), (say("flood"), say("no flood"))),
    (
        say("Exactly one of these rules for mushrooms is right. You find a new mushroom."),
        (say("edible"), say("poisonous")),
    ),
    (
        say("Exactly one of these theories of an alloy is right. A new beam is to be loaded."),
        (say_as("a beam", "holds"), say("breaks")),
    ),
]


class Vote(NamedTuple):
    setup: str
    given: kit.Table
    heaviest: Fraction
    with_it: list[Fraction]  # the weights of all that agree with the heaviest, and its own
    against: list[Fraction]

    def tally(self) -> kit.Step:
        sums = (
            " + ".join(map(kit.decimal, side)) + f" = {kit.latex(total(side))}" for side in (self.with_it, self.against)
        )
        sentence = say("Each outcome is as probable as the hypotheses that predict it, taken together.")
        return kit.Step(sentence, r" \qquad ".join(sums))


def _vote(rng: RandomState) -> Vote | None:
    """One hypothesis is the heaviest, and each outcome has two or more on its side."""
    (setup, labels), weights = kit.pick(rng, STORIES), shares(rng, 5, 20)
    says, heaviest = [kit.pick(rng, labels) for _ in weights], max(weights)
    if weights.count(heaviest) > 1 or min(map(says.count, labels)) < 2:
        return None
    favoured, pairs = says[weights.index(heaviest)], list(zip(weights, says, strict=True))
    rows = [(name, kit.decimal(weight), label) for name, (weight, label) in zip("ABCDE", pairs, strict=True)]
    return Vote(
        setup,
        kit.Table(say("The hypotheses"), [say("hypothesis"), say("posterior"), say("predicts")], rows),
        heaviest,
        [weight for weight, label in pairs if label == favoured],
        [weight for weight, label in pairs if label != favoured],
    )


def map_error(rng: RandomState) -> kit.Scene | None:
    if not (vote := _vote(rng)):
        return None
    error = total(vote.against)
    slips = [
        kit.Slip("right", say("That is the probability that its prediction is right."), 1 - error),
        kit.Slip(
            "false",
            say("That is the chance that it is false. A false hypothesis can still predict rightly."),
            1 - vote.heaviest,
        ),
    ]
    question = say(
        "You follow the most probable hypothesis alone. What is the probability that its prediction is wrong?"
    )
    last = kit.Step(say("It is wrong when the other outcome happens."), kit.latex(error))
    return kit.Scene(
        vote.setup, kit.Probability(question, error, slips), working=[vote.tally(), last], given=[vote.given]
    )


def gibbs_error(rng: RandomState) -> kit.Scene | None:
    if not (vote := _vote(rng)):
        return None
    p = total(vote.with_it)
    error = 2 * p * (1 - p)
    slips = [
        kit.Slip("vote", say("That is the error of the Bayes-optimal vote."), min(p, 1 - p)),
        kit.Slip("one way", say("That counts only one of the two ways to be wrong."), error / 2),
        kit.Slip("right", say("That is the probability that its prediction is right."), 1 - error),
    ]
    question = say(
        "The Gibbs classifier draws one hypothesis by its posterior, and follows it. What is the probability that its "
        "prediction is wrong?"
    )
    last = kit.Step(
        say("It is wrong if it predicts one outcome and the other happens, which can be either way round."),
        f"{weighted_sum([p, 1 - p], [1 - p, p])} = {kit.latex(error)}",
    )
    return kit.Scene(
        vote.setup, kit.Probability(question, error, slips), working=[vote.tally(), last], given=[vote.given]
    )


def update_and_vote(rng: RandomState) -> kit.Scene:
    (setup, (label, _)), priors = kit.pick(rng, STORIES), shares(rng, 3)
    fits, chances = kit.picks(rng, TENTHS, 3), dict(zip("ABC", kit.picks(rng, TENTHS, 3), strict=True))
    table = bayes_table(priors, {h: [fit] for h, fit in zip(chances, fits, strict=True)})
    chance = total(table.posterior[h] * chances[h] for h in chances)
    slips = [
        kit.Slip("best alone", say("That trusts the most probable hypothesis alone."), chances[table.winners[0]]),
        kit.Slip(
            "prior",
            say("That weighs by the priors, and ignores the data."),
            total(table.prior[h] * chances[h] for h in chances),
        ),
        kit.Slip(
            "joint",
            say("That weighs by prior × likelihood, and does not divide by the evidence."),
            chance * table.evidence,
        ),
    ]
    working = [
        kit.Step(
            say("First find the posteriors: prior × likelihood, divided by the sum of those products."),
            r" \qquad ".join(
                rf"P({h} \mid D) = {kit.latex(table.joint[h])} \div {kit.latex(table.evidence)} = {kit.latex(p)}"
                for h, p in table.posterior.items()
            ),
        ),
        kit.Step(
            say("Then weigh what each hypothesis predicts by its posterior."),
            f"{weighted_sum(table.posterior.values(), chances.values())} = {kit.latex(chance)}",
        ),
    ]
    columns = [say("hypothesis"), say("prior"), say("likelihood"), say("P({outcome})", outcome=label)]
    rows = [[h, *map(kit.decimal, (table.prior[h], table.likelihood[h], chances[h]))] for h in chances]
    question = say("Taking all of them into account, what is the probability of {outcome}?", outcome=kit.quoted(label))
    setup = kit.sentences(
        setup, say("The table gives the likelihood of your earlier data under each, and what each predicts.")
    )
    given = kit.Table(say("The hypotheses"), columns, rows)
    return kit.Scene(setup, kit.Probability(question, chance, slips), working=working, given=[given])


EXERCISES = [
    ByHand("map-error", say("The error of the best hypothesis"), map_error),
    ByHand("gibbs-error", say("The error of the Gibbs classifier"), gibbs_error),
    ByHand("update-and-vote", say("From priors to a prediction"), update_and_vote),
]
