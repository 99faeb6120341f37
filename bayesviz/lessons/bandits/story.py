"""The guided tour of the bandits lesson. It leads from playing by hand to Thompson sampling.

A step may `show` controls by name. It may `hide` "best" (the bars of each machine's probability of being the best),
"choice" (the dots and the star that show which machine is played next) or "headline" (the sentence above the picture).
"""

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.bandits.settings import TABLE_HEADER

# The win rates are not shuffled, because later steps show them as they are in the table. `game` is the seed, and
# with this one the first rounds point to the best machine.
GAME_QUERY = "view=play&shuffled=0&game=4"
MACHINES, PLAY_COUNTS, REGRET = 0, 1, 2  # the picture's panels
STORY = [
    kit.StoryStep(
        say("Three machines"),
        say(
            "Each machine wins with its own hidden chance. Tap one to play it. Its curve is the posterior over that "
            "chance: flat at first, then pushed to the right by a win and to the left by a loss."
        ),
        query=GAME_QUERY,
        show=["plays"],
        panels=[MACHINES],
        hide=["best", "headline"],
    ),
    kit.StoryStep(
        say("Find the best one"),
        say(
            "This is a new game on the same machines. The bars give each machine’s probability of having the highest "
            "chance. Play until one of them reaches 90%."
        ),
        query=GAME_QUERY,
        show=["plays"],
        panels=[MACHINES],
        challenge=kit.Challenge(
            is_met=lambda game: max(game.posteriors.probability_best) >= 0.9,
            hint=say("A wide curve could still be the best. Play the leader, and also its closest rival."),
            solution=say(
                "To be sure of the best, you had to play worse ones too. Playing to learn is called exploring, and "
                "playing to win is called exploiting."
            ),
            answer="plays=" + "123" * 4,  # Play machines 1, 2 and 3 in turn.
        ),
    ),
    kit.StoryStep(
        say("Greedy gets stuck"),
        say(
            "Now you can see the hidden chances, but the player cannot. A greedy player always takes the highest "
            "posterior mean. Add rounds. Cherry is the best, but here it starts badly and is left for good."
        ),
        query="strategy=greedy&rounds=0",
        show=["rounds"],
        panels=[MACHINES],
        hide=["best", "headline"],
    ),
    kit.StoryStep(
        say("Let the doubt choose"),
        say(
            "Draw one random value from each curve, and play the highest. This is Thompson sampling. A wide curve "
            "sometimes draws high, so each machine is played with its probability of being the best. Add rounds."
        ),
        query="rounds=0",
        show=["rounds"],
        panels=[MACHINES],
    ),
    kit.StoryStep(
        say("Keep it in doubt"),
        say(
            "After 1,000 rounds little doubt is left. Drag the rings, which are the hidden chances, until no machine "
            "is the best with more than 90%."
        ),
        query="rounds=1000",
        show=["machines"],
        panels=[MACHINES],
        hide=["choice"],
        challenge=kit.Challenge(
            is_met=lambda result: max(result.posteriors.probability_best) <= 0.9,
            hint=say("Two machines are hard to tell apart when their chances are close."),
            solution=say(
                "Close chances take many rounds to tell apart. But then it costs little to play the wrong one."
            ),
            answer=f"machines={TABLE_HEADER}~Bell_0.7_0_0~Cherry_0.7_0_0~Lemon_0.3_0_0",  # name, chance, wins, losses
        ),
    ),
    kit.StoryStep(
        say("The price of learning"),
        say(
            "Regret counts the wins lost by not playing the best machine. ε-greedy is greedy, but plays at random with "
            "chance ε, so it never stops paying. Thompson’s curve flattens as its doubt shrinks."
        ),
        query="rounds=1000",
        show=["rounds", "epsilon"],
        panels=[PLAY_COUNTS, REGRET],
        hide=["headline"],
    ),
]
