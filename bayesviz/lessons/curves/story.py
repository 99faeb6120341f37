"""The lesson's guided tour: from a line to a curve that overfits, which a prior and the evidence then correct.

`show` names controls: "paint" edits the points, "width" is the prior's width, and "seen" is how many points are used.
Panel 0 has the points and the curve, 1 the errors or the evidence, and 2 the weights. `hide` names parts of the
picture: "asked" is the prediction at a chosen x, and "rival" is the degree that is compared with the winner.
"""

from bayesviz import kit
from bayesviz.kit import say

STORY = [
    kit.StoryStep(
        say("Ten noisy points"),
        say(
            "Each point is a measurement with some noise in it. Least squares draws the line with the smallest squared "
            "misses. Drag a point, or tap to add one, and the line follows."
        ),
        "degree=1",
        show=("paint",),
        panels=(0,),
        hide=("truth", "headline"),
    ),
    kit.StoryStep(
        say("Hit every point"),
        say(
            "A polynomial of a higher degree can bend more. The training error is its typical miss on these points. "
            "Bring that down to 0."
        ),
        "degree=1",
        show=("degree",),
        panels=(0,),
        hide=("truth",),
        challenge=kit.Challenge(
            lambda result: result.errors.training == 0,
            say("A line, of degree 1, can hit any two points. How high must the degree be for ten?"),
            say("Degree 9 has ten weights, one for each point. Look at what it does between the points."),
            "degree=9",
        ),
    ),
    kit.StoryStep(
        say("New points tell the truth"),
        say(
            "The points came from the dashed curve, plus noise. The test error is the typical miss on new points. Move "
            "the degree: at 9 the curve has fitted the noise. That is overfitting."
        ),
        "degree=9",
        show=("degree",),
        panels=(0, 1),
    ),
    kit.StoryStep(
        say("Tame it with a prior"),
        say(
            "To swing like that, the curve needs huge weights. A narrow prior says that weights are probably small. "
            "Keep degree 9, and get the test error under 0.4."
        ),
        "view=prior&width=1000000",
        show=("width",),
        panels=(0, 2),
        hide=("band", "draws", "asked"),
        challenge=kit.Challenge(
            lambda result: result.errors.test < 0.4,
            say("Narrow the prior, but not so far that the curve goes flat."),
            say("The prior rules out the wild curves. The points still choose among the calm ones."),
            "width=100",
        ),
    ),
    kit.StoryStep(
        say("Many curves, not one"),
        say(
            "The posterior gives each curve a probability, and the thin ones are drawn from it. The band is where new "
            "points should fall. Tap beyond the last point, and watch the band close in there."
        ),
        "view=prior&width=100",
        show=("paint",),
        panels=(0,),
        hide=("truth", "asked", "headline"),
    ),
    kit.StoryStep(
        say("Point by point"),
        say(
            "A line has only two weights, so all lines fit in one picture. Each point allows a stripe of them. Press "
            "▶, and watch the belief narrow."
        ),
        "view=line&seen=1",
        show=("seen",),
        hide=("truth", "band"),
    ),
    kit.StoryStep(
        say("Let the evidence choose"),
        say(
            "The evidence scores a degree by its fit, less a price for each weight, with no test points. A wider prior "
            "raises that price. Make a straight line win."
        ),
        "view=evidence",
        show=("width",),
        panels=(0, 1),
        hide=("rival", "truth"),
        challenge=kit.Challenge(
            lambda result: result.winners == [1],
            say("Widen the prior, so that two more weights cost more than they gain."),
            say("The verdict depends on the prior. A model that allows almost anything predicts nothing well."),
            "width=1000",
        ),
    ),
]
