"""The lesson's guided tour: zero training error, cross-validation, bias and variance, and regularisation.

Each step names the controls to `show`, and what to `hide` in the picture: "bayes" is the best possible boundary, and
"choice" is the star at the k that cross-validation picks.
"""

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.overfitting.cross_validation import ValidationResult

BOUNDARY, ERRORS = 0, 1  # the picture's panels


def _is_near_best(result: ValidationResult) -> bool:
    """Tell whether the chosen k comes within about one percentage point of the lowest cross-validated error."""
    errors, k = result.validation.errors, result.settings.k
    return k <= len(errors) and errors[k - 1] <= errors.min() + 0.011


STORY = [
    kit.StoryStep(
        say("A perfect score"),
        say(
            "With k = 1, kNN gets every training point right. It draws an island around each stray point. Is this the "
            "model to trust?"
        ),
        panels=(BOUNDARY,),
        hide=("bayes", "headline"),
    ),
    kit.StoryStep(
        say("New points disagree"),
        say(
            "The test error counts mistakes on new points. At k = 1 it is high, although the training error is 0. That "
            "gap is overfitting. Slide k and watch both. Under each k is n/k, the 200 points divided by it."
        ),
        show=("k",),
        panels=(ERRORS,),
        hide=("validation", "choice", "headline"),
    ),
    kit.StoryStep(
        say("Choose without test points"),
        say(
            "Often you have no new points to spare. Cross-validation sets aside each tenth of the training points in "
            "turn, and tests on that. The band shows how unsure it is. Find a k near its lowest error."
        ),
        show=("k",),
        panels=(ERRORS,),
        hide=("test", "choice", "headline"),
        challenge=kit.Challenge(
            is_met=_is_near_best,
            hint=say("Ignore the training curve, which always favours k = 1. Go to the lowest part of the other one."),
            solution=say("Cross-validation finds a good k from the training points alone."),
            answer="k=23",
        ),
    ),
    kit.StoryStep(
        say("Why small k fails"),
        say(
            "Here are twenty boundaries from twenty samples. At k = 1 they disagree wildly: that is variance. Raise k "
            "and they draw together, but drift from the dashed truth: that is bias."
        ),
        query="view=variance",
        show=("k",),
        panels=(BOUNDARY,),
        hide=("headline",),
    ),
    kit.StoryStep(
        say("Calm a wild boundary"),
        say(
            "This model is built from many numbers, called weights, and it overfits. The slider is a penalty on large "
            "weights: a prior that expects small ones. Use it to bring the test error to 17% or less."
        ),
        query="view=degree&degree=12",
        show=("ridge",),
        panels=(BOUNDARY,),
        challenge=kit.Challenge(
            is_met=lambda result: result.fit.test_error <= 0.17,
            hint=say("Raise the penalty a little at a time. Too much flattens the pattern too."),
            solution=say(
                "The training error rises a little, and the test error falls: the prior rules out the wild fits."
            ),
            answer="ridge=0.3",
        ),
    ),
    kit.StoryStep(
        say("Judge on unseen points"),
        say(
            "A flexible model always looks good on its own training points. Trust only the error on points that it has "
            "not seen."
        ),
        query="k=12",
        show=("k",),
        panels=(ERRORS,),
    ),
]
