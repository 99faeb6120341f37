"""Word problems on a bandit with three arms, which are choices that each win with a fixed, unknown probability."""

from fractions import Fraction
from typing import NamedTuple

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics import tex
from bayesviz.topics.word_problems import TENTHS, Exercises, WordProblem, mean, redraw_if, total

EXERCISES = Exercises()
SCENARIOS = [  # Each has the opening of a problem, and its word for an arm.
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
    win_probability: Fraction

    @property
    def plays(self) -> int:
        return self.wins + self.losses

    @property
    def frequency(self) -> Fraction:
        return Fraction(self.wins, self.plays)


def _start_problem(rng: RandomState, show_probabilities: bool) -> tuple[WordProblem, list[Arm]]:
    setup, arm_word = kit.pick(rng, SCENARIOS)
    arms = []
    for name, probability in zip("ABC", kit.picks(rng, TENTHS, 3), strict=True):
        # Each arm has from 3 to 10 plays. Its probability is in tenths, so a random digit decides a play.
        results = [kit.pick(rng, range(10)) < 10 * probability for _ in range(kit.pick(rng, range(3, 11)))]
        arms.append(Arm(name, results.count(True), results.count(False), probability))
    columns = [arm_word, say("wins"), say("losses"), *([say("true chance")] if show_probabilities else [])]
    problem = WordProblem(setup)
    problem.add_table(say("The records"), columns, [arm[: len(columns)] for arm in arms])
    return problem, arms


@EXERCISES.add("two-wins", say("Two more wins"))
def two_wins_problem(rng: RandomState) -> kit.Scene:
    problem, arms = _start_problem(rng, show_probabilities=False)
    arm = kit.pick(rng, arms)
    first = Fraction(arm.wins + 1, arm.plays + 2)
    second = Fraction(arm.wins + 2, arm.plays + 3)
    factors = (tex.frac(f"{arm.wins + extra} + 1", f"{arm.plays + extra} + 2") for extra in (0, 1))
    problem.add_setup(say("The chances are independent, each with a flat prior, Beta(1, 1)."))
    problem.add_step(
        say(
            "With a flat prior, the next play wins with chance (wins + 1) / (plays + 2). Count that win before the "
            "second."
        ),
        r" \cdot ".join(factors) + f" = {kit.latex(first * second)}",
    )
    problem.add_mistake(
        "squared", say("That squares the first chance. A first win makes the second more probable."), first**2
    )
    problem.add_mistake("frequency", say("That takes the frequency so far for the true chance."), arm.frequency**2)
    problem.add_mistake("one", say("That is the probability of one win."), first)
    question = say("You choose {name} twice more. What is the probability that it wins both times?", name=arm.name)
    return problem.ask_probability(question, first * second)


@EXERCISES.add("epsilon-greedy", say("One play of ε-greedy"))
def epsilon_greedy_problem(rng: RandomState) -> kit.Scene:
    problem, arms = _start_problem(rng, show_probabilities=True)
    epsilon = kit.pick(rng, TENTHS[:5])
    *_, runner_up, leader = sorted(arms, key=lambda arm: arm.frequency)
    redraw_if(runner_up.frequency == leader.frequency)
    leader_chance = leader.win_probability
    mean_of_all = mean([arm.win_probability for arm in arms])
    mean_of_others = mean([arm.win_probability for arm in arms if arm != leader])
    answer = (1 - epsilon) * leader_chance + epsilon * mean_of_all
    problem.add_step(
        say("The records decide which one leads, but the true chances decide what it wins."),
        *(f"{arm.name}: {kit.latex(arm.frequency)}" for arm in arms),
    )
    problem.add_step(
        say("{name} leads. Mix its true chance with the mean of all three.", name=leader.name),
        f"{tex.weighted_sum([1 - epsilon, epsilon], [leader_chance, mean_of_all])} = {kit.latex(answer)}",
    )
    problem.add_mistake("greedy", say("That is the leader’s chance, and leaves out the exploring."), leader_chance)
    by_others = (1 - epsilon) * leader_chance + epsilon * mean_of_others
    problem.add_mistake(
        "others", say("That explores only the other two. The random choice may be the leader too."), by_others
    )
    by_frequency = (1 - epsilon) * leader.frequency + epsilon * mean_of_all
    problem.add_mistake("frequency", say("That takes the leader’s share of wins for its true chance."), by_frequency)
    question = say(
        "With probability {epsilon}, ε-greedy plays any of the three at random. Otherwise it plays the one with the "
        "highest share of wins so far. Given the true chances, what is the probability that its next play wins?",
        epsilon=kit.decimal(epsilon),
    )
    return problem.ask_probability(question, answer)


@EXERCISES.add("regret", say("Regret"))
def regret_problem(rng: RandomState) -> kit.Scene:
    problem, arms = _start_problem(rng, show_probabilities=True)
    best = max(arm.win_probability for arm in arms)
    plays = [arm.plays for arm in arms]
    gaps = [best - arm.win_probability for arm in arms]
    regret = total(count * gap for count, gap in zip(plays, gaps, strict=True))
    wins, n = sum(arm.wins for arm in arms), sum(plays)
    problem.add_step(
        say("Each play costs the gap between the best true chance and that of the choice, whether it won or lost."),
        f"{tex.weighted_sum(plays, gaps)} = {kit.latex(regret)}",
    )
    problem.add_mistake(
        "luck", say("That compares with the wins that happened, so it counts luck too."), n * best - wins
    )
    problem.add_mistake("losses", say("That counts all losses, but even the best choice loses at times."), n - wins)
    problem.add_mistake("per play", say("That is the regret of an average play, and not of all."), regret / n)
    question = say(
        "What is the regret of these plays: how many more wins would the best choice be expected to give, by the true "
        "chances, than the choices that were made?"
    )
    return problem.ask_number(question, regret)
