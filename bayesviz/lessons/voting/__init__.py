"""The best hypothesis is not the best prediction."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.inference.voting import Vote
from bayesviz.kit import plural, say
from bayesviz.lessons.voting.exercises import EXERCISES
from bayesviz.lessons.voting.settings import LABELS, VotingSettings
from bayesviz.lessons.voting.story import STORY
from bayesviz.topics.balance import balance_panel


@dataclass(frozen=True)
class Ballot:
    vote: Vote
    settings: VotingSettings


def compute(settings: VotingSettings) -> Ballot:
    names, labels = settings.names(), kit.distinct_names(settings.hypotheses[0][2:], LABELS)
    weights = settings.weights()
    predictions = [
        dict(zip(labels, [cell.strip() or "0" for cell in row[2:]], strict=True)) for row in settings.hypotheses[1:]
    ]
    vote = Vote(dict(zip(names, weights, strict=True)), dict(zip(names, predictions, strict=True)))
    return Ballot(vote, settings)


def _errors(vote: Vote) -> dict[str, Fraction]:
    return {say("MAP"): vote.map_error, say("vote"): vote.vote_error, say("Gibbs"): vote.gibbs_error}


def _headline(vote: Vote) -> str:
    heaviest, labels = kit.listed(map(kit.shorten, vote.heaviest), 4), kit.listed(map(kit.shorten, vote.map_answers))
    winners = kit.listed(map(kit.shorten, vote.winners))
    return kit.sentences(
        say("The best hypothesis, {heaviest}, says {labels}.", heaviest=heaviest, labels=labels)
        if len(vote.heaviest) == 1
        else say("{heaviest} tie as best, and say {labels}.", heaviest=heaviest, labels=labels),
        say("The vote says {label}.", label=winners)
        if len(vote.winners) == 1
        else say("The vote is tied between {labels}.", labels=winners),
        say("They err with chance {best} and {vote}.", best=kit.brief(vote.map_error), vote=kit.brief(vote.vote_error)),
    )


def _weights_panel(ballot: Ballot, box: kit.Box) -> kit.Panel:
    vote, labels = ballot.vote, list(ballot.vote.chances)
    slid, written = ballot.settings.slid(), kit.write_cells(ballot.settings.written_in())
    handles = [
        kit.probability_handle(
            float(weight),
            row,
            f"weight {row}",
            say("Drag the weight of {name}", name=name),
            {"weight": "{x}"} | ({} if row == slid else {"focus": str(row + 1), "hypotheses": written}),
            weight,
        )
        for row, (name, weight) in enumerate(vote.weights.items())
    ]
    said = {name: max(each, key=each.__getitem__) for name, each in vote.predictions.items()}
    texts = [
        say("{weight}, for {label}", weight=kit.brief(vote.weights[name]), label=kit.shorten(label))
        for name, label in said.items()
    ]
    tones = [kit.class_tone(labels.index(label)) for label in said.values()]
    return kit.chance_bars(say("Posterior of each hypothesis"), vote.weights, texts, tones, handles, box=box)


def frame(ballot: Ballot) -> kit.Frame:
    vote, split = ballot.vote, min(0.4 + 0.035 * len(ballot.vote.weights), 0.68)
    return kit.Frame(
        _headline(vote),
        [
            balance_panel(vote, (0, 0, 0.55, 1)),
            _weights_panel(ballot, (0.57, 0, 1, split)),
            kit.chance_bars(
                say("Chance of being wrong"),
                _errors(vote),
                tones=["series1", "posterior", "muted"],
                box=(0.57, split + 0.02, 1, 1),
            ),
        ],
        say(
            "MAP asks only the heaviest hypothesis, which is outlined. The vote adds up the weights. Gibbs asks one "
            "hypothesis drawn by its weight."
        ),
    )


def scene(ballot: Ballot) -> kit.Scene:
    vote = ballot.vote
    labels, asked = list(vote.chances), vote.winners[0]
    table = kit.Table(
        say("Hypotheses"),
        [say("hypothesis"), say("posterior"), *(kit.concatenated("P(", label, ")") for label in labels)],
        [[h, p, *vote.predictions[h].values()] for h, p in vote.weights.items()],
    )
    terms = " + ".join(
        rf"{kit.latex(p)} \cdot {kit.latex(vote.predictions[h][asked])}" for h, p in vote.weights.items()
    )
    squares = " - ".join(rf"\left({kit.latex(p)}\right)^2" for p in vote.chances.values())
    best, chances = vote.heaviest[0], {h: each[asked] for h, each in vote.predictions.items()}
    slips = [
        kit.Slip(
            "best alone", say("That asks only the most probable hypothesis. All of them have a say."), chances[best]
        ),
        kit.Slip(
            "no weights",
            say("That ignores the weights: it gives every hypothesis an equal say."),
            sum(chances.values()) / Fraction(len(chances)),
        ),
        kit.Slip(
            "weight",
            say("That is the weight of the most probable hypothesis, not the chance of the label."),
            vote.weights[best],
        ),
    ]
    return kit.Scene(
        setup=plural(
            "{n} hypothesis has the posterior in the table, and gives its own probabilities for the next case.",
            "{n} hypotheses have the posteriors in the table, and each gives its own probabilities for the next case.",
            len(vote.weights),
        ),
        given=[table],
        answer=kit.Probability(
            say("Taking all of them into account, what is the probability of {label}?", label=asked),
            vote.chances[asked],
            slips,
            hint=say(
                "Multiply each hypothesis’s posterior by the probability that it gives to this label, and add up."
            ),
        ),
        tables=[
            kit.Table(
                say("The vote"),
                table.columns,
                [*table.rows, [say("all together"), 1, *vote.chances.values()]],
                {len(table.rows)},
            ),
            kit.Table(
                say("Expected error"),
                [say("classifier"), say("error")],
                [[name, error] for name, error in _errors(vote).items()],
            ),
        ],
        working=[
            kit.Step(
                say(
                    "Write h for a hypothesis and y for a label. For {label}, weigh each hypothesis’s prediction by "
                    "its posterior.",
                    label=asked,
                ),
                rf"P(y) = \sum_h P(h)\,P(y \mid h) = {terms} = {kit.latex(vote.chances[asked])}",
            ),
            kit.Step(
                say("The Bayes-optimal vote says the label with the largest P(y), and errs the rest of the time."),
                rf"1 - {kit.latex(vote.chances[asked])} = {kit.latex(vote.vote_error)}",
            ),
            kit.Step(
                say(
                    "Gibbs draws a hypothesis and then a label from it, so it says y with chance P(y). It errs at most "
                    "twice as often as the vote. If it took the drawn hypothesis’s likeliest label instead, that bound "
                    "could fail."
                ),
                rf"1 - \sum_y P(y)^2 = 1 - {squares} = {kit.latex(vote.gibbs_error)}",
            ),
        ],
        script=kit.code(
            """
            vote = bv.Vote({weights!r}, {predictions!r})
            print(vote.map_error, vote.vote_error, vote.gibbs_error)
            answer = vote.chances[{asked!r}]
            """,
            weights={h: kit.exact_argument(p) for h, p in vote.weights.items()},
            predictions={
                h: {label: kit.exact_argument(p) for label, p in each.items()} for h, each in vote.predictions.items()
            },
            asked=asked,
        ),
    )


def exercise(rng: np.random.RandomState) -> dict[str, Any]:
    weights = rng.permutation([(5, 3, 2), (4, 3, 3), (6, 3, 1), (5, 4, 1), (7, 2, 1)][rng.randint(5)])
    rain = rng.choice(11, 3, replace=False)
    rows = [
        (f"model {i}", f"{w}/10", f"{r}/10", f"{10 - r}/10")
        for i, (w, r) in enumerate(zip(weights, rain, strict=True), 1)
    ]
    return {"hypotheses": (("name", "weight", "rain", "dry"), *rows)}


def prompts(settings: VotingSettings) -> list[kit.Action]:
    """The weight at which the slid hypothesis's label draws level with its last rival, and one past that."""
    others = compute(settings.with_values(weight=Fraction(0))).vote
    name = settings.names()[settings.slid()]
    own = others.predictions[name]
    label = max(own, key=own.__getitem__)
    gaps = [(chance - others.chances[label], own[label] - own[rival]) for rival, chance in others.chances.items()]
    level = max((Fraction(behind / (behind + ahead)) for behind, ahead in gaps if behind > 0), default=Fraction(0))
    if not 0 < level < 1 or level.denominator > 10_000:
        return [
            kit.Action("trust", say("Trust {name} alone", name=kit.shorten(name)), weight="1"),
            kit.Action("drop", say("Leave {name} out", name=kit.shorten(name)), weight="0"),
        ]
    past = Fraction(math.floor(10 * level) + 1, 10)
    return [
        kit.Action("tip", say("Tip the vote to {label}", label=kit.shorten(label)), weight=past),
        kit.Action("balance", say("Balance it exactly"), weight=level),
    ]


VIEW = kit.View(
    say("Should you trust the best hypothesis?"),
    settings=VotingSettings,
    compute=compute,
    frame=frame,
    scene=scene,
    exercise=exercise,
    problem=say(
        "Several hypotheses are still in the running, and they disagree about the next case. Should you follow the "
        "most probable one, or let them all have a say?"
    ),
    picture=say(
        "A balance with each hypothesis as a weight on the side of the label that it predicts, beside the expected "
        "errors of MAP, the vote and Gibbs."
    ),
    idea=say(
        "The most probable hypothesis may still be more likely wrong than right. To predict, let every hypothesis vote "
        "with its posterior as its weight. If those weights are right, no other rule errs less often."
    ),
    mistake=say(
        "Picking the winner and forgetting the rest. A hypothesis with 0.4 beats three with 0.2 each, yet if those "
        "three agree, following the winner is wrong 3/5 of the time."
    ),
    prompts=prompts,
)
LESSON = kit.Lesson(
    "voting",
    say("Voting"),
    VIEW,
    story=STORY,
    exercises=EXERCISES,
    examples={
        say("Four hypotheses"): "",
        say("Hypotheses that predict probabilities"): "hypotheses=name_weight_yes_no~h1_0.8_1_0~h2_0.2_0.49_0.51",
        say("Three labels"): "hypotheses=name_weight_sun_cloud_rain~h1_4_0.6_0.3_0.1~h2_3_0_0.5_0.5~h3_3_0.1_0.6_0.3",
    },
)
