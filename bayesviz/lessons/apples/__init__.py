"""The apples lesson infers a basket's contents from a sample. Maximum likelihood overfits, and a prior corrects it.

Each hypothesis is a basket: a number of red apples and a number of green ones. The prior allows baskets of `smallest`
to `largest` apples. A `duel` names two baskets to compare, each as "red,green". The prior may also favour a `total` and
a `share` of red, as strongly as `total_pull` and `share_pull` say.
"""

from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.inference.baskets import MAX_BASKET_SIZE
from bayesviz.kit import say
from bayesviz.lessons.apples.exercises import EXERCISES
from bayesviz.lessons.apples.picture import frame, sample_panel
from bayesviz.lessons.apples.result import compute
from bayesviz.lessons.apples.settings import AppleSettings
from bayesviz.lessons.apples.solution import solution
from bayesviz.lessons.apples.story import STORY
from bayesviz.topics.baskets.heatmap import heatmap


def prompts(settings: AppleSettings) -> list[kit.Action]:
    """The buttons that suggest what to try next."""
    red, green = settings.sample
    drawn = red + green
    actions = []
    # Rule out baskets of less than twice the sample, so that the sample itself can no longer win.
    if (size := min(max(2 * drawn, 2), settings.largest)) > drawn:
        actions.append(kit.Action("fuller", say("Allow only baskets of {size} or more", size=size), smallest=size))
    if (red, green) == (1, 2) and settings.largest >= 5:
        actions.append(kit.Action("tie", say("Allow baskets from 5, where three can tie"), smallest=5))
    # Quadruple the sample, which shows that more data do not cure the overfitting.
    if 0 < 4 * drawn <= MAX_BASKET_SIZE:
        largest = min(max(settings.largest, 4 * drawn + 8), MAX_BASKET_SIZE)
        changes = {"red": 4 * red, "green": 4 * green, "largest": largest}
        label = say("Draw {red} red and {green} green, of up to {largest}: is it cured?", **changes)
        actions.append(kit.Action(f"draw {4 * drawn}", label, **changes))
    return actions


def draw_practice_settings(rng: np.random.RandomState) -> dict[str, Any]:
    """The question is about the first of the two baskets in `duel`."""
    drawn = int(rng.randint(2, 5))
    red = int(rng.randint(drawn + 1))
    smallest = drawn + int(rng.randint(1, 4))
    largest = smallest + int(rng.randint(2))
    target_red = red + int(rng.randint(smallest - drawn + 1))
    duel = f"{target_red},{smallest - target_red} vs {red},{largest - red}"
    return {"red": red, "green": drawn - red, "smallest": smallest, "largest": largest, "duel": duel}


VIEW = kit.View(
    say("What was in the basket?"),
    AppleSettings,
    compute,
    frame,
    solution,
    sketch=lambda result: [heatmap(say("Prior"), result.prior, tone="prior")],  # shown while the answer is hidden
    unfitted=lambda settings: [sample_panel(settings.sample)],  # shown when the settings give no result
    exercise=draw_practice_settings,
    problem=say(
        "You reach into a covered basket of red and green apples, and take a few out. What was in the basket, counting "
        "those that you cannot see?"
    ),
    picture=say(
        "Three heatmaps over the basket’s red and green apples: the prior, the likelihood and the posterior, with the "
        "winning baskets outlined."
    ),
    idea=say(
        "Learning means choosing among hypotheses. The basket that explains the sample best is the sample itself, with "
        "nothing left over: it fits perfectly and predicts nothing. That is overfitting. A prior that expects fuller "
        "baskets cures it."
    ),
    mistake=say(
        "Expecting more data to cure this. A basket equal to the sample has likelihood 1 however large the sample is, "
        "so it wins for as long as the prior allows it and treats all baskets alike."
    ),
    prompts=prompts,
)
LESSON = kit.Lesson(
    "apples",
    say("Apples"),
    VIEW,
    cover=2,  # The home page shows panel 2, the posterior.
    story=STORY,
    exercises=EXERCISES,
    examples={
        say("Totals 3–8"): "",
        say("Totals 6–8, and a duel"): "smallest=6&duel=2,4 vs 1,5",
        say("Any total, up to a bound of 200"): "smallest=1&largest=200",
        say("A soft preference for 9 apples"): "largest=12&total=9&total_pull=0.4",
        say("A soft preference for mostly red"): "smallest=6&share=0.8&share_pull=12",
    },
)
