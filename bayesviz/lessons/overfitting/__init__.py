"""Why zero training error is bad news: six views, one module each."""

from typing import Any

from bayesviz.lessons.fits import unfitted
from bayesviz.lessons.lesson import Lesson, by_view
from bayesviz.lessons.overfitting import choosing, costs, degree, learning, noise, variance
from bayesviz.lessons.overfitting.settings import OverfittingSettings
from bayesviz.lessons.samples import Painted, generated


def prompts(settings: OverfittingSettings) -> dict[str, str]:
    polynomials = {
        "Overfit with degree 12 and no prior": "view=degree&degree=12&ridge=0",
        "Cure degree 12 with a prior": "view=degree&degree=12&ridge=0.3",
    }
    return {"See twenty samples disagree": "view=variance", **polynomials} if generated(settings) else polynomials


LESSON: Lesson[OverfittingSettings, Any] = Lesson(
    "overfitting",
    "Overfitting",
    "Why is zero training error bad news?",
    settings=OverfittingSettings,
    **by_view(k=choosing, variance=variance, curves=learning, degree=degree, noise=noise, costs=costs),
    picture="A map of the classes with the fitted boundaries, beside error curves over the slider’s range.",
    idea="A flexible model can fit the accidents of one sample as well as the pattern behind it. Its training error "
    "then falls while its error on new points rises. Cross-validation estimates that second error from the training "
    "points alone, and more data or a prior reins the model in.",
    mistake="Choosing the model with the lowest training error. That always picks k = 1, where each point is its own "
    "nearest neighbour, so distinct points are never wrong however noisy their labels are.",
    unfitted=unfitted,
    shares=Painted,
    prompts=prompts,
    examples={
        "Choosing k": "",
        "Manhattan distance, nearer counts more": "metric=manhattan&weights=distance",
        "Learning curves on XOR": "view=curves&data=xor",
        "Twenty useless features": "view=noise&noise=20",
        "Missing a salmon costs five times more": "view=costs&cost=5",
        "Choosing k for iris flowers": "data=iris",
    },
    cover=1,
)
