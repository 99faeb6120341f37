"""The voting lesson compares the MAP classifier, the Bayes optimal classifier ("the vote") and the Gibbs classifier."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.voting.exercises import EXERCISES
from bayesviz.lessons.voting.picture import frame
from bayesviz.lessons.voting.result import compute
from bayesviz.lessons.voting.settings import VotingSettings
from bayesviz.lessons.voting.solution import solution
from bayesviz.lessons.voting.story import STORY

MAX_TIE_DENOMINATOR = 10_000  # No button is offered for a tie whose weight has a larger denominator.


def draw_practice_settings(rng: np.random.RandomState) -> dict[str, Any]:
    weights = rng.permutation([(5, 3, 2), (4, 3, 3), (6, 3, 1), (5, 4, 1), (7, 2, 1)][rng.randint(5)])
    rain_tenths = rng.choice(11, 3, replace=False)
    rows = [
        (f"model {i}", f"{weight}/10", f"{rain}/10", f"{10 - rain}/10")
        for i, (weight, rain) in enumerate(zip(weights, rain_tenths, strict=True), 1)
    ]
    return {"hypotheses": (("name", "weight", "rain", "dry"), *rows)}


def prompts(settings: VotingSettings) -> list[kit.Action]:
    """Offer buttons that make the label favoured by one hypothesis tie or win the vote.

    That hypothesis is the one whose weight the slider sets. The others share the rest of the weight.
    """
    others_vote = compute(settings.with_values(weight=Fraction(0))).vote
    name = settings.names()[settings.slider_cell().row]
    prediction = others_vote.predictions[name]
    label = max(prediction, key=prediction.__getitem__)
    tie = Fraction(0)  # the weight at which the label catches up with its last rival
    for rival, probability in others_vote.chances.items():
        # The label trails this rival by `deficit` when the weight is 0, and is `margin` ahead when the weight is 1.
        deficit = probability - others_vote.chances[label]
        margin = prediction[label] - prediction[rival]
        if deficit > 0:
            tie = max(tie, Fraction(deficit / (deficit + margin)))
    if not 0 < tie < 1 or tie.denominator > MAX_TIE_DENOMINATOR:
        return [
            kit.Action("trust", say("Trust {name} alone", name=kit.shorten(name)), weight="1"),
            kit.Action("drop", say("Leave {name} out", name=kit.shorten(name)), weight="0"),
        ]
    next_tenth = Fraction(math.floor(10 * tie) + 1, 10)
    return [
        kit.Action("tip", say("Tip the vote to {label}", label=kit.shorten(label)), weight=next_tenth),
        kit.Action("balance", say("Balance it exactly"), weight=tie),
    ]


VIEW = kit.View(
    say("Should you trust the best hypothesis?"),
    VotingSettings,
    compute,
    frame,
    solution,
    exercise=draw_practice_settings,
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
    examples={  # Each is a URL query. In a table, ~ separates the rows and _ the cells.
        say("Four hypotheses"): "",
        say("Hypotheses that predict probabilities"): "hypotheses=name_weight_yes_no~h1_0.8_1_0~h2_0.2_0.49_0.51",
        say("Three labels"): "hypotheses=name_weight_sun_cloud_rain~h1_4_0.6_0.3_0.1~h2_3_0_0.5_0.5~h3_3_0.1_0.6_0.3",
    },
)
