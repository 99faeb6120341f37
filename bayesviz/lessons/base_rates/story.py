"""The guided tour of the base rates lesson, about a positive test for a rare illness."""

from bayesviz import kit
from bayesviz.kit import say

# `base` is P(ill), `if_a` is P(positive | ill), and `if_not` is P(positive | healthy).
SCREENING = "a=ill&not_a=healthy&b=tests positive&cases=people&base=0.01&if_a=0.9&if_not=0.09"
DOTS, TREE, CURVE = 0, 1, 2  # the picture's panels
UNSORTED = f"{SCREENING}&regroup=0"  # The slider `regroup` gathers the positive tests as it goes from 0 to 1.
STORY = [
    kit.StoryStep(
        say("A rare illness"),
        say(
            "Here are 1,000 people. The 10 triangles are ill, and that share, 1%, is the base rate. A solid mark is a "
            "positive test. Yours is positive: how worried should you be?"
        ),
        query=UNSORTED,
        panels=[DOTS],
        hide=["headline"],  # The sentence above the picture would give the answer away.
    ),
    kit.StoryStep(
        say("A good test"),
        say(
            "The test finds 90% of the ill: that is its sensitivity. It is also positive for 9% of the healthy: those "
            "are false positives. In the tree, B stands for a positive test."
        ),
        query=UNSORTED,
        panels=[DOTS, TREE],
        hide=["headline"],
    ),
    kit.StoryStep(
        say("Keep only the positives"),
        say(
            "Slide the crowd until all who tested positive stand together. You are one of them. Only 9 are ill, beside "
            "89.1 healthy ones on average: 9 in 98.1, which is 10/109."
        ),
        query=UNSORTED,
        show=["regroup"],
        panels=[DOTS],
    ),
    kit.StoryStep(
        say("When is a positive an even bet?"),
        say(
            "Leave the test as it is, and make the illness commoner. Find the base rate at which about half of the "
            "positives are ill."
        ),
        query=SCREENING,
        show=["base"],
        panels=[DOTS],
        challenge=kit.Challenge(
            # The tolerance accepts the slider's positions on both sides of 1/11, which are 9% and 10%.
            is_met=lambda result: abs(result.table.posterior[True] - 0.5) < 0.031,
            hint=say(
                "A positive is 10 times as likely for the ill. So the healthy must outnumber the ill about 10 to 1."
            ),
            solution=say(
                "It is exactly even at a base rate of 1/11, just over 9%. The same test means more where the illness "
                "is common."
            ),
            answer="base=0.09",
        ),
    ),
    kit.StoryStep(
        say("Build a better test"),
        say(
            "The illness is rare again. Change one of the test’s two rates, so that at least 40% of the positives are "
            "ill."
        ),
        query=SCREENING,
        show=["if_not", "if_a"],
        panels=[DOTS],
        challenge=kit.Challenge(
            is_met=lambda result: result.table.posterior[True] >= 0.4,  # The hypothesis True is "ill".
            hint=say("Even a perfect sensitivity adds only one ill person. Where do most of the positives come from?"),
            solution=say(
                "Only fewer false positives help, since there are so many healthy people for them to come from."
            ),
            answer="if_not=0.01",
        ),
    ),
    kit.StoryStep(
        say("Two different questions"),
        say(
            "P(positive | ill) is 90%, but P(ill | positive) is about 9%. To get from one to the other you need the "
            "base rate, as the curve shows."
        ),
        query=SCREENING,
        show=["base"],
        panels=[CURVE],
    ),
]
