"""Least squares: the higher the degree, the nearer to the points, until the curve fits their noise."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.curves import telling
from bayesviz.lessons.curves.asked import Asked
from bayesviz.lessons.curves.figures import (
    DEGREE_AXIS,
    data_panel,
    error_panel,
    fit_marks,
    pulls,
    sketch,
    unfitted,
    weights_panel,
)
from bayesviz.lessons.curves.fits import Curve, Errors, Neighbours
from bayesviz.lessons.curves.leave_one_out import LeaveOneOut
from bayesviz.lessons.curves.sample import DEGREES, SampleSettings
from bayesviz.lessons.curves.settings import degree


class FitSettings(Asked):
    degree = degree(3, lead=True)
    neighbours = kit.Switch(say("Compare with kNN"), False)
    k = kit.Count(
        say("Neighbours, k"),
        lambda s: min(2, s.most_neighbours()),
        lambda s: range(1, s.most_neighbours() + 1),
        limits=(1, 50),
        when=lambda s: s.neighbours,
    )

    def most_neighbours(self) -> int:
        return min(max(len(self.sample().x), 1), 50)


@dataclass(frozen=True)
class Fitted:
    settings: FitSettings
    curve: Curve
    by_degree: list[Errors]
    neighbours: Neighbours | None
    prediction: float

    @property
    def errors(self) -> Errors:
        return self.by_degree[self.curve.degree]


@kit.remember
def _by_degree(points: SampleSettings) -> list[Errors]:
    sample = points.sample()
    curves = kit.with_progress(Curve(sample, DEGREES[-1]).at_each_degree(), say("Fitting"))
    if sample.truth:
        return [curve.errors_on_truth(sample.truth) for curve in curves]
    left_out = LeaveOneOut(sample)
    return [Errors(curve.training_error(), left_out.errors(curve.degree, [math.inf]).item()) for curve in curves]


def compute(settings: FitSettings) -> Fitted:
    sample = settings.sample()
    curve, by_degree = Curve(sample, settings.degree), _by_degree(settings.only(SampleSettings))
    neighbours = Neighbours(sample, settings.k) if settings.neighbours else None
    prediction = telling.height(sample, curve.at(np.array([settings.place_x()]))[0])
    return Fitted(settings, curve, by_degree, neighbours, prediction)


def _headline(fitted: Fitted) -> str:
    fields: dict[str, Any] = {"degree": fitted.curve.degree, "errors": telling.told(fitted.errors)}
    if fitted.errors.training:
        said = say("Degree {degree}: {errors}.", **fields)
    else:
        said = say("Degree {degree} passes through every point: {errors}.", **fields)
    if knn := fitted.neighbours:
        return kit.sentences(said, say("kNN with k = {k}: {errors}.", k=knn.k, errors=telling.told(knn.errors())))
    if fitted.curve.sample.truth:
        return kit.sentences(
            said, say("The true curve would score {noise}.", noise=kit.decimal(fitted.curve.sample.true_noise))
        )
    return said


def frame(fitted: Fitted) -> kit.Frame:
    curve, sample, knn = fitted.curve, fitted.curve.sample, fitted.neighbours
    title = say("Degree {degree}", degree=curve.degree)
    marks = [*fit_marks(curve, "likelihood", say("least squares")), *pulls(curve)]
    panels = [
        data_panel(sample, title, marks, (0, 0, 0.32, 1)) if knn else data_panel(sample, title, marks),
        error_panel(
            say("Error for each degree"), sample, DEGREE_AXIS, DEGREES, fitted.by_degree, curve.degree, fitted.errors
        ),
        weights_panel(curve, "likelihood"),
    ]
    if knn:
        marks = fit_marks(knn, "series0", say("kNN"))
        panels.insert(1, data_panel(sample, say("{k}-NN", k=knn.k), marks, (0.32, 0, 0.64, 1)))
    measure = say("An error is the typical miss: the root of the mean squared miss.")
    return kit.Frame(_headline(fitted), panels, telling.remarks(curve) or measure)


def _line_step(curve: Curve) -> kit.Step:
    x, y = curve.sample.x, curve.sample.y
    products, squares = float((x - x.mean()) @ (y - y.mean())), float(((x - x.mean()) ** 2).sum())
    intercept, slope = curve.own_weights().tolist()
    said = say("In the points’ own units, a line has this slope, and passes through the mean of the points.")
    if timeline := curve.sample.timeline:
        said = kit.sentences(
            said, say("The slope is {slope} {per_time}.", slope=kit.decimal(slope), per_time=timeline.rate())
        )
    return kit.Step(
        said,
        rf"w_1 = \frac{{\sum (x - \bar x)(y - \bar y)}}{{\sum (x - \bar x)^2}} = "
        rf"\frac{{{kit.latex(products)}}}{{{kit.latex(squares)}}} = {kit.latex(slope)}, \qquad "
        rf"w_0 = \bar y - w_1 \bar x = {kit.latex(intercept)}",
    )


def _working(fitted: Fitted) -> list[kit.Step]:
    curve, sample = fitted.curve, fitted.curve.sample
    squares, n = float((curve.misses() ** 2).sum()), len(sample.x)
    steps = [
        telling.model_step(curve),
        kit.Step(
            say(
                "Least squares picks the weights that make the squared misses smallest. If the noise is normal, they "
                "are the weights with the highest likelihood. The training error is the typical miss that is left."
            ),
            rf"\sqrt{{\frac{{1}}{{n}} \sum (y - f(x))^2}} = \sqrt{{\frac{{{kit.latex(squares)}}}{{{n}}}}} = "
            + kit.latex(fitted.errors.training),
        ),
        *([_line_step(curve)] if curve.degree == 1 and not curve.is_undecided else []),
        kit.Step(
            kit.sentences(
                say("The curve estimates the mean of y at each x. So does kNN, by averaging the k nearest points."),
                telling.date_as_x(sample, fitted.settings.place()),
            ),
            rf"E[y \mid x = {kit.latex(fitted.settings.place_x(), 7)}] \approx {kit.latex(fitted.prediction)}",
        ),
    ]
    if sample.truth:
        return [*steps, kit.Step(say("The test error is the typical miss on endless new points, with x from 0 to 1."))]
    return [*steps, kit.Step(say("For the test error, each point in turn is left out, and predicted from the others."))]


def scene(fitted: Fitted) -> kit.Scene:
    curve, sample, at = fitted.curve, fitted.curve.sample, fitted.settings.place()
    prediction = fitted.prediction
    nearest = sample.y[np.abs(sample.x - fitted.settings.place_x()).argmin()]
    slips = [
        kit.Slip("nearest", say("That is the y of the nearest point. The curve draws on all points."), float(nearest)),
        kit.Slip("mean", say("That is the mean of all y, which ignores x."), float(sample.y.mean())),
    ]
    errors = kit.Table(
        say("Each degree"),
        [say("degree"), say("training error"), say("test error")],
        [[degree, *telling.error_cells(errors)] for degree, errors in enumerate(fitted.by_degree)],
        {curve.degree},
    )
    setup = plural(
        "A polynomial of degree {degree} is fitted to {n:,} point by least squares.",
        "A polynomial of degree {degree} is fitted to {n:,} points by least squares.",
        len(sample.x),
        degree=curve.degree,
    )
    if sample.timeline:
        question = say("What does it predict for {date}?", date=str(at))
    else:
        question = say("What does it predict at x = {x}?", x=telling.in_full(at))
    return kit.Scene(
        kit.sentences(setup, telling.dating(sample)),
        kit.Answer(
            question,
            prediction,
            [slip for slip in slips if not math.isclose(slip.value, prediction)],
            hint=say("Find the weights that make the squared misses smallest, and put x into the curve."),
        ),
        [telling.weights_table(curve), errors, *telling.points_tables(sample)],
        _working(fitted),
        telling.prediction_script(curve, at),
        telling.points_tables(sample, telling.BY_HAND),
    )


def exercise(rng: RandomState) -> dict[str, Any]:
    """Three or four points whose line has round weights."""
    x = rng.randint(0, 4) + np.arange(rng.randint(3, 5))
    y = rng.randint(0, 9) + rng.choice([-2, -1, 1, 2, 3]) * x + rng.randint(-2, 3, len(x))
    points = (("x", "y"), *((str(a), str(b)) for a, b in zip(x, y, strict=True)))
    return {"data": "typed", "points": points, "degree": 1, "at": Fraction(int(x[-1]) + 1), "rescale": False}


VIEW = kit.View(
    say("Which curve should we draw through the points?"),
    FitSettings,
    compute,
    frame,
    scene,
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
    exercise=exercise,
    sketch=lambda fitted: sketch(fitted.settings.sample()),
    unfitted=unfitted,
)
