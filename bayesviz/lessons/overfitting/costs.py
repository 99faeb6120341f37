"""Unequal costs: say the class whose probability × the cost of missing it is greatest."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayesviz.arrays import Array
from bayesviz.cache import remember
from bayesviz.figures.charts import cursor, percent_axis
from bayesviz.figures.marks import Axis, Line, Panel
from bayesviz.figures.regions import Regions, class_dots
from bayesviz.language.messages import quoted
from bayesviz.language.writing import brief, latex, percent
from bayesviz.lessons.fits import BESIDE, MAP, bayes_boundary, call, fitted, trainable
from bayesviz.lessons.lesson import Answer, Frame, Scene, Step, Table
from bayesviz.lessons.overfitting.settings import COSTS, OverfittingSettings
from bayesviz.lessons.samples import Dataset, Sample, Trial


@dataclass(frozen=True)
class Beliefs:
    """Naive Bayes's probabilities at [class, cell] and at [class, test point]. Class 1 is the one sought."""

    data: Dataset
    trial: Trial
    cells: Array
    tested: Array

    def stakes(self, cost: Fraction) -> Array:
        return np.where(np.arange(len(self.cells)) == 1, float(cost), 1)[:, None]

    def mistakes(self, cost: Fraction) -> tuple[float, float]:
        """The share of class 1 that is missed, and the share of the others that is taken for it."""
        alarm = (self.tested * self.stakes(cost)).argmax(axis=0) == 1
        sought, others = self.trial.mass[:, 1], np.delete(self.trial.mass, 1, axis=1).sum(axis=1)
        return float(sought[~alarm].sum() / (sought.sum() or 1)), float(others[alarm].sum() / (others.sum() or 1))


@remember
def _beliefs(sample: Sample) -> Beliefs:
    data = trainable(sample)
    model, trial = fitted("naive", data), data.trial or Trial.of(data.points, data.labels, len(data.names))
    return Beliefs(
        data, trial, *(model.predict_proba(data.seen(points)).T for points in (data.plane.cells(), trial.points))
    )


@remember
def _curves(sample: Sample) -> list[tuple[float, float]]:
    return [_beliefs(sample).mistakes(cost) for cost in COSTS]


def compute(settings: OverfittingSettings) -> tuple[Fraction, Beliefs, list[tuple[float, float]]]:
    return settings.cost, _beliefs(settings.sample()), _curves(settings.sample())


def frame(result: tuple[Fraction, Beliefs, list[tuple[float, float]]]) -> Frame:
    cost, beliefs, curves = result
    data, (missed, alarms) = beliefs.data, beliefs.mistakes(cost)
    weighed = beliefs.cells * beliefs.stakes(cost)
    regions = Regions(data.plane, weighed / weighed.sum(axis=0), np.arange(len(weighed)))
    marks = [
        regions.shading(levels=8),
        regions.boundary(width=0.2),
        *class_dots(data.points[data.shown], data.labels[data.shown], data.names),
    ]
    marks += [bayes_boundary(data.world, data.plane, (1, float(cost)))] if data.world else []
    x = Axis(1 / 22, 22, "cost of a miss", log=True, ticks={0.05: "1/20", 0.25: "1/4", 1: "1", 4: "4", 20: "20"})
    y, stops = percent_axis(), [float(stop) for stop in COSTS]
    lines = [
        Line(stops, [row[0] for row in curves], tone="class1", name="missed"),
        Line(stops, [row[1] for row in curves], tone="class0", name="false alarms"),
    ]
    return Frame(
        f"When missing {quoted(data.names[1])} costs {brief(cost)} times a false alarm, {percent(missed)} of it "
        f"is missed and {percent(alarms)} of the rest raises a false alarm.",
        [
            data.plane.panel("Naive Bayes, weighing the costs", marks, box=MAP, pointer=True),
            Panel(
                "The two mistakes",
                x,
                y,
                [*lines, *cursor(float(cost), y, {"class1": missed, "class0": alarms})],
                box=BESIDE,
            ),
        ],
        f"The probabilities stay as they are; only the cut moves. Rates are of the "
        f"{'test' if data.trial else 'training'} points. {data.remarks()}",
    )


def scene(result: tuple[Fraction, Beliefs, list[tuple[float, float]]]) -> Scene:
    cost, beliefs, curves = result
    sought, cut = quoted(beliefs.data.names[1]), 1 / (1 + cost)
    if len(beliefs.data.names) == 2:
        question = f"Above what probability should you say {sought}?"
        rule = Step(
            f"Let p be the probability of {sought} and C the cost of missing it. Keeping quiet costs pC on average, "
            "and raising the alarm costs 1 − p. Raise it when that is cheaper.",
            rf"pC > 1 - p \iff p > \frac{{1}}{{1 + C}} = {latex(cut)}",
        )
    else:
        question = (
            f"Between {sought} and its likeliest rival, above what share of their probability should you say {sought}?"
        )
        rule = Step(
            f"Let p be the probability of {sought}, C the cost of missing it, and q the probability of the likeliest "
            f"other class. Saying {sought} saves pC on average, and saying that class saves q. Say what saves more.",
            rf"pC > q \iff \frac{{p}}{{p + q}} > \frac{{1}}{{1 + C}} = {latex(cut)}",
        )
    return Scene(
        setup=f"Missing {sought} costs {brief(cost)} times as much as any other mistake.",
        answer=Answer(question, cut),
        tables=[
            Table(
                "Each cost",
                ["cost of a miss", "cut, against one rival", "missed", "false alarms"],
                [[stop, 1 / (1 + stop), *row] for stop, row in zip(COSTS, curves, strict=True)],
                {i for i, stop in enumerate(COSTS) if stop == cost},
            )
        ],
        working=[rule],
        script=f"{beliefs.data.program()}print({call('naive', beliefs.data)}.fit(X, y).predict_proba(X))\n"
        f"answer = 1 / (1 + {float(cost)})",
    )
