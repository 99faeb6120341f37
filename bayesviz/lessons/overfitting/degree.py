"""Polynomial least squares, and the Gaussian prior that a ridge penalty is."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.least_squares import LeastSquares
from bayesviz.kit import plural, say, say_as
from bayesviz.lessons.overfitting.settings import POLYNOMIALS, Points
from bayesviz.topics.plane.error_curves import NO_TEST, error_curves, errors_of
from bayesviz.topics.plane.fits import Fit, judge, trainable
from bayesviz.topics.plane.maps import MAP, map_marks, unfitted
from bayesviz.topics.plane.settings import PlaneSettings, dataset

LABEL_NOISE = 0.5  # σ: the most that a 0/1 label can deviate on average
WIDEST_WEIGHT = 3
DEGREES = range(1, 13)


class DegreeSettings(Points):
    degree = kit.Count(say("Degree"), 3, DEGREES, lead=True)
    ridge = kit.Slider(
        say("Ridge penalty, λ"),
        Fraction(0),
        kit.fractions("0 0.0001 0.001 0.003 0.01 0.03 0.1 0.3 1 3 10 30 100 300 1000"),
        help=say("A Gaussian prior on the weights. The larger λ is, the narrower the prior."),
    )


@dataclass(frozen=True)
class Family:
    """A model for each degree, with its errors."""

    models: list[LeastSquares]
    training: list[float]
    test: list[float] | None


@kit.remember
def _family(sample: PlaneSettings, ridge: float) -> Family:
    data = trainable(sample)
    points, test_set = data.seen(data.points), data.test_set
    models = [
        LeastSquares(degree, ridge).fit(points, data.labels) for degree in kit.with_progress(DEGREES, say("Fitting"))
    ]
    test = [float(test_set.error(model.predict(data.seen(test_set.points)))) for model in models] if test_set else None
    return Family(models, [1 - model.score(points, data.labels) for model in models], test)


@kit.remember
def _fit(sample: PlaneSettings, ridge: float, degree: int) -> Fit:
    return judge(_family(sample, ridge).models[degree - 1], dataset(sample))


@dataclass(frozen=True)
class Polynomial:
    settings: DegreeSettings
    sample: PlaneSettings
    family: Family
    fit: Fit


def compute(settings: DegreeSettings) -> Polynomial:
    sample, ridge = settings.sample(), float(settings.ridge)
    return Polynomial(settings, sample, _family(sample, ridge), _fit(sample, ridge, settings.degree))


def _weights(model: LeastSquares) -> kit.Array:
    """Each class has its own weights. Those of two classes differ only in sign, so one set stands for both."""
    return model.weights_[:, 1] if len(model.classes_) == 2 else model.weights_.ravel()


def _prior_panel(model: LeastSquares) -> kit.Panel:
    weights, w = _weights(model), np.linspace(-1, 1, 201) ** 3 * WIDEST_WEIGHT
    height = np.exp(-model.ridge * w**2 / (2 * LABEL_NOISE**2))
    outside = int((np.abs(weights) > WIDEST_WEIGHT).sum())
    marks = [
        kit.Line(
            np.r_[w[0], w, w[-1]],
            np.r_[0, height, 0],
            tone="prior",
            fill=0.2,
            width=0,
            name=say("prior") if model.ridge else say("flat prior"),
        ),
        kit.Dots(weights, 0.1 + 0.5 * (np.arange(len(weights)) * 0.618 % 1), size=0.4, name=say("weights")),
    ]
    title = plural("{n} weight", "{n} weights", len(weights))
    if outside:
        title = say("{weights}, {outside} off the scale", weights=title, outside=outside)
    return kit.Panel(
        title,
        kit.Axis(-WIDEST_WEIGHT, WIDEST_WEIGHT),
        kit.Axis(0, 1.05, ticks={}),
        marks,
        box=(0.67, 0.69, 1, 1),
        aspect=0.4,
    )


def frame(polynomial: Polynomial) -> kit.Frame:
    settings, family, data = polynomial.settings, polynomial.family, dataset(polynomial.sample)
    x = kit.count_axis(1, DEGREES[-1], say("degree"))
    y, curves = error_curves(list(DEGREES), x, data, training=family.training, test=family.test)
    fields = {"degree": settings.degree, "errors": polynomial.fit.errors()}
    if settings.ridge:
        width = kit.decimal(LABEL_NOISE / settings.ridge**0.5, 2)
        headline = say(
            "Degree {degree} with a Gaussian prior of width {width} on its weights has {errors}.", width=width, **fields
        )
    else:
        headline = say("Degree {degree} with no penalty has {errors}.", **fields)
    return kit.Frame(
        headline,
        [
            data.plane.panel(
                say("Least squares, degree {degree}", degree=settings.degree),
                map_marks(polynomial.sample, polynomial.fit),
                box=MAP,
                pointer=True,
            ),
            kit.Panel(
                say("Error for each degree"),
                x,
                y,
                [*curves, *kit.cursor(settings.degree, y, errors_of(polynomial.fit))],
                box=(0.65, 0, 1, 0.68),
            ),
            _prior_panel(family.models[settings.degree - 1]),
        ],
        kit.sentences(
            say("The ridge penalty λ is a prior that expects small weights: the apples’ cure again."), data.remarks
        ),
    )


def scene(polynomial: Polynomial) -> kit.Scene:
    settings, family, wrong = polynomial.settings, polynomial.family, polynomial.fit.wrong
    rows = [
        [
            model.degree,
            len(_weights(model)),
            float(np.abs(model.weights_).max()),
            family.training[i],
            family.test[i] if family.test else NO_TEST,
        ]
        for i, model in enumerate(family.models)
    ]
    return kit.Scene(
        setup=plural(
            "A polynomial of degree {degree} is fitted to {n:,} point, with ridge penalty {ridge}.",
            "A polynomial of degree {degree} is fitted to {n:,} points, with ridge penalty {ridge}.",
            len(wrong),
            degree=settings.degree,
            ridge=kit.decimal(settings.ridge),
        ),
        answer=kit.Probability(
            say("What share of those points does it get wrong?"), Fraction(int(wrong.sum()), len(wrong))
        ),
        tables=[
            kit.Table(
                say("Each degree"),
                [
                    say("degree"),
                    say_as("how many", "weights"),
                    say("largest weight"),
                    say("training error"),
                    say("test error"),
                ],
                rows,
                {settings.degree - 1},
            )
        ],
        working=[
            kit.Step(
                say(
                    "The score f(x) adds up standardised products of the features, each times a weight w. The fit "
                    "makes this as small as it can, where y is a label, 0 or 1:"
                ),
                rf"\sum (y - f(x))^2 + \lambda \sum w^2, \qquad \lambda = {kit.latex(settings.ridge)}",
            ),
            kit.Step(
                say(
                    "Let labels scatter about the score with deviation σ, here taken as 1/2, and give each weight a "
                    "normal prior of width τ. Minus the log posterior is then that same sum, up to a factor and a "
                    "constant, so the ridge fit is the most probable one."
                ),
                r"\frac{1}{2\sigma^2} \sum (y - f(x))^2 + \frac{1}{2\tau^2} \sum w^2, \qquad \lambda = "
                r"\frac{\sigma^2}{\tau^2}",
            ),
        ],
        script=kit.code(
            """
            {data}
            model = bv.LeastSquares({degree}, ridge={ridge}).fit(X, y)
            answer = 1 - model.score(X, y)
            """,
            data=dataset(polynomial.sample).program(),
            degree=settings.degree,
            ridge=float(settings.ridge),
        ),
    )


VIEW = kit.View(
    say("Can a prior tame a wild boundary?"),
    DegreeSettings,
    compute,
    frame,
    scene,
    slug="degree",
    name=say("Polynomials"),
    problem=say(
        "A polynomial boundary can bend more with each degree, until it chases single points. Can you keep the high "
        "degree and still lose the wildness?"
    ),
    picture=say(
        "A map with the polynomial’s regions and mistakes, beside its training and test error for each degree, and its "
        "weights under the prior."
    ),
    idea=say(
        "Each degree adds weights, and with enough of them the boundary can wind around single points. That takes huge "
        "weights which nearly cancel. A prior that expects small weights rules such fits out, and leaves the model its "
        "freedom where the data ask for it."
    ),
    mistake=say(
        "Thinking that a low degree is the only cure. A high degree with a fitting prior can do as well, and a prior "
        "that is too narrow flattens the pattern along with the noise."
    ),
    prompts=POLYNOMIALS,
    unfitted=unfitted,
)
