"""The numbers, sentences and tables that the views share."""

import math
import re
from collections.abc import Collection, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.curves.fits import Curve, Errors
from bayesviz.lessons.curves.sample import Sample

MAX_LISTED_POINTS = 30  # A worked solution lists the points if there are at most this many.
MAX_POINTS_BY_HAND = 5  # A question lists the points if there are few enough to solve it on paper.
# Over a handful of points, chance alone seldom makes the residuals this many times as large as the noise.
OVERCONFIDENCE_RATIO, MIN_POINTS_FOR_WARNING = 1.6, 5
FLOAT_DIGITS = 17  # A float holds no more significant digits than this.


def all_digits(value: float | Fraction) -> str:
    """Write a number that the visitor gave with all the digits of a float. Years get no thousands separator."""
    value = float(value)
    text = f"{value:.15g}" if abs(value) < 10_000 else f"{value:,.15g}"
    # A negative number gets a true minus sign, and an exponent such as e+05 or e-05 is shortened to e5 or e-5.
    return kit.Numeral(re.sub(r"e\+?(-?)0*", r"e\1", text.replace("-", "−", value < 0)))


def slider_text(value: Fraction) -> str:
    """Write a slider's value exactly. A very small or large one gets an exponent in place of a long row of zeros."""
    number = Decimal(value.numerator) / value.denominator
    if 0 < abs(value) < 1e-6 or abs(value) >= 1e15:
        return kit.Numeral(f"{number.normalize():e}".replace("+", ""))
    return kit.Numeral(f"{number:f}" if number == value else str(value))


def describe_errors(errors: Errors) -> str:
    if math.isnan(errors.training):
        return say("no points yet")
    training = kit.decimal(errors.training)
    if math.isnan(errors.test):
        return say("training error {training}, with no point to spare for a test", training=training)
    return say("training error {training}, test error {test}", training=training, test=kit.decimal(errors.test))


def error_table(title: str, setting: str, errors: Mapping[Any, Errors], highlighted: Collection[int] = ()) -> kit.Table:
    """List the errors at each value of a setting."""
    rows = [[value, *("–" if math.isnan(error) else error for error in pair)] for value, pair in errors.items()]
    return kit.Table(title, [setting, say("training error"), say("test error")], rows, highlighted)


def fit_note(curve: Curve) -> str:
    """Say if the fit is not unique, and what was done to the data."""
    # The two forms are the same in English, but other languages inflect the sentence by n.
    not_unique = plural(
        "With {n} different x, many curves of this degree fit equally well. This one has the smallest weights.",
        "With {n} different x, many curves of this degree fit equally well. This one has the smallest weights.",
        curve.sample.statistics.distinct_x_count,
    )
    return kit.sentences(not_unique if curve.is_underdetermined else "", curve.sample.data.remarks)


def overconfidence_warning(curve: Curve) -> str:
    """Warn if the residuals are far above the assumed noise, since the predictive band takes that noise on trust."""
    if (
        len(curve.sample.x) < MIN_POINTS_FOR_WARNING
        or (rmse := curve.training_error()) < OVERCONFIDENCE_RATIO * curve.noise
    ):
        return ""
    return say(
        "The curve misses the points by about {rmse}, far more than the assumed noise, so it is surer than it should "
        "be.",
        rmse=kit.decimal(rmse, 2),
    )


def _coordinate(value: float) -> str:
    """Write large values in full, because values such as timestamps often differ only in their last digits."""
    return all_digits(value) if abs(value) >= 1e6 else kit.decimal(value, 7)


def points_table(sample: Sample, max_points: int = MAX_POINTS_BY_HAND) -> list[kit.Table]:
    """Return a list with the table of the points, or an empty list if there are none or too many."""
    if not 0 < len(sample.x) <= max_points:
        return []
    columns = list(sample.data.plane.features)
    rows = [[_coordinate(value) for value in point] for point in sample.data.points.tolist()]
    if timeline := sample.timeline:
        columns.insert(1, "x")
        rows = [[str(timeline.moment(x)), *row] for x, row in zip(sample.x.tolist(), rows, strict=True)]
    return [kit.Table(say("The points"), columns, rows)]


def _weight(value: float, digits: float) -> str:
    return kit.Numeral(f"{value:.{digits:.0f}g}") if math.isfinite(value) else say("too large to compute")


def weights_table(curve: Curve) -> kit.Table:
    """List the weights. Where large terms nearly cancel, they get more digits, so that a copy gives the same curve."""
    plane = curve.sample.data.plane
    weights = curve.original_weights()
    with np.errstate(over="ignore", invalid="ignore"):
        # Each factor of ten by which the terms exceed the range of y is a digit that cancels in their sum.
        term_sizes = np.polynomial.polynomial.polyval(np.abs(plane.x).max(), np.abs(weights))
        digits = 6 + np.log10(max(term_sizes / np.ptp(plane.y), 10)) if np.isfinite(term_sizes) else math.inf
    columns = {say("weight"): weights}
    if curve.sample.is_rescaled:
        columns[say("weight after rescaling")] = curve.scaled_weights()
    rows = [[str(j), *(_weight(each[j], min(digits, 15)) for each in columns.values())] for j in range(len(weights))]
    title = say("The weights") if digits < FLOAT_DIGITS else say("The weights, which cancel too nearly to be copied")
    return kit.Table(title, [say("power of x"), *columns], rows)


def describe_dates(sample: Sample) -> str:
    return sample.timeline.meaning() if sample.timeline else ""


def describe_units(sample: Sample) -> str:
    """Say how dates become x, and how x and y are rescaled, where either applies."""
    x, y = map(kit.quoted, sample.data.plane.features)
    rescaling = say(
        "First {x} is rescaled to run from 0 to 1, and {y} to have mean 0 and standard deviation 1, so that the "
        "weights do not depend on units.",
        x=x,
        y=y,
    )
    return kit.sentences(describe_dates(sample), rescaling if sample.is_rescaled else "")


def model_step(curve: Curve) -> kit.Step:
    """Return the first step of a worked solution, which writes out the polynomial."""
    terms = [f"w_{{{j}}} x^{{{j}}}" if j > 1 else ("w_0", "w_1 x")[j] for j in range(curve.degree + 1)]
    if len(terms) > 4:
        terms[3:-1] = [r"\dots"]
    text = kit.sentences(describe_units(curve.sample), say("The curve adds up powers of x, each times a weight."))
    return kit.Step(text, "f(x) = " + " + ".join(terms))


def describe_assumptions(curve: Curve) -> str:
    noise = say("Points scatter about it with standard deviation {noise}.", noise=kit.decimal(curve.noise))
    prior = say(
        "Each weight has a normal prior with mean 0 and width (standard deviation) {width}.",
        width=kit.decimal(curve.width),
    )
    prior = say("The prior is flat.") if curve.posterior.flat else prior
    return kit.sentences(noise, prior, describe_units(curve.sample))
