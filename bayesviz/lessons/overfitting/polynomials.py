"""The view on polynomial least squares, which shows that a ridge penalty is a Gaussian prior on the weights."""

from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.least_squares import LeastSquares
from bayesviz.kit import plural, say, say_as
from bayesviz.lessons.overfitting.settings import POLYNOMIAL_PROMPTS, OverfittingSettings
from bayesviz.topics.plane.errors import Curves, error_table
from bayesviz.topics.plane.fits import Fit, error_rate, evaluate, trainable_dataset
from bayesviz.topics.plane.maps import map_marks, map_panel, unfitted
from bayesviz.topics.plane.settings import PlaneSettings, dataset

NOISE_SD = 0.5  # σ, taken as the largest standard deviation that a label of 0 or 1 can have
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


class ByDegree:
    """A model for each of DEGREES, with its training error and its test error."""

    def __init__(self, settings: PlaneSettings, ridge: float) -> None:
        data = trainable_dataset(settings)
        degrees = kit.with_progress(DEGREES, say("Fitting"))
        self.models = [LeastSquares(degree, ridge).fit(data.scaled_points, data.labels) for degree in degrees]
        fits = [evaluate(model, data, with_regions=False) for model in self.models]
        self.training = [fit.training_error for fit in fits]
        self.test = [fit.test_error for fit in fits if fit.test_error is not None] or None


_fit_all_degrees = kit.remember(ByDegree)


@kit.remember
def _fit(settings: PlaneSettings, ridge: float, degree: int) -> Fit:
    return evaluate(_fit_all_degrees(settings, ridge).models[degree - 1], dataset(settings))


class PolynomialResult:
    def __init__(self, settings: DegreeSettings) -> None:
        data_settings = settings.data_settings()
        ridge = float(settings.ridge)
        self.settings, self.data = settings, dataset(data_settings)
        self.by_degree = _fit_all_degrees(data_settings, ridge)
        self.fit = _fit(data_settings, ridge, settings.degree)


def _weights(model: LeastSquares) -> kit.Array:
    """Return the weights of all classes. With just two classes they differ only in sign, so one set is enough."""
    return model.weights_[:, 1] if len(model.classes_) == 2 else model.weights_.ravel()


def _prior_panel(model: LeastSquares) -> kit.Panel:
    """Draw the model's weights as dots under the curve of their prior."""
    weights = _weights(model)
    w = np.linspace(-1, 1, 201) ** 3 * WEIGHT_AXIS_END  # Cubing crowds the points near 0, where a narrow prior peaks.
    density = np.exp(-model.ridge * w**2 / (2 * NOISE_SD**2))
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
    settings, data, by_degree, fit = result.settings, result.data, result.by_degree, result.fit
    fields = {"degree": settings.degree, "errors": fit.describe_errors()}
    if settings.ridge:
        width = kit.decimal(NOISE_SD / settings.ridge**0.5, 2)
        headline = say(
            "Degree {degree} with a Gaussian prior of width {width} on its weights has {errors}.", width=width, **fields
        )
    else:
        headline = say("Degree {degree} with no penalty has {errors}.", **fields)
    x = kit.count_axis(1, DEGREES[-1], say("degree"))
    curves = Curves.of_errors(data, x, list(DEGREES), training=by_degree.training, test=by_degree.test)
    title = say("Least squares, degree {degree}", degree=settings.degree)
    panels = [
        map_panel(data.plane, title, map_marks(settings.data_settings(), fit)),
        curves.panel(say("Error for each degree"), settings.degree, fit.errors_by_tone(), (0.65, 0, 1, 0.68)),
        _prior_panel(by_degree.models[settings.degree - 1]),
    ]
    note = say("The ridge penalty λ is a prior that expects small weights: the apples’ cure again.")
    return kit.Frame(headline, panels, kit.sentences(note, data.remarks))


def scene(result: PolynomialResult) -> kit.Scene:
    settings, data, by_degree, fit = result.settings, result.data, result.by_degree, result.fit
    columns = {
        say("degree"): DEGREES,
        say_as("how many", "weights"): [len(_weights(model)) for model in by_degree.models],
        say("largest weight"): [float(np.abs(model.weights_).max()) for model in by_degree.models],
        say("training error"): by_degree.training,
        say("test error"): by_degree.test,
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
        tables=[error_table(say("Each degree"), columns, settings.degree)],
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
    prompts=POLYNOMIAL_PROMPTS,
    unfitted=unfitted,
)
