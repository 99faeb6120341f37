"""The guided tour of the base rates lesson, about a positive test for a rare illness.

Each step gives its settings as a URL query, the controls to `show`, and the parts of the picture to `hide`.
Panel 0 has the dots, panel 1 the tree, and panel 2 the curve of the posterior.
"""

from bayesviz import kit
from bayesviz.kit import say

SCREENING = "a=ill&not_a=healthy&b=tests positive&cases=people&base=0.01&if_a=0.9&if_not=0.09"
STORY = [
    kit.StoryStep(
        say("A rare illness"),
        say(
            "Here are 1,000 people. The 10 triangles are ill, and that share, 1%, is the base rate. A solid mark is a "
            "positive test. Yours is positive: how worried should you be?"
        ),
        f"{SCREENING}&regroup=0",
        panels=(0,),
        hide=("headline",),
    ),
    kit.StoryStep(
        say("A good test"),
        say(
            "The test finds 90% of the ill: that is its sensitivity. It is also positive for 9% of the healthy: those "
            "are false positives. In the tree, B stands for a positive test."
        ),
        f"{SCREENING}&regroup=0",
        panels=(0, 1),
        hide=("headline",),
    ),
    kit.StoryStep(
        say("Keep only the positives"),
        say(
            "Slide the crowd until all who tested positive stand together. You are one of them. Only 9 are ill, beside "
            "89.1 healthy ones on average: 9 in 98.1, which is 10/109."
        ),
        f"{SCREENING}&regroup=0",
        show=("regroup",),
        panels=(0,),
    ),
    kit.StoryStep(
        say("When is a positive an even bet?"),
        say(
            "Leave the test as it is, and make the illness commoner. Find the base rate at which about half of the "
            "positives are ill."
        ),
        SCREENING,
        show=("base",),
        panels=(0,),
        challenge=kit.Challenge(
            # The tolerance accepts the slider's stops on both sides of 1/11, which are 9% and 10%.
            lambda result: abs(result.table.posterior[True] - 0.5) < 0.031,
            say("A positive is 10 times as likely for the ill. So the healthy must outnumber the ill about 10 to 1."),
            say(
                "It is exactly even at a base rate of 1/11, just over 9%. The same test means more where the illness "
                "is common."
            ),
            "base=0.09",
        ),
    ),
    kit.StoryStep(
        say("Build a better test"),
        say(
            "The illness is rare again. Change one of the test’s two rates, so that at least 40% of the positives are "
            "ill."
        ),
        SCREENING,
        show=("if_not", "if_a"),
        panels=(0,),
        challenge=kit.Challenge(
            lambda result: result.table.posterior[True] >= 0.4,
            say("Even a perfect sensitivity adds only one ill person. Where do most of the positives come from?"),
            say("Only fewer false positives help, since there are so many healthy people for them to come from."),
            "if_not=0.01",
        ),
    ),
    kit.StoryStep(
        say("Two different questions"),
        say(
            "P(positive | ill) is 90%, but P(ill | positive) is about 9%. To get from one to the other you need the "
            "base rate, as the curve shows."
        ),
        SCREENING,
        show=("base",),
        panels=(2,),
    ),
]
