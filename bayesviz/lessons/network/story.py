"""The lesson's guided tour, from the posterior over two weights to networks drawn from their posterior."""

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.network.ensemble import MAP_NETWORK

STORY = [
    kit.StoryStep(
        say("Two weights make a line"),
        say(
            "Logistic regression multiplies each measurement by a weight, and turns the sum into a probability. Drag "
            "the ring to other weights, and see the line turn and sharpen."
        ),
        query="view=logistic",
        show=("weights",),  # controls
        hide=("draws", "laplace", "prior", "posterior", "headline"),  # parts of the picture, and the sentence above it
    ),
    kit.StoryStep(
        say("Many lines fit"),
        say(
            "Training finds only the best weights, at the star. The posterior scores every pair. Each dot is a draw "
            "from it, and is one thin line on the map."
        ),
        query="view=logistic&weights=-1_0.5",
        show=("weights",),
        hide=("laplace", "prior", "headline"),
    ),
    kit.StoryStep(
        say("Weights that run away"),
        say(
            "Here a line separates the classes, so larger weights always fit better. Only the prior holds them back. "
            "Get both of the most probable weights to lie between −1 and 1."
        ),
        query="view=logistic&data=gaussian&separation=2&width=10",  # `width` is the prior's standard deviation.
        show=("width",),
        panels=(1,),
        hide=("draws", "laplace"),
        challenge=kit.Challenge(
            lambda result: np.abs(result.posterior.mode).max() < 1,
            hint=say("A narrow prior expects weights near 0."),
            solution=say(
                "A narrow prior pulls the weights towards 0. In neural networks, that is called weight decay."
            ),
            answer="width=0.3",
        ),
    ),
    kit.StoryStep(
        say("Hidden units bend the line"),
        say(
            "A neural network adds up several such soft lines, called hidden units. With none, it is logistic "
            "regression again. Add some."
        ),
        query="hidden=0",
        show=("hidden",),
        panels=(0, 2),
        hide=("headline",),
    ),
    kit.StoryStep(
        say("A network overfits too"),
        say(
            "Under a wide prior it chases single points, and is sure of its mistakes. Log loss punishes that. Bring "
            "the most probable network’s log loss on new points under 0.5."
        ),
        query="width=20",
        show=("width",),
        panels=(0,),
        challenge=kit.Challenge(
            lambda result: result.ensemble.test_scores[MAP_NETWORK].log_loss < 0.5,
            hint=say("Narrow the prior, as you did for two weights."),
            solution=say("Smaller weights give a smoother boundary, and probabilities that are less extreme."),
            answer="width=2",
        ),
    ),
    kit.StoryStep(
        say("Ask them all"),
        say(
            "Each thin line is a network drawn from the posterior. All of them fit the points. Tap a place where the "
            "most probable network is over 90% sure, but at least 3 of the 12 say otherwise."
        ),
        query="width=5&point=1.5_-1.5",
        show=("point",),
        panels=(0, 1),
        hide=("headline",),
        challenge=kit.Challenge(
            # Both tests are about the class that the most probable (MAP) network predicts at the point.
            lambda result: result.probabilities[MAP_NETWORK] > 0.9 and result.n_agreeing <= 9,
            hint=say("Look in the stipple, far from any point."),
            solution=say("Where there are no data, the networks disagree. Their vote says so, and one network cannot."),
            answer="point=-3.5_-2.2",
        ),
    ),
]
