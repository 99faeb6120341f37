"""Three ways to draw a line between classes, beside the best one possible."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz.cache import remember
from bayesviz.classifiers.knn import check_enough
from bayesviz.figures.charts import cursor
from bayesviz.figures.marks import Axis, Mark, Panel
from bayesviz.language.messages import quoted
from bayesviz.language.writing import decimal, latex, percent
from bayesviz.lessons.cells import Point
from bayesviz.lessons.controls import Choice, Count
from bayesviz.lessons.fits import (
    BESIDE,
    LARGEST_K,
    MAP,
    MODELS,
    Fit,
    call,
    error_curves,
    k_stops,
    map_marks,
    neighbourhoods,
    plain_fit,
    readings,
    trainable,
    unfitted,
    usual_k,
)
from bayesviz.lessons.lesson import Answer, Frame, Lesson, Scene, Step, Table
from bayesviz.lessons.reasons import Reason, reason
from bayesviz.lessons.samples import Dataset, Painted, generated
from bayesviz.lessons.tabular import DIVISORS


class BoundarySettings(Painted):
    k = Count(
        "Neighbours, k",
        lambda s: usual_k(s.only(Painted)),
        lambda s: k_stops(s.only(Painted)),
        limits=(1, LARGEST_K),
        lead=True,
    )
    model = Choice("Model", "knn", MODELS | {"all": "Side by side"}, tabs=True)
    point = Point("Explain a point", ())
    explain = Choice("The map that was clicked, of those side by side", "knn", MODELS, when=False)

    def models(self) -> list[str]:
        return [name for name in MODELS if name != "bayes" or generated(self)]

    def shown(self) -> list[str]:
        return self.models() if self.model == "all" else [self.model]


@dataclass(frozen=True)
class Comparison:
    """`fits` has the models that are shown, and kNN unless k is above the number of points."""

    settings: BoundarySettings
    sample: Painted
    data: Dataset
    fits: dict[str, Fit]
    reasons: dict[str, Reason]

    def shown(self) -> list[str]:
        return [name for name in self.settings.shown() if name in self.fits]


def _fit(sample: Painted, name: str, k: int) -> Fit:
    return neighbourhoods(sample, "euclidean", "uniform").at(k) if name == "knn" else plain_fit(sample, name, True)


def compute(settings: BoundarySettings) -> Comparison:
    sample, k, shown = settings.only(Painted), settings.k, settings.shown()
    data = trainable(sample)
    if settings.model == "knn":
        check_enough(k, len(data.points))
    names = [name for name in dict.fromkeys(["knn", *shown]) if name != "knn" or k <= len(data.points)]
    fits = {name: _fit(sample, name, k) for name in names}
    reasons = {name: reason(name, data, settings.point, k) for name in shown if settings.point and name in fits}
    return Comparison(settings, sample, data, fits, reasons)


@remember
def _curves(sample: Painted) -> tuple[Axis, Axis, list[Mark]]:
    every = neighbourhoods(sample, "euclidean", "uniform")
    ks = np.arange(1, len(every.wrong) + 1)
    step = max(len(ks) // 5, 1)
    axis = Axis(
        1 - len(ks) / 40,
        len(ks) * 1.025,
        "k",
        ticks={k: str(k) for k in (1, *range(step, len(ks) + 1, step))},
    )
    return axis, *error_curves(ks, axis, every.data, training=every.training_errors, test=every.test_errors)


def _maps(comparison: Comparison) -> list[Panel]:
    settings, plane, shown = comparison.settings, comparison.data.plane, comparison.shown()
    panels = []
    for i, name in enumerate(shown):
        fit, explained = comparison.fits[name], comparison.reasons.get(name)
        marks = [*map_marks(comparison.sample, fit), *(explained.marks if explained else [])]
        title = f"{settings.k}-NN" if name == "knn" else MODELS[name]
        if len(shown) == 1:
            panels.append(plane.panel(title, marks, box=MAP, pointer=True))
        else:
            left, top = 0.32 * (i % 2), 0.5 * (i // 2)
            title += f": {' / '.join(map(percent, readings(fit).values()))}"
            panels.append(
                plane.panel(
                    title,
                    marks,
                    bare=True,
                    legend=False,
                    scale=0.65,
                    box=(left, top, left + 0.315, top + 0.5),
                    pointer=True,
                    clicked={"explain": name},
                )
            )
    return panels


def _headline(comparison: Comparison) -> str:
    settings, fits, world = comparison.settings, comparison.fits, comparison.data.world
    floor = f" On new points, no rule can beat {percent(world.bayes_error())}, the Bayes error." if world else ""
    if "knn" in fits:
        knn = f"kNN with k = {settings.k}: {fits['knn'].errors()}."
    else:
        knn = f"kNN needs a k of at most {len(comparison.data.points)}, the number of training points."
    return (
        knn + floor
        if settings.model in ("knn", "all")
        else f"{MODELS[settings.model]}: {fits[settings.model].errors()}. {knn}{floor}"
    )


def frame(comparison: Comparison) -> Frame:
    settings, data = comparison.settings, comparison.data
    x, y, marks = _curves(comparison.sample)
    if "knn" in comparison.fits:
        marks = [*marks, *cursor(settings.k, y, readings(comparison.fits["knn"]))]
    errors = Panel("kNN’s error for each k", x, y, marks, box=BESIDE)
    if reasons := comparison.reasons:
        x1, x2 = map(decimal, data.plane.measured(settings.point))
        note = f"At the star, ({x1}, {x2}), {reasons.get(settings.explain, next(iter(reasons.values()))).sentence}"
    elif settings.model == "all":
        note = (
            f"Titles give the training{' / test' * bool(data.trial)} error. Rings mark mistakes."
            + " The dashed line is the Bayes rule." * bool(data.world)
        )
    else:
        rule = (
            f"A tied vote goes to {quoted(data.names[0])}."
            if len(data.names) == 2
            else "A tie goes to the first of the tied classes."
        )
        note = f"Rings mark mistakes, and stipple marks tied votes. {rule}"
    return Frame(_headline(comparison), [*_maps(comparison), errors], f"{note} {data.remarks()}")


def scene(comparison: Comparison) -> Scene:
    settings, data = comparison.settings, comparison.data
    others = {
        name: plain_fit(comparison.sample, name, False)
        for name in settings.models()
        if name not in (*comparison.fits, "knn")
    }
    fits = {name: fit for name in MODELS if (fit := (comparison.fits | others).get(name))}
    names = MODELS | {"knn": f"kNN with k = {settings.k}"}
    asked = comparison.shown()[0]
    wrong, n = int(fits[asked].wrong.sum()), len(data.points)
    rows: list[list[Any]] = [
        [
            names[name],
            int(fit.wrong.sum()),
            fit.training_error,
            "none held out" if fit.test_error is None else fit.test_error,
        ]
        for name, fit in fits.items()
    ]
    if data.world:
        testing = Step(
            "The test error is the chance of a mistake on a new point. The true density p is known here, so it is "
            "the Bayes error, which no rule can beat, plus the model’s loss against that rule at 4,000 points spread "
            "over the population.",
            rf"\text{{Bayes error}} = \int p(x) \min_c P(c \mid x)\,dx = {latex(data.world.bayes_error(), 3)}",
        )
    else:
        testing = Step(
            "The true density is unknown, so the test error is the share of mistakes on the rows held out, if any."
        )
    model = "world" if asked == "bayes" else f"{call(asked, data, settings.k)}.fit(X, y)"
    return Scene(
        setup=f"{names[asked]} is tried on {n:,} training points.",
        answer=Answer("What share of those same points does it get wrong?", Fraction(wrong, n)),
        tables=[
            *(each.table for each in comparison.reasons.values()),
            Table(
                "Errors",
                ["model", "training mistakes", "training error", "test error"],
                rows,
                {list(fits).index(asked)},
            ),
        ],
        working=[
            Step(
                "kNN lets the k training points nearest to x vote on its class c. A class needs more votes than every "
                "class before it, so a tie goes to the first. Points equally far away go by a fixed lot.",
                rf"P(c \mid x) \approx \frac{{\text{{neighbours of class }} c}}{{{settings.k}}}",
            ),
            Step(
                "Least squares fits a plane, with intercept b and slopes w, to labels of 0 and 1, and cuts it at 1/2. "
                "With more classes, each gets a plane and the highest wins.",
                r"b + w_1 x_1 + w_2 x_2 > \frac{1}{2}",
            ),
            Step(
                "Naive Bayes fits one bell curve to each feature in each class, and multiplies. The curve’s deviation "
                f"divides by {DIVISORS[settings.divisor]}. The Bayes rule uses the true density instead.",
                r"P(c \mid x) \propto P(c)\,p(x_1 \mid c)\,p(x_2 \mid c)",
            ),
            Step(
                f"{names[asked]}: the training error counts the ringed points.",
                rf"\frac{{{wrong}}}{{{n}}} = {latex(wrong / n)}",
            ),
            testing,
        ],
        script=f"{data.program()}model = {model}\n"
        + "print('test error', world.error(model), 'Bayes error', world.bayes_error())\n" * bool(data.world)
        + "answer = 1 - model.score(X, y)",
    )


LESSON = Lesson(
    "boundaries",
    "Boundaries",
    "Where should the line between the classes go?",
    settings=BoundarySettings,
    compute=compute,
    frame=frame,
    scene=scene,
    sketch=lambda comparison: [replace(panel, box=(0, 0, 1, 1)) for panel in unfitted(comparison.settings)],
    unfitted=unfitted,
    shares=Painted,
    picture="Training points on a map shaded by the class that the model predicts, with its boundary and mistakes, "
    "beside curves of kNN’s training and test error over k.",
    idea="A classifier divides the plane among the classes. Least squares draws one straight line, naive Bayes "
    "one smooth curve, and kNN follows the points as closely as k lets it. None can beat the Bayes rule, which knows "
    "the true density.",
    mistake="Taking naive Bayes for the Bayes rule. Naive Bayes fits one bell curve to each feature and can be far "
    "off: on XOR it is wrong over a third of the time, where the Bayes rule hardly ever errs.",
    prompts={
        "Trust one neighbour: k = 1": "k=1",
        "Compare the models side by side": "model=all",
        "Paint on a blank canvas, with k = 1": "data=blank&k=1",
    },
    examples={
        "Ten Gaussians a class": "",
        "One Gaussian a class: a line is best": "data=gaussian&model=linear",
        "Correlated features fool naive Bayes": "data=correlated&model=naive",
        "XOR: no line will do": "data=xor&model=linear",
        "XOR: all four side by side": "data=xor&model=all",
        "Iris flowers": "data=iris",
    },
)
