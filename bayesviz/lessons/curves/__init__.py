"""Polynomial regression: least squares overfits, a prior cures it, and the evidence picks the degree."""

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.curves import evidence, least_squares, line, prior
from bayesviz.lessons.curves.exercises import EXERCISES
from bayesviz.lessons.curves.story import STORY

LESSON = kit.Lesson(
    "curves",
    say("Curves"),
    least_squares.VIEW,
    prior.VIEW,
    line.VIEW,
    evidence.VIEW,
    story=STORY,
    exercises=EXERCISES,
    examples={
        say("Bishop’s ten points"): "",
        say("Degree 9 hits all ten"): "degree=9",
        say("Degree 3 with its band"): "view=prior&degree=3&width=15",
        say("A step: neighbours beat polynomials"): "data=step&n=50&degree=7&neighbours=1&k=4",
        say("Your own typed points"): "data=typed&degree=1",
        say("A line, point by point"): "view=line&seen=2",
        say("Occam’s razor"): "view=evidence",
    },
)
