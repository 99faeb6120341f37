"""Useless features: they swamp the distance that kNN relies on."""

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from bayesviz.arrays import Array
from bayesviz.cache import remember
from bayesviz.classifiers.evaluation import interleaved
from bayesviz.classifiers.knn import KNN
from bayesviz.figures.marks import Axis
from bayesviz.figures.regions import class_dots, spokes
from bayesviz.lessons.counted import counted
from bayesviz.lessons.fits import MAP, trainable, trial_of
from bayesviz.lessons.lesson import Answer, Frame, Scene, Step
from bayesviz.lessons.overfitting.race import race, race_panel, race_table, standings
from bayesviz.lessons.overfitting.settings import NOISE, OverfittingSettings
from bayesviz.lessons.samples import Dataset, Sample, Trial

MOST_POINTS = 5_000  # no tree finds neighbours in fifty dimensions, so the cost grows with the square


@remember
def _capped(sample: Sample) -> Dataset:
    data = trainable(sample)
    trial, script, note = trial_of(data, "Measuring the harm of noise"), data.program(), data.note
    rows = np.arange(len(data.points))
    if len(rows) > MOST_POINTS:
        rows = interleaved(data.labels)[:MOST_POINTS]
        script += f"rows = bv.interleaved(y)[:{MOST_POINTS}]\nX, y = X[rows], y[rows]\n"
        truth = trial.mass.argmax(axis=1)
        tested = interleaved(truth)[:MOST_POINTS]
        trial = Trial.of(trial.points[tested], truth[tested], len(data.names))
        note += f" This view trains and tests on at most {MOST_POINTS:,} rows each."
    return replace(data, points=data.points[rows], labels=data.labels[rows], trial=trial, script=script, note=note)


def _padded(data: Dataset, points: Array, noise: int, seed: int) -> Array:
    """With useless features as widely spread as the real ones. More of them extend the same columns."""
    width = data.seen(data.points).std(axis=0).mean()
    return np.c_[data.seen(points), width * np.random.RandomState(seed).standard_normal((noise, len(points))).T]


@remember
def _errors(sample: Sample, noise: int, k: int) -> list[float]:
    data = _capped(sample)
    trial = trial_of(data, "This view")
    return race(data, _padded(data, data.points, noise, 1), k, trial, _padded(data, trial.points, noise, 2))


@dataclass(frozen=True)
class Drowning:
    settings: OverfittingSettings
    data: Dataset
    model: KNN
    curves: dict[int, list[float]]
    errors: list[float]


def compute(settings: OverfittingSettings) -> Drowning:
    sample = settings.sample()
    data = _capped(sample)
    model = KNN(settings.k).fit(_padded(data, data.points, settings.noise, 1), data.labels)
    curves = {noise: _errors(sample, noise, settings.k) for noise in NOISE}
    return Drowning(settings, data, model, curves, _errors(sample, settings.noise, settings.k))


def frame(drowning: Drowning) -> Frame:
    noise, k, data = drowning.settings.noise, drowning.settings.k, drowning.data
    star = np.median(data.points, axis=0)
    rows, _ = drowning.model.neighbours(_padded(data, star[None], noise, 3)[0])
    marks = [*class_dots(data.points, data.labels, data.names), *spokes(star, data.points[rows])]
    return Frame(
        f"With {counted(noise, 'useless feature')}, the test error is {standings(drowning.errors, k)}.",
        [
            data.plane.panel(
                f"The star’s {k} nearest neighbours, by all {noise + 2} features", marks, box=MAP, pointer=True
            ),
            race_panel(data, Axis(-1.5, NOISE[-1] + 1.5, "useless features"), drowning.curves, noise, drowning.errors),
        ],
        f"The map shows only the two real features. Noise counts in the distance too, so the “nearest” points drift "
        f"away. {data.remarks()}",
    )


def scene(drowning: Drowning) -> Scene:
    noise, k, data, model = drowning.settings.noise, drowning.settings.k, drowning.data, drowning.model
    wrong = int((model.predict(model.points_) != data.labels).sum())
    return Scene(
        setup=f"kNN with k = {k} learns from {len(data.points):,} points with two real features and {noise} of "
        f"pure noise.",
        answer=Answer("What share of its training points does it get wrong?", Fraction(wrong, len(data.points))),
        tables=[race_table("useless features", drowning.curves, noise)],
        working=[
            Step(
                "The distance d between points a and b treats every feature alike, so the useless ones soon outweigh "
                "the two that matter. Least squares and naive Bayes can learn to give a feature little weight.",
                r"d^2 = (a_1 - b_1)^2 + (a_2 - b_2)^2 + \sum_{j > 2} (a_j - b_j)^2",
            )
        ],
        script=f"{data.script}X = np.c_[X, X.std(axis=0).mean() * np.random.RandomState(1).standard_normal(({noise}, "
        f"len(X))).T]\n"
        f"answer = 1 - bv.KNN({k}).fit(X, y).score(X, y)",
    )
