"""Word problems on a Metropolis chain among five hypotheses."""

from fractions import Fraction
from typing import NamedTuple

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.word_problems import TENTHS, ByHand, total

STORIES = [
    (say("A Metropolis chain explores how many apples a basket holds."), say("apples")),
    (say("A Metropolis chain explores on which day a machine began to drift."), say("day")),
    (say("A Metropolis chain explores how many foxes live in a valley."), say("foxes")),
]
PROPOSALS = say(
    "The table has all the hypotheses. The chain proposes one more or one less, with equal chance, and refuses to "
    "leave the table."
)


class Chain(NamedTuple):
    setup: str
    given: kit.Table
    prior: dict[int, int]
    likelihood: dict[int, Fraction]
    here: int  # never at an end

    def height(self, h: int) -> Fraction:
        return self.prior[h] * self.likelihood[h]

    def ratio(self, there: int) -> Fraction:
        return self.height(there) / self.height(self.here)

    def acceptance(self, there: int) -> Fraction:
        return min(self.ratio(there), Fraction(1))

    def accepting(self, there: int) -> str:
        top, bottom = (rf"{self.prior[h]} \cdot {kit.decimal(self.likelihood[h])}" for h in (there, self.here))
        return rf"\min\left(1, \frac{{{top}}}{{{bottom}}}\right) = {kit.latex(self.acceptance(there))}"


def _chain(rng: RandomState) -> Chain:
    (setup, unknown), first = kit.pick(rng, STORIES), kit.pick(rng, range(3, 12))
    states = range(first, first + 5)
    prior = {h: kit.pick(rng, range(1, 6)) for h in states}
    likelihood = dict(zip(states, kit.picks(rng, TENTHS, 5), strict=True))
    rows: list[list[str | int]] = [[h, prior[h], kit.decimal(likelihood[h])] for h in states]
    given = kit.Table(say("The hypotheses"), [unknown, say("prior weight"), say("likelihood")], rows)
    return Chain(kit.sentences(setup, PROPOSALS), given, prior, likelihood, kit.pick(rng, states[1:-1]))


RULE = say("A move is accepted with the ratio of prior × likelihood, new over old, or for certain if that exceeds 1.")


def acceptance(rng: RandomState) -> kit.Scene:
    chain = _chain(rng)
    here, there = chain.here, chain.here + kit.pick(rng, [-1, 1])
    ratio = chain.ratio(there)
    slips = [
        kit.Slip(
            "no prior",
            say("That is the ratio of the likelihoods, without the priors."),
            chain.likelihood[there] / chain.likelihood[here],
        ),
        kit.Slip("inverted", say("That ratio is upside down. The proposal goes on top."), 1 / ratio),
        kit.Slip(
            "share",
            say("That divides by the sum of both. Metropolis divides by the old one alone."),
            ratio / (1 + ratio),
        ),
    ]
    question = say(
        "The chain is at {here} and proposes {there}. What is the probability that it accepts?", here=here, there=there
    )
    answer = kit.Probability(question, chain.acceptance(there), slips)
    return kit.Scene(chain.setup, answer, working=[kit.Step(RULE, chain.accepting(there))], given=[chain.given])


def staying(rng: RandomState) -> kit.Scene:
    chain = _chain(rng)
    near = chain.here - 1, chain.here + 1
    moving = total(map(chain.acceptance, near)) / 2
    slips = [
        kit.Slip("moving", say("That is the probability that it moves."), moving),
        kit.Slip("uncapped", say("That lets a chance of acceptance exceed 1."), 1 - total(map(chain.ratio, near)) / 2),
        kit.Slip("no proposal", say("That forgets that each move is proposed only half of the time."), 2 - 2 * moving),
    ]
    refusals = " + ".join(rf"\frac{{1}}{{2}} \left(1 - {kit.latex(chain.acceptance(h))}\right)" for h in near)
    working = [
        kit.Step(RULE, r" \qquad ".join(map(chain.accepting, near))),
        kit.Step(
            say("The chain stays if it refuses whichever move it proposed."), f"{refusals} = {kit.latex(1 - moving)}"
        ),
    ]
    question = say(
        "The chain is at {here}. What is the probability that it is still there after one step?", here=chain.here
    )
    return kit.Scene(chain.setup, kit.Probability(question, 1 - moving, slips), working=working, given=[chain.given])


def long_run(rng: RandomState) -> kit.Scene:
    chain = _chain(rng)
    h, heights = chain.here, list(map(chain.height, chain.prior))
    share = chain.height(h) / total(heights)
    slips = [
        kit.Slip(
            "no prior",
            say("That leaves out the prior weights."),
            chain.likelihood[h] / total(chain.likelihood.values()),
        ),
        kit.Slip(
            "even",
            say("The proposals are even, but the refusals hold the chain where the posterior is high."),
            Fraction(1, 5),
        ),
        kit.Slip(
            "joint",
            say("That is prior × likelihood. It still has to be divided by the evidence."),
            chain.height(h) / sum(chain.prior.values()),
        ),
    ]
    step = kit.Step(
        say(
            "In the long run the chain visits each hypothesis as often as its posterior: its share of prior × "
            "likelihood."
        ),
        rf"\frac{{{kit.decimal(chain.height(h))}}}{{{' + '.join(map(kit.decimal, heights))}}} = {kit.latex(share)}",
    )
    question = say("In the long run, what share of its steps does the chain spend at {here}?", here=h)
    return kit.Scene(chain.setup, kit.Probability(question, share, slips), working=[step], given=[chain.given])


EXERCISES = [
    ByHand("acceptance", say("Accepting a move"), acceptance),
    ByHand("staying", say("Staying put"), staying),
    ByHand("long-run", say("Where the chain spends its time"), long_run),
]
