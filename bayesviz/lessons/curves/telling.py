"""The sentences, tables and working that the views share."""

import math
import re
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.curves.fits import Curve, Errors
from bayesviz.lessons.curves.sample import Sample

MAX_LISTED, BY_HAND = 30, 5  # points


def told(errors: Errors) -> str:
    if math.isnan(errors.training):
        return say("no points yet")
    if math.isnan(errors.test):
        return say(
            "training error {training}, with no point to spare for a test", training=kit.decimal(errors.training)
        )
    return say(
        "training error {training}, test error {test}",
        training=kit.decimal(errors.training),
        test=kit.decimal(errors.test),
    )


def error_cells(errors: Errors) -> list[str | float]:
    return ["–" if math.isnan(each) else each for each in (errors.training, errors.test)]


def in_full(value: float | Fraction) -> str:
    """A number that the visitor gave, with all the digits that a float holds. Years get no thousands separator."""
    value = float(value)
    text = f"{value:.15g}" if abs(value) < 10_000 else f"{value:,.15g}"
    return kit.Numeral(re.sub(r"e\+?(-?)0*", r"e\1", text.replace("-", "−", value < 0)))


def date_as_x(sample: Sample, at: Fraction) -> str:
    """For the working, whose formulas have x where the question has a date."""
    if not sample.timeline:
        return ""
    return say("The date {date} is x = {x}.", date=str(at), x=kit.decimal(float(sample.timeline.x(at)), 7))


def place(sample: Sample, x: float) -> str:
    written = kit.decimal(kit.Measured(x, np.ptp(sample.data.plane.x) / 100))
    return kit.Numeral(written.replace(",", "")) if abs(x) < 10_000 else written  # it may be a year


def height(sample: Sample, y: float) -> kit.Measured:
    return kit.Measured(y, np.ptp(sample.data.plane.y) / 100)


def remarks(curve: Curve) -> str:
    undecided = plural(
        "With {n} different x, many curves of this degree fit equally well. This one has the smallest weights.",
        "With {n} different x, many curves of this degree fit equally well. This one has the smallest weights.",
        curve.sample.summary.distinct_x_count,
    )
    return kit.sentences(undecided if curve.is_undecided else "", curve.sample.data.remarks)


def misfit(curve: Curve) -> str:
    """The band takes the noise on trust."""
    if len(curve.sample.x) < 5 or (miss := curve.training_error()) < 1.6 * curve.noise:
        return ""
    return say(
        "The curve misses the points by about {miss}, far more than the assumed noise, so it is surer than it should "
        "be.",
        miss=kit.decimal(miss, 2),
    )


def _coordinate(value: float) -> str:
    """Large values, such as timestamps, often differ only in their last digits."""
    return in_full(value) if abs(value) >= 1e6 else kit.decimal(value, 7)


def points_tables(sample: Sample, most: int = MAX_LISTED) -> list[kit.Table]:
    if not 0 < len(sample.x) <= most:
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
    """Where large terms nearly cancel, a copy of the weights needs more digits to give the same curve."""
    sample, weights = curve.sample, curve.own_weights()
    with np.errstate(over="ignore", invalid="ignore"):
        terms = np.polynomial.polynomial.polyval(np.abs(sample.data.plane.x).max(), np.abs(weights))
        digits = 6 + np.log10(max(terms / np.ptp(sample.data.plane.y), 10)) if np.isfinite(terms) else math.inf
    columns = {say("weight"): weights}
    if sample.is_rescaled:
        columns[say("weight after rescaling")] = curve.weights()
    rows = [[str(j), *(_weight(each[j], min(digits, 15)) for each in columns.values())] for j in range(len(weights))]
    title = say("The weights") if digits < 17 else say("The weights, which cancel too nearly to be copied")
    return kit.Table(title, [say("power of x"), *columns], rows)


def dating(sample: Sample) -> str:
    return sample.timeline.meaning() if sample.timeline else ""


def rescaling(sample: Sample) -> str:
    if not sample.is_rescaled:
        return dating(sample)
    fields = {"x": kit.quoted(sample.data.plane.features[0]), "y": kit.quoted(sample.data.plane.features[1])}
    rescaled = say(
        "First {x} is rescaled to run from 0 to 1, and {y} to have mean 0 and standard deviation 1, so that the "
        "weights do not depend on units.",
        **fields,
    )
    return kit.sentences(dating(sample), rescaled)


def model_step(curve: Curve) -> kit.Step:
    terms = [f"w_{{{j}}} x^{{{j}}}" if j > 1 else ("w_0", "w_1 x")[j] for j in range(curve.degree + 1)]
    shown = terms if len(terms) < 5 else [*terms[:3], r"\dots", terms[-1]]
    return kit.Step(
        kit.sentences(rescaling(curve.sample), say("The curve adds up powers of x, each times a weight.")),
        "f(x) = " + " + ".join(shown),
    )


def belief(curve: Curve) -> str:
    """What the model takes for granted."""
    noise = say("Points scatter about it with standard deviation {noise}.", noise=kit.decimal(curve.noise))
    prior = say(
        "Each weight has a normal prior with mean 0 and width (standard deviation) {width}.",
        width=kit.decimal(curve.width),
    )
    return kit.sentences(noise, say("The prior is flat.") if curve.posterior.flat else prior, rescaling(curve.sample))


def prediction_script(curve: Curve, at: Fraction) -> str:
    sample, up = curve.sample, curve.sample.up
    answer = f"{up.zero!r} + {up.size!r} * mean[0]" if sample.is_rescaled else "mean[0]"
    x = f'(np.datetime64("{at!s}") - start) / unit' if sample.timeline else float(at)
    prediction = f"mean, deviation = fit.predict({sample.across.script(x)}, return_std=True)"
    return "\n".join([sample.program(), f"fit = {curve.call()}", prediction, f"answer = {answer}"])
