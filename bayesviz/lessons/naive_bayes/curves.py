"""One column's fitted density in each class, with the row's value on it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.factors import CategoricalFactor, GaussianFactor
from bayesviz.classifiers.features import as_float_array
from bayesviz.classifiers.kernel import KernelFactor
from bayesviz.classifiers.naive_bayes import KernelNB
from bayesviz.kit import say
from bayesviz.lessons.naive_bayes.settings import DensitySettings, Shown
from bayesviz.topics.records.columns import TableSettings
from bayesviz.topics.records.records import records
from bayesviz.topics.records.weighing import Weighing

MAX_DOTS, MAX_STEMS = 300, 500
ROOM = 0.045  # under the curves for each class's dots, as a share of their height


@dataclass(frozen=True)
class Backdrop:
    """What no slider and no row changes. Heights above `top` are cut off."""

    x: kit.Axis
    y: kit.Axis
    top: float
    dots: list[kit.Dots]
    thinned: bool


def _places(fitted: GaussianFactor, label: int, x: kit.Axis) -> kit.Array:
    """Even across the picture, and close enough around each bump to draw it, however narrow it is."""
    if isinstance(fitted, KernelFactor):
        centres, step = fitted.kernels[label][0], fitted.widths[label] / 3
    else:
        centres, step = fitted.means[[label]], math.sqrt(fitted.variances[label]) / 3
    beyond = (x.high - x.low) / 50  # so that the sides of the filled area are out of sight
    even, close = np.linspace(x.low - beyond, x.high + beyond, 241), np.arange(-12, 13)
    if step > even[1] - even[0]:
        return even
    steps = np.unique(np.rint((centres - centres[0]) / step))[:, None] + close
    return np.union1d(even, np.clip(centres[0] + step * np.unique(steps), x.low, x.high))


def _curve(fitted: GaussianFactor | CategoricalFactor, label: int, x: kit.Axis) -> tuple[kit.Array, kit.Array]:
    """A density, or a stem for the probability of each category. Stems of several classes stand side by side."""
    if isinstance(fitted, GaussianFactor):
        places = _places(fitted, label, x)
        return np.r_[places[0], places, places[-1]], np.r_[0, np.exp(fitted.log_density(places, label)), 0]
    aside = (label - (len(fitted.counts) - 1) / 2) * (x.high - x.low) / 200
    chances = np.exp(fitted.log_table()[:-1, label])
    return np.repeat(as_float_array(fitted.values) + aside, 3), (chances[:, None] * [0, 1, np.nan]).ravel()


def _check(column: str, fitted: GaussianFactor | CategoricalFactor) -> None:
    if isinstance(fitted, GaussianFactor) and not fitted.varies:
        raise kit.InputError(
            say(
                "The training rows have no two different values of {column}, so it has no density. Choose another "
                "column.",
                column=kit.quoted(column),
            )
        )
    if isinstance(fitted, CategoricalFactor) and not 0 < len(fitted.values) <= MAX_STEMS:
        raise kit.InputError(
            say(
                "The picture holds from 1 to {most} categories, but {column} has {found:,}. Give it a curve instead.",
                most=MAX_STEMS,
                column=kit.quoted(column),
                found=len(fitted.values),
            )
        )


@kit.remember
def _kernel(shown: Shown) -> KernelNB:
    data = records(shown.only(TableSettings))
    return KernelNB().fit(data.features.loc[~data.held, [shown.column]], data.labels[~data.held])


def _kernel_at(settings: DensitySettings, bandwidth: Fraction) -> GaussianFactor | CategoricalFactor:
    """The column's kernel density, whether or not the model uses it."""
    return _kernel(settings.only(Shown)).with_bandwidth(bandwidth).factors_[settings.column]


@kit.remember
def backdrop(settings: DensitySettings) -> Backdrop:
    """Both kinds of curve share an axis, which has room for half the usual bandwidth."""
    data, column = records(settings.only(TableSettings)), settings.column
    fitted = settings.model().factors_[column]
    _check(settings.data.display_name(column), fitted)
    values, classes = as_float_array(data.features[column]), range(len(data.classes))
    rows = np.flatnonzero(~data.held & ~np.isnan(values))
    low, high = values[rows].min(), values[rows].max()
    margin = 0.15 * (high - low) or max(abs(low) / 10, 1)
    x = kit.Axis(low - margin, high + margin, kit.shorten(settings.data.display_name(column), 40))
    tallest = [fitted, _kernel_at(settings, settings.bandwidth / 2)] if isinstance(fitted, GaussianFactor) else [fitted]
    top = 1.25 * max(np.nanmax(_curve(each, label, x)[1]) for each in tallest for label in classes)
    drawn, dots = np.random.RandomState(0).permutation(rows)[:MAX_DOTS], []
    for label, name in enumerate(kit.shorten_all([settings.data.display_name(name) for name in data.classes])):
        own = np.sort(values[drawn[data.labels[drawn] == data.classes[label]]])
        heights = np.full(len(own), -ROOM * top * (label + 1))
        dots.append(
            kit.Dots(
                own, heights, tone=kit.class_tone(label), shape=kit.SHAPES[label], size=0.5, opacity=0.8, name=name
            )
        )
    title = say("density") if isinstance(fitted, GaussianFactor) else say("probability")
    y = kit.Axis(-ROOM * top * (len(classes) + 3), top, title, ticks=_ticks(top))
    return Backdrop(x, y, top, dots, len(rows) > MAX_DOTS)


def _ticks(top: float) -> dict[float, str]:
    """None below 0, where the dots are."""
    step = next(step for step in map(float, kit.nice_steps(top / 5)) if top <= 5 * step)
    return {height: kit.Numeral(f"{height:g}") for height in np.arange(0, top, step).tolist()}


def _lines(fitted: GaussianFactor | CategoricalFactor, background: Backdrop, **style: Any) -> Iterator[kit.Line]:
    for label, dots in enumerate(background.dots):
        places, heights = _curve(fitted, label, background.x)
        yield kit.Line(places, np.minimum(heights, 1.1 * background.top), tone=dots.tone, **style)


def _readings(weighing: Weighing, column: str, place: float, background: Backdrop) -> list[kit.Mark]:
    """The factor of each class on its curve. Those of the two rivals are written, one on each side."""
    factor = next(factor for factor in weighing.factors if factor.feature == column)
    marks: list[kit.Mark] = [kit.Line([place, place], [background.y.low, background.top], width=0.08)]
    if factor.dropped:
        return marks
    heights = np.minimum(np.exp(factor.logs), 0.97 * background.top)
    for label, height in enumerate(heights):
        marks.append(
            kit.Dots([place], [height], tone=kit.class_tone(label), shape=kit.SHAPES[label], size=0.95, edge="ink")
        )
    for label, align, nudge in zip(weighing.rivals(), ("right", "left"), (-0.8, 0.8), strict=True):
        text, height = kit.decimal_from_log(factor.logs[label]), max(heights[label], 0.05 * background.top)
        marks.append(kit.Labels([place], [height], [text], align=align, nudge=(nudge, 0), bold=True, halo=True))
    return marks


def _track(fitted: GaussianFactor | CategoricalFactor, place: float, x: kit.Axis) -> kit.Track:
    """In round steps, which for categories are as coarse as their own digits."""
    power = math.floor(math.log10((x.high - x.low) / 40))
    if isinstance(fitted, CategoricalFactor):
        values = as_float_array(fitted.values)
        power = next((p for p in (power + 2, power + 1) if np.array_equal(values.round(-p), values)), power)
    step = 10.0**power
    low, high = math.ceil(x.low / step) * step, math.floor(x.high / step) * step
    return kit.Track(place, round(low, -power), round(high, -power), step)


def density_panel(settings: DensitySettings, weighing: Weighing, background: Backdrop) -> kit.Panel:
    """A value that is unknown, or outside the picture, leaves its handle at an edge."""
    column, x = settings.column, background.x
    fitted, kind = weighing.model.factors_[column], settings.kind()
    style = {"width": 0.25} if kind == "category" else {"width": 0.14, "fill": 0.15}
    marks: list[kit.Mark] = [*background.dots, *_lines(fitted, background, **style)]
    if kind == "number":
        marks += _lines(_kernel_at(settings, settings.bandwidth), background, width=0.08, dashed=True, part="kernel")
    value = settings.value()
    if x.low <= value <= x.high:
        marks += _readings(weighing, column, value, background)
    place, sets = min(value, x.high) if value > x.low else x.low, {"row": settings.row_with(column, kit.DRAGGED_VALUE)}
    says = say("Drag the row’s value of {column}", column=settings.data.display_name(column))
    marks.append(
        kit.Handle(
            [place], [background.y.low + ROOM * background.top], "value", says, sets, across=_track(fitted, place, x)
        )
    )
    titles = {
        "number": say("A bell curve for each class"),
        "kernel": say("A kernel density for each class"),
        "category": say("Each value as a category"),
    }
    return kit.Panel(titles[kind], x, background.y, marks, aspect=0.8, first=True)
