"""The guided tour of the apples lesson, which shows why the basket that fits the sample best is a poor guess."""

from bayesviz import kit
from bayesviz.kit import say

PRIOR, LIKELIHOOD, POSTERIOR, SAMPLE = 0, 1, 2, 3  # the picture's panels
STORY = [
    kit.StoryStep(
        say("Three apples"),
        say(
            "You take three apples from a covered basket: one red and two green. The basket held from 3 to 8 apples. "
            "How many of each colour were there?"
        ),
        panels=[SAMPLE],
        hide=["headline"],
    ),
    kit.StoryStep(
        say("Every basket is a hypothesis"),
        say(
            "Each cell is one basket, with its red apples across and its green apples up. There are 39 with a total "
            "from 3 to 8, and the prior gives each the same belief."
        ),
        panels=[PRIOR],
        hide=["headline"],
    ),
    kit.StoryStep(
        say("How well does a basket fit?"),
        say(
            "Take the basket with 1 red and 3 green. Of its 4 ways to give three apples, 3 have the red one. So its "
            "likelihood is 3/4. Baskets that cannot give the sample have 0, and are blank. Tap the basket that fits "
            "best."
        ),
        show=["basket"],
        panels=[LIKELIHOOD],
        hide=["headline"],
        challenge=kit.Challenge(
            is_met=lambda result: result.settings.basket == (1, 2),
            hint=say("Look for the strongest shade. Which basket is certain to give this very sample?"),
            solution=say("The basket (1,2) is the sample itself. It could give nothing else, so its likelihood is 1."),
            answer="basket=1_2",  # a URL query that meets the challenge
        ),
    ),
    kit.StoryStep(
        say("A perfect fit is a bad sign"),
        say(
            "The prior treats all baskets alike, so the posterior is each likelihood over their sum, and (1,2) wins. "
            "It explains the sample perfectly, and claims that no apple is left. Mistaking the sample for the whole is "
            "overfitting."
        ),
        panels=[POSTERIOR],
    ),
    kit.StoryStep(
        say("Cure it with the prior"),
        say(
            "You know that nobody carries a basket with only three apples. Rule out small baskets, until (2,4) is the "
            "only winner."
        ),
        show=["smallest"],
        panels=[POSTERIOR],
        challenge=kit.Challenge(
            is_met=lambda result: result.winners == [(2, 4)],
            hint=say(
                "The winner is always among the smallest baskets that are allowed. How many apples does (2,4) have?"
            ),
            solution=say(
                "With six apples or more, the winner keeps the sample’s share of red, and also predicts apples that "
                "you have not seen."
            ),
            answer="smallest=6",
        ),
    ),
    kit.StoryStep(
        say("Fit, and what is plausible"),
        say(
            "Add an apple with +, or tap one to put it back. A basket equal to the sample has likelihood 1 however "
            "large the sample is. So here more data do not help, and only the prior does."
        ),
        show=["red", "green"],
        panels=[POSTERIOR, SAMPLE],
    ),
]
