"""The tab on polynomial least squares, which shows that a ridge penalty is a Gaussian prior on the weights."""

from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.least_squares import LeastSquares
from bayesviz.kit import plural, say, say_as
from bayesviz.lessons.overfitting.settings import POLYNOMIAL_PROMPTS, OverfittingSettings
from bayesviz.topics.error_curves import error_table
from bayesviz.topics.points_2d.fits import Fit, error_rate, evaluate, region_marks
from bayesviz.topics.points_2d.panels import error_curves, fit_marks, points_only, points_panel
from bayesviz.topics.points_2d.settings import DataSettings

NOISE_STD = 0.5  # σ, taken as the largest standard deviation that a label of 0 or 1 can have
WEIGHT_AXIS_END = 3
DEGREES = range(1, 13)


class DegreeSettings(OverfittingSettings):
    degree = kit.Count(say("Degree"), 3, DEGREES, lead=True)
    ridge = kit.Slider(
        say("Ridge penalty, λ"),
        Fraction(0),
        kit.fractions("0 0.0001 0.001 0.003 0.01 0.03 0.1 0.3 1 3 10 30 100 300 1000"),
        help=say("A Gaussian prior on the weights. The larger λ is, the narrower the prior."),
    )


@kit.remember
def _fit_all_degrees(settings: DataSettings, ridge: float) -> tuple[list[LeastSquares], list[Fit]]:
    data = settings.trainable_dataset
    degrees = kit.with_progress(DEGREES, say("Fitting"))
    models = [LeastSquares(degree, ridge).fit(data.scaled_points, data.labels) for degree in degrees]
    return models, [evaluate(model, data) for model in models]


@kit.remember
def _region_marks(settings: DataSettings, ridge: float, degree: int) -> list[kit.Mark]:
    models, _ = _fit_all_degrees(settings, ridge)
    return region_marks(models[degree - 1], settings.dataset)


class PolynomialResult:
    """The model of each degree and its error rates. `fit` is the full evaluation of the chosen degree's model."""

    def __init__(self, settings: DegreeSettings) -> None:
        self.settings, self.data = settings, settings.dataset
        self.models, fits = _fit_all_degrees(settings.data_settings(), float(settings.ridge))
        self.fit = fits[settings.degree - 1]
        self.training_errors = [fit.training_error for fit in fits]
        self.test_errors = [fit.test_error for fit in fits] if self.data.test_set else None


def _weights(model: LeastSquares) -> kit.Array:
    """Return the weights of all classes. With just two classes they differ only in sign, so one set is enough."""
    return model.weights_[:, 1] if len(model.classes_) == 2 else model.weights_.ravel()


def _prior_panel(model: LeastSquares) -> kit.Panel:
    """Draw the model's weights as dots under the curve of their prior."""
    weights = _weights(model)
    w = np.linspace(-1, 1, 201) ** 3 * WEIGHT_AXIS_END  # Cubing crowds the points near 0, where a narrow prior peaks.
    density = np.exp(-model.ridge * w**2 / (2 * NOISE_STD**2))
    jitter = np.arange(len(weights)) * 0.618 % 1  # Multiples of the golden ratio spread the dots evenly.
    name = say("prior") if model.ridge else say("flat prior")
    marks = [
        kit.Line(np.r_[w[0], w, w[-1]], np.r_[0, density, 0], tone="prior", fill=0.2, width=0, name=name),
        kit.Dots(weights, 0.1 + 0.5 * jitter, size=0.4, name=say("weights")),
    ]
    title = plural("{n} weight", "{n} weights", len(weights))
    if outside := int((np.abs(weights) > WEIGHT_AXIS_END).sum()):
        title = say("{weights}, {outside} off the scale", weights=title, outside=outside)
    x = kit.Axis(-WEIGHT_AXIS_END, WEIGHT_AXIS_END)
    y = kit.Axis(0, 1.05, ticks={})
    return kit.Panel(title, x, y, marks, box=(0.67, 0.69, 1, 1), aspect=0.4)


def frame(result: PolynomialResult) -> kit.Frame:
    settings, data, fit = result.settings, result.data, result.fit
    fields = {"degree": settings.degree, "errors": fit.describe_errors()}
    if settings.ridge:
        fields["width"] = kit.decimal(NOISE_STD / settings.ridge**0.5, 2)  # the prior's standard deviation
        headline = say("Degree {degree} with a Gaussian prior of width {width} on its weights has {errors}.", **fields)
    else:
        headline = say("Degree {degree} with no penalty has {errors}.", **fields)
    x = kit.count_axis(1, DEGREES[-1], say("degree"))
    curves = error_curves(data, x, list(DEGREES), {"training": result.training_errors, "test": result.test_errors})
    title = say("Least squares, degree {degree}", degree=settings.degree)
    regions = _region_marks(settings.data_settings(), float(settings.ridge), settings.degree)
    panels = [
        points_panel(data, title, fit_marks(settings, fit, regions)),
        curves.panel(say("Error for each degree"), settings.degree, fit.errors(), (0.65, 0, 1, 0.68)),
        _prior_panel(result.models[settings.degree - 1]),
    ]
    note = say("The ridge penalty λ is a prior that expects small weights: the apples’ cure again.")
    return kit.Frame(headline, panels, kit.sentences(note, data.remarks))


def solution(result: PolynomialResult) -> kit.Scene:
    settings, data, fit = result.settings, result.data, result.fit
    columns = {
        say("degree"): DEGREES,
        say_as("how many", "weights"): [len(_weights(model)) for model in result.models],
        say("largest weight"): [float(np.abs(model.weights_).max()) for model in result.models],
        say("training error"): result.training_errors,
        say("test error"): result.test_errors,
    }
    return kit.Scene(
        setup=plural(
            "A polynomial of degree {degree} is fitted to {n:,} point, with ridge penalty {ridge}.",
            "A polynomial of degree {degree} is fitted to {n:,} points, with ridge penalty {ridge}.",
            len(data.points),
            degree=settings.degree,
            ridge=kit.decimal(settings.ridge),
        ),
        answer=kit.Probability(say("What share of those points does it get wrong?"), error_rate(fit.is_wrong)),
        tables=[error_table(say("Each degree"), columns, highlight=settings.degree)],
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
            data=data.scaled_script(),
            degree=settings.degree,
            ridge=float(settings.ridge),
        ),
    )


VIEW = kit.View(
    say("Can a prior tame a wild boundary?"),
    DegreeSettings,
    PolynomialResult,
    frame,
    solution,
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
    prompts=POLYNOMIAL_PROMPTS,
    unfitted=points_only,  # shown when no model can be fitted
)
