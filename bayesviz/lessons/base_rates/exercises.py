"""Word problems on a test for something rare."""

from fractions import Fraction
from typing import NamedTuple

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.word_problems import ByHand, bayes_table, likelihood_step, posterior_problem, times

ABSENT = "absent"  # the other hypothesis, which no sentence names


class Story(NamedTuple):
    setup: str
    present: str
    missed: str  # each of these is a question
    twice: str
    false_alarms: str


class Rates(NamedTuple):
    base: Fraction
    sensitivity: Fraction
    false_positive: Fraction


def _stories(cases: int, **rates: str) -> list[Story]:
    return [
        Story(
            say(
                "At a shipyard, {base} of welds are cracked. A scanner flags {sensitivity} of the cracked welds, and "
                "{false_positive} of the sound ones.",
                **rates,
            ),
            say("a crack"),
            say("A weld is not flagged. What is the probability that it is cracked all the same?"),
            say(
                "A weld is scanned twice, and flagged both times. Given its state, the scans are independent. What is "
                "the probability that it is cracked?"
            ),
            say("The yard scans {cases:,} welds. How many should it expect to be sound and yet flagged?", cases=cases),
        ),
        Story(
            say(
                "In a herd, {base} of the cows carry an infection. A milk test is positive for {sensitivity} of the "
                "carriers, and for {false_positive} of the other cows.",
                **rates,
            ),
            say("the infection"),
            say("A cow tests negative. What is the probability that it is a carrier?"),
            say(
                "A cow tests positive on two days. Given whether it is a carrier, the tests are independent. What is "
                "the probability that it is one?"
            ),
            say("A vet tests {cases:,} cows. How many false positives should the vet expect?", cases=cases),
        ),
        Story(
            say(
                "Of the claims that reach an insurer, {base} are false. A review marks {sensitivity} of the false "
                "claims as suspect, and also {false_positive} of the honest ones.",
                **rates,
            ),
            say("a false claim"),
            say("A claim passes its review unmarked. What is the probability that it is false?"),
            say(
                "Two such reviews both mark a claim. Given whether it is false, they are independent. What is the "
                "probability that it is false?"
            ),
            say("Among {cases:,} claims, how many should be expected to be honest and yet marked?", cases=cases),
        ),
    ]


def _test(rng: RandomState) -> tuple[Story, Rates, int]:
    percentages = range(1, 41), range(60, 100, 5), [2, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30]
    rates = Rates(*(Fraction(kit.pick(rng, each), 100) for each in percentages))
    cases = kit.pick(rng, [10_000, 20_000, 50_000])
    stories = _stories(cases, **{name: kit.percent(rate) for name, rate in rates._asdict().items()})
    return kit.pick(rng, stories), rates, cases


def all_clear(rng: RandomState) -> kit.Scene:
    story, (base, sensitivity, false_positive), _ = _test(rng)
    table = bayes_table([base, 1 - base], {story.present: [1 - sensitivity], ABSENT: [1 - false_positive]})
    step = kit.Step(
        say("The test found nothing, so each likelihood is 1 minus the rate in the story."),
        rf"1 - {kit.latex(sensitivity)} = {kit.latex(1 - sensitivity)} \qquad "
        f"1 - {kit.latex(false_positive)} = {kit.latex(1 - false_positive)}",
    )
    return posterior_problem(story.setup, [], story.missed, table, story.present, step)


def second_test(rng: RandomState) -> kit.Scene:
    story, (base, sensitivity, false_positive), _ = _test(rng)
    factors = {story.present: [sensitivity] * 2, ABSENT: [false_positive] * 2}
    once = bayes_table([base, 1 - base], {h: each[:1] for h, each in factors.items()})
    return posterior_problem(
        story.setup,
        [],
        story.twice,
        bayes_table([base, 1 - base], factors),
        story.present,
        likelihood_step(say("The two results are independent, so square each rate."), factors),
        kit.Slip(
            "once", say("That is the posterior after one result, and there are two."), once.posterior[story.present]
        ),
    )


def false_alarms(rng: RandomState) -> kit.Scene:
    story, (base, sensitivity, false_positive), cases = _test(rng)
    wrong, right = int(cases * (1 - base) * false_positive), int(cases * base * sensitivity)
    slips = [
        kit.Slip(
            "all cases", say("That applies the false-positive rate to all the cases."), int(cases * false_positive)
        ),
        kit.Slip("all alarms", say("That counts the true positives as well."), wrong + right),
        kit.Slip("missed", say("Those are the false negatives: the cases that are missed."), int(cases * base) - right),
    ]
    step = kit.Step(
        say("First count the cases in which nothing is wrong. The false-positive rate applies to those alone."),
        f"{times(cases, 1 - base, false_positive)} = {kit.latex(wrong)}",
    )
    return kit.Scene(story.setup, kit.Answer(story.false_alarms, wrong, slips), working=[step])


EXERCISES = [
    ByHand("all-clear", say("After a negative result"), all_clear),
    ByHand("false-alarms", say("Counting false positives"), false_alarms),
    ByHand("second-test", say("A second positive result"), second_test),
]
