"""The guided tour of the naive Bayes lesson: counting, smoothing a zero count, and kernel densities.

Each step names the controls to `show`, and the parts of the picture to `hide`. The setting `row` holds the values to
classify. Panel 0 has the factors, 1 the log-odds, and 2 the posterior. With `view=density`, panel 0 has the densities.
"""

from bayesviz import kit
from bayesviz.kit import say

STORY = [
    kit.StoryStep(
        say("Will she go to the gym?"),
        say(
            "A table records 15 days, and on 8 of them she went to the gym. “Yes” and “no” are the two classes. "
            "Knowing nothing else, you give “yes” a probability of 8/15. That is the prior."
        ),
        query="row=",
        panels=(0,),
        hide=("headline",),
    ),
    kit.StoryStep(
        say("Today is sunny"),
        say(
            "It was sunny on 3 of her 8 gym days, and on 1 of the other 7. Multiply each class’s prior by that share. "
            "Then divide each product by their sum: “yes” gets 3/4."
        ),
        panels=(0, 2),
        hide=("headline",),
    ),
    kit.StoryStep(
        say("One factor for each feature"),
        say(
            "Weather, age and membership are features, and each multiplies in a factor. For a number such as age, it "
            "is the height of the class’s bell curve: a density. Treating features as independent within a class is "
            "the naive part."
        ),
        query="row=sun_30_yes",
        panels=(0, 2),
        hide=("headline",),
    ),
    kit.StoryStep(
        say("Keep her at home"),
        say("Change today’s weather, age or membership, until “no” is the more probable class."),
        show=("row",),
        panels=(0, 2),
        hide=("headline",),
        challenge=kit.Challenge(
            lambda result: result.prediction.best_classes == [0],  # the class "no"
            say("Look for a value that is commoner among the “no” days. Try the weather."),
            say("A value that is commoner in one class tips the product towards it, as snow does for “no”."),
            answer="row=snow",
        ),
    ),
    kit.StoryStep(
        say("Get past a zero"),
        say(
            "Here is another table. One A has a feature, and none of nine B do, so that zero makes B impossible. "
            "Smoothing adds α to the count of “has” and of “lacks” in each class. Raise it until B is the more "
            "probable."
        ),
        query="data=veto",  # the example with a zero count
        show=("alpha",),
        panels=(0, 2),
        challenge=kit.Challenge(
            lambda result: result.prediction.best_classes == [1],  # the class B
            say("B has a prior of 9/10, so even a small factor for it is soon enough."),
            say("Never seen does not mean impossible. With a little smoothing, B’s large prior counts again."),
            answer="alpha=1",
        ),
    ),
    kit.StoryStep(
        say("Evidence adds up"),
        say(
            "Logarithms turn multiplying into adding. So each feature takes one step, to the right for “yes” or to the "
            "left for “no”, and the sum decides. Change today’s values and watch."
        ),
        query="row=sun_30_yes",
        show=("row",),
        panels=(1,),
        hide=("headline",),
    ),
    kit.StoryStep(
        say("A bell curve can fail"),
        say(
            "This bus is crowded in two rush hours, as the dots show. A bell curve has only one hump, so it peaks at "
            "noon, when the bus is quiet. Drag the ring: the two heights are the factors."
        ),
        query="view=density&data=bus&held=0.5",  # Half of the rows are held out for testing.
        show=("row",),
        panels=(0,),
        hide=("kernel",),  # the curves of the kernel densities
    ),
    kit.StoryStep(
        say("A bump on every value"),
        say(
            "A kernel density puts a small bump on each dot, and the bandwidth is its width. Get the test error, on "
            "rides that were not fitted, down to 13% or less."
        ),
        query="view=density&data=bus&held=0.5&kinds=kernel&bandwidth=0.01",
        show=("bandwidth",),
        panels=(0,),
        challenge=kit.Challenge(
            lambda result: result.errors["test"] <= 0.13,
            say("Widen the bumps until they join into two humps for each class, but no further."),
            say("Narrow bumps learn single rides by heart: they overfit. Very wide ones blur the humps away."),
            answer="bandwidth=0.2",
        ),
    ),
]
