"""The mean t of N(t, σ²)."""

import math
from collections.abc import Iterator

import numpy as np

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.estimation.mean_scene import scene
from bayesviz.lessons.estimation.mean_settings import FLAT, FURTHEST, MeanSettings, simulated
from bayesviz.lessons.estimation.measurement import Measurement, compute
from bayesviz.topics.estimates import MAP, MLE, curves, estimate, mean_curves

MAX_HANDLES, MAX_DOTS = 40, 300


def _curves(measurement: Measurement, y: kit.Axis) -> list[kit.Mark]:
    settings, model, axis = measurement.settings, measurement.model, measurement.axis
    distributions = mean_curves(model)
    # Each curve gets points of its own, however narrow it is.
    t = np.unique(np.concatenate([np.linspace(axis.low, axis.high, 81), *(d.points() for d in distributions.values())]))
    heights = {"prior": np.full(len(t), 0.04 * y.high)} | {tone: d.density(t) for tone, d in distributions.items()}
    marks = curves(t, heights, model.interval())
    if settings.candidates == "all":
        return marks
    candidates = measurement.candidates()
    chances, step = model.among(candidates), candidates[1] - candidates[0]
    reach = min(0.4 * step, (axis.high - axis.low) / 40)
    tallest = min(float(model.density(float(model.map))), 0.8 * y.high)
    return [
        *marks[:-2],
        kit.Dots(candidates, 0 * candidates, tone="posterior", size=0.5 if len(candidates) < 50 else 0.2),
        kit.Boxes(
            candidates - reach,
            candidates + reach,
            0 * chances,
            chances / chances.max() * tallest,
            tone="posterior",
            opacity=0.7,
            name=say("posterior of each candidate"),
        ),
    ]


def _value_handles(measurement: Measurement, height: float) -> Iterator[kit.Handle]:
    settings, axis = measurement.settings, measurement.axis
    if simulated(settings) or len(measurement.values) > MAX_HANDLES:
        return
    texts = [MeanSettings.centre.write(value) for value in measurement.values]
    step = max(10 ** math.floor(math.log10((axis.high - axis.low) / 50)), 1e-12)
    for i, value in enumerate(map(float, measurement.values)):
        values = {"values": "  ".join([*texts[:i], "{x}", *texts[i + 1 :]])}
        track = kit.Track(value, max(axis.low, -FURTHEST), min(axis.high, FURTHEST), step)
        yield kit.Handle(
            [value],
            [height],
            f"value {i}",
            say("Drag the value {value}", value=kit.Numeral(texts[i])),
            values,
            across=track,
        )


def frame(measurement: Measurement) -> kit.Frame:
    settings, model, x, written = measurement.settings, measurement.model, measurement.axis, measurement.written
    # Room for the posterior to grow as the prior narrows, and more once it has outgrown that.
    usual = math.sqrt(max(model.n, 3) / (2 * math.pi)) / float(measurement.sigma)
    peak = float(model.density(float(model.map)))
    y = kit.Axis(0, max(2.3 * usual, 1.2 * peak), ticks={})
    best, among = float(model.map), ""
    if settings.candidates != "all":
        chances = model.among(candidates := measurement.candidates())
        best, chance = float(candidates[chances.argmax()]), kit.decimal(min(float(chances.max()), 1 - 1e-9))
        among = say(
            "{value} among {number} candidates, with posterior {chance}",
            value=written(best),
            number=len(candidates),
            chance=chance,
        )
    marks = [*_curves(measurement, y), *estimate(MAP, best, "posterior", y, 1)]
    marks += [] if model.mle is None else estimate(MLE, float(model.mle), "likelihood", y, 0)
    values = np.array([float(value) for value in measurement.values])
    rows = {
        -y.high * depth: name
        for depth, name in ((0.08, say("values")), (0.17, say("95% for t")), (0.26, say("95% for the next")))
    }
    first, second, third = rows
    shown = np.arange(len(values))[:MAX_DOTS]
    above_rings = np.full(len(values), first + 0.025 * y.high)
    marks += [
        kit.Dots(values[shown], np.full(len(shown), first), opacity=0.7),
        *kit.point_counts(np.column_stack([values, above_rings]), shown=shown),
        kit.Line(model.interval(), [second] * 2, tone="posterior", width=0.6),
        kit.Line(model.next_interval(), [third] * 2, tone="muted", width=0.6, part="posterior"),
        *_value_handles(measurement, first),
    ]
    thinned = say("Only the first {most} values are drawn; the posterior uses all.", most=MAX_DOTS)
    return kit.Frame(
        _headline(measurement, among or written(best)),
        [kit.Panel("", x, kit.Axis(-0.32 * y.high, y.high, ticks=rows, reading="name"), marks, aspect=1.1)],
        kit.sentences(_note(measurement), thinned if len(values) > MAX_DOTS else ""),
    )


def _headline(measurement: Measurement, best: str) -> str:
    mle, width, written = measurement.model.mle, measurement.width, measurement.written
    if mle is None:
        data = say("With no values there is no MLE.")
    elif measurement.settings.unknown:
        data = say("With σ unknown, the data alone point to {mle}, the MLE.", mle=written(mle))
    else:
        data = say("The data alone point to {mle}, the MLE.", mle=written(mle))
    if not width:
        return kit.sentences(data, say("A flat prior leaves the most probable value, the MAP, at {map}.", map=best))
    prior = say(
        "A prior of width {width} around {centre} puts the most probable value, the MAP, at {map}.",
        width=kit.decimal(width),
        centre=written(measurement.settings.centre),
        map=best,
    )
    return kit.sentences(data, prior)


def _unknown_sigma_note(measurement: Measurement) -> str:
    model = measurement.model
    if model.mle is not None and abs(float(model.map - model.mle)) > 3 * measurement.sigma:
        return say("The prior is far from the values, and the posterior explains the gap by a large σ.")
    return plural(
        "The likelihood is Student’s t with {n:,} degree of freedom.",
        "The likelihood is Student’s t with {n:,} degrees of freedom.",
        model.n - 1,
    )


def _note(measurement: Measurement) -> str:
    settings, axis = measurement.settings, measurement.axis
    if not measurement.width:
        note = say("The flat prior is improper: no height gives it an area of 1. The posterior is proper.")
    elif settings.centre < axis.low:
        note = say("The prior’s centre is off the picture, to the left.")
    elif settings.centre > axis.high:
        note = say("The prior’s centre is off the picture, to the right.")
    else:
        note = say("Curves are scaled to equal area, so a higher curve means more belief near that value.")
    if settings.unknown:
        return kit.sentences(_unknown_sigma_note(measurement), note)
    scatter = say(
        "σ is taken as {sigma}, but the values scatter by {scatter}.",
        sigma=kit.decimal(settings.sigma),
        scatter=kit.decimal(settings.scatter),
    )
    return kit.sentences(note, scatter) if settings.belies_sigma() else note


def prompts(settings: MeanSettings) -> list[kit.Action]:
    offered = [
        kit.Action("flat", say("Flatten the prior: MAP meets MLE"), width=FLAT),
        kit.Action("urns", say("Go back to three urns"), candidates="3"),
    ]
    if settings.belies_sigma():
        offered.insert(0, kit.Action("unknown", say("Treat σ as unknown: Student’s t"), unknown=True))
    middle, unit = settings.middle(), settings.unit()
    if abs(middle - settings.centre) > 3 * unit:
        offered.append(
            kit.Action("centre", say("Centre the prior near the values"), centre=round(middle / unit) * unit)
        )
    return [*offered, kit.Action("coin", say("Watch a coin, toss by toss"), view="coin", seen=0)]


VIEW = kit.View(
    say("What is the best guess for an unknown number?"),
    MeanSettings,
    compute,
    frame,
    scene,
    slug="mean",
    name=say("A mean"),
    problem=say(
        "You measure one thing several times, and each measurement is a little off. What is its true value, given the "
        "measurements and what you expected before?"
    ),
    picture=say(
        "Curves of the prior, the likelihood and the posterior over the unknown number, with the MLE, the MAP and a "
        "credible interval marked."
    ),
    idea=say(
        "Give every possible value its own urn, and the bars of a Bayes table become curves. The top of the likelihood "
        "is the maximum likelihood estimate, MLE. The top of the posterior is the maximum a posteriori estimate, MAP. "
        "With a flat prior they are the same."
    ),
    mistake=say(
        "Taking the credible interval for the range of the next value. The interval is about the mean, and shrinks "
        "towards nothing as values come in. The next value still scatters about that mean by σ."
    ),
    prompts=prompts,
)
