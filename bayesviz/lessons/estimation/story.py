"""The guided tour of the estimation lesson. It covers the MLE, the MAP, intervals and smoothing."""

from bayesviz import kit
from bayesviz.kit import say

STORY = [
    kit.StoryStep(
        say("Five measurements"),
        say(
            "You measure one thing five times, and get 1.2, 2.9, 1.6, 2.5 and 1.8. Each result is off by about 1. Call "
            "the true value t. What is your best guess for t?"
        ),
        hide=["prior", "likelihood", "posterior", "headline"],  # three curves, and the sentence above the picture
    ),
    kit.StoryStep(
        say("The likelihood has a top"),
        say(
            "For each possible t, the curve shows how likely these five results would be. Its top is the maximum "
            "likelihood estimate, MLE. Here that is simply their mean, 2."
        ),
        hide=["prior", "posterior", "headline"],
    ),
    kit.StoryStep(
        say("Move the MLE"),
        say("Drag the rings, which are the measurements. Get the MLE to 2.3 or more."),
        show=["values"],
        hide=["prior", "posterior", "headline"],
        challenge=kit.Challenge(
            is_met=lambda result: (result.model.mle or 0) >= 2.3,
            hint=say("The MLE is the mean of five values, so it moves a fifth as far as the one that you drag."),
            solution=say("The MLE follows the data and nothing else. Changing one value is enough to move it."),
            answer="values=1.2  4.5  1.6  2.5  1.8",
        ),
    ),
    kit.StoryStep(
        say("What you knew before"),
        say(
            "Suppose that you expected t to be near 0: that is the prior. Prior × likelihood gives the posterior. Its "
            "top is the maximum a posteriori estimate, MAP. The bars show where t, and the next measurement, lie with "
            "probability 95%."
        ),
    ),
    kit.StoryStep(
        say("Make the two agree"),
        say("Change how sure the prior is, until the MAP is within 0.05 of the MLE."),
        show=["width"],  # the slider for the prior's standard deviation
        challenge=kit.Challenge(
            is_met=lambda result: abs(result.model.map - result.model.mle) <= 0.05,
            hint=say("A narrow prior is a strong opinion. What happens to it as you widen it?"),
            solution=say("The wider the prior, the less it says. Under a flat prior the MAP is the MLE."),
            answer="width=flat",
        ),
    ),
    kit.StoryStep(
        say("Data outweigh the prior"),
        say(
            "Here is a new set of measurements, and the narrow prior is back. Take more of them. Each one narrows the "
            "likelihood, and draws the MAP towards the MLE."
        ),
        query="source=simulated",
        show=["n"],
    ),
    kit.StoryStep(
        say("Is 95% really 95%?"),
        say(
            "Each row is ten tosses of a coin. The usual formula gives a confidence interval, and the posterior a "
            "credible one. A cross is a miss. Move the true chance until the first holds it with probability 0.9 or "
            "more."
        ),
        query="view=experiments",
        show=["chance"],
        panels=[0, 1],  # the two kinds of interval
        challenge=kit.Challenge(
            is_met=lambda result: result.coverage("confidence") >= 0.9,
            hint=say("With no heads, the interval shrinks to the single point 0. Make that rare."),
            solution=say(
                "The usual formula is an approximation, and it fails near 0 and 1. A credible interval promises "
                "something else: 95% of your posterior, for the one result that you saw."
            ),
            answer="chance=0.25",
        ),
    ),
    kit.StoryStep(
        say("A face that was never seen"),
        say(
            "A die has three faces. In four throws the moon never came up, so the MLE calls it impossible. The prior "
            "adds α imagined throws to each face. Raise α. Naive Bayes smooths its counts in just this way."
        ),
        query="view=die&alpha=0",
        show=["alpha", "faces"],
        panels=[0, 1],  # the counts and the prediction
    ),
]
