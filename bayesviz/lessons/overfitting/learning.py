"""Learning curves: what more data does for each model."""

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from bayesviz.cache import remember
from bayesviz.classifiers.evaluation import interleaved
from bayesviz.errors import InputError
from bayesviz.figures.charts import log_axis
from bayesviz.figures.marks import Mark
from bayesviz.figures.regions import Regions, class_dots
from bayesviz.lessons.fits import MAP, MODELS, call, fitted, trainable, trial_of
from bayesviz.lessons.lesson import Answer, Frame, Scene, Step
from bayesviz.lessons.overfitting.race import LEARNERS, race, race_panel, race_table, standings
from bayesviz.lessons.overfitting.settings import OverfittingSettings, learning_sizes
from bayesviz.lessons.samples import Dataset, Sample, generated


def _first(sample: Sample, size: int) -> Dataset:
    """The first points of one growing sample."""
    sizes = learning_sizes(sample)
    data = trainable(sample.but(n=sizes[-1]) if generated(sample) else sample)
    if size > len(data.points):
        raise InputError(f"There are only {len(data.points):,} training points to use, not {size:,}.")
    rows = np.arange(size) if data.world else interleaved(data.labels)[:size]
    chosen = f"np.arange({size})" if data.world else f"bv.interleaved(y)[:{size}]"
    return replace(
        data,
        points=data.points[rows],
        labels=data.labels[rows],
        script=f"{data.program()}rows = {chosen}\nX, y = X[rows], y[rows]\n",
    )


@remember
def _errors(sample: Sample, size: int, k: int) -> list[float]:
    data = _first(sample, size)
    trial = trial_of(data, "A learning curve")
    return race(data, data.seen(data.points), k, trial, data.seen(trial.points))


@remember
def _boundary(sample: Sample, size: int, name: str, k: int) -> Mark:
    data = _first(sample, size)
    model = fitted(name, data, k)
    scores = model.scores(data.seen(data.plane.cells())).T
    return Regions(data.plane, scores, model.classes_).boundary(tone=name, width=0.17, name=MODELS[name])


@dataclass(frozen=True)
class Progress:
    settings: OverfittingSettings
    sample: Sample
    data: Dataset
    curves: dict[int, list[float]]
    errors: list[float]


def compute(settings: OverfittingSettings) -> Progress:
    sample = settings.sample().without("n")
    data = _first(sample, settings.size)
    curves = {size: _errors(sample, size, settings.k) for size in learning_sizes(sample)}
    return Progress(settings, sample, data, curves, _errors(sample, settings.size, settings.k))


def frame(progress: Progress) -> Frame:
    size, k, data = progress.settings.size, progress.settings.k, progress.data
    lines = [
        _boundary(progress.sample, size, name, k if name == "knn" else 1)
        for name in LEARNERS
        if len(np.unique(data.labels)) > 1 and (name != "knn" or k <= size)
    ]
    dots = class_dots(data.points[data.shown], data.labels[data.shown], data.names)
    axis = log_axis(min(progress.curves), max(progress.curves), "training points, n")
    return Frame(
        f"With {size:,} training points, the test error is {standings(progress.errors, k)}.",
        [
            data.plane.panel("Three boundaries", [*dots, *lines], box=MAP, pointer=True),
            race_panel(data, axis, progress.curves, size, progress.errors),
        ],
        f"One sample grows point by point, so the curves show its luck too. "
        f"{progress.settings.unpainted()} {data.remarks()}",
    )


def scene(progress: Progress) -> Scene:
    size, data = progress.settings.size, progress.data
    wrong = int((fitted("linear", data).predict(data.seen(data.points)) != data.labels).sum())
    return Scene(
        setup=f"Three models learn from the first {size:,} points of a sample.",
        answer=Answer("What share of those points does least squares get wrong?", Fraction(wrong, size)),
        tables=[race_table("training points", progress.curves, size)],
        working=[
            Step(
                "Each model is fitted to the first n points and tried on the same test points. More data shrinks the "
                "part of the error that comes from the sample’s luck. It cannot shrink the part that comes from the "
                "model’s shape: a line stays a line."
            )
        ],
        script=f"{data.script}answer = 1 - {call('linear', data)}.fit(X, y).score(X, y)",
    )
