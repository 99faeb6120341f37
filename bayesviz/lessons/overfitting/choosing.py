"""Choosing k by cross-validation, with the test set playing no part."""

from dataclasses import dataclass

import numpy as np

from bayesviz.arrays import Array
from bayesviz.cache import remember
from bayesviz.classifiers.evaluation import folds, knn_fold_errors
from bayesviz.classifiers.knn import KNN
from bayesviz.figures.charts import band, cursor
from bayesviz.figures.marks import Axis, Dots, Mark, Panel
from bayesviz.language.writing import decimal, percent
from bayesviz.lessons.fits import (
    BESIDE,
    LARGEST_K,
    MAP,
    Fit,
    error_curves,
    map_marks,
    neighbourhoods,
    readings,
)
from bayesviz.lessons.lesson import Answer, Frame, Scene, Step, Table
from bayesviz.lessons.overfitting.settings import OverfittingSettings
from bayesviz.lessons.samples import Sample, dataset

FOLDS = 10


@dataclass(frozen=True)
class Validation:
    """The mean error over the folds and its standard error, for each k from 1."""

    folds: int
    errors: Array
    spreads: Array
    best: int
    axes: tuple[Axis, Axis]
    curves: list[Mark]


@remember
def _validate(sample: Sample, metric: str, weights: str) -> Validation:
    every = neighbourhoods(sample, metric, weights)
    data, n = every.data, len(every.data.points)
    fold = folds(data.labels, number := min(FOLDS, n))
    model = KNN(min(LARGEST_K, n - np.bincount(fold).max()), metric, weights)
    by_fold = knn_fold_errors(model, data.seen(data.points), data.labels, fold)
    errors, spreads = by_fold.mean(axis=0), by_fold.std(axis=0, ddof=1) / np.sqrt(number)
    best = int(np.flatnonzero(errors < errors.min() + 1e-12)[-1]) + 1  # of equals, the smoothest
    ks = np.arange(1, len(every.wrong) + 1)
    ticks = {float(k): f"{k}\n{decimal(n / k, 2)}" for k in (1, 3, 10, 30, 100) if k <= len(ks)}
    axis = Axis(0.9, 1.1 * len(ks), "k, and under it the flexibility n/k", ticks=ticks, log=True)
    validated = np.pad(errors, (0, len(ks) - model.k), constant_values=np.nan)
    y, lines = error_curves(
        ks, axis, data, training=every.training_errors, validation=validated, test=every.test_errors
    )
    curves = [
        band(ks[: model.k], errors - spreads, errors + spreads, "validation"),
        *lines,
        Dots([best], [errors[best - 1]], tone="validation", shape="star", size=1.3, edge="paper", name="its choice"),
    ]
    return Validation(number, errors, spreads, best, (axis, y), curves)


@dataclass(frozen=True)
class Choice:
    settings: OverfittingSettings
    sample: Sample
    fit: Fit
    validation: Validation


def compute(settings: OverfittingSettings) -> Choice:
    sample = settings.sample()
    fit = neighbourhoods(sample, settings.metric, settings.weights).at(settings.k)
    return Choice(settings, sample, fit, _validate(sample, settings.metric, settings.weights))


def frame(choice: Choice) -> Frame:
    k, validation, data = choice.settings.k, choice.validation, dataset(choice.sample)
    (x, y), heights, estimate = validation.axes, readings(choice.fit), ""
    if k <= len(validation.errors):
        heights["validation"] = float(validation.errors[k - 1])
        estimate = f"estimates {percent(heights['validation'])}, and "
    return Frame(
        f"k = {k} has {choice.fit.errors()}; cross-validation {estimate}picks k = {validation.best}.",
        [
            data.plane.panel(f"{k}-NN", map_marks(choice.sample, choice.fit), box=MAP, pointer=True),
            Panel(
                "Error for each k",
                x,
                y,
                [*validation.curves, *cursor(k, y, heights)],
                box=BESIDE,
                tall=0.9,
            ),
        ],
        f"Cross-validation tests on each of {validation.folds} parts of the training points in turn; the band is one "
        f"standard error. The test set plays no part in its choice. {data.remarks()}",
    )


def scene(choice: Choice) -> Scene:
    settings, validation = choice.settings, choice.validation
    every = neighbourhoods(choice.sample, settings.metric, settings.weights)
    n = len(every.data.points)
    rows = [
        [
            i + 1,
            n / (i + 1),
            float(every.training_errors[i]),
            float(error),
            float(validation.spreads[i]),
            "none held out" if every.test_errors is None else float(every.test_errors[i]),
        ]
        for i, error in enumerate(validation.errors)
    ]
    return Scene(
        setup=f"kNN learns from {n:,} points, and k may be anything from 1 to {len(rows)}.",
        answer=Answer("Which k does cross-validation pick?", validation.best),
        tables=[
            Table(
                "Error for each k",
                ["k", "n/k", "training", "cross-validated", "± standard error", "test"],
                rows,
                {validation.best - 1},
            )
        ],
        working=[
            Step(
                f"Cut the n training points into {validation.folds} parts with the same mix of classes. For each part "
                "f, fit to the rest and find the error on f. Pick the k with the lowest mean; among equals, the "
                "largest.",
                rf"\text{{CV}}(k) = \frac{{1}}{{{validation.folds}}} \sum_f \text{{error}}_f(k)",
            ),
            Step(
                "kNN behaves as if it cut the plane into about n/k patches, with one free number in each: small k is "
                "flexible."
            ),
        ],
        script=f"{every.data.program()}model = bv.KNN({len(rows)}, {settings.metric!r}, {settings.weights!r})\n"
        f"errors = bv.knn_fold_errors(model, X, y, bv.folds(y, {validation.folds})).mean(axis=0)\nprint(errors)\n"
        "answer = np.flatnonzero(errors < errors.min() + 1e-12)[-1] + 1",
    )
