"""Evidence that is counted twice."""

from bayesviz.kit.story import Challenge, StoryStep
from bayesviz.language.messages import say

STORY = [
    StoryStep(
        say("One witness"),
        say(
            "It is sunny, and naive Bayes gives the gym a probability of 3/4. The weather takes one step in log-odds, "
            "on top of the prior."
        ),
        "copies=0",
        panels=(0,),
        hide=("faint", "headline"),
    ),
    StoryStep(
        say("The same witness again"),
        say(
            "Copy the weather column. The copy tells you nothing new, but naive Bayes assumes that features are "
            "independent, so it takes the same step again."
        ),
        panels=(0,),
    ),
    StoryStep(
        say("Certainty from nothing"),
        say("Add copies until naive Bayes is at least 99% sure."),
        show=("copies",),
        panels=(1,),
        challenge=Challenge(
            lambda copying: copying.weighings[copying.settings.copies].posterior(copying.asked) >= 0.99,
            say("Each copy multiplies the odds by the same 21/8. You need odds of 99 to 1."),
            say("Four copies are enough, on no new evidence. The verdict has not changed, but the confidence has."),
            "copies=4",
        ),
    ),
    StoryStep(
        say("When is it honest?"),
        say(
            "Real features are partly copies: they are correlated. The curve shows what happens against what naive "
            "Bayes says. Find a correlation at which it lies on the diagonal."
        ),
        "view=correlation",
        show=("correlation",),
        panels=(1,),
        challenge=Challenge(
            lambda estimates: abs(estimates.correlation) <= 0.06,
            say("The probabilities are right when the naive assumption is true."),
            say("With no correlation, each feature is fresh evidence, and 90% means nine times in ten."),
            "correlation=0",
        ),
    ),
    StoryStep(
        say("Link what belongs together"),
        say(
            "Tree-augmented naive Bayes, TAN, lets each feature depend on one other. Add links, and watch its log loss "
            "fall as repeated evidence is counted once."
        ),
        "view=repair&links=0",
        show=("links",),
    ),
]
