"""Word problems on choosing among three arms."""

from fractions import Fraction
from typing import NamedTuple

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.word_problems import TENTHS, ByHand, mean, total, weighted_sum

STORIES = [
    (
        say(
            "A website shows each visitor one of three banners. A click is a win, and each banner has its own fixed "
            "chance of one."
        ),
        say("banner"),
    ),
    (
        say(
            "An angler tries one of three baits at each cast. A bite is a win, and each bait has its own fixed chance "
            "of one."
        ),
        say("bait"),
    ),
    (
        say(
            "A router sends each packet by one of three routes. Arriving on time is a win, and each route has its own "
            "fixed chance of that."
        ),
        say("route"),
    ),
]


class Arm(NamedTuple):
    name: str
    wins: int
    losses: int
    chance: Fraction

    @property
    def plays(self) -> int:
        return self.wins + self.losses

    @property
    def frequency(self) -> Fraction:
        return Fraction(self.wins, self.plays)


def _arms(rng: RandomState, revealed: bool) -> tuple[str, list[Arm], kit.Table]:
    (setup, heading), arms = kit.pick(rng, STORIES), []
    for name, chance in zip("ABC", kit.picks(rng, TENTHS, 3), strict=True):
        results = [kit.pick(rng, range(10)) < 10 * chance for _ in range(kit.pick(rng, range(3, 11)))]
        arms.append(Arm(name, results.count(True), results.count(False), chance))
    columns = [heading, say("wins"), say("losses"), say("true chance")][: 3 + revealed]
    rows = [(arm.name, arm.wins, arm.losses, kit.decimal(arm.chance))[: len(columns)] for arm in arms]
    return setup, arms, kit.Table(say("The records"), columns, rows)


def two_wins(rng: RandomState) -> kit.Scene:
    setup, arms, given = _arms(rng, revealed=False)
    arm = kit.pick(rng, arms)
    first, second = Fraction(arm.wins + 1, arm.plays + 2), Fraction(arm.wins + 2, arm.plays + 3)
    slips = [
        kit.Slip(
            "squared", say("That squares the first chance. A first win makes the second more probable."), first**2
        ),
        kit.Slip("frequency", say("That takes the frequency so far for the true chance."), arm.frequency**2),
        kit.Slip("one", say("That is the probability of one win."), first),
    ]
    step = kit.Step(
        say(
            "With a flat prior, the next play wins with chance (wins + 1) / (plays + 2). Count that win before the "
            "second."
        ),
        rf"\frac{{{arm.wins} + 1}}{{{arm.plays} + 2}} \cdot \frac{{{arm.wins + 1} + 1}}{{{arm.plays + 1} + 2}}"
        f" = {kit.latex(first * second)}",
    )
    question = say("You choose {name} twice more. What is the probability that it wins both times?", name=arm.name)
    setup = kit.sentences(setup, say("The chances are independent, each with a flat prior, Beta(1, 1)."))
    return kit.Scene(setup, kit.Probability(question, first * second, slips), working=[step], given=[given])


def epsilon_greedy(rng: RandomState) -> kit.Scene | None:
    setup, arms, given = _arms(rng, revealed=True)
    epsilon = kit.pick(rng, TENTHS[:5])
    *_, second, leader = sorted(arms, key=lambda arm: arm.frequency)
    if second.frequency == leader.frequency:
        return None
    anyone, others = mean([arm.chance for arm in arms]), mean([arm.chance for arm in arms if arm != leader])
    chance = (1 - epsilon) * leader.chance + epsilon * anyone
    slips = [
        kit.Slip("greedy", say("That is the leader’s chance, and leaves out the exploring."), leader.chance),
        kit.Slip(
            "others",
            say("That explores only the other two. The random choice may be the leader too."),
            (1 - epsilon) * leader.chance + epsilon * others,
        ),
        kit.Slip(
            "frequency",
            say("That takes the leader’s share of wins for its true chance."),
            (1 - epsilon) * leader.frequency + epsilon * anyone,
        ),
    ]
    working = [
        kit.Step(
            say("The records decide which one leads, but the true chances decide what it wins."),
            r" \qquad ".join(f"{arm.name}: {kit.latex(arm.frequency)}" for arm in arms),
        ),
        kit.Step(
            say("{name} leads. Mix its true chance with the mean of all three.", name=leader.name),
            f"{weighted_sum([1 - epsilon, epsilon], [leader.chance, anyone])} = {kit.latex(chance)}",
        ),
    ]
    question = say(
        "With probability {epsilon}, ε-greedy plays any of the three at random. Otherwise it plays the one with the "
        "highest share of wins so far. Given the true chances, what is the probability that its next play wins?",
        epsilon=kit.decimal(epsilon),
    )
    return kit.Scene(setup, kit.Probability(question, chance, slips), working=working, given=[given])


def regret(rng: RandomState) -> kit.Scene:
    setup, arms, given = _arms(rng, revealed=True)
    best, plays = max(arm.chance for arm in arms), [arm.plays for arm in arms]
    gaps = [best - arm.chance for arm in arms]
    lost = total(n * gap for n, gap in zip(plays, gaps, strict=True))
    slips = [
        kit.Slip(
            "luck",
            say("That compares with the wins that happened, so it counts luck too."),
            sum(plays) * best - sum(arm.wins for arm in arms),
        ),
        kit.Slip(
            "losses",
            say("That counts all losses, but even the best choice loses at times."),
            sum(arm.losses for arm in arms),
        ),
        kit.Slip("per play", say("That is the regret of an average play, and not of all."), lost / sum(plays)),
    ]
    step = kit.Step(
        say("Each play costs the gap between the best true chance and that of the choice, whether it won or lost."),
        f"{weighted_sum(plays, gaps)} = {kit.latex(lost)}",
    )
    question = say(
        "What is the regret of these plays: how many more wins would the best choice be expected to give, by the true "
        "chances, than the choices that were made?"
    )
    return kit.Scene(setup, kit.Answer(question, lost, slips), working=[step], given=[given])


EXERCISES = [
    ByHand("two-wins", say("Two more wins"), two_wins),
    ByHand("epsilon-greedy", say("One play of ε-greedy"), epsilon_greedy),
    ByHand("regret", say("Regret"), regret),
]
