"""The sampling lesson approximates the posterior over baskets of apples with a Metropolis chain, called a walk."""

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.sampling.exercises import EXERCISES
from bayesviz.lessons.sampling.picture import frame
from bayesviz.lessons.sampling.result import compute
from bayesviz.lessons.sampling.settings import SamplingSettings
from bayesviz.lessons.sampling.solution import solution
from bayesviz.lessons.sampling.story import STORY

VIEW = kit.View(
    say("What if there are too many hypotheses to list?"),
    SamplingSettings,
    compute,
    frame,
    solution,
    problem=say(
        "With many colours of apple there are far too many baskets to work out the posterior of each. Can a random "
        "walk from basket to basket find it for you?"
    ),
    picture=say(
        "A heatmap of the baskets that a random walk has visited, with its latest steps, beside the exact posterior "
        "and a curve of the distance between them."
    ),
    idea=say(
        "Wander from hypothesis to hypothesis. Always accept a step to a more probable one, and sometimes accept a "
        "step to a less probable one. In the long run the walk spends time at each in proportion to its posterior. "
        "This is the Metropolis algorithm."
    ),
    mistake=say(
        "Judging a walk by how often it accepts. Tiny steps are nearly always accepted but explore slowly, and huge "
        "steps are nearly always refused. On a large grid, a size in between gets closer to the posterior than either."
    ),
    prompts=[  # Each button has an id, a label, and the settings that it changes.
        kit.Action("far", say("Walk 50,000 steps"), steps=50_000),
        kit.Action("small", say("Take the smallest steps, of 1"), reach=1),  # `reach` is the step size.
        kit.Action("huge", say("Take huge steps, of 100"), reach=100),
    ],
)
LESSON = kit.Lesson(
    "sampling",
    say("Sampling"),
    VIEW,
    story=STORY,
    exercises=EXERCISES,
    examples={
        say("Totals 12–25"): "",
        say("The apples’ own basket"): "red=1&green=2&smallest=6&largest=8&reach=2",
        say("A larger grid, with a fitting step"): "largest=60&reach=10&steps=2000",
        say("The same, with steps too small"): "largest=60&reach=1&steps=2000",
        say("The same, with steps too large"): "largest=60&reach=100&steps=2000",
        say("Twenty thousand baskets"): "largest=200&reach=20&steps=5000",
    },
)
