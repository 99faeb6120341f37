"""The lesson on features that are not independent within a class, as naive Bayes assumes they are."""

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.dependence import calibration, copies, repair
from bayesviz.lessons.dependence.exercises import EXERCISES
from bayesviz.lessons.dependence.story import STORY

LESSON = kit.Lesson(
    "dependence",
    say("Dependence"),
    copies.VIEW,
    calibration.VIEW,
    repair.VIEW,  # Its models add links between features, so that one may depend on another.
    cover=1,  # The home page shows panel 1, the posterior for each number of copies.
    story=STORY,
    exercises=EXERCISES,
    examples={
        say("The gym"): "",
        say("Independent features"): "view=correlation&correlation=0",
        say("A clinic, with no links"): "view=repair&links=0",
        say("Iris flowers"): "view=repair&data=iris",
    },
)
