"""The best hypothesis is not the best prediction."""

import math
from fractions import Fraction
from itertools import count
from typing import Any, Self

import numpy as np

from bayesviz.figures.balance import balance_panel
from bayesviz.figures.charts import chance_bars, shortened
from bayesviz.inference.table import with_share
from bayesviz.inference.voting import Vote
from bayesviz.language.messages import listed, quoted
from bayesviz.language.writing import both, brief, latex
from bayesviz.lessons.cells import Grid, read_cells
from bayesviz.lessons.controls import Slider, steps
from bayesviz.lessons.edits import origins
from bayesviz.lessons.lesson import Answer, Frame, Lesson, Scene, Step, Table
from bayesviz.lessons.lists import distinct_names, shares
from bayesviz.lessons.settings import Settings


class VotingSettings(Settings):
    weight = Slider(
        lambda s: f"Posterior of {shortened(s.hypotheses[1][0])}",
        lambda s: s.typed_weights()[0],
        lambda s: steps(0, 1, "0.01", s.typed_weights()[0]),
        limits=(0, 1),
        lead=True,
        help="The other hypotheses share the rest in their old proportions.",
    )
    hypotheses = Grid(
        "Hypotheses",
        read_cells("name_weight_man_woman~h1_0.4_1_0~h2_0.2_0_1~h3_0.2_0_1~h4_0.2_0_1"),
        rows=(2, 12),
        columns=(4, 8),
        row_name="hypothesis",
        column_name="label",
        blank="0",
        kept=2,
        longest=24,
        help="A name, a posterior weight, and the probability that the hypothesis gives to each label. The slider "
        "overrides the first weight.",
    )

    def following(self, earlier: Self) -> Self:
        """The slider yields to a new first weight. An added row is a copy of the last, so it gets a name of its own."""
        *rows, last = self.hypotheses
        first = self.hypotheses[1]
        if origins(earlier.hypotheses[1:], self.hypotheses[1:])[0] != 0 or first[1] != earlier.hypotheses[1][1]:
            return self.without("weight")
        taken = [row[0] for row in rows]
        if len(rows) < len(earlier.hypotheses) or last[0] not in taken:
            return self
        name = next(f"h{number}" for number in count(len(rows)) if f"h{number}" not in taken)
        return self.but(hypotheses=(*rows, (name, *last[1:])))

    def names(self) -> list[str]:
        return distinct_names([row[0] for row in self.hypotheses[1:]], "hypothesis")

    def typed_weights(self) -> list[Fraction]:
        rows = zip(self.names(), self.hypotheses[1:], strict=True)
        return shares({quoted(name): row[1] for name, row in rows}, "weight")


def compute(settings: VotingSettings) -> Vote:
    names, labels = settings.names(), distinct_names(settings.hypotheses[0][2:], "label")
    weights = with_share(settings.typed_weights(), 0, settings.weight)
    predictions = [
        dict(zip(labels, [cell.strip() or "0" for cell in row[2:]], strict=True)) for row in settings.hypotheses[1:]
    ]
    return Vote(dict(zip(names, weights, strict=True)), dict(zip(names, predictions, strict=True)))


def _errors(vote: Vote) -> dict[str, Fraction]:
    return {"MAP": vote.map_error, "vote": vote.vote_error, "Gibbs": vote.gibbs_error}


def frame(vote: Vote) -> Frame:
    piles = {
        label: [
            (f"{h}: {brief(share)}", float(share), h in vote.heaviest)
            for h, belief in vote.weights.items()
            if (share := belief * vote.predictions[h][label])
        ]
        for label in vote.chances
    }
    errors = _errors(vote)
    heaviest = listed(map(shortened, vote.heaviest), 4)
    best = f"The best hypothesis, {heaviest}, says" if len(vote.heaviest) == 1 else f"{heaviest} tie as best, and say"
    winners = listed(map(shortened, vote.winners))
    return Frame(
        f"{best} {listed(map(shortened, vote.map_answers))}. The vote "
        f"{'says' if len(vote.winners) == 1 else 'is tied between'} {winners}. They err with chance "
        f"{brief(vote.map_error)} and {brief(vote.vote_error)}.",
        [
            balance_panel(
                piles, [f"{shortened(label)}: {brief(p)}" for label, p in vote.chances.items()], (0, 0, 0.6, 1)
            ),
            chance_bars(
                "Chance of being wrong",
                list(errors),
                [float(p) for p in errors.values()],
                [both(p) for p in errors.values()],
                ["series1", "posterior", "muted"],
                box=(0.63, 0.15, 1, 0.85),
            ),
        ],
        "MAP asks only the heaviest hypothesis, which is outlined. The vote adds up the weights. Gibbs asks one "
        "hypothesis drawn by its weight.",
    )


def scene(vote: Vote) -> Scene:
    labels, asked = list(vote.chances), vote.winners[0]
    table = Table(
        "Hypotheses",
        ["hypothesis", "posterior", *(f"P({label})" for label in labels)],
        [[h, p, *vote.predictions[h].values()] for h, p in vote.weights.items()],
    )
    terms = " + ".join(rf"{latex(p)} \cdot {latex(vote.predictions[h][asked])}" for h, p in vote.weights.items())
    squares = " - ".join(rf"\left({latex(p)}\right)^2" for p in vote.chances.values())
    slips = {
        "That asks only the most probable hypothesis. All of them have a say.": vote.predictions[vote.heaviest[0]][
            asked
        ],
        "That ignores the weights: it gives every hypothesis an equal say.": sum(
            each[asked] for each in vote.predictions.values()
        )
        / Fraction(len(vote.weights)),
        "That is the weight of the most probable hypothesis, not the chance of the label.": vote.weights[
            vote.heaviest[0]
        ],
    }
    predictions = {h: {label: str(p) for label, p in each.items()} for h, each in vote.predictions.items()}
    return Scene(
        setup=f"{len(vote.weights)} hypotheses have the posteriors in the table, and each gives its own probabilities "
        f"for the next case.",
        given=[table],
        answer=Answer(
            f"Taking all of them into account, what is the probability of {asked}?", vote.chances[asked], slips
        ),
        tables=[
            Table(
                "The vote", table.columns, [*table.rows, ["all together", 1, *vote.chances.values()]], {len(table.rows)}
            ),
            Table("Expected error", ["classifier", "error"], [[name, error] for name, error in _errors(vote).items()]),
        ],
        working=[
            Step(
                f"Write h for a hypothesis and y for a label. For {asked}, weigh each hypothesis’s prediction by its "
                f"posterior.",
                rf"P(y) = \sum_h P(h)\,P(y \mid h) = {terms} = {latex(vote.chances[asked])}",
            ),
            Step(
                "The Bayes-optimal vote says the label with the largest P(y), and errs the rest of the time.",
                rf"1 - {latex(vote.chances[asked])} = {latex(vote.vote_error)}",
            ),
            Step(
                "Gibbs draws a hypothesis and then a label from it, so it says y with chance P(y). It errs at most "
                "twice as often as the vote. If it took the drawn hypothesis’s likeliest label instead, that bound "
                "could fail.",
                rf"1 - \sum_y P(y)^2 = 1 - {squares} = {latex(vote.gibbs_error)}",
            ),
        ],
        script=f"vote = bv.Vote({ {h: str(p) for h, p in vote.weights.items()}!r}, {predictions!r})\n"
        f"print(vote.map_error, vote.vote_error, vote.gibbs_error)\nanswer = vote.chances[{asked!r}]",
    )


def exercise(stream: np.random.RandomState) -> dict[str, Any]:
    weights = stream.permutation([(5, 3, 2), (4, 3, 3), (6, 3, 1), (5, 4, 1), (7, 2, 1)][stream.randint(5)])
    rain = stream.choice(11, 3, replace=False)
    rows = [
        (f"model {i}", f"{w}/10", f"{r}/10", f"{10 - r}/10")
        for i, (w, r) in enumerate(zip(weights, rain, strict=True), 1)
    ]
    return {"hypotheses": (("name", "weight", "rain", "dry"), *rows)}


def prompts(settings: VotingSettings) -> dict[str, str]:
    """The first hypothesis’s weight at which its label draws level with the last of its rivals, and one past that."""
    others = compute(settings.but(weight=Fraction(0)))
    name = settings.names()[0]
    own = others.predictions[name]
    label = max(own, key=own.__getitem__)
    gaps = [(chance - others.chances[label], own[label] - own[rival]) for rival, chance in others.chances.items()]
    level = max((Fraction(behind / (behind + ahead)) for behind, ahead in gaps if behind > 0), default=Fraction(0))
    if not 0 < level < 1 or level.denominator > 10_000:
        return {f"Trust {shortened(name)} alone": "weight=1", f"Leave {shortened(name)} out": "weight=0"}
    return {
        f"Tip the vote to {shortened(label)}": f"weight={Fraction(math.floor(10 * level) + 1, 10)}",
        "Balance it exactly": f"weight={level}",
    }


LESSON = Lesson(
    "voting",
    "Voting",
    "Should you trust the best hypothesis?",
    settings=VotingSettings,
    compute=compute,
    frame=frame,
    scene=scene,
    exercise=exercise,
    picture="A balance with each hypothesis as a weight on the side of the label that it predicts, beside the "
    "expected errors of MAP, the vote and Gibbs.",
    idea="The most probable hypothesis may still be more likely wrong than right. To predict, let every "
    "hypothesis vote with its posterior as its weight. If those weights are right, no other rule errs less often.",
    mistake="Picking the winner and forgetting the rest. A hypothesis with 0.4 beats three with 0.2 each, yet if "
    "those three agree, following the winner is wrong 3/5 of the time.",
    prompts=prompts,
    examples={
        "Four hypotheses": "",
        "Hypotheses that predict probabilities": "hypotheses=name_weight_yes_no~h1_0.8_1_0~h2_0.2_0.49_0.51",
        "Three labels": "hypotheses=name_weight_sun_cloud_rain~h1_4_0.6_0.3_0.1~h2_3_0_0.5_0.5~h3_3_0.1_0.6_0.3",
    },
)
