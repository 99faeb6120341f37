"""Fits classifiers to a dataset, and finds their decision regions and errors. The slow steps are cached.

The regions are found on a grid of cells that covers the picture. The "Bayes rule" is the classifier that knows the true
distribution of generated data.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.base import Classifier, GenerativeClassifier
from bayesviz.classifiers.knn import KNN, check_enough_points
from bayesviz.classifiers.least_squares import LeastSquares
from bayesviz.classifiers.naive_bayes import GaussianNB
from bayesviz.data.mixture import Mixture
from bayesviz.kit import say
from bayesviz.topics.plane.dataset import Dataset, TestSet
from bayesviz.topics.plane.regions import Regions
from bayesviz.topics.plane.settings import PlaneSettings, dataset

MAX_K = 100
MODELS = {"knn": say("kNN"), "linear": say("Least squares"), "naive": say("Naive Bayes"), "bayes": say("Bayes rule")}


@dataclass(frozen=True)
class Fit:
    """How one fitted model does on one dataset."""

    is_wrong: kit.Array  # true for each training point that the model misclassifies
    test_error: float | None
    regions: list[kit.Mark]  # empty if only the errors were needed

    @property
    def training_error(self) -> float:
        return float(error_rate(self.is_wrong))

    def errors_by_tone(self) -> dict[str, float]:
        """Return each error under the tone (the named colour) of its curve."""
        return {"training": self.training_error} | ({} if self.test_error is None else {"test": self.test_error})

    def describe_errors(self) -> str:
        training = kit.percent(self.training_error)
        if self.test_error is None:
            return say("training error {training}", training=training)
        return say("training error {training}, test error {test}", training=training, test=kit.percent(self.test_error))


class KNNFits:
    """The fits of kNN for every k at once. Entry k − 1 of `is_wrong` and of the errors belongs to k."""

    def __init__(self, settings: PlaneSettings, metric: str, weights: str) -> None:
        self.data = data = trainable_dataset(settings)
        model = KNN(_largest_k(settings), metric, weights).fit(data.scaled_points, data.labels)
        self.classes = model.classes_
        self.ks = np.arange(1, model.k + 1)
        labels = model.classes_.astype(np.uint8)

        def predict_by_k(points: kit.Array) -> kit.Array:
            # Taking one k at a time saves memory, because `take` widens each index to eight bytes.
            return np.array([labels.take(winners) for winners in model.rank(points).winners_by_k()])

        self.is_wrong, self.test_errors = mistakes_and_test_error(predict_by_k, data)
        self.training_errors = self.is_wrong.mean(axis=1)
        self.cell_neighbours = model.rank(data.scaled(data.plane.cells())).compact()

    def at(self, k: int, with_regions: bool = True) -> Fit:
        check_enough_points(k, len(self.data.points))
        test_error = None if self.test_errors is None else float(self.test_errors[k - 1])
        if not with_regions:
            return Fit(self.is_wrong[k - 1], test_error, [])
        regions = Regions(self.data.plane, self.cell_neighbours.votes(k), self.classes, are_votes=True)
        # Votes are noisy, so a picture with more shades would compress badly.
        return Fit(self.is_wrong[k - 1], test_error, [regions.shading(levels=5), regions.ties(), regions.boundary()])


knn_fits = kit.remember(KNNFits)


def error_rate(is_wrong: kit.Array) -> Fraction:
    return Fraction(int(np.count_nonzero(is_wrong)), len(is_wrong))


def trainable_dataset(settings: PlaneSettings) -> Dataset:
    """Return the dataset. Raise InputError if it has fewer than two classes to learn from."""
    data = dataset(settings)
    if not len(data.labels):
        raise kit.InputError(say("Pick + blue or + salmon, and click or drag on the picture to paint points."))
    if data.labels.min() == data.labels.max():
        raise kit.InputError(
            say(
                "All points are {label}, so there is no boundary. Add another class.",
                label=kit.quoted(data.names[data.labels[0]]),
            )
        )
    return data


def _largest_k(settings: PlaneSettings) -> int:
    try:
        return min(len(dataset(settings).points), MAX_K)
    except kit.InputError:  # The headline reports the error, and the slider should stay on the page.
        return MAX_K


def k_stops(settings: PlaneSettings) -> range:
    return range(1, max(_largest_k(settings), 2) + 1)


def default_k(settings: PlaneSettings) -> int:
    """Return 12, or a smaller k if there are too few points for that."""
    return next((k for k in (12, 3) if k <= _largest_k(settings)), 1)


def mistakes_and_test_error(predict: Callable[[kit.Array], kit.Array], data: Dataset) -> tuple[kit.Array, Any]:
    """Return which training points `predict` gets wrong, and its test error, or None if there are no test points.

    `predict` may return a row of labels for each of several models. Both results then have an entry for each model.
    """
    is_wrong = predict(data.scaled_points) != data.labels
    test_set = data.test_set
    return is_wrong, test_set.error(predict(data.scaled(test_set.points))) if test_set else None


def evaluate(model: Classifier, data: Dataset, with_regions: bool = True) -> Fit:
    """Measure a fitted model's errors. Its decision regions take far longer to find, so they are optional."""
    marks: list[kit.Mark] = []
    if with_regions:
        cells = data.scaled(data.plane.cells())
        scores = model.predict_proba(cells) if isinstance(model, GenerativeClassifier) else model.scores(cells)
        regions = Regions(data.plane, scores.T, model.classes_)
        marks = [regions.shading(), regions.boundary()]
    is_wrong, test_error = mistakes_and_test_error(model.predict, data)
    return Fit(is_wrong, None if test_error is None else float(test_error), marks)


def new_model(name: str, data: Dataset, k: int = 1) -> KNN | LeastSquares | GaussianNB:
    return KNN(k) if name == "knn" else LeastSquares() if name == "linear" else GaussianNB(ddof=data.ddof)


def knn_name(k: int) -> str:
    return say("{k}-NN", k=k)


def model_code(name: str, data: Dataset, k: int = 1) -> str:
    """Return the Python code that builds the same model as `new_model`."""
    return {"knn": f"bv.KNN(k={k})", "linear": "bv.LeastSquares()", "naive": f"bv.GaussianNB(ddof={data.ddof})"}[name]


def fitted_model(name: str, data: Dataset, k: int = 1) -> Any:
    if name == "bayes":
        return require_mixture(data, say("The Bayes rule"))
    return new_model(name, data, k).fit(data.scaled_points, data.labels)


def require_mixture(data: Dataset, what: str) -> Mixture:
    """Return the true distribution. If it is unknown, raise an InputError that says that `what` needs it."""
    if not data.mixture:
        raise kit.InputError(
            say(
                "{what} needs the true density, which only generated data has. Choose such data, or another view.",
                what=what,
            )
        )
    return data.mixture


def require_test_set(data: Dataset, what: str) -> TestSet:
    """Return the test set. If there is none, raise an InputError that says that `what` needs it."""
    if not data.test_set:
        raise kit.InputError(say("{what} needs test points. Hold out some rows, or choose generated data.", what=what))
    return data.test_set
