"""The guided tour of the voting lesson, in which three weak hypotheses outvote the most probable one."""

from fractions import Fraction

from bayesviz import kit
from bayesviz.kit import say

SCALES, WEIGHTS, ERRORS = 0, 1, 2  # the picture's panels
STORY = [
    kit.StoryStep(
        say("Four hypotheses"),
        say(
            "You must say whether the person in a blurred photo is a man or a woman. Four hypotheses about who it is, "
            "h1 to h4, are left, with these posteriors. Which answer do you give?"
        ),
        panels=[WEIGHTS],
        hide=["headline"],
    ),
    kit.StoryStep(
        say("Weigh them all"),
        say(
            "The most probable hypothesis, the MAP, says “man”. But put each one on the side that it predicts: the "
            "other three together weigh more."
        ),
        panels=[SCALES],
    ),
    kit.StoryStep(
        say("Who is wrong less often?"),
        say(
            "The MAP is wrong whenever one of the others is true: 3/5 of the time. The vote is wrong 2/5 of the time. "
            "A third rule, called Gibbs, follows one hypothesis drawn at random by its weight."
        ),
        panels=[WEIGHTS, ERRORS],
        hide=["headline"],
    ),
    kit.StoryStep(
        say("Balance the scales"),
        say("Change the weight of h1 until the vote is exactly tied."),
        show=["weight"],
        panels=[SCALES],
        challenge=kit.Challenge(
            is_met=lambda result: len(result.vote.winners) == 2,
            hint=say("All the others are on one side, so h1 must weigh as much as they do together."),
            solution=say(
                "At 1/2 the vote is tied. Past that, h1 outweighs all the others together, so the MAP and the vote "
                "agree."
            ),
            answer="weight=0.5",
        ),
    ),
    kit.StoryStep(
        say("How wrong can the winner be?"),
        say("Keep h1 the single most probable hypothesis, but make it wrong at least 70% of the time."),
        show=["weight"],
        panels=[WEIGHTS, ERRORS],
        challenge=kit.Challenge(
            is_met=lambda result: result.vote.map_hypotheses == ["h1"] and result.vote.map_error >= Fraction(7, 10),
            hint=say("To win, h1 need only be a little heavier than each of the others."),
            solution=say(
                "With any weight just above 1/4, h1 still wins, and is wrong nearly 3/4 of the time. The most probable "
                "can still be improbable."
            ),
            answer="weight=0.26",
        ),
    ),
    kit.StoryStep(
        say("To predict, let all vote"),
        say(
            "A hypothesis may give a probability, such as 0.7 for rain. Multiply each one’s probability by its "
            "posterior, and add up. If the posteriors are right, no other rule is wrong less often. Drag any weight to "
            "try."
        ),
        show=["weight", "focus", "hypotheses"],  # "focus" chooses the hypothesis whose weight is on the slider.
        panels=[WEIGHTS, ERRORS],
    ),
]
