"""The three learners' test errors side by side, as both the learning curves and the noise view show them."""

from collections.abc import Sequence

import numpy as np

from bayesviz.arrays import Array
from bayesviz.figures.charts import cursor, level
from bayesviz.figures.marks import Axis, Line, Mark, Panel
from bayesviz.language.messages import listed
from bayesviz.language.writing import percent
from bayesviz.lessons.fits import BESIDE, MODELS, error_axis, learner
from bayesviz.lessons.lesson import Table
from bayesviz.lessons.samples import Dataset, Trial

LEARNERS = ("knn", "linear", "naive")


def race(data: Dataset, points: Array, k: int, trial: Trial, test_points: Array) -> list[float]:
    """NaN for kNN while there are fewer than k points."""
    return [
        np.nan
        if name == "knn" and k > len(points)
        else float(trial.error(learner(name, data, k).fit(points, data.labels).predict(test_points)))
        for name in LEARNERS
    ]


def standings(errors: Sequence[float], k: int) -> str:
    names = f"{k}-NN", "least squares", "naive Bayes"
    return listed(
        f"{'none' if np.isnan(error) else percent(error)} for {name}" for name, error in zip(names, errors, strict=True)
    )


def race_panel(data: Dataset, axis: Axis, curves: dict[int, list[float]], at: int, errors: Sequence[float]) -> Panel:
    y = error_axis(data, errors, *curves.values())
    marks: list[Mark] = [
        Line(list(curves), [row[i] for row in curves.values()], tone=name, name=MODELS[name])
        for i, name in enumerate(LEARNERS)
    ]
    marks += [level(data.world.bayes_error(), axis, "Bayes error")] if data.world else []
    heights = {name: error for name, error in zip(LEARNERS, errors, strict=True) if not np.isnan(error)}
    return Panel("Test error", axis, y, [*marks, *cursor(at, y, heights)], box=BESIDE, tall=0.9)


def race_table(heading: str, curves: dict[int, list[float]], at: int) -> Table:
    rows = [
        [stop, *("too few points" if np.isnan(error) else error for error in errors)] for stop, errors in curves.items()
    ]
    return Table(
        "Test error",
        [heading, *(MODELS[name] for name in LEARNERS)],
        rows,
        {i for i, stop in enumerate(curves) if stop == at},
    )
