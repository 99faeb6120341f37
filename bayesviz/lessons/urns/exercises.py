"""Word problems on drawing from one of several containers."""

from fractions import Fraction
from typing import NamedTuple

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.word_problems import (
    ByHand,
    bayes_table,
    likelihood_step,
    mean,
    posterior_problem,
    total,
    weighted_sum,
)


class Story(NamedTuple):
    setup: str
    columns: tuple[str, str, str]
    one: str  # a question on the first kind
    two: str  # what was drawn without replacement
    again: str  # what was drawn and put back, and the question on the next


STORIES = [
    Story(
        say("Bags of sweets lie on a table, and they all look alike. You pick one bag at random."),
        (say("bag"), say("toffees"), say("mints")),
        say("You take one sweet from it without looking. What is the probability that it is a toffee?"),
        say("You eat two of its sweets, taken without looking, and both are toffees."),
        say(
            "You take a sweet from it without looking, see a toffee, and put it back. What is the probability that a "
            "second try from the same bag also gives a toffee?"
        ),
    ),
    Story(
        say("The labels have come off some boxes of fuses. An electrician picks one box at random."),
        (say("box"), say("sound fuses"), say("blown fuses")),
        say("One fuse is taken from it at random. What is the probability that it is sound?"),
        say("Two different fuses are taken from it at random, and both are sound."),
        say(
            "A fuse taken from it at random proves sound, and goes back in. What is the probability that the next one "
            "taken at random from that box is sound too?"
        ),
    ),
    Story(
        say("A stall at a fair has several drums of tickets. You are led to one of them, each being equally likely."),
        (say("drum"), say("prize tickets"), say("blanks")),
        say("You draw one ticket from it. What is the probability that you win a prize?"),
        say("You draw two tickets from it at once, and both win a prize."),
        say(
            "You draw a prize ticket, which is then mixed back in. What is the probability that a second draw from the "
            "same drum wins as well?"
        ),
    ),
]
Contents = dict[str, tuple[int, int]]


def _containers(rng: RandomState, sizes: list[int]) -> tuple[Story, Contents, kit.Table]:
    story, contents = kit.pick(rng, STORIES), {}
    for name, size in zip("ABC", sizes, strict=False):
        first = kit.pick(rng, range(2, size))
        contents[name] = first, size - first
    return story, contents, kit.Table(say("The contents"), story.columns, [(h, *each) for h, each in contents.items()])


def evidence(rng: RandomState) -> kit.Scene:
    story, contents, table = _containers(rng, kit.picks(rng, [4, 5, 6, 8, 10, 12], 3))
    chances = [Fraction(first, first + second) for first, second in contents.values()]
    pooled = Fraction(sum(first for first, _ in contents.values()), sum(map(sum, contents.values())))
    slips = [
        kit.Slip(
            "pooled", say("That pours everything together, so a fuller row counts for more than its prior."), pooled
        ),
        kit.Slip(
            "no prior", say("That adds the likelihoods. Each must first be multiplied by its prior."), total(chances)
        ),
    ]
    step = kit.Step(
        say("Find the chance in each row of the table, multiply it by that row’s prior, and add."),
        f"P(D) = {weighted_sum([Fraction(1, 3)] * 3, chances)} = {kit.latex(mean(chances))}",
    )
    return kit.Scene(story.setup, kit.Probability(story.one, mean(chances), slips), working=[step], given=[table])


def without_replacement(rng: RandomState) -> kit.Scene:
    story, contents, given = _containers(rng, [kit.pick(rng, range(5, 11))] * 3)
    h, priors = kit.pick(rng, "ABC"), [Fraction(1, 3)] * 3
    factors = {name: [Fraction(a, a + b), Fraction(a - 1, a + b - 1)] for name, (a, b) in contents.items()}
    replaced = bayes_table(priors, {name: [first, first] for name, (first, _) in factors.items()})
    return posterior_problem(
        story.setup,
        [given],
        say("{drawn} What is the probability that they came from {name}?", drawn=story.two, name=h),
        bayes_table(priors, factors),
        h,
        likelihood_step(
            say("In each row, the second draw finds one fewer of that kind, and one fewer in all."), factors
        ),
        kit.Slip("replaced", say("That would be right if the first had been put back."), replaced.posterior[h]),
    )


def next_draw(rng: RandomState) -> kit.Scene:
    story, contents, given = _containers(rng, [kit.pick(rng, range(5, 11))] * kit.pick(rng, [2, 3]))
    factors = {name: [Fraction(a, a + b)] for name, (a, b) in contents.items()}
    table = bayes_table([Fraction(1, len(factors))] * len(factors), factors)
    chance = total(table.posterior[h] * table.likelihood[h] for h in factors)
    slips = [
        kit.Slip(
            "no update", say("That was the chance before the first draw, which has changed the odds."), table.evidence
        ),
        kit.Slip("best alone", say("That trusts the most probable row alone."), max(table.likelihood.values())),
        kit.Slip("both", say("That is the chance of both draws, but the first is known."), chance * table.evidence),
    ]
    working = [
        kit.Step(
            say("First find each row’s posterior. The priors are equal, so it is that row’s share of the likelihoods."),
            r" \qquad ".join(rf"P({h} \mid D) = {kit.latex(p)}" for h, p in table.posterior.items()),
        ),
        kit.Step(
            say("Then weigh each row’s chance by its posterior."),
            f"{weighted_sum(table.posterior.values(), table.likelihood.values())} = {kit.latex(chance)}",
        ),
    ]
    return kit.Scene(story.setup, kit.Probability(story.again, chance, slips), working=working, given=[given])


EXERCISES = [
    ByHand("evidence", say("The chance of the data"), evidence),
    ByHand("without-replacement", say("Two draws without replacement"), without_replacement),
    ByHand("next-draw", say("The next draw"), next_draw),
]
