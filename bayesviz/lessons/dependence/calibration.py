"""Correlated features: a good classifier can be a poor estimator."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.evaluation import calibration
from bayesviz.classifiers.naive_bayes import GaussianNB
from bayesviz.data.mixture import Mixture
from bayesviz.kit import say, say_as
from bayesviz.lessons.dependence.settings import COPY, CORRELATE, REPAIR
from bayesviz.topics.forecasts import calibration_panel
from bayesviz.topics.plane.dataset import COLOURS
from bayesviz.topics.plane.regions import Plane, Regions, class_dots

CENTRES = [[-0.7, -0.7], [0.7, 0.7]]
PLANE = Plane((-3.5, 3.5), (-3.5, 3.5), shape=(70, 70))
TRAINING, SHOWN = 2_000, 300
CONFIDENT = 9  # the bin around 90%


class CorrelationSettings(kit.Settings):
    correlation = kit.Slider(
        say("Correlation within a class"),
        Fraction(4, 5),
        kit.steps("-0.5", "0.96", "0.02"),
        limits=("-0.9", "0.99"),
        lead=True,
    )


@dataclass(frozen=True)
class Estimates:
    correlation: float
    marks: list[kit.Mark]
    said: kit.Array
    happened: kit.Array
    error: float
    bayes_error: float


@kit.remember
def _estimates(correlation: float) -> Estimates:
    world = Mixture(CENTRES, [0, 1], covariances=[[1, correlation], [correlation, 1]])
    X, y = world.sample(TRAINING)
    model, (points, weights) = GaussianNB().fit(X, y), world.spread_points()
    said, happened = calibration(model.predict_proba(points)[:, 1], world.predict_proba(points)[:, 1], weights)
    regions = Regions(PLANE, model.predict_proba(PLANE.cells()).T, model.classes_)
    marks = [regions.shading(), regions.boundary(), *class_dots(X[:SHOWN], y[:SHOWN], COLOURS)]
    return Estimates(correlation, marks, said, happened, world.error(model), world.bayes_error())


def compute(settings: CorrelationSettings) -> Estimates:
    return _estimates(float(settings.correlation))


def frame(estimates: Estimates) -> kit.Frame:
    said, happened = estimates.said, estimates.happened
    ring = kit.Dots([said[CONFIDENT]], [happened[CONFIDENT]], size=1.3, hollow=True)
    return kit.Frame(
        say(
            "At correlation {correlation}, naive Bayes errs {error} of the time, against a best possible {best}. Where "
            "it says {said} salmon, {happened} are.",
            correlation=kit.decimal(estimates.correlation),
            error=kit.percent(estimates.error),
            best=kit.percent(estimates.bayes_error),
            said=kit.percent(said[CONFIDENT]),
            happened=kit.percent(happened[CONFIDENT]),
        ),
        [
            PLANE.panel(say("Naive Bayes’s regions"), estimates.marks, box=(0, 0, 0.5, 1)),
            calibration_panel(said, happened, say("naive Bayes"), [ring], (0.5, 0, 1, 1)),
        ],
        say(
            "A curve flatter than the diagonal is overconfident, and a steeper one too timid. {shown} of {all:,} "
            "training points are drawn. This view makes its own points, and uses no table.",
            shown=SHOWN,
            all=TRAINING,
        ),
    )


def scene(estimates: Estimates) -> kit.Scene:
    rho = estimates.correlation
    return kit.Scene(
        setup=say(
            "Two features have correlation {correlation} within each class. Take the points for which naive Bayes says "
            "about {said:.0%} salmon.",
            correlation=kit.decimal(rho),
            said=estimates.said[CONFIDENT],
        ),
        answer=kit.Probability(say("What share of them is salmon?"), float(estimates.happened[CONFIDENT])),
        tables=[
            kit.Table(
                say("Calibration"),
                [say("what it says"), say("what happens")],
                np.c_[estimates.said, estimates.happened].tolist(),
                {CONFIDENT},
            )
        ],
        working=[
            kit.Step(
                say(
                    "Both features shift equally between these classes, and ρ is their correlation. Naive Bayes then "
                    "stretches the true log-odds by a fixed factor. The sign stays, so the boundary is right and the "
                    "probabilities are not."
                ),
                say(r"\text{{naive log-odds}} = (1 + \rho) \cdot \text{{true log-odds}}"),
            )
        ],
        script=kit.code(
            """
            world = bv.Mixture({centres}, [0, 1], covariances=[[1, {rho}], [{rho}, 1]])
            model = bv.GaussianNB().fit(*world.sample({training}))
            points, weights = world.spread_points()
            beliefs, truths = model.predict_proba(points)[:, 1], world.predict_proba(points)[:, 1]
            said, happened = bv.calibration(beliefs, truths, weights)
            print(said, happened)
            answer = happened[{bin}]
            """,
            centres=CENTRES,
            rho=rho,
            training=TRAINING,
            bin=CONFIDENT,
        ),
    )


VIEW = kit.View(
    say("Can a good classifier give bad probabilities?"),
    CorrelationSettings,
    compute,
    frame,
    scene,
    slug="correlation",
    name=say_as("a tab", "Correlation"),
    problem=say(
        "Two features rise and fall together, but naive Bayes treats them as independent. When it then says 90%, is it "
        "right nine times in ten?"
    ),
    picture=say(
        "Naive Bayes’s regions over two correlated features, beside a curve of how often a class turns up against the "
        "probability that it was given."
    ),
    idea=say(
        "Correlated features say partly the same thing, and naive Bayes counts that part twice. Here it pushes each "
        "probability away from 1/2 and never across it. So the verdicts stay right while the confidence goes wrong."
    ),
    mistake=say(
        "Reading naive Bayes’s 90% as nine times in ten. Accuracy cannot tell you that: check the probabilities "
        "against what happens before you weigh costs with them."
    ),
    prompts=[COPY, CORRELATE, REPAIR],
)
