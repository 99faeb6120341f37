"""Word problems on a Metropolis chain whose states are five hypotheses, numbered in a row.

The first argument of `EXERCISES.add` and of `add_mistake` is an id.
"""

from fractions import Fraction
from typing import NamedTuple

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics import tex
from bayesviz.topics.word_problems import TENTHS, Exercises, WordProblem, total

EXERCISES = Exercises()
SCENARIOS = [  # Each has an opening sentence, and the heading of the column of hypotheses.
    (say("A Metropolis chain explores how many apples a basket holds."), say("apples")),
    (say("A Metropolis chain explores on which day a machine began to drift."), say("day")),
    (say("A Metropolis chain explores how many foxes live in a valley."), say("foxes")),
]
PROPOSALS = say(
    "The table has all the hypotheses. The chain proposes one more or one less, with equal chance, and refuses to "
    "leave the table."
)
ACCEPTANCE_RULE = say(
    "A move is accepted with the ratio of prior × likelihood, new over old, or for certain if that exceeds 1."
)


class Chain(NamedTuple):
    prior: dict[int, int]  # unnormalised weights, by state
    likelihood: dict[int, Fraction]
    current: int  # never the first or the last state, so that it has two neighbours

    def joint(self, state: int) -> Fraction:
        return self.prior[state] * self.likelihood[state]

    def ratio(self, proposal: int) -> Fraction:
        return self.joint(proposal) / self.joint(self.current)

    def acceptance(self, proposal: int) -> Fraction:
        return min(self.ratio(proposal), Fraction(1))

    def acceptance_formula(self, proposal: int) -> str:
        new, old = (rf"{self.prior[h]} \cdot {kit.decimal(self.likelihood[h])}" for h in (proposal, self.current))
        return rf"\min\left(1, {tex.frac(new, old)}\right) = {kit.latex(self.acceptance(proposal))}"


def _start_problem(rng: RandomState) -> tuple[WordProblem, Chain]:
    setup, heading = kit.pick(rng, SCENARIOS)
    first = kit.pick(rng, range(3, 12))
    states = range(first, first + 5)
    prior = {h: kit.pick(rng, range(1, 6)) for h in states}
    likelihood = dict(zip(states, kit.picks(rng, TENTHS, 5), strict=True))
    problem = WordProblem(setup, PROPOSALS)
    columns = [heading, say("prior weight"), say("likelihood")]
    problem.add_table(say("The hypotheses"), columns, [(h, prior[h], likelihood[h]) for h in states])
    return problem, Chain(prior, likelihood, kit.pick(rng, states[1:-1]))


@EXERCISES.add("acceptance", say("Accepting a move"))
def acceptance_problem(rng: RandomState) -> kit.Scene:
    problem, chain = _start_problem(rng)
    old = chain.current
    new = old + kit.pick(rng, [-1, 1])
    ratio = chain.ratio(new)
    likelihood_ratio = chain.likelihood[new] / chain.likelihood[old]
    problem.add_step(ACCEPTANCE_RULE, chain.acceptance_formula(new))
    problem.add_mistake("no prior", say("That is the ratio of the likelihoods, without the priors."), likelihood_ratio)
    problem.add_mistake("inverted", say("That ratio is upside down. The proposal goes on top."), 1 / ratio)
    problem.add_mistake(
        "share", say("That divides by the sum of both. Metropolis divides by the old one alone."), ratio / (1 + ratio)
    )
    question = say(
        "The chain is at {here} and proposes {there}. What is the probability that it accepts?", here=old, there=new
    )
    return problem.ask_probability(question, chain.acceptance(new))


@EXERCISES.add("staying", say("Staying put"))
def rejection_problem(rng: RandomState) -> kit.Scene:
    problem, chain = _start_problem(rng)
    neighbours = chain.current - 1, chain.current + 1
    stay = 1 - total(map(chain.acceptance, neighbours)) / 2
    uncapped = 1 - total(map(chain.ratio, neighbours)) / 2
    terms = " + ".join(rf"\frac{{1}}{{2}} \left(1 - {kit.latex(chain.acceptance(h))}\right)" for h in neighbours)
    problem.add_step(ACCEPTANCE_RULE, *map(chain.acceptance_formula, neighbours))
    problem.add_step(say("The chain stays if it refuses whichever move it proposed."), f"{terms} = {kit.latex(stay)}")
    problem.add_mistake("moving", say("That is the probability that it moves."), 1 - stay)
    problem.add_mistake("uncapped", say("That lets a chance of acceptance exceed 1."), uncapped)
    problem.add_mistake("no proposal", say("That forgets that each move is proposed only half of the time."), 2 * stay)
    question = say(
        "The chain is at {here}. What is the probability that it is still there after one step?", here=chain.current
    )
    return problem.ask_probability(question, stay)


@EXERCISES.add("long-run", say("Where the chain spends its time"))
def stationary_distribution_problem(rng: RandomState) -> kit.Scene:
    problem, chain = _start_problem(rng)
    h = chain.current
    joints = list(map(chain.joint, chain.prior))
    posterior = chain.joint(h) / total(joints)
    problem.add_step(
        say(
            "In the long run the chain visits each hypothesis as often as its posterior: its share of prior × "
            "likelihood."
        ),
        f"{tex.frac(kit.decimal(chain.joint(h)), ' + '.join(map(kit.decimal, joints)))} = {kit.latex(posterior)}",
    )
    without_prior = chain.likelihood[h] / total(chain.likelihood.values())
    joint = chain.joint(h) / sum(chain.prior.values())
    problem.add_mistake("no prior", say("That leaves out the prior weights."), without_prior)
    problem.add_mistake(
        "even",
        say("The proposals are even, but the refusals hold the chain where the posterior is high."),
        Fraction(1, 5),
    )
    problem.add_mistake("joint", say("That is prior × likelihood. It still has to be divided by the evidence."), joint)
    question = say("In the long run, what share of its steps does the chain spend at {here}?", here=h)
    return problem.ask_probability(question, posterior)
