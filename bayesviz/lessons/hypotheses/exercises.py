"""Word problems on three rival explanations and two clues."""

from fractions import Fraction
from typing import NamedTuple

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.word_problems import TENTHS, ByHand, bayes_table, likelihood_step, posterior_problem, shares


class Story(NamedTuple):
    setup: str
    hypotheses: tuple[str, str, str]
    clues: tuple[str, str]
    first: str  # the first clue is seen, and nothing is known of the second
    both: str
    first_only: str  # the second is known to be absent


STORIES = [
    Story(
        say("A web shop has gone down, for exactly one of three reasons."),
        (say("full disk"), say("network fault"), say("bad update")),
        (say("slow replies"), say("errors in the log")),
        say("Its replies were slow. Nobody has read the log yet."),
        say("Its replies were slow, and there are errors in the log."),
        say("Its replies were slow, but the log shows no errors."),
    ),
    Story(
        say("A house plant is ailing, from exactly one of three causes."),
        (say("too much water"), say("pests"), say("too little light")),
        (say("yellow leaves"), say("drooping stem")),
        say("You are told only that its leaves are yellow."),
        say("Its leaves are yellow, and its stem droops."),
        say("Its leaves are yellow, but its stem does not droop."),
    ),
    Story(
        say("Only three kinds of small bird live in a wood, and you spot one."),
        (say("finch"), say("warbler"), say("wren")),
        (say("near the stream"), say("singing")),
        say("It is near the stream. The water is too loud for you to tell whether it sings."),
        say("It is near the stream, and it is singing."),
        say("It is near the stream, and it is not singing."),
    ),
]
INDEPENDENT = say("Under each hypothesis, the two clues are independent.")
Clues = dict[str, list[Fraction]]


def _case(rng: RandomState) -> tuple[Story, list[Fraction], Clues, kit.Table]:
    story, priors = kit.pick(rng, STORIES), shares(rng, 3)
    clues = {h: kit.picks(rng, TENTHS, 2) for h in story.hypotheses}
    columns = [say("hypothesis, h"), say("prior"), *(say("P({clue} | h)", clue=clue) for clue in story.clues)]
    rows = [[h, *map(kit.decimal, [prior, *clues[h]])] for h, prior in zip(clues, priors, strict=True)]
    return story, priors, clues, kit.Table(say("What is known"), columns, rows)


def _question(h: str) -> str:
    return say("What is the probability of {name} now?", name=kit.quoted(h))


def two_clues(rng: RandomState) -> kit.Scene:
    story, priors, clues, given = _case(rng)
    h = kit.pick(rng, story.hypotheses)
    first = bayes_table(priors, {name: each[:1] for name, each in clues.items()})
    return posterior_problem(
        kit.sentences(story.setup, story.both, INDEPENDENT),
        [given],
        _question(h),
        bayes_table(priors, clues),
        h,
        likelihood_step(say("Under each hypothesis, multiply the probabilities of the two clues."), clues),
        kit.Slip("one clue", say("That uses only the first clue."), first.posterior[h]),
    )


def absent_clue(rng: RandomState) -> kit.Scene:
    story, priors, clues, given = _case(rng)
    h = kit.pick(rng, story.hypotheses)
    factors = {name: [seen, 1 - absent] for name, (seen, absent) in clues.items()}
    first = bayes_table(priors, {name: each[:1] for name, each in clues.items()})
    return posterior_problem(
        kit.sentences(story.setup, story.first_only, INDEPENDENT),
        [given],
        _question(h),
        bayes_table(priors, factors),
        h,
        likelihood_step(say("A clue that is absent is evidence too. Its factor is 1 minus its probability."), factors),
        kit.Slip("one clue", say("That leaves out the absent clue, which is evidence too."), first.posterior[h]),
        kit.Slip("present", say("That counts the absent clue as seen."), bayes_table(priors, clues).posterior[h]),
    )


def odds(rng: RandomState) -> kit.Scene | None:
    story, priors, clues, given = _case(rng)
    h, rival = kit.picks(rng, story.hypotheses, 2)
    table = bayes_table(priors, {name: each[:1] for name, each in clues.items()})
    before, ratio = table.prior[h] / table.prior[rival], table.likelihood[h] / table.likelihood[rival]
    if 1 in (ratio, before * ratio):
        return None
    question = say(
        "What are the posterior odds of {name} against {rival}? Give one number: the first posterior divided by the "
        "second.",
        name=kit.quoted(h),
        rival=kit.quoted(rival),
    )
    slips = [
        kit.Slip("ratio", say("That is the likelihood ratio. It still has to be multiplied by the prior odds."), ratio),
        kit.Slip("prior", say("Those are the prior odds, which take no account of the clue."), before),
        kit.Slip("inverted", say("Those are the odds the other way round."), 1 / (before * ratio)),
        kit.Slip(
            "probability", say("That is a probability. Odds divide one probability by another."), table.posterior[h]
        ),
    ]
    step = kit.Step(
        say("Multiply the prior odds by the likelihood ratio of what was seen. The third hypothesis plays no part."),
        rf"\frac{{{kit.decimal(table.prior[h])}}}{{{kit.decimal(table.prior[rival])}}} \cdot "
        rf"\frac{{{kit.decimal(table.likelihood[h])}}}{{{kit.decimal(table.likelihood[rival])}}}"
        f" = {kit.latex(before * ratio)}",
    )
    answer = kit.Answer(question, before * ratio, slips)
    return kit.Scene(kit.sentences(story.setup, story.first), answer, working=[step], given=[given])


EXERCISES = [
    ByHand("two-clues", say("Two clues"), two_clues),
    ByHand("absent-clue", say("A clue that is absent"), absent_clue),
    ByHand("odds", say("Posterior odds"), odds),
]
