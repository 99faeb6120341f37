"""The tab of the estimation lesson that estimates the mean of a normal distribution from measured values.

The settings `centre` and `width` are the prior's mean and standard deviation.
"""

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.estimation.mean.picture import frame
from bayesviz.lessons.estimation.mean.result import compute
from bayesviz.lessons.estimation.mean.settings import FLAT_PRIOR_STD, MeanSettings
from bayesviz.lessons.estimation.mean.solution import solution


def prompts(settings: MeanSettings) -> list[kit.Action]:
    """The buttons that suggest what to try next."""
    actions = [
        kit.Action("flat", say("Flatten the prior: MAP meets MLE"), width=FLAT_PRIOR_STD),
        kit.Action("urns", say("Go back to three urns"), candidates="3"),  # Each urn is a candidate for the mean.
    ]
    if settings.values_contradict_sigma():
        actions.insert(0, kit.Action("unknown", say("Treat σ as unknown: Student’s t"), unknown=True))
    mean, unit = settings.sample_mean(), settings.slider_unit()  # The unit is a power of ten near the scatter.
    if abs(mean - settings.prior_mean) > 3 * unit:
        actions.append(kit.Action("centre", say("Centre the prior near the values"), centre=round(mean / unit) * unit))
    return [*actions, kit.Action("coin", say("Watch a coin, toss by toss"), view="coin", seen=0)]


VIEW = kit.View(
    say("What is the best guess for an unknown number?"),
    MeanSettings,
    compute,
    frame,
    solution,
    slug="mean",
    name=say("A mean"),
    problem=say(
        "You measure one thing several times, and each measurement is a little off. What is its true value, given the "
        "measurements and what you expected before?"
    ),
    picture=say(
        "Curves of the prior, the likelihood and the posterior over the unknown number, with the MLE, the MAP and a "
        "credible interval marked."
    ),
    idea=say(
        "Give every possible value its own urn, and the bars of a Bayes table become curves. The top of the likelihood "
        "is the maximum likelihood estimate, MLE. The top of the posterior is the maximum a posteriori estimate, MAP. "
        "With a flat prior they are the same."
    ),
    mistake=say(
        "Taking the credible interval for the range of the next value. The interval is about the mean, and shrinks "
        "towards nothing as values come in. The next value still scatters about that mean by σ."
    ),
    prompts=prompts,
)
