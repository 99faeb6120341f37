"""The guided tour of the sampling lesson, in which a Metropolis chain approximates a posterior.

Each step gives its settings as a URL query, the controls to `show`, and the parts of the picture to `hide`.
Panel 0 has the samples, panel 1 the exact posterior, and panel 2 the distance between them.
"""

from bayesviz import kit
from bayesviz.kit import say

STORY = [
    kit.StoryStep(
        say("Too many to list"),
        say(
            "You drew 3 red and 6 green apples. Each cell is a basket that they may have come from, shaded by its "
            "posterior. With ten colours there would be millions of millions of cells. We need a way that looks at "
            "only a few."
        ),
        panels=(1,),
        hide=("headline",),
    ),
    kit.StoryStep(
        say("Take a walk"),
        say(
            "Stand on one basket, and propose a nearby one at random. If it is more probable, go there. If it is half "
            "as probable, go half the time, and so on. Move the slider, and watch the visits pile up."
        ),
        "steps=10",
        show=("steps",),
        panels=(0,),
        hide=("headline",),
    ),
    kit.StoryStep(
        say("Walk far enough"),
        say(
            "The visits begin to look like the exact posterior. Those that would have to move to match it are “in the "
            "wrong place”. Walk until at most 10% are."
        ),
        show=("steps",),
        panels=(0, 1),
        challenge=kit.Challenge(
            lambda result: result.chain.distance(result.settings.steps) <= 0.1,
            say("The error falls slowly: halving it takes about four times as many steps."),
            say(
                "In the long run the walk visits each basket in proportion to its posterior. This is the Metropolis "
                "algorithm."
            ),
            "steps=50000",
        ),
    ),
    kit.StoryStep(
        say("Choose the step size"),
        say(
            "This grid is larger, and you have only 2,000 steps. Find a step size that leaves at most 40% of the "
            "visits in the wrong place."
        ),
        "largest=60&reach=1&steps=2000",
        show=("reach",),
        panels=(0, 1),
        challenge=kit.Challenge(
            lambda result: result.chain.distance(result.settings.steps) <= 0.4,
            say("Tiny steps are accepted but get nowhere. Huge ones are nearly always refused."),
            say("A medium step does best: long enough to explore, and short enough to be accepted."),
            "reach=5",
        ),
    ),
    kit.StoryStep(
        say("No sum is needed"),
        say(
            "Each step compares just two baskets, so the sum over all of them is never needed. That is why such walks "
            "work where no table would fit."
        ),
        panels=(0, 2),
        show=("steps", "reach"),
    ),
]
