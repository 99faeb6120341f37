"""The tab "Fit": the higher the degree, the nearer least squares comes to the points, until it fits their noise."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

import numpy as np
from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.curves import figures, wording
from bayesviz.lessons.curves.leave_one_out import LeaveOneOut
from bayesviz.lessons.curves.regression import Curve, Errors, KNNRegression
from bayesviz.lessons.curves.sample import DEGREES, MAX_DEGREE
from bayesviz.lessons.curves.settings import PointSettings
from bayesviz.lessons.curves.solution_parts import describe_dates, error_table, prediction_solution
from bayesviz.lessons.curves.target import Target, adjust_target, read_target, target_slider

MAX_K = 50
CURVE_COLOUR, KNN_COLOUR = "likelihood", "series0"


class FitSettings(PointSettings):
    at = target_slider()  # The target is the x at which to predict.
    degree = kit.Count(say("Degree"), 3, DEGREES, lead=True, play=True)  # the main slider, with a Play button
    neighbours = kit.Switch(say("Compare with kNN"), False)
    k = kit.Count(
        say("Neighbours, k"),
        lambda s: min(2, s.max_k()),
        lambda s: range(1, s.max_k() + 1),
        limits=(1, MAX_K),
        when=lambda s: s.neighbours,
    )

    def max_k(self) -> int:
        return min(max(len(self.sample().x), 1), MAX_K)

    def after_change(self, earlier: Self) -> Self:
        return adjust_target(self, earlier)


@dataclass(frozen=True)
class LeastSquaresFit:
    curve: Curve
    errors: Errors
    errors_by_degree: dict[int, Errors]
    knn: KNNRegression | None
    target: Target
    predicted_y: float


@kit.remember
def _errors_by_degree(settings: PointSettings) -> dict[int, Errors]:
    sample = settings.sample()
    curves = kit.with_progress(Curve(sample, MAX_DEGREE).at_each_degree(), say("Fitting"))
    if sample.truth:  # the curve that generated the points, if it is known
        return {curve.degree: curve.errors_on_truth(sample.truth) for curve in curves}
    test_errors = LeaveOneOut(sample).errors
    return {each.degree: Errors(each.training_error(), test_errors(each.degree, [math.inf]).item()) for each in curves}


def compute(settings: FitSettings) -> LeastSquaresFit:
    sample = settings.sample()
    curve = Curve(sample, settings.degree)
    errors = _errors_by_degree(settings.only(PointSettings))
    knn = KNNRegression(sample, settings.k) if settings.neighbours else None
    target = read_target(settings)
    return LeastSquaresFit(curve, errors[curve.degree], errors, knn, target, target.predict(curve))


def _headline(fit: LeastSquaresFit) -> str:
    degree = fit.curve.degree
    sample = fit.curve.sample
    errors = wording.describe_errors(fit.errors)
    if fit.errors.training:
        text = say("Degree {degree}: {errors}.", degree=degree, errors=errors)
    else:
        text = say("Degree {degree} passes through every point: {errors}.", degree=degree, errors=errors)
    if knn := fit.knn:
        knn_errors = wording.describe_errors(knn.errors())
        return kit.sentences(text, say("kNN with k = {k}: {errors}.", k=knn.k, errors=knn_errors))
    if sample.truth:
        return kit.sentences(text, say("The true curve would score {noise}.", noise=kit.decimal(sample.true_noise)))
    return text


def frame(fit: LeastSquaresFit) -> kit.Frame:
    curve, sample, knn = fit.curve, fit.curve.sample, fit.knn
    marks = [*figures.fit_marks(curve, CURVE_COLOUR, say("least squares")), *figures.drag_previews(curve)]
    box = (0, 0, 0.32 if knn else 0.64, 1)
    panels = [figures.scatter_panel(sample, say("Degree {degree}", degree=curve.degree), marks, box)]
    if knn:
        marks = figures.fit_marks(knn, KNN_COLOUR, say("kNN"))
        panels.append(figures.scatter_panel(sample, say("{k}-NN", k=knn.k), marks, (0.32, 0, 0.64, 1)))
    title = say("Error for each degree")
    panels += [
        figures.error_panel(title, sample, figures.DEGREE_AXIS, fit.errors_by_degree, curve.degree, fit.errors),
        figures.weights_panel(curve, CURVE_COLOUR),
    ]
    definition = say("An error is the typical miss: the root of the mean squared miss.")
    return kit.Frame(_headline(fit), panels, wording.fit_note(curve) or definition)


def _line_step(curve: Curve) -> kit.Step:
    """Return the step that computes a straight line's slope and intercept by hand."""
    x, y = curve.sample.x, curve.sample.y
    products = float((x - x.mean()) @ (y - y.mean()))
    squares = float(((x - x.mean()) ** 2).sum())
    intercept, slope = curve.original_weights().tolist()
    text = say("In the points’ own units, a line has this slope, and passes through the mean of the points.")
    if timeline := curve.sample.timeline:  # The x values are dates.
        rate = say("The slope is {slope} {per_time}.", slope=kit.decimal(slope), per_time=timeline.rate())
        text = kit.sentences(text, rate)
    return kit.Step(
        text,
        rf"w_1 = \frac{{\sum (x - \bar x)(y - \bar y)}}{{\sum (x - \bar x)^2}} = "
        rf"\frac{{{kit.latex(products)}}}{{{kit.latex(squares)}}} = {kit.latex(slope)}, \qquad "
        rf"w_0 = \bar y - w_1 \bar x = {kit.latex(intercept)}",
    )


def _steps(fit: LeastSquaresFit) -> list[kit.Step]:
    curve, sample = fit.curve, fit.curve.sample
    squares = float((curve.residuals() ** 2).sum())
    n = len(sample.x)
    if sample.truth:
        test = say("The test error is the typical miss on endless new points, with x from 0 to 1.")
    else:
        test = say("For the test error, each point in turn is left out, and predicted from the others.")
    return [
        kit.Step(
            say(
                "Least squares picks the weights that make the squared misses smallest. If the noise is normal, they "
                "are the weights with the highest likelihood. The training error is the typical miss that is left."
            ),
            rf"\sqrt{{\frac{{1}}{{n}} \sum (y - f(x))^2}} = \sqrt{{\frac{{{kit.latex(squares)}}}{{{n}}}}} = "
            + kit.latex(fit.errors.training),
        ),
        *([_line_step(curve)] if curve.degree == 1 and not curve.is_underdetermined else []),
        kit.Step(
            kit.sentences(
                say("The curve estimates the mean of y at each x. So does kNN, by averaging the k nearest points."),
                fit.target.date_note(),
            ),
            rf"E[y \mid x = {kit.latex(fit.target.x, digits=7)}] \approx {kit.latex(fit.predicted_y)}",
        ),
        kit.Step(test),
    ]


def solution(fit: LeastSquaresFit) -> kit.Scene:
    curve, sample, target = fit.curve, fit.curve.sample, fit.target
    nearest = sample.y[np.abs(sample.x - target.x).argmin()]
    mistakes = [
        kit.Slip("nearest", say("That is the y of the nearest point. The curve draws on all points."), float(nearest)),
        kit.Slip("mean", say("That is the mean of all y, which ignores x."), float(sample.y.mean())),
    ]
    setup = plural(
        "A polynomial of degree {degree} is fitted to {n:,} point by least squares.",
        "A polynomial of degree {degree} is fitted to {n:,} points by least squares.",
        len(sample.x),
        degree=curve.degree,
    )
    if sample.timeline:
        question = say("What does it predict for {date}?", date=target.text)
    else:
        question = say("What does it predict at x = {x}?", x=target.text)
    mistakes = [mistake for mistake in mistakes if not math.isclose(mistake.value, fit.predicted_y)]
    hint = say("Find the weights that make the squared misses smallest, and put x into the curve.")
    answer = kit.Answer(question, fit.predicted_y, mistakes, hint=hint)
    errors = error_table(say("Each degree"), say("degree"), fit.errors_by_degree, {curve.degree})
    setup = kit.sentences(setup, describe_dates(sample))
    return prediction_solution(curve, target, setup, answer, errors, _steps(fit))


def practice_settings(rng: RandomState) -> dict[str, Any]:
    """Draw three or four points whose line has round weights."""
    x = rng.randint(0, 4) + np.arange(rng.randint(3, 5))
    y = rng.randint(0, 9) + rng.choice([-2, -1, 1, 2, 3]) * x + rng.randint(-2, 3, len(x))
    points = (("x", "y"), *((str(a), str(b)) for a, b in zip(x, y, strict=True)))
    return {"data": "typed", "points": points, "degree": 1, "at": Fraction(int(x[-1]) + 1), "rescale": False}


VIEW = kit.View(
    say("Which curve should we draw through the points?"),
    FitSettings,
    compute,
    frame,
    solution,
    slug="fit",
    name=say("Fit"),
    problem=say(
        "Each point is a measurement with some noise in it. A curve that may bend more comes nearer to the points, but "
        "does it predict new ones better?"
    ),
    picture=say(
        "Points with a polynomial through them, beside its training and test error for each degree, and the sizes of "
        "its weights."
    ),
    idea=say(
        "Each degree adds a weight, so the training error can only fall. With as many weights as points, the curve "
        "passes through them all. It has then fitted their noise, with huge weights that nearly cancel, and it swings "
        "wildly between them."
    ),
    mistake=say(
        "Choosing the degree with the smallest training error. That is always the highest one, whatever the true curve "
        "is. Only new points, or the evidence, can tell pattern from noise."
    ),
    prompts=[
        kit.Action("nine", say("Raise the degree to 9"), degree=9),
        kit.Action("tame", say("Tame degree 9 with a prior"), view="prior", degree=9, width="100"),
        kit.Action("more", say("Load a hundred points for degree 9"), data="sine", n=100, degree=9),
    ],
    exercise=practice_settings,
    sketch=lambda fit: figures.points_without_answer(fit.curve.sample),  # shown while the answer is hidden
    unfitted=figures.points_without_fit,  # shown if no curve can be fitted
)
