"""From counts to a prediction, and the zero that needs smoothing."""

from bayesviz.kit.story import Challenge, StoryStep
from bayesviz.language.messages import say

STORY = [
    StoryStep(
        say("Will she go to the gym?"),
        say(
            "On 8 of the last 15 days she went to the gym. Knowing nothing else, you give “yes” a probability of 8/15. "
            "That is the prior."
        ),
        "row=",
        panels=(0,),
    ),
    StoryStep(
        say("Today is sunny"),
        say(
            "It was sunny on 3 of her 8 gym days, and on 1 of the other 7. Multiply each class’s prior by that share. "
            "Then divide each product by their sum: “yes” gets 3/4."
        ),
        panels=(0, 2),
    ),
    StoryStep(
        say("One factor for each feature"),
        say(
            "Age and membership each multiply in a factor of their own. Treating them as independent within a class is "
            "the naive part of naive Bayes."
        ),
        "row=sun_30_yes",
        panels=(0, 2),
    ),
    StoryStep(
        say("Keep her at home"),
        say("Change the row, until “no” is the more probable class."),
        show=("row",),
        panels=(0, 2),
        challenge=Challenge(
            lambda prediction: prediction.weighing.winners == [0],
            say("Look for a value that is commoner among the “no” days. Try the weather."),
            say("A value that is commoner in one class tips the product towards it, as snow does for “no”."),
            "row=snow",
        ),
    ),
    StoryStep(
        say("Lift a veto"),
        say(
            "One A has this feature, and none of nine B do. That zero count makes B impossible. Smoothing adds α to "
            "every count: raise it until B is the more probable."
        ),
        "data=veto",
        show=("alpha",),
        panels=(0, 2),
        challenge=Challenge(
            lambda prediction: prediction.weighing.winners == [1],
            say("B has a prior of 9/10, so even a small factor for it is soon enough."),
            say("Never seen does not mean impossible. With a little smoothing, B’s large prior counts again."),
            "alpha=1",
        ),
    ),
    StoryStep(
        say("Evidence adds up"),
        say(
            "In log-odds, multiplying becomes adding. Each feature takes one step towards a class, and the sum decides."
        ),
        "row=sun_30_yes",
        show=("row",),
    ),
]
