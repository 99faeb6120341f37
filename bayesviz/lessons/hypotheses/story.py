"""The guided tour of the hypotheses lesson: the Monty Hall problem as areas, then two medical tests as odds.

The setting `seen` lists the observations by number, with a minus for each that is switched off. The slider `chance`
sets one cell of the table.
"""

from bayesviz import kit
from bayesviz.kit import say

# In a URL, ~ separates the rows of a table, and _ separates the cells of a row or the items of a list.
TWO_TESTS = "table=hypothesis_prior_first test positive_second test positive~ill_0.01_0.9_0.9~healthy_0.99_0.09_0.09"
AREAS, POSTERIOR, ODDS, HISTORY = 0, 1, 2, 3  # the picture's panels
STORY = [
    kit.StoryStep(
        say("Three doors"),
        say(
            "In a game show, a car is behind one of three doors. You pick door 1. The host will open another door to "
            "show a goat, and then you may switch. Each door starts with a third of this square’s width: its prior."
        ),
        query="seen=-1",
        panels=[AREAS],
        hide=["likelihood", "headline"],
    ),
    kit.StoryStep(
        say("The host opens door 3"),
        say(
            "He never opens your door, or the car’s. If the car is behind door 1 he picks door 3 half the time; if "
            "behind door 2, always; if behind door 3, never. Each column is filled that high: its likelihood."
        ),
        panels=[AREAS],
        hide=["headline"],
    ),
    kit.StoryStep(
        say("Compare the areas"),
        say(
            "Only the filled part is still possible. Door 2 has twice the area of door 1, so its posterior is 2/3, and "
            "you should switch."
        ),
        panels=[AREAS, POSTERIOR],
    ),
    kit.StoryStep(
        say("A host with a habit"),
        say(
            "The slider is the chance that he opens door 3, given that the car is behind door 1. The bar | means "
            "“given”. Find the value at which switching gains nothing."
        ),
        show=["chance"],
        panels=[AREAS, POSTERIOR],
        challenge=kit.Challenge(
            is_met=lambda result: len(result.table.winners) == 2,
            hint=say("Doors 1 and 2 are equally wide, so their areas match only when they are equally high."),
            solution=say("If he opens door 3 whenever he can, both doors explain it equally well. Each has 1/2."),
            answer="chance=1",
        ),
    ),
    kit.StoryStep(
        say("A second opinion"),
        say(
            "One person in 100 is ill: odds of 1 to 99. A test is positive for 90% of the ill and 9% of the healthy, "
            "so a positive multiplies those odds by 10. Tick enough evidence to make illness the more probable."
        ),
        query=f"{TWO_TESTS}&seen=1_-2",
        show=["seen"],
        panels=[POSTERIOR, ODDS],
        challenge=kit.Challenge(
            is_met=lambda result: result.table.winners == ["ill"],
            hint=say("One positive gives odds of 10 to 99. What would a second do?"),
            solution=say(
                "Odds of 1 : 99, times 10 and times 10 again, are 100 : 99. That is a probability of 100/199."
            ),
            answer="seen=1_2",
        ),
    ),
    kit.StoryStep(
        say("The order does not matter"),
        say(
            "That factor of 10 is a likelihood ratio. Tests that do not affect each other each multiply in their own, "
            "and a product is the same in any order. On the full page, you can write a problem of your own."
        ),
        query=TWO_TESTS,
        show=["seen"],
        panels=[ODDS, HISTORY],
    ),
]
