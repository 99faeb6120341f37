"""What "naive" costs: three views, one module each."""

from typing import Any

from bayesviz.lessons.dependence import calibration, copies, repair
from bayesviz.lessons.dependence.settings import DependenceSettings
from bayesviz.lessons.lesson import Lesson, by_view

LESSON: Lesson[DependenceSettings, Any] = Lesson(
    "dependence",
    "Dependence",
    "What does “naive” cost?",
    settings=DependenceSettings,
    **by_view(copy=copies, correlation=calibration, repair=repair),
    picture="What naive Bayes believes, beside what the evidence supports or what models with links between features "
    "achieve.",
    idea="Naive Bayes assumes that features are independent once the class is known. For n yes-or-no features and two "
    "classes it then needs 2n numbers instead of 2(2ⁿ − 1): for ten features, 20 instead of 2,046. The price is that "
    "evidence which is repeated gets counted again.",
    mistake="Trusting the probabilities because the predictions are good. Copying the gym’s weather leaves the verdict "
    "as it was, but lifts 3/4 to 63/71 and then 1323/1387 on no new evidence.",
    prompts={
        "Copy a feature twice": "view=copy&copies=2",
        "Estimate badly, at correlation 0.95": "view=correlation&correlation=0.95",
        "Repair it with links": "view=repair",
    },
    examples={
        "The gym": "",
        "Independent features": "view=correlation&correlation=0",
        "A clinic, with no links": "view=repair&links=0",
        "Iris flowers": "view=repair&data=iris",
    },
    cover=1,
)
