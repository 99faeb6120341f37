"""Choosing k by cross-validation, with the test set playing no part."""

from dataclasses import dataclass

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.evaluation import folds, knn_fold_errors
from bayesviz.classifiers.knn import KNN
from bayesviz.kit import plural, say
from bayesviz.lessons.overfitting.settings import POLYNOMIALS, Points, neighbours
from bayesviz.topics.plane.error_curves import NO_TEST, error_curves, errors_of
from bayesviz.topics.plane.fits import LARGEST_K, Fit, k_stops, knn_name, neighbourhoods
from bayesviz.topics.plane.maps import BESIDE, MAP, map_marks, unfitted
from bayesviz.topics.plane.settings import PlaneSettings, dataset, is_generated

FOLDS = 10
METRICS = {"euclidean": say("Euclidean"), "manhattan": say("Manhattan"), "chebyshev": say("Chebyshev")}
VOTES = {"uniform": say("All equal"), "distance": say("Weighted by 1 / distance")}
SCALING = kit.Step(
    say("The features are standardised anew for each part, by the mean and standard deviation of the rest.")
)


class ChoosingSettings(Points):
    k = neighbours(1, lead=True).copy_with(stops=lambda s: k_stops(s.sample()))
    metric = kit.Choice(say("Distance"), "euclidean", METRICS, rare=True)
    weights = kit.Choice(say("Votes"), "uniform", VOTES, rare=True)


@dataclass(frozen=True)
class Validation:
    """The mean error over the folds and its standard error, for each k from 1."""

    folds: int
    errors: kit.Array
    spreads: kit.Array
    best: int
    axes: tuple[kit.Axis, kit.Axis]
    curves: list[kit.Mark]


@kit.remember
def _validate(sample: PlaneSettings, metric: str, weights: str) -> Validation:
    every = neighbourhoods(sample, metric, weights)
    data, n = every.data, len(every.data.points)
    fold = folds(data.labels, number := min(FOLDS, n))
    model = KNN(min(LARGEST_K, n - np.bincount(fold).max()), metric, weights)
    by_fold = knn_fold_errors(model, data.points, data.labels, fold, standardise=bool(data.scale))
    errors, spreads = by_fold.mean(axis=0), by_fold.std(axis=0, ddof=1) / np.sqrt(number)
    best = int(np.flatnonzero(errors < errors.min() + 1e-12)[-1]) + 1  # of equals, the smoothest
    ks = np.arange(1, len(every.wrong) + 1)
    ticks = {float(k): kit.Numeral(f"{k}\n{kit.decimal(n / k, 2)}") for k in (1, 3, 10, 30, 100) if k <= len(ks)}
    axis = kit.Axis(0.9, 1.1 * len(ks), say("k, and under it the flexibility n/k"), ticks=ticks, log=True)
    validated = np.pad(errors, (0, len(ks) - model.k), constant_values=np.nan)
    y, lines = error_curves(
        ks, axis, data, training=every.training_errors, validation=validated, test=every.test_errors
    )
    curves = [
        kit.band(ks[: model.k], errors - spreads, errors + spreads, "validation"),
        *lines,
        kit.Dots(
            [best],
            [errors[best - 1]],
            tone="validation",
            shape="star",
            part="choice",
            size=1.3,
            edge="paper",
            name=say("its choice"),
        ),
    ]
    return Validation(number, errors, spreads, best, (axis, y), curves)


@dataclass(frozen=True)
class Trying:
    settings: ChoosingSettings
    sample: PlaneSettings
    fit: Fit
    validation: Validation


def compute(settings: ChoosingSettings) -> Trying:
    sample = settings.sample()
    fit = neighbourhoods(sample, settings.metric, settings.weights).at(settings.k)
    return Trying(settings, sample, fit, _validate(sample, settings.metric, settings.weights))


def frame(trying: Trying) -> kit.Frame:
    k, validation, data = trying.settings.k, trying.validation, dataset(trying.sample)
    (x, y), heights = validation.axes, errors_of(trying.fit)
    fields = {"k": k, "errors": trying.fit.errors(), "best": validation.best}
    if k <= len(validation.errors):
        heights["validation"] = float(validation.errors[k - 1])
        headline = say(
            "k = {k} has {errors}; cross-validation estimates {estimate}, and picks k = {best}.",
            estimate=kit.percent(heights["validation"]),
            **fields,
        )
    else:
        headline = say("k = {k} has {errors}; cross-validation picks k = {best}.", **fields)
    note = say(
        "Cross-validation tests on each of {folds} parts of the training points in turn; the band is one standard "
        "error. The test set plays no part in its choice.",
        folds=validation.folds,
    )
    return kit.Frame(
        headline,
        [
            data.plane.panel(knn_name(k), map_marks(trying.sample, trying.fit), box=MAP, pointer=True),
            kit.Panel(
                say("Error for each k"),
                x,
                y,
                [*validation.curves, *kit.cursor(k, y, heights)],
                box=BESIDE,
                aspect=0.9,
            ),
        ],
        kit.sentences(note, data.remarks),
    )


def scene(trying: Trying) -> kit.Scene:
    settings, validation = trying.settings, trying.validation
    every = neighbourhoods(trying.sample, settings.metric, settings.weights)
    n = len(every.data.points)
    rows = [
        [
            i + 1,
            n / (i + 1),
            float(every.training_errors[i]),
            float(error),
            float(validation.spreads[i]),
            NO_TEST if every.test_errors is None else float(every.test_errors[i]),
        ]
        for i, error in enumerate(validation.errors)
    ]
    return kit.Scene(
        setup=plural(
            "kNN learns from {n:,} point, and k may be anything from 1 to {most}.",
            "kNN learns from {n:,} points, and k may be anything from 1 to {most}.",
            n,
            most=len(rows),
        ),
        answer=kit.Answer(say("Which k does cross-validation pick?"), validation.best),
        tables=[
            kit.Table(
                say("Error for each k"),
                ["k", "n/k", say("training"), say("cross-validated"), say("± standard error"), say("test")],
                rows,
                {validation.best - 1},
            )
        ],
        working=[
            kit.Step(
                say(
                    "Cut the n training points into {folds} parts with the same mix of classes. For each part f, fit "
                    "to the rest and find the error on f. Pick the k with the lowest mean; among equals, the largest.",
                    folds=validation.folds,
                ),
                say(r"\text{{CV}}(k) = \frac{{1}}{{{folds}}} \sum_f \text{{error}}_f(k)", folds=validation.folds),
            ),
            *([SCALING] if every.data.scale else []),
            kit.Step(
                say(
                    "kNN behaves as if it cut the plane into about n/k patches, with one free number in each: small k "
                    "is flexible."
                )
            ),
        ],
        script=kit.code(
            """
            {data}
            model = bv.KNN({most}, {s.metric!r}, {s.weights!r})
            errors = bv.knn_fold_errors(model, X, y, bv.folds(y, {folds}){scaling}).mean(axis=0)
            print(errors)
            answer = np.flatnonzero(errors < errors.min() + 1e-12)[-1] + 1
            """,
            data=every.data.script,
            scaling=", standardise=True" if every.data.scale else "",
            most=len(rows),
            s=settings,
            folds=validation.folds,
        ),
    )


def prompts(settings: ChoosingSettings) -> list[kit.Action]:
    twenty = kit.Action("twenty", say("See twenty samples disagree"), view="variance")
    return [twenty, *POLYNOMIALS] if is_generated(settings) else POLYNOMIALS


VIEW = kit.View(
    say("Why is zero training error bad news?"),
    ChoosingSettings,
    compute,
    frame,
    scene,
    slug="k",
    name=say("Choosing k"),
    problem=say(
        "kNN with k = 1 gets every training point right, yet it does badly on new points. How can you choose k when "
        "you have no new points to try it on?"
    ),
    picture=say("A map of the classes with the fitted boundaries, beside error curves over the slider’s range."),
    idea=say(
        "A flexible model can fit the accidents of one sample as well as the pattern behind it. Its training error "
        "then falls while its error on new points rises. Cross-validation estimates that second error from the "
        "training points alone, and more data or a prior reins the model in."
    ),
    mistake=say(
        "Choosing the model with the lowest training error. That always picks k = 1, where each point is its own "
        "nearest neighbour, so distinct points are never wrong however noisy their labels are."
    ),
    prompts=prompts,
    unfitted=unfitted,
)
