"""The points with curves through them, and the small charts beside them."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import stdtrit

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.curves.fits import HIGHEST, Curve, Errors, Regression
from bayesviz.lessons.curves.sample import DEGREES, Sample, SampleSettings

MAIN: kit.Box = (0, 0, 0.64, 1)
UPPER: kit.Box = (0.65, 0, 1, 0.62)
LOWER: kit.Box = (0.65, 0.62, 1, 1)
FEW = 60  # points, up to which each is drawn with its miss
PULLING = 30  # points, past which one of them hardly moves the curve
DRAWS = np.random.RandomState(3).standard_normal((len(DEGREES), 12)).T  # fixed, so drawn curves move smoothly
DEGREE_AXIS = kit.count_axis(0, DEGREES[-1], say("degree"))
SIZES = kit.Axis(
    0.01, 1e7, log=True, ticks={0.1: kit.decimal(0.1), 10: "10", 1e3: kit.decimal(1e3), 1e6: say("million")}, grid=True
)


def along(sample: Sample) -> kit.Array:
    """Where curves are drawn. A steep one must be seen to pass through the points."""
    return np.union1d(np.linspace(*sample.data.plane.x, 261), sample.x if len(sample.x) <= FEW else [])


def data_panel(
    sample: Sample, title: str, marks: Sequence[kit.Mark], box: kit.Box = MAIN, counts: Sequence[kit.Mark] | None = None
) -> kit.Panel:
    """Where `marks` has further points, `counts` replaces the sample's own counts of coinciding points."""
    x, truth, shown = along(sample), sample.truth, sample.data.points[sample.data.shown]
    if truth:
        marks = [
            kit.Line(x, truth.height(x), tone="muted", dashed=True, width=0.12, name=say("truth"), part="truth"),
            *marks,
        ]
    size = 0.8 if len(shown) <= 25 else 0.5 if len(shown) <= 600 else 0.25
    name = "" if any(mark.name for mark in marks) else say("points")  # with no legend, the axes would jump
    dots = kit.Dots(*shown.T, size=size, edge="paper" if size > 0.3 else "", movable=True, name=name, part="points")
    counts = sample.counts if counts is None else counts
    return kit.Panel(title, *sample.data.plane.axes, [*marks, dots, *counts], box=box, aspect=0.85, pointer=True)


def unfitted(settings: SampleSettings) -> list[kit.Panel]:
    return [data_panel(settings.sample(), say("The points"), [])]


def sketch(sample: Sample) -> list[kit.Panel]:
    """Without the true curve, which would hint at the answer."""
    return [data_panel(replace(sample, truth=None), say("The points"), [], (0, 0, 1, 1))]


def pulls(curve: Curve) -> list[kit.Pull]:
    sample, x = curve.sample, along(curve.sample)
    if len(sample.x) > PULLING:
        return []
    with np.errstate(over="ignore", invalid="ignore"):
        shares = curve.posterior.influence(sample.across.into(x), sample.across.into(sample.x))
    if not (np.abs(shares) <= HIGHEST).all():
        return []
    return [kit.Pull(x, each, (a, b), part="curve") for each, (a, b) in zip(shares, sample.data.points, strict=True)]


def fit_marks(fit: Regression, tone: str, name: str) -> list[kit.Mark]:
    sample, x = fit.sample, along(fit.sample)
    curve = kit.Line(x, fit.at(x), tone=tone, width=0.24, name=name, part="curve", pulled=True)
    if len(sample.x) > FEW:
        return [curve]
    ends = np.c_[sample.y, fit.at(sample.x), np.full(len(sample.x), np.nan)]
    return [
        kit.Line(sample.x.repeat(3), ends.ravel(), tone="training", width=0.08, name=say("miss"), part="curve"),
        curve,
    ]


def band_factor(freedom: int | None) -> float:
    """How many standard deviations hold 95% of new points. With an estimated σ, Student's t tells that."""
    return float(stdtrit(freedom, 0.975)) if freedom else kit.Z_95


def belief_marks(curve: Curve, freedom: int | None, draws: bool = True) -> list[kit.Mark]:
    x = along(curve.sample)
    mean, reach = curve.at(x), band_factor(freedom) * curve.deviation(x)
    marks: list[kit.Mark] = [
        kit.band(x, mean - reach, mean + reach, "posterior", name=say("95% of new points"), part="band", pulled=True)
    ]
    if draws and not curve.is_undecided:
        heights = curve.draws(x, DRAWS[:, : curve.degree + 1])
        marks.append(
            kit.many_lines(
                x, heights, tone="posterior", width=0.06, opacity=0.55, name=say("draws"), part="draws", pulled=True
            )
        )
    return [
        *marks,
        kit.Line(x, mean, tone="posterior", width=0.26, name=say("mean"), part="curve", pulled=True),
        *pulls(curve),
    ]


def _test_name(sample: Sample) -> str:
    return say("test") if sample.truth else say("test, by leaving one out")


def _highest_error(sample: Sample, errors: Sequence[Errors]) -> float:
    """About five times the noise, in steps so coarse that a drag seldom moves the axis."""
    usual = 0.38 * float(np.ptp(sample.data.plane.y))
    best = min((each.test for each in errors if each.test > 0), default=usual)
    return usual if sample.truth else min(usual, 2.0 ** math.ceil(math.log2(4 * min(best, usual))))


def error_panel(
    title: str, sample: Sample, x: kit.Axis, places: kit.Values, errors: Sequence[Errors], at: float, here: Errors
) -> kit.Panel:
    """An error past the top is written there."""
    y = kit.Axis(0, _highest_error(sample, errors), say("error"), grid=True)
    marks: list[kit.Mark] = [
        kit.Line(places, [each.training for each in errors], tone="training", name=say("training")),
        kit.Line(places, [each.test for each in errors], tone="test", name=_test_name(sample)),
    ]
    if sample.truth:
        marks.append(kit.Line([x.low, x.high], [sample.true_noise] * 2, tone="muted", dashed=True, width=0.08))
    marks += kit.cursor(
        at, y, {tone: min(error, y.high) for tone, error in vars(here).items() if not math.isnan(error)}
    )
    if here.test > y.high:
        said = [kit.concatenated("↑ ", kit.decimal(here.test))]
        marks.append(
            kit.Labels([at], [y.high], said, tone="test", align="right", nudge=(-0.6, -0.8), bold=True, halo=True)
        )
    return kit.Panel(title, x, y, marks, box=UPPER, aspect=0.6)


def weights_panel(curve: Curve, tone: str) -> kit.Panel:
    sizes, powers = np.abs(curve.weights()), np.arange(curve.degree + 1)
    floor = np.full(len(sizes), SIZES.low)
    marks: list[kit.Mark] = [
        kit.Boxes(powers - 0.38, powers + 0.38, floor, np.maximum(sizes, floor), tone=tone, opacity=0.8)
    ]
    if curve.width < math.inf:
        marks.append(kit.Line([DEGREE_AXIS.low, DEGREE_AXIS.high], [curve.width] * 2, tone="prior", dashed=True))
    largest = kit.decimal(float(sizes.max()))
    if curve.sample.is_rescaled:
        title = say("Rescaled weights: up to {largest}", largest=largest)
    else:
        title = say("Sizes of the weights: up to {largest}", largest=largest)
    return kit.Panel(title, kit.count_axis(0, DEGREES[-1], say("power of x")), SIZES, marks, box=LOWER, aspect=0.45)
