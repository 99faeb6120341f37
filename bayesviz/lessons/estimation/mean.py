"""The mean t of N(t, σ²)."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayesviz.arrays import Array
from bayesviz.errors import InputError
from bayesviz.figures.densities import curves, estimate
from bayesviz.figures.marks import Axis, Boxes, Dots, Line, Mark, Panel
from bayesviz.inference.conjugate import NormalMean, normal_density
from bayesviz.language.writing import Measured, Number, both, decimal, is_short, latex
from bayesviz.lessons.counted import counted
from bayesviz.lessons.estimation.settings import FLAT, EstimationSettings, simulated
from bayesviz.lessons.lesson import Answer, Frame, Scene, Step, Table

FAR = 8  # σ from the nearest value, past which the prior's centre is left out of the picture


@dataclass(frozen=True)
class Measurement:
    settings: EstimationSettings
    values: list[Fraction]
    width: Fraction | None
    model: NormalMean
    axis: Axis

    def candidates(self) -> Array:
        """Evenly spaced about the middle of the prior and the data. More of them reach further."""
        number, sigma = int(self.settings.candidates), float(self.settings.sigma)
        middle, half = (self.axis.low + self.axis.high - sigma) / 2, (self.axis.high - self.axis.low - sigma) / 2
        return middle + half * {3: 1 / 3, 10: 3 / 4, 100: 1}[number] * np.linspace(-1, 1, number)

    def measured(self, value: Number) -> Measured:
        """With the digits that the posterior's width calls for, and that tell the MAP from the MLE."""
        width, mle = math.sqrt(self.model.variance), self.model.mle
        gap = 0 if mle is None else abs(float(mle - self.model.map))
        return Measured(value, min(width, 10 * gap) if gap else width)

    def written(self, value: Number) -> str:
        return decimal(self.measured(value))

    def exact(self, value: Fraction) -> str:
        """As a fraction too, where its decimal does not end."""
        text = self.written(value)
        return f"{both(value).split()[0]} ≈ {text}" if is_short(value) and 1_000 % value.denominator else text


def _axis(settings: EstimationSettings, values: list[Fraction], model: NormalMean) -> Axis:
    """In whole multiples of σ, so that it seldom moves, and with room for the flags."""
    places = [settings.truth] if simulated(settings) else values
    near = not places or min(places) - FAR * settings.sigma <= settings.centre <= max(places) + FAR * settings.sigma
    # Candidates span the axis, and they must not move with the prior's width.
    among = settings.candidates != "all" and settings.width != FLAT
    ends = [end // settings.sigma for end in (*places, settings.centre if near or among else model.map)]
    if max(map(abs, ends)) > 10**12:
        raise InputError("σ is too small beside values this large: no picture can show both. Raise σ.")
    room = 2 + (max(ends) - min(ends)) // 8
    low, high = (float(settings.sigma * end) for end in (min(ends) - room, max(ends) + 1 + room))
    return Axis(low, high, "t, the unknown mean")


def compute(settings: EstimationSettings) -> Measurement:
    if simulated(settings):
        noise = np.random.RandomState(settings.seed).standard_normal(settings.n)
        values = [settings.truth + settings.sigma * Fraction(round(1000 * each), 1000) for each in noise.tolist()]
    else:
        values = settings.typed()
    width = None if settings.width == FLAT else settings.width
    model = NormalMean(values, settings.sigma, settings.centre, width)
    return Measurement(settings, values, width, model, _axis(settings, values, model))


def _curves(measurement: Measurement, y: Axis) -> list[Mark]:
    settings, model, axis = measurement.settings, measurement.model, measurement.axis
    bells = {"posterior": (float(model.mean), float(model.variance))}
    if model.mle is not None:
        bells = {"likelihood": (float(model.mle), float(model.noise / model.n))} | bells
    if measurement.width:
        bells = {"prior": (float(settings.centre), float(measurement.width**2))} | bells
    # Each bell gets points of its own, however narrow it is.
    t = np.unique(
        [
            np.linspace(axis.low, axis.high, 81),
            *(mean + np.linspace(-4, 4, 81) * variance**0.5 for mean, variance in bells.values()),
        ]
    )
    heights = {"prior": np.full(len(t), 0.04 * y.high)} | {
        tone: normal_density(t, *bell) for tone, bell in bells.items()
    }
    marks = curves(t, heights, model.interval())
    if settings.candidates == "all":
        return marks
    candidates = measurement.candidates()
    chances, step = model.among(candidates), candidates[1] - candidates[0]
    reach = min(0.4 * step, (axis.high - axis.low) / 40)
    tallest = min(model.density(np.array(float(model.mean))), 0.8 * y.high)
    return [
        *marks[:-2],
        Dots(candidates, 0 * candidates, tone="posterior", size=0.5 if len(candidates) < 50 else 0.2),
        Boxes(
            candidates - reach,
            candidates + reach,
            0 * chances,
            chances / chances.max() * tallest,
            tone="posterior",
            opacity=0.7,
            name="posterior of each candidate",
        ),
    ]


def frame(measurement: Measurement) -> Frame:
    settings, model, x, written = measurement.settings, measurement.model, measurement.axis, measurement.written
    # Room for the posterior to grow as the prior narrows, and more once it has outgrown that.
    usual, peak = (float(precision / 6.28) ** 0.5 for precision in (max(model.n, 3) / model.noise, 1 / model.variance))
    y = Axis(0, max(2.3 * usual, 1.2 * peak), ticks={})
    best, among = float(model.map), ""
    if settings.candidates != "all":
        chances = model.among(candidates := measurement.candidates())
        best = float(candidates[chances.argmax()])
        among = f" among {len(candidates)} candidates, with posterior {decimal(min(float(chances.max()), 1 - 1e-9))}"
    marks = [*_curves(measurement, y), *estimate("MAP", best, "posterior", y, 1)]
    marks += [] if model.mle is None else estimate("MLE", float(model.mle), "likelihood", y, 0)
    values = np.array([float(value) for value in measurement.values[:300]])
    rows = {
        -y.high * depth: name for depth, name in ((0.08, "values"), (0.17, "95% for t"), (0.26, "95% for the next"))
    }
    first, second, third = rows
    marks += [
        Dots(values, np.full(len(values), first), opacity=0.7),
        Line(model.interval(), [second] * 2, tone="posterior", width=0.6),
        Line(model.next_interval(), [third] * 2, tone="muted", width=0.6),
    ]
    mle = (
        "With no values there is no MLE"
        if model.mle is None
        else f"The data alone point to {written(model.mle)}, the MLE"
    )
    prior = (
        f"A prior of width {decimal(measurement.width)} around {written(settings.centre)} puts"
        if measurement.width
        else "A flat prior leaves"
    )
    return Frame(
        f"{mle}. {prior} the most probable value, the MAP, at {written(best)}{among}.",
        [Panel("", x, Axis(-0.32 * y.high, y.high, ticks=rows), marks, tall=1.1)],
        _note(measurement),
    )


def _note(measurement: Measurement) -> str:
    settings, axis = measurement.settings, measurement.axis
    if not measurement.width:
        note = "The flat prior is improper: no height gives it an area of 1. The posterior is proper."
    elif axis.low <= settings.centre <= axis.high:
        note = "Curves are scaled to equal area, so a higher curve means more belief near that value."
    else:
        note = f"The prior’s centre is off the picture, to the {'left' if settings.centre < axis.low else 'right'}."
    if settings.scatter() and not 1 / 3 < settings.scatter() / settings.sigma < 3:
        note += f" σ is taken as {decimal(settings.sigma)}, but the values scatter by {decimal(settings.scatter())}."
    return note


def scene(measurement: Measurement) -> Scene:
    settings, model, width, written = measurement.settings, measurement.model, measurement.width, measurement.written
    prior = f"normal, with centre {written(settings.centre)} and width {decimal(width)}" if width else "flat"
    mean = "" if model.mle is None else f" with mean {written(model.mle)}"
    precision = latex(1 / width**2) if width else "0"
    tables = [
        Table(
            "Estimates of t, over every number",
            ["estimate", "value"],
            [
                ["MLE", "undefined" if model.mle is None else measurement.exact(model.mle)],
                ["MAP", measurement.exact(model.map)],
                ["posterior mean", measurement.exact(model.mean)],
                ["posterior variance", model.variance],
                ["95% credible interval", " to ".join(map(written, model.interval()))],
                ["95% interval of the next value", " to ".join(map(written, model.next_interval()))],
            ],
        )
    ]
    if settings.candidates != "all":
        candidates = measurement.candidates()
        chances, step = model.among(candidates).tolist(), candidates[1] - candidates[0]
        rows = [[Measured(t, step), chance] for t, chance in zip(candidates, chances, strict=True)]
        tables.append(Table("Each candidate is an urn", ["t", "posterior"], rows))
    return Scene(
        setup=f"There are {counted(model.n, 'value')}{mean}, each scattered about t with σ = "
        f"{decimal(settings.sigma)}. The prior on t is {prior}.",
        answer=Answer("What is the most probable value of t?", model.map, written=measurement.exact(model.map)),
        tables=tables,
        working=[
            Step(
                "Precision is one over the variance. The n values have precision n/σ², and a prior of width τ has "
                "1/τ². They add up to that of the posterior, whose variance is v.",
                rf"\frac{{1}}{{v}} = \frac{{n}}{{\sigma^2}} + \frac{{1}}{{\tau^2}} = {latex(model.n / model.noise)} + "
                rf"{precision} = {latex(1 / model.variance)}",
            ),
            Step(
                "The MAP weighs the mean of the values, which is the MLE, against the prior’s centre m, each by its "
                "precision. A flat prior has precision 0.",
                rf"\text{{MAP}} = v \left( \frac{{n}}{{\sigma^2}} \text{{MLE}} + \frac{{1}}{{\tau^2}} m \right) = "
                rf"{latex(measurement.measured(model.map))}",
            ),
        ],
        script=f"model = bv.NormalMean({[str(value) for value in measurement.values]}, sigma='{settings.sigma}', "
        f"prior_mean='{settings.centre}', prior_width={width and str(width)!r})\n"
        "print(model.mle, model.variance, model.interval())\nanswer = model.map",
    )
