"""The guided tour of the urns lesson, which builds up Bayes' rule from three urns and one red ball.

The text counts the urns from 1, and the code from 0.
"""

from bayesviz import kit
from bayesviz.kit import say

URNS, HISTORY = 0, 2  # the numbers of the picture's panels
NO_DRAWS = "draws="  # A step without this URL query has the default, one red ball.
STORY = [
    kit.StoryStep(
        say("Three urns"),
        say(
            "An urn is a jar. A friend picks one of these three in secret. She will draw a ball from it and show you, "
            "and you must say which urn she picked."
        ),
        query=NO_DRAWS,
        panels=[URNS],
        hide=["prior", "likelihood", "posterior", "headline"],  # The headline is the sentence above the picture.
    ),
    kit.StoryStep(
        say("Before the ball: the prior"),
        say(
            "So far you have no reason to favour any urn, so you give each a probability of 1/3. A belief held before "
            "the data is called the prior."
        ),
        query=NO_DRAWS,
        panels=[URNS],
        hide=["likelihood", "posterior", "headline"],
    ),
    kit.StoryStep(
        say("The ball is red: the likelihood"),
        say(
            "Ask how often each urn gives a red ball. Urn 3 has 5 red balls of 6, so it does so with chance 5/6. That "
            "chance is its likelihood."
        ),
        panels=[URNS],
        hide=["posterior", "headline"],
    ),
    kit.StoryStep(
        say("Multiply, then rescale"),
        say(
            "Multiply each prior by its likelihood: 3/18, 2/18 and 5/18. Divide each by their sum, 10/18, so that they "
            "add up to 1. The result is the posterior, and this is Bayes’ rule."
        ),
        panels=[URNS],
    ),
    kit.StoryStep(
        say("Can the prior change the answer?"),
        say("Suppose that your friend does not often pick urn 3. Find the prior of urn 3 at which it ties with urn 1."),
        show=["prior"],  # the controls that the visitor gets
        panels=[URNS],
        challenge=kit.Challenge(
            # The tolerance accepts the slider's values on both sides of the tie, 0.23 and 0.24.
            is_met=lambda result: abs(result.table.posterior[2] - result.table.posterior[0]) < 0.021,
            hint=say(
                "Red is 5/3 times as likely from urn 3 as from urn 1. So lower urn 3’s prior until it is 3/5 of urn "
                "1’s."
            ),
            solution=say(
                "The exact tie is at a prior of 3/13, about 0.23. Urn 3’s smaller prior cancels its larger likelihood."
            ),
            answer="prior=3/13",
        ),
    ),
    kit.StoryStep(
        say("Make urn 2 the winner"),
        say(
            "Tap a ball to take it out, or + to put one in. Change the urns until urn 2 is the most probable after one "
            "red ball."
        ),
        show=["urns"],
        panels=[URNS],
        challenge=kit.Challenge(
            is_met=lambda result: result.table.winners == [1],
            hint=say("The priors are equal, so only the share of red counts. Try taking black balls out of urn 2."),
            solution=say("With equal priors, the urn with the largest share of red wins, however few balls it holds."),
            answer="urns=red_black~3_3~2_0~5_1",  # a table in a URL: ~ separates the rows, and _ the cells
        ),
    ),
    kit.StoryStep(
        say("Keep drawing"),
        say(
            "She puts each ball back before the next draw: that is drawing with replacement. Each new ball multiplies "
            "in one more likelihood. Draw a few, and watch the posterior move."
        ),
        show=["buttons"],
        panels=[URNS, HISTORY],
    ),
]
