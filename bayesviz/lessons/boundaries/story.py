"""From a straight line to nearest neighbours."""

from bayesviz.kit.story import Challenge, StoryStep
from bayesviz.language.messages import say

STORY = [
    StoryStep(
        say("Two classes"),
        say(
            "Each point is one case, with two measurements and a known class. A new case will come with only its "
            "measurements. Where would you draw the line between blue and salmon?"
        ),
        panels=(0,),
        hide=("regions", "mistakes", "bayes", "headline"),
    ),
    StoryStep(
        say("A straight line"),
        say(
            "Least squares draws one straight line. Rings mark the training points that it gets wrong. A line is "
            "steady, but it cannot follow a pattern that bends."
        ),
        "model=linear",
        panels=(0,),
        hide=("bayes", "headline"),
    ),
    StoryStep(
        say("Ask the neighbours"),
        say(
            "kNN lets the k nearest training points vote, here 12 of them. Tap anywhere on the map to see who votes "
            "there."
        ),
        show=("point",),
        panels=(0,),
        hide=("bayes", "headline"),
    ),
    StoryStep(
        say("Make no mistakes"),
        say("Find a k at which kNN gets every training point right. Then look at what the test error does."),
        show=("k",),
        panels=(0,),
        hide=("bayes",),
        challenge=Challenge(
            lambda comparison: not comparison.fits["knn"].wrong.any(),
            say("Which training point is nearest to a training point?"),
            say("At k = 1 each point votes for itself. The map breaks into islands, and new points fare worse."),
            "k=1",
        ),
    ),
    StoryStep(
        say("Do well on new points"),
        say(
            "What counts is the test error. Find a k that comes within 3.5 points of the Bayes error, which no rule "
            "can beat."
        ),
        "k=1",
        show=("k",),
        challenge=Challenge(
            lambda comparison: comparison.fits["knn"].test_error <= comparison.data.world.bayes_error() + 0.035,
            say("Follow the test curve, not the training curve. Its lowest part is at neither end."),
            say("A middling k averages the noise away and still follows the pattern."),
            "k=12",
        ),
    ),
    StoryStep(
        say("Four rules"),
        say(
            "The Bayes rule knows the true density, so it is the best possible. The others must learn from the points, "
            "and each is limited by the shapes that it can draw."
        ),
        "model=all",
        show=("k",),
        panels=(0, 1, 2, 3),
    ),
]
