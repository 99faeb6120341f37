"""The guided tour of the sampling lesson, in which a Metropolis chain with step size `reach` samples a posterior.

The setting `largest` is the most apples that a basket can hold. A chain's `distance` is the total variation distance
between its visits and the exact posterior.
"""

from bayesviz import kit
from bayesviz.kit import say

SAMPLES, POSTERIOR, DISTANCE = 0, 1, 2  # the picture's panels
STORY = [
    kit.StoryStep(
        say("Too many to list"),
        say(
            "You drew 3 red and 6 green apples. Each cell is a basket that they may have come from, shaded by its "
            "posterior. With ten colours there would be millions of millions of cells. We need a way that looks at "
            "only a few."
        ),
        panels=[POSTERIOR],
        hide=["headline"],
    ),
    kit.StoryStep(
        say("Take a walk"),
        say(
            "Stand on one basket, and propose a nearby one at random. If it is more probable, go there. If it is half "
            "as probable, go half the time, and so on. Move the slider, and watch the visits pile up."
        ),
        query="steps=10",
        show=["steps"],
        panels=[SAMPLES],
        hide=["headline"],
    ),
    kit.StoryStep(
        say("Walk far enough"),
        say(
            "The visits begin to look like the exact posterior. Those that would have to move to match it are “in the "
            "wrong place”. Walk until at most 10% are."
        ),
        show=["steps"],
        panels=[SAMPLES, POSTERIOR],
        challenge=kit.Challenge(
            is_met=lambda result: result.chain.distance(result.settings.steps) <= 0.1,
            hint=say("The error falls slowly: halving it takes about four times as many steps."),
            solution=say(
                "In the long run the walk visits each basket in proportion to its posterior. This is the Metropolis "
                "algorithm."
            ),
            answer="steps=50000",
        ),
    ),
    kit.StoryStep(
        say("Choose the step size"),
        say(
            "This grid is larger, and you have only 2,000 steps. Find a step size that leaves at most 40% of the "
            "visits in the wrong place."
        ),
        query="largest=60&reach=1&steps=2000",
        show=["reach"],
        panels=[SAMPLES, POSTERIOR],
        challenge=kit.Challenge(
            is_met=lambda result: result.chain.distance(result.settings.steps) <= 0.4,
            hint=say("Tiny steps are accepted but get nowhere. Huge ones are nearly always refused."),
            solution=say("A medium step does best: long enough to explore, and short enough to be accepted."),
            answer="reach=5",
        ),
    ),
    kit.StoryStep(
        say("No sum is needed"),
        say(
            "Each step compares just two baskets, so the sum over all of them is never needed. That is why such walks "
            "work where no table would fit."
        ),
        panels=[SAMPLES, DISTANCE],
        show=["steps", "reach"],
    ),
]
