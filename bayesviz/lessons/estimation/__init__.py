"""Maximum likelihood is MAP with a flat prior: two views, one module each."""

from typing import Any

from bayesviz.lessons.estimation import coin, mean
from bayesviz.lessons.estimation.settings import EstimationSettings, of_mean
from bayesviz.lessons.lesson import Lesson, by_view


def prompts(settings: EstimationSettings) -> dict[str, str]:
    if not of_mean(settings):
        return {"Flatten the prior: MAP meets MLE": "a=1&b=1", "Go back to before the first toss": "seen=0"}
    offered = {"Flatten the prior: MAP meets MLE": "width=flat", "Go back to three urns": "candidates=3"}
    if (scatter := settings.scatter()) and not 1 / 3 < scatter / settings.sigma < 3:
        offered = {"Set σ to the values’ own scatter": f"sigma={scatter:.3g}"} | offered
    if abs(settings.middle() - settings.centre) > 3 * settings.unit():
        offered["Centre the prior near the values"] = (
            f"centre={round(settings.middle() / settings.unit()) * settings.unit()}"
        )
    return offered | {"Watch a coin, toss by toss": "view=coin&seen=0"}


LESSON: Lesson[EstimationSettings, Any] = Lesson(
    "estimation",
    "MLE and MAP",
    "What is the best guess for an unknown number?",
    settings=EstimationSettings,
    **by_view(mean=mean, coin=coin),
    picture="Curves of the prior, the likelihood and the posterior over the unknown number, with the MLE, the MAP and "
    "a credible interval marked.",
    idea="Give every possible value its own urn, and the bars of a Bayes table become curves. The top of the "
    "likelihood is the maximum likelihood estimate, MLE. The top of the posterior is the maximum a posteriori "
    "estimate, MAP. With a flat prior they are the same.",
    mistake="Using the top of the curve to predict. After three heads in three tosses, the MLE says that tails cannot "
    "happen. The chance of heads next is the posterior’s mean, which under a flat prior is 4/5.",
    prompts=prompts,
    examples={
        "Five values": "",
        "Ten candidates": "candidates=10",
        "A hundred candidates": "candidates=100",
        "Simulated values": "source=simulated",
        "Four runs of ten tosses": "view=coin",
        "49 heads in 100": "view=coin&runs=49/100",
        "A prior with its modes at the edges": "view=coin&a=0.5&b=0.5&seen=0",
    },
)
