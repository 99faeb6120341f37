"""Compares the test errors of kNN, least squares and naive Bayes, for the views on learning curves and on noise."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.plane.dataset import Dataset, TestSet
from bayesviz.topics.plane.errors import Curves, error_axis, error_table
from bayesviz.topics.plane.fits import MODELS, knn_name, new_model

THREE_MODELS = ("knn", "linear", "naive")


def measure_test_errors(data: Dataset, X: kit.Array, k: int, test_set: TestSet, test_X: kit.Array) -> dict[str, float]:
    """Fit each model to the features X, and return its test error. kNN is left out if there are fewer than k points."""
    return {
        name: float(test_set.error(new_model(name, data, k).fit(X, data.labels).predict(test_X)))
        for name in THREE_MODELS
        if name != "knn" or k <= len(X)
    }


class ThreeModels:
    """The models' test errors at each stop of a slider, and at its current value, which may lie between stops."""

    def __init__(self, errors_at: Callable[[int], dict[str, float]], stops: Iterable[int], current: int) -> None:
        self.by_stop = {stop: errors_at(stop) for stop in stops}
        self.current, self.errors = current, errors_at(current)

    def _columns(self, missing: object) -> dict[str, list[Any]]:
        return {name: [errors.get(name, missing) for errors in self.by_stop.values()] for name in THREE_MODELS}

    def describe(self, k: int) -> str:
        titles = {"knn": knn_name(k), "linear": say("least squares"), "naive": say("naive Bayes")}
        return kit.listed(
            say("{share} for {model}", share=kit.percent(self.errors[name]), model=title)
            if name in self.errors
            else say("none for {model}", model=title)
            for name, title in titles.items()
        )

    def panel(self, data: Dataset, x: kit.Axis) -> kit.Panel:
        columns = self._columns(np.nan)
        y = error_axis(data, list(self.errors.values()), *columns.values())
        curves = replace(Curves.of_errors(data, x, list(self.by_stop), **columns), y=y)
        return curves.panel(say("Test error"), self.current, self.errors, aspect=0.9)

    def table(self, heading: str) -> kit.Table:
        columns = {MODELS[name]: column for name, column in self._columns(say("too few points")).items()}
        return error_table(say("Test error"), {heading: list(self.by_stop), **columns}, self.current)
