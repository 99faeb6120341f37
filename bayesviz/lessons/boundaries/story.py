"""The lesson's guided tour, which goes from a straight boundary to k nearest neighbours."""

from bayesviz import kit
from bayesviz.kit import say

REGIONS, ERRORS = 0, 1  # the picture's panels
STORY = [
    kit.StoryStep(
        say("Two classes"),
        say(
            "Each point is one case, with two measurements and a known class: blue, or salmon pink. These are the "
            "training points. A new case will come with only its measurements. Where would you draw the line?"
        ),
        panels=(REGIONS,),
        hide=("regions", "mistakes", "bayes", "headline"),  # "bayes" is the best possible boundary.
    ),
    kit.StoryStep(
        say("A straight line"),
        say(
            "The method of least squares draws one straight line. Rings mark the training points that it gets wrong. A "
            "line is steady, but it cannot follow a pattern that bends."
        ),
        query="model=linear",
        panels=(REGIONS,),
        hide=("bayes", "headline"),
    ),
    kit.StoryStep(
        say("Ask the neighbours"),
        say(
            "k nearest neighbours, or kNN, lets the k nearest training points vote. Here k is 12. Tap anywhere on the "
            "map to see who votes there."
        ),
        show=("point",),
        panels=(REGIONS,),
        hide=("bayes", "mistakes", "headline"),
    ),
    kit.StoryStep(
        say("Make no mistakes"),
        say("Find a k at which kNN gets every training point right. Then look at what the test error does."),
        show=("k",),
        panels=(REGIONS,),
        hide=("bayes",),
        challenge=kit.Challenge(
            is_met=lambda comparison: not comparison.fits["knn"].is_wrong.any(),
            hint=say("Which training point is nearest to a training point?"),
            solution=say(
                "At k = 1 each point votes for itself. The map breaks into islands, and new points fare worse."
            ),
            answer="k=1",
        ),
    ),
    kit.StoryStep(
        say("Do well on new points"),
        say(
            "What counts is the test error, on new points. No rule can get it under the dashed line, the Bayes error. "
            "Find a k with a test error of at most 18.5%."
        ),
        query="k=1",
        show=("k",),
        panels=(ERRORS,),
        challenge=kit.Challenge(
            is_met=lambda comparison: comparison.fits["knn"].test_error <= 0.185,
            hint=say("Follow the test curve, not the training curve. Its lowest part is at neither end."),
            solution=say("A medium k averages the noise away and still follows the pattern."),
            answer="k=12",
        ),
    ),
    kit.StoryStep(
        say("The best possible boundary"),
        say(
            "These points were made by a known recipe. The dashed line is the best boundary for that recipe, and is "
            "called the Bayes rule. A model has only the points, and can at best come close."
        ),
        show=("k",),
        panels=(REGIONS,),
    ),
]
