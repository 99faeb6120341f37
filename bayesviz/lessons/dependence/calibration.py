"""Correlated features: a good classifier can be a poor estimator."""

from dataclasses import dataclass

import numpy as np

from bayesviz.arrays import Array
from bayesviz.cache import remember
from bayesviz.classifiers.evaluation import calibration
from bayesviz.classifiers.naive_bayes import GaussianNB
from bayesviz.data.mixture import Mixture
from bayesviz.figures.charts import percent_axis
from bayesviz.figures.marks import Dots, Line, Mark, Panel
from bayesviz.figures.regions import Plane, Regions, class_dots
from bayesviz.language.writing import decimal, percent
from bayesviz.lessons.dependence.settings import DependenceSettings
from bayesviz.lessons.lesson import Answer, Frame, Scene, Step, Table
from bayesviz.lessons.samples import COLOURS

CENTRES = [[-0.7, -0.7], [0.7, 0.7]]
PLANE = Plane((-3.5, 3.5), (-3.5, 3.5), shape=(70, 70))
TRAINING, SHOWN = 2_000, 300
CONFIDENT = 9  # the bin around 90%


@dataclass(frozen=True)
class Estimates:
    correlation: float
    marks: list[Mark]
    said: Array
    happened: Array
    error: float
    bayes_error: float


@remember
def _estimates(correlation: float) -> Estimates:
    world = Mixture(CENTRES, [0, 1], covariances=[[1, correlation], [correlation, 1]])
    X, y = world.sample(TRAINING)
    model, (points, weights) = GaussianNB().fit(X, y), world.spread_points()
    said, happened = calibration(model.predict_proba(points)[:, 1], world.predict_proba(points)[:, 1], weights)
    regions = Regions(PLANE, model.predict_proba(PLANE.cells()).T, model.classes_)
    marks = [regions.shading(), regions.boundary(), *class_dots(X[:SHOWN], y[:SHOWN], COLOURS)]
    return Estimates(correlation, marks, said, happened, world.error(model), world.bayes_error())


def compute(settings: DependenceSettings) -> Estimates:
    return _estimates(float(settings.correlation))


def frame(estimates: Estimates) -> Frame:
    said, happened = estimates.said, estimates.happened
    curve = [
        Line([0, 1], [0, 1], dashed=True, tone="posterior", name="honest"),
        Line(said, happened, tone="naive", name="naive Bayes"),
        Dots(said, happened, tone="naive"),
        Dots([said[CONFIDENT]], [happened[CONFIDENT]], size=1.3, hollow=True),
    ]
    return Frame(
        f"At correlation {decimal(estimates.correlation)}, naive Bayes errs {percent(estimates.error)} of the time, "
        f"against a best possible {percent(estimates.bayes_error)}. Where it says {percent(said[CONFIDENT])} salmon, "
        f"{percent(happened[CONFIDENT])} are.",
        [
            PLANE.panel("Naive Bayes’s regions", estimates.marks, box=(0, 0, 0.5, 1)),
            Panel(
                "Calibration",
                percent_axis(1, "what it says"),
                percent_axis(1, "what happens"),
                curve,
                box=(0.5, 0, 1, 1),
                square=True,
                tall=1.05,
            ),
        ],
        f"A curve flatter than the diagonal is overconfident, and a steeper one too timid. {SHOWN} of {TRAINING:,} "
        f"training points are drawn. This view makes its own points, and uses no table.",
    )


def scene(estimates: Estimates) -> Scene:
    rho = estimates.correlation
    return Scene(
        setup=f"Two features have correlation {decimal(rho)} within each class. Take the points for which naive Bayes "
        f"says about {estimates.said[CONFIDENT]:.0%} salmon.",
        answer=Answer("What share of them is salmon?", float(estimates.happened[CONFIDENT])),
        tables=[
            Table(
                "Calibration",
                ["what it says", "what happens"],
                np.c_[estimates.said, estimates.happened].tolist(),
                {CONFIDENT},
            )
        ],
        working=[
            Step(
                "Both features shift equally between these classes, and ρ is their correlation. Naive Bayes then "
                "stretches the true log-odds by a fixed factor. The sign stays, so the boundary is right and the "
                "probabilities are not.",
                r"\text{naive log-odds} = (1 + \rho) \cdot \text{true log-odds}",
            )
        ],
        script=f"world = bv.Mixture({CENTRES}, [0, 1], covariances=[[1, {rho}], [{rho}, 1]])\n"
        f"model, (points, weights) = bv.GaussianNB().fit(*world.sample({TRAINING})), world.spread_points()\n"
        "said, happened = bv.calibration(model.predict_proba(points)[:, 1], world.predict_proba(points)[:, 1], "
        "weights)\n"
        f"print(said, happened)\nanswer = happened[{CONFIDENT}]",
    )
