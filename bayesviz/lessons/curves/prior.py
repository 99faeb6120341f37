"""A normal prior on the weights tames a high degree, and the posterior says how sure the curve is."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.curves import telling
from bayesviz.lessons.curves.asked import Asked
from bayesviz.lessons.curves.figures import (
    band_factor,
    belief_marks,
    data_panel,
    error_panel,
    sketch,
    unfitted,
    weights_panel,
)
from bayesviz.lessons.curves.fits import Curve, Errors
from bayesviz.lessons.curves.leave_one_out import LeaveOneOut
from bayesviz.lessons.curves.sample import Sample
from bayesviz.lessons.curves.settings import FLAT, WIDTHS, Believed, degree
from bayesviz.lessons.curves.source import within_calendar

STOPS = (*map(float, WIDTHS), math.inf)
CHARTED = [float(width) for width in WIDTHS[::2]]
WIDTH_AXIS = kit.Axis(
    0.007,
    3e7,
    say("width of the prior"),
    log=True,
    ticks={0.01: kit.decimal(0.01), 1: "1", 100: "100", 1e4: kit.decimal(1e4), 1e6: "10⁶"},
)


class Modelled(Believed):
    degree = degree(9)


class PriorSettings(Asked, Modelled):
    width = Believed.width.copy_with(default=lambda s: max(Fraction(10**6), s.usual_width()), stops=[*WIDTHS, FLAT])


@dataclass(frozen=True)
class Belief:
    settings: PriorSettings
    curve: Curve
    errors: Errors
    mean: kit.Measured  # of a new y at the place that is asked about
    deviation: float
    freedom: int | None  # of σ, if that is estimated


@kit.remember
def _left_out_errors(settings: Modelled, widths: tuple[float, ...]) -> dict[float, float]:
    errors = LeaveOneOut(settings.sample(), settings.fold_noises()).errors(settings.degree, widths)
    return dict(zip(widths, errors.tolist(), strict=True))


def _errors(settings: Modelled, curve: Curve) -> Errors:
    if truth := curve.sample.truth:
        return curve.errors_on_truth(truth)
    # One decomposition serves every stop of the slider, so they are all tested at once.
    left_out = _left_out_errors(settings, STOPS if curve.width in STOPS else (curve.width,))
    return Errors(curve.training_error(), left_out[curve.width])


def _at_any_width(settings: PriorSettings) -> Modelled:
    return settings.only(Modelled).without("width")


@kit.remember
def _by_width(settings: Modelled) -> list[Errors]:
    sample, noise = settings.sample(), float(settings.noise)
    curves = (Curve(sample, settings.degree, noise, width) for width in kit.with_progress(CHARTED, say("Fitting")))
    return [_errors(settings, curve) for curve in curves]


def by_width(settings: PriorSettings) -> list[Errors]:
    return _by_width(_at_any_width(settings))


def _showing(sample: Sample, at: kit.Array) -> Sample:
    """With axes that take in a forecast beyond them, at the height of a straight line's."""
    plane = sample.data.plane
    if plane.x[0] - 1e-9 * np.ptp(plane.x) <= at[0] <= plane.x[1] + 1e-9 * np.ptp(plane.x):
        return sample
    height = Curve(sample, 1).at(at)[0] if sample.summary.distinct_x_count > 1 else np.mean(plane.y)
    across, up = 0.05 * abs(at[0] - np.mean(plane.x)), 0.2 * np.ptp(plane.y)
    x = min(plane.x[0], at[0] - across), max(plane.x[1], at[0] + across)
    y = min(plane.y[0], height - up), max(plane.y[1], height + up)
    return replace(sample, data=replace(sample.data, plane=replace(plane, x=within_calendar(x, plane.timeline), y=y)))


def compute(settings: PriorSettings) -> Belief:
    at = np.array([settings.place_x()])
    curve = Curve(_showing(settings.sample(), at), settings.degree, float(settings.noise), settings.prior_width())
    mean = telling.height(curve.sample, curve.at(at)[0])
    errors = _errors(_at_any_width(settings), curve)
    return Belief(settings, curve, errors, mean, float(curve.deviation(at)[0]), settings.noise_freedom())


def _asked(belief: Belief) -> list[kit.Mark]:
    """The place that is asked about, with its 95% range, and a handle to move it by."""
    plane, at = belief.curve.sample.data.plane, belief.settings.place_x()
    reach = band_factor(belief.freedom) * belief.deviation
    low, high = plane.y
    foot, track = low + 0.04 * (high - low), belief.settings.track(*plane.x)
    return [
        kit.Line([at, at], [low, high], tone="muted", width=0.05, part="asked"),
        kit.Line([at, at], [belief.mean - reach, belief.mean + reach], width=0.16, part="asked"),
        kit.Handle([at], [foot], "at", say("Drag the place to predict at"), {"at": "{x}"}, across=track, part="asked"),
    ]


def frame(belief: Belief) -> kit.Frame:
    settings, curve, sample = belief.settings, belief.curve, belief.curve.sample
    fields: dict[str, Any] = {"degree": curve.degree, "errors": telling.told(belief.errors)}
    if curve.posterior.flat:
        said = say("Degree {degree} with a flat prior is least squares: {errors}.", **fields)
    else:
        said = say("Degree {degree} with a prior of width {width}: {errors}.", width=kit.decimal(curve.width), **fields)
    expected = {"mean": kit.decimal(belief.mean), "deviation": kit.decimal(belief.deviation)}
    if sample.timeline:
        predicted = say("For {date} it expects {mean} ± {deviation}.", date=str(settings.place()), **expected)
    else:
        predicted = say("At x = {x} it expects {mean} ± {deviation}.", x=telling.in_full(settings.at), **expected)
    title = say("The posterior over curves") if len(sample.x) else say("The prior over curves")
    here = min(max(curve.width, WIDTH_AXIS.low), WIDTH_AXIS.high)
    panels = [
        data_panel(sample, title, [*belief_marks(curve, belief.freedom), *_asked(belief)]),
        error_panel(say("Error for each width"), sample, WIDTH_AXIS, CHARTED, by_width(settings), here, belief.errors),
        weights_panel(curve, "posterior"),
    ]
    note = say("Thin curves are drawn from the posterior. The ± is one standard deviation, and the band about two.")
    if belief.freedom:
        note = say(
            "Thin curves are drawn from the posterior. The ± is one standard deviation. Since σ is estimated from the "
            "points, the band follows Student’s t and reaches {factor} standard deviations.",
            factor=kit.decimal(band_factor(belief.freedom)),
        )
    return kit.Frame(
        kit.sentences(said, predicted), panels, kit.sentences(telling.misfit(curve), telling.remarks(curve)) or note
    )


def _working(belief: Belief) -> list[kit.Step]:
    curve, x = belief.curve, belief.settings.place_x()
    doubt = float(curve.doubt(np.array([x]))[0])
    return [
        telling.model_step(curve),
        kit.Step(
            say(
                "Bayes’ rule multiplies the likelihood of the points, with noise σ, by the prior, of width τ. In "
                "logarithms, the most probable weights make this smallest: least squares, plus a price on large "
                "weights."
            ),
            r"\sum (y - f(x))^2 + \lambda \sum w^2, \qquad \lambda = \frac{\sigma^2}{\tau^2} = "
            + kit.latex((curve.posterior.noise / curve.width) ** 2),
        ),
        kit.Step(
            say(
                "The whole posterior is normal. With the powers of each point’s x as a row of Φ, it has this mean m "
                "and covariance S."
            ),
            r"m = (\Phi^T \Phi + \lambda I)^{-1} \Phi^T y, \qquad S = \sigma^2 (\Phi^T \Phi + \lambda I)^{-1}",
        ),
        kit.Step(
            kit.sentences(
                telling.date_as_x(curve.sample, belief.settings.place()),
                say(
                    "A new point at x = {x} is uncertain twice over: by its own noise, and by the doubt about the "
                    "curve. The second grows away from the data.",
                    x=kit.decimal(x, 7) if curve.sample.timeline else telling.in_full(x),
                ),
            ),
            rf"{kit.latex(belief.mean)} \pm \sqrt{{({kit.latex(curve.noise)})^2 + ({kit.latex(doubt)})^2}} = "
            rf"{kit.latex(belief.mean)} \pm {kit.latex(belief.deviation)}",
        ),
    ]


def scene(belief: Belief) -> kit.Scene:
    settings, curve, sample = belief.settings, belief.curve, belief.curve.sample
    slips = []
    if len(sample.x) and not curve.posterior.flat:
        unshrunk = Curve(sample, curve.degree).at(np.array([settings.place_x()]))[0]
        slips = [
            kit.Slip("flat", say("That is least squares. The prior pulls the weights towards 0."), float(unshrunk))
        ]
    rows = [[width, *telling.error_cells(errors)] for width, errors in zip(CHARTED, by_width(settings), strict=True)]
    errors = kit.Table(say("Each width"), [say("width"), say("training error"), say("test error")], rows[::3])
    setup = plural(
        "A polynomial of degree {degree} is learnt from {n:,} point.",
        "A polynomial of degree {degree} is learnt from {n:,} points.",
        len(sample.x),
        degree=curve.degree,
    )
    if sample.timeline:
        question = say("What y does it expect for {date}?", date=str(settings.place()))
    else:
        question = say("What y does it expect at x = {x}?", x=telling.in_full(settings.at))
    return kit.Scene(
        kit.sentences(setup, telling.belief(curve)),
        kit.Answer(
            question,
            belief.mean,
            slips,
            hint=say("At degree 0 the curve is one weight. Its posterior mean is Σy / (n + σ²/τ²)."),
        ),
        [telling.weights_table(curve), errors, *telling.points_tables(sample)],
        _working(belief),
        telling.prediction_script(curve, settings.place()),
        telling.points_tables(sample, telling.BY_HAND),
    )


def exercise(rng: RandomState) -> dict[str, Any]:
    """A level line, whose one weight the prior shrinks."""
    heights = rng.randint(1, 10, rng.randint(2, 5))
    points = (("x", "y"), *((str(x), str(y)) for x, y in enumerate(heights, 1)))
    noise, width = Fraction(int(rng.choice([1, 2, 4]))), Fraction(int(rng.choice([1, 2])))
    return {"data": "typed", "points": points, "degree": 0, "noise": noise, "width": width, "rescale": False}


VIEW = kit.View(
    say("Can a prior tame a wild curve?"),
    PriorSettings,
    compute,
    frame,
    scene,
    slug="prior",
    name=say("Prior"),
    problem=say(
        "A curve needs huge weights to swing through every point. What happens if you keep the high degree, and "
        "believe beforehand that weights are small?"
    ),
    picture=say(
        "Points with the mean curve, curves drawn from the posterior and a band for new points, beside the errors for "
        "each width of the prior, and the sizes of the weights."
    ),
    idea=say(
        "The prior makes wild curves improbable, and leaves the curve free to bend where the points insist. The answer "
        "is then many curves, each with its probability. They agree near the points and fan out beyond them, so the "
        "model knows where it does not know."
    ),
    mistake=say(
        "Thinking that narrower is always safer. A prior that is too narrow flattens the pattern along with the noise, "
        "and its thin band is then sure of a wrong answer."
    ),
    prompts=[
        kit.Action("narrow", say("Narrow the prior to 100"), width="100"),
        kit.Action("stiff", say("Overdo it: narrow it to 0.1"), width="0.1"),
        kit.Action("empty", say("Load a blank canvas, and add points"), data="blank", width="2"),
    ],
    exercise=exercise,
    sketch=lambda belief: sketch(belief.settings.sample()),
    unfitted=unfitted,
)
