"""The lesson that compares the decision boundaries of kNN, least squares and naive Bayes with the Bayes classifier."""

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.boundaries.comparison import Comparison
from bayesviz.lessons.boundaries.exercises import EXERCISES
from bayesviz.lessons.boundaries.picture import frame
from bayesviz.lessons.boundaries.settings import BoundarySettings
from bayesviz.lessons.boundaries.solution import solution
from bayesviz.lessons.boundaries.story import STORY
from bayesviz.topics.points_2d.panels import points_only
from bayesviz.topics.points_2d.settings import DataSettings


def prompts(settings: BoundarySettings) -> list[kit.Action]:
    compare = kit.Action("all", say("Compare the models side by side"), model="all")
    if settings.model == "kernel":
        return [
            kit.Action("spiky", say("Overfit, with a bandwidth of 0.01"), bandwidth="0.01"),
            kit.Action("xor", say("Load XOR, which no bandwidth can learn"), data="xor"),
            compare,
        ]
    return [
        kit.Action("one", say("Trust one neighbour: k = 1"), k=1),
        compare,
        kit.Action("paint", say("Paint on a blank canvas, with k = 1"), data="blank", k=1),
    ]


VIEW = kit.View(
    say("Where should the line between the classes go?"),
    BoundarySettings,
    Comparison,
    frame,
    solution,
    sketch=lambda comparison: points_only(comparison.settings, box=(0, 0, 1, 1)),  # shown while the answer is hidden
    unfitted=points_only,  # shown when no model can be fitted
    problem=say(
        "Each point has two measurements and a known class. A new point will come without its class, so which parts of "
        "the map should go to which class?"
    ),
    picture=say(
        "Training points on a map shaded by the class that the model predicts, with its boundary and mistakes, beside "
        "curves of the training and test error over k, or over the bandwidth."
    ),
    idea=say(
        "A classifier divides the plane among the classes. Least squares draws one straight line, naive Bayes one "
        "smooth curve, and kNN follows the points as closely as k lets it. None can beat the Bayes rule, which knows "
        "the true density."
    ),
    mistake=say(
        "Taking naive Bayes for the Bayes rule. Naive Bayes fits one bell curve to each feature and can be far off: on "
        "XOR it is wrong over a third of the time, where the Bayes rule hardly ever errs."
    ),
    prompts=prompts,
)
LESSON = kit.Lesson(
    "boundaries",
    say("Boundaries"),
    VIEW,
    shared_settings=DataSettings,  # These settings follow the visitor to the other lessons that share them.
    story=STORY,
    exercises=EXERCISES,
    examples={
        say("Ten Gaussians a class"): "",
        say("One Gaussian a class: a line is best"): "data=gaussian&model=linear",
        say("Correlated features fool naive Bayes"): "data=correlated&model=naive",
        say("XOR: no line will do"): "data=xor&model=linear",
        say("XOR: all four side by side"): "data=xor&model=all",
        say("Kernel densities bend naive Bayes"): "model=kernel",
        say("Iris flowers"): "data=iris",
    },
)
