"""The Correlation tab, in which naive Bayes classifies well but gives badly calibrated probabilities.

The data is synthetic: two Gaussian classes, with two features that are correlated within each class. The classes are
named after their colours, blue and salmon.
"""

from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.calibration import calibration
from bayesviz.classifiers.naive_bayes import GaussianNB
from bayesviz.data.mixture import Mixture
from bayesviz.kit import say, say_as
from bayesviz.lessons.dependence.settings import COPY_PROMPT, CORRELATION_PROMPT, REPAIR_PROMPT
from bayesviz.topics.points_2d.dataset import GENERATED_CLASS_NAMES
from bayesviz.topics.points_2d.marks import class_dots
from bayesviz.topics.points_2d.plot_area import PlotArea
from bayesviz.topics.points_2d.regions import Regions
from bayesviz.topics.probability_charts import calibration_panel

CLASS_MEANS = [[-0.7, -0.7], [0.7, 0.7]]
PLOT_AREA = PlotArea((-3.5, 3.5), (-3.5, 3.5), shape=(70, 70))
N_TRAINING_POINTS, N_POINTS_SHOWN = 2_000, 300
BIN_AT_90_PERCENT = 9  # Predictions are binned by the nearest of 0, 0.1, …, 1, and the page talks about 0.9.


class CorrelationSettings(kit.Settings):
    correlation = kit.Slider(
        say("Correlation within a class"),
        Fraction(4, 5),
        kit.steps("-0.5", "0.96", "0.02"),
        limits=("-0.9", "0.99"),
        lead=True,  # the main slider, above the picture
    )


class CalibrationResult:
    """In each bin, `predicted` is the mean predicted probability of salmon, and `observed` is its true share."""

    def __init__(self, settings: CorrelationSettings) -> None:
        self.correlation = correlation = float(settings.correlation)
        population = Mixture(CLASS_MEANS, [0, 1], covariances=[[1, correlation], [correlation, 1]])
        X, y = population.sample(N_TRAINING_POINTS)
        model = GaussianNB().fit(X, y)
        self.error, self.bayes_error = population.error(model), population.bayes_error()
        points, weights = population.spread_points()  # evenly spread, for integrating over the population
        self.predicted, self.observed = calibration(
            model.predict_proba(points)[:, 1], population.predict_proba(points)[:, 1], weights
        )
        regions = Regions(PLOT_AREA, model.predict_proba(PLOT_AREA.cells()).T, model.classes_)
        dots = class_dots(X[:N_POINTS_SHOWN], y[:N_POINTS_SHOWN], GENERATED_CLASS_NAMES)
        self.region_marks = [regions.shading(), regions.boundary(), *dots]


def frame(result: CalibrationResult) -> kit.Frame:
    predicted, observed = result.predicted[BIN_AT_90_PERCENT], result.observed[BIN_AT_90_PERCENT]
    ring = kit.Dots([predicted], [observed], size=1.3, hollow=True)
    return kit.Frame(
        say(
            "At correlation {correlation}, naive Bayes errs {error} of the time, against a best possible {best}. Where "
            "it says {said} salmon, {happened} are.",
            correlation=kit.decimal(result.correlation),
            error=kit.percent(result.error),
            best=kit.percent(result.bayes_error),
            said=kit.percent(predicted),
            happened=kit.percent(observed),
        ),
        [
            PLOT_AREA.panel(say("Naive Bayes’s regions"), result.region_marks, box=(0, 0, 0.5, 1)),
            calibration_panel(result.predicted, result.observed, say("naive Bayes"), [ring], box=(0.5, 0, 1, 1)),
        ],
        say(
            "A curve flatter than the diagonal is overconfident, and a steeper one too timid. {shown} of {all:,} "
            "training points are drawn. This view makes its own points, and uses no table.",
            shown=N_POINTS_SHOWN,
            all=N_TRAINING_POINTS,
        ),
    )


def solution(result: CalibrationResult) -> kit.Scene:
    rows = np.c_[result.predicted, result.observed].tolist()
    return kit.Scene(
        setup=say(
            "Two features have correlation {correlation} within each class. Take the points for which naive Bayes says "
            "about {said:.0%} salmon.",
            correlation=kit.decimal(result.correlation),
            said=result.predicted[BIN_AT_90_PERCENT],
        ),
        answer=kit.Probability(say("What share of them is salmon?"), float(result.observed[BIN_AT_90_PERCENT])),
        tables=[kit.Table(say("Calibration"), [say("what it says"), say("what happens")], rows, {BIN_AT_90_PERCENT})],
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
            centres=CLASS_MEANS,
            rho=result.correlation,
            training=N_TRAINING_POINTS,
            bin=BIN_AT_90_PERCENT,
        ),
    )


VIEW = kit.View(
    say("Can a good classifier give bad probabilities?"),
    CorrelationSettings,
    kit.remember(CalibrationResult),
    frame,
    solution,
    slug="correlation",
    name=say_as("a tab", "Correlation"),  # "a tab" is a hint for translators.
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
    prompts=[COPY_PROMPT, CORRELATION_PROMPT, REPAIR_PROMPT],  # a button for each of the lesson's tabs
)
