"""The guided tour of the lesson on dependence, from a copied feature to models that allow for dependence."""

from bayesviz import kit
from bayesviz.kit import say

STORY = [
    kit.StoryStep(
        say("One piece of evidence"),
        say(
            "It is sunny, and naive Bayes says that she goes to the gym with probability 3/4. The weather takes one "
            "step towards “yes”, on top of the prior. The grey steps are still to come."
        ),
        query="copies=0",
        panels=(0,),  # the chart of the steps of evidence
        hide=("headline",),  # the sentence above the picture
    ),
    kit.StoryStep(
        say("The same evidence again"),
        say(
            "Now the table has a second copy of the weather. It tells you nothing new, but naive Bayes assumes that "
            "features are independent, so it takes the same step again."
        ),
        panels=(0,),
    ),
    kit.StoryStep(
        say("Certainty from nothing"),
        say("Add copies until naive Bayes is at least 99% sure."),
        show=("copies",),
        panels=(1,),
        challenge=kit.Challenge(
            is_met=lambda result: result.prediction.posterior(result.target) >= 0.99,
            hint=say("Each copy multiplies the odds by the same 21/8. You need odds of 99 to 1."),
            solution=say(
                "Four copies are enough, on no new evidence. The verdict has not changed, but the confidence has."
            ),
            answer="copies=4",
        ),
    ),
    kit.StoryStep(
        say("When is it honest?"),
        say(
            "In real data, features are partly copies: they are correlated. For two such features, the curve shows how "
            "often a class turns up against the probability that naive Bayes gave it. Find a correlation at which the "
            "two agree."
        ),
        query="view=correlation",
        show=("correlation",),
        panels=(1,),
        hide=("headline",),
        challenge=kit.Challenge(
            is_met=lambda result: abs(result.correlation) <= 0.06,
            hint=say("The probabilities are right when the naive assumption is true."),
            solution=say("With no correlation, each feature is fresh evidence, and 90% means nine times in ten."),
            answer="correlation=0",
        ),
    ),
    kit.StoryStep(
        say("Link what belongs together"),
        say(
            "A repaired model, TAN, lets each feature depend on one other. Add links between the symptoms of some "
            "patients. TAN’s log loss falls, which means that its probabilities get better. The other two rows are "
            "similar repairs."
        ),
        query="view=repair&links=0",
        show=("links",),
        panels=(1, 5),  # TAN's graph, and the log loss of each model
        hide=("headline",),
    ),
]
