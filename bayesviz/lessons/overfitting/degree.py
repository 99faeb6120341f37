"""Polynomial least squares, and the Gaussian prior that a ridge penalty is."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayesviz.cache import remember
from bayesviz.classifiers.least_squares import LeastSquares
from bayesviz.figures.charts import count_axis, cursor
from bayesviz.figures.marks import Axis, Dots, Line, Panel
from bayesviz.language.writing import decimal, latex
from bayesviz.lessons.fits import MAP, Fit, error_curves, judge, map_marks, readings, trainable
from bayesviz.lessons.lesson import Answer, Frame, Scene, Step, Table
from bayesviz.lessons.overfitting.settings import DEGREES, OverfittingSettings
from bayesviz.lessons.samples import Sample, dataset

LABEL_NOISE = 0.5  # σ: the most that a 0/1 label can deviate on average
WIDEST_WEIGHT = 3


@dataclass(frozen=True)
class Family:
    """A model for each degree, with its errors."""

    models: list[LeastSquares]
    training: list[float]
    test: list[float] | None


@remember
def _family(sample: Sample, ridge: float) -> Family:
    data = trainable(sample)
    points, trial = data.seen(data.points), data.trial
    models = [LeastSquares(degree, ridge).fit(points, data.labels) for degree in DEGREES]
    test = [float(trial.error(model.predict(data.seen(trial.points)))) for model in models] if trial else None
    return Family(models, [1 - model.score(points, data.labels) for model in models], test)


@remember
def _fit(sample: Sample, ridge: float, degree: int) -> Fit:
    return judge(_family(sample, ridge).models[degree - 1], dataset(sample))


@dataclass(frozen=True)
class Polynomial:
    settings: OverfittingSettings
    sample: Sample
    family: Family
    fit: Fit


def compute(settings: OverfittingSettings) -> Polynomial:
    sample, ridge = settings.sample(), float(settings.ridge)
    return Polynomial(settings, sample, _family(sample, ridge), _fit(sample, ridge, settings.degree))


def _prior_panel(model: LeastSquares) -> Panel:
    weights, w = model.weights_[:, 1], np.linspace(-1, 1, 201) ** 3 * WIDEST_WEIGHT
    height = np.exp(-model.ridge * w**2 / (2 * LABEL_NOISE**2))
    outside = int((np.abs(weights) > WIDEST_WEIGHT).sum())
    marks = [
        Line(
            np.r_[w[0], w, w[-1]],
            np.r_[0, height, 0],
            tone="prior",
            fill=0.2,
            width=0,
            name="prior" if model.ridge else "flat prior",
        ),
        Dots(weights, 0.1 + 0.5 * (np.arange(len(weights)) * 0.618 % 1), size=0.4, name="weights"),
    ]
    title = f"{len(weights)} weights" + f", {outside} off the scale" * bool(outside)
    return Panel(
        title, Axis(-WIDEST_WEIGHT, WIDEST_WEIGHT), Axis(0, 1.05, ticks={}), marks, box=(0.67, 0.69, 1, 1), tall=0.4
    )


def frame(polynomial: Polynomial) -> Frame:
    settings, family, data = polynomial.settings, polynomial.family, dataset(polynomial.sample)
    x = count_axis(1, DEGREES[-1], "degree")
    y, curves = error_curves(list(DEGREES), x, data, training=family.training, test=family.test)
    prior = (
        f"a Gaussian prior of width {decimal(LABEL_NOISE / settings.ridge**0.5, 2)} on its weights"
        if settings.ridge
        else "no penalty"
    )
    return Frame(
        f"Degree {settings.degree} with {prior} has {polynomial.fit.errors()}.",
        [
            data.plane.panel(
                f"Least squares, degree {settings.degree}",
                map_marks(polynomial.sample, polynomial.fit),
                box=MAP,
                pointer=True,
            ),
            Panel(
                "Error for each degree",
                x,
                y,
                [*curves, *cursor(settings.degree, y, readings(polynomial.fit))],
                box=(0.65, 0, 1, 0.68),
            ),
            _prior_panel(family.models[settings.degree - 1]),
        ],
        f"The ridge penalty λ is a prior that expects small weights: the apples’ cure again. {data.remarks()}",
    )


def scene(polynomial: Polynomial) -> Scene:
    settings, family, wrong = polynomial.settings, polynomial.family, polynomial.fit.wrong
    rows = [
        [
            model.degree,
            len(model.weights_),
            float(np.abs(model.weights_).max()),
            family.training[i],
            family.test[i] if family.test else "none held out",
        ]
        for i, model in enumerate(family.models)
    ]
    return Scene(
        setup=f"A polynomial of degree {settings.degree} is fitted to {len(wrong):,} points, with ridge penalty "
        f"{decimal(settings.ridge)}.",
        answer=Answer("What share of those points does it get wrong?", Fraction(int(wrong.sum()), len(wrong))),
        tables=[
            Table(
                "Each degree",
                ["degree", "weights", "largest weight", "training error", "test error"],
                rows,
                {settings.degree - 1},
            )
        ],
        working=[
            Step(
                "The score f(x) adds up standardised products of the features, each times a weight w. The fit makes "
                "this as small as it can, where y is a label, 0 or 1:",
                rf"\sum (y - f(x))^2 + \lambda \sum w^2, \qquad \lambda = {latex(settings.ridge)}",
            ),
            Step(
                "Let labels scatter about the score with deviation σ, here taken as 1/2, and give each weight a "
                "normal prior of width τ. Minus the log posterior is then that same sum, up to a factor and a "
                "constant, so the ridge fit is the most probable one.",
                r"\frac{1}{2\sigma^2} \sum (y - f(x))^2 + \frac{1}{2\tau^2} \sum w^2, \qquad \lambda = "
                r"\frac{\sigma^2}{\tau^2}",
            ),
        ],
        script=f"{dataset(polynomial.sample).program()}model = bv.LeastSquares({settings.degree}, "
        f"ridge={float(settings.ridge)}).fit(X, y)\n"
        "answer = 1 - model.score(X, y)",
    )
