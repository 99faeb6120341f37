"""The three learners' test errors side by side, as both the learning curves and the noise view show them."""

from collections.abc import Sequence

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.plane.dataset import Dataset, TestSet
from bayesviz.topics.plane.error_curves import error_axis
from bayesviz.topics.plane.fits import MODELS, knn_name, learner
from bayesviz.topics.plane.maps import BESIDE

LEARNERS = ("knn", "linear", "naive")


def race(data: Dataset, points: kit.Array, k: int, test_set: TestSet, test_points: kit.Array) -> list[float]:
    """NaN for kNN while there are fewer than k points."""
    return [
        np.nan
        if name == "knn" and k > len(points)
        else float(test_set.error(learner(name, data, k).fit(points, data.labels).predict(test_points)))
        for name in LEARNERS
    ]


def standings(errors: Sequence[float], k: int) -> str:
    names = knn_name(k), say("least squares"), say("naive Bayes")
    return kit.listed(
        say("none for {model}", model=name)
        if np.isnan(error)
        else say("{share} for {model}", share=kit.percent(error), model=name)
        for name, error in zip(names, errors, strict=True)
    )


def race_panel(
    data: Dataset, axis: kit.Axis, curves: dict[int, list[float]], at: int, errors: Sequence[float]
) -> kit.Panel:
    y = error_axis(data, errors, *curves.values())
    marks: list[kit.Mark] = [
        kit.Line(list(curves), [row[i] for row in curves.values()], tone=name, name=MODELS[name])
        for i, name in enumerate(LEARNERS)
    ]
    marks += [kit.horizontal_line(data.mixture.bayes_error(), axis, say("Bayes error"))] if data.mixture else []
    heights = {name: error for name, error in zip(LEARNERS, errors, strict=True) if not np.isnan(error)}
    return kit.Panel(say("Test error"), axis, y, [*marks, *kit.cursor(at, y, heights)], box=BESIDE, aspect=0.9)


def race_table(heading: str, curves: dict[int, list[float]], at: int) -> kit.Table:
    rows = [
        [stop, *(say("too few points") if np.isnan(error) else error for error in errors)]
        for stop, errors in curves.items()
    ]
    return kit.Table(
        say("Test error"),
        [heading, *(MODELS[name] for name in LEARNERS)],
        rows,
        {i for i, stop in enumerate(curves) if stop == at},
    )
