"""Maximum likelihood is MAP with a flat prior: two views, one module each."""

from bayesviz.kit.lesson import Lesson
from bayesviz.language.messages import say
from bayesviz.lessons.estimation import coin, mean
from bayesviz.lessons.estimation.story import STORY

LESSON = Lesson(
    "estimation",
    say("MLE and MAP"),
    mean.VIEW,
    coin.VIEW,
    story=STORY,
    examples={
        say("Five values"): "",
        say("Ten candidates"): "candidates=10",
        say("A hundred candidates"): "candidates=100",
        say("Simulated values"): "source=simulated",
        say("Four runs of ten tosses"): "view=coin",
        say("49 heads in 100"): "view=coin&runs=49/100",
        say("A prior with its modes at the edges"): "view=coin&a=0.5&b=0.5&seen=0",
    },
)
