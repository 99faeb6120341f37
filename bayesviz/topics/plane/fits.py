"""Models fitted to a sample, with their regions and errors. The costly steps, cached apart from any k."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.base import Classifier, GenerativeClassifier
from bayesviz.classifiers.knn import KNN, PackedRanking, Ranking, check_enough_points
from bayesviz.classifiers.least_squares import LeastSquares
from bayesviz.classifiers.naive_bayes import GaussianNB
from bayesviz.data.mixture import Mixture
from bayesviz.kit import say
from bayesviz.topics.plane.dataset import Dataset, TestSet
from bayesviz.topics.plane.regions import Regions
from bayesviz.topics.plane.settings import PlaneSettings, dataset

USUAL_K, LARGEST_K = 12, 100
MODELS = {"knn": say("kNN"), "linear": say("Least squares"), "naive": say("Naive Bayes"), "bayes": say("Bayes rule")}


@dataclass(frozen=True)
class Fit:
    """One model on one sample. `wrong` marks the training points that it gets wrong."""

    regions: list[kit.Mark]
    wrong: kit.Array
    test_error: float | None

    @property
    def training_error(self) -> float:
        return int(np.count_nonzero(self.wrong)) / len(self.wrong)

    def errors(self) -> str:
        training = kit.percent(self.training_error)
        if self.test_error is None:
            return say("training error {training}", training=training)
        return say("training error {training}, test error {test}", training=training, test=kit.percent(self.test_error))


@dataclass(frozen=True)
class Neighbourhoods:
    """kNN for every k at once. Rows of `wrong` and entries of the errors count k from 1."""

    data: Dataset
    classes: kit.Array
    cells: Ranking | PackedRanking
    wrong: kit.Array
    training_errors: kit.Array
    test_errors: kit.Array | None

    def at(self, k: int, mapped: bool = True) -> Fit:
        check_enough_points(k, len(self.data.points))
        test_error = None if self.test_errors is None else float(self.test_errors[k - 1])
        if not mapped:
            return Fit([], self.wrong[k - 1], test_error)
        regions = Regions(self.data.plane, self.cells.votes(k), self.classes, votes=True)
        # Votes are noisy, and more shades of them would not compress.
        return Fit([regions.shading(levels=5), regions.ties(), regions.boundary()], self.wrong[k - 1], test_error)


def trainable(sample: PlaneSettings) -> Dataset:
    data = dataset(sample)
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


def _size(sample: PlaneSettings) -> int:
    try:
        return len(dataset(sample).points)
    except kit.InputError:  # the headline names the cause, and the slider stays in its place
        return LARGEST_K


def k_stops(sample: PlaneSettings) -> range:
    return range(1, min(max(_size(sample), 2), LARGEST_K) + 1)


def usual_k(sample: PlaneSettings) -> int:
    return next(k for k in (USUAL_K, 3, 1) if k <= max(_size(sample), 1))


@kit.remember
def neighbourhoods(sample: PlaneSettings, metric: str, weights: str) -> Neighbourhoods:
    data = trainable(sample)
    model = KNN(min(len(data.points), LARGEST_K), metric, weights).fit(data.seen(data.points), data.labels)
    labels = model.classes_.astype(np.uint8)

    def answers(points: kit.Array) -> kit.Array:
        # A k at a time, as `take` widens each index to eight bytes.
        return np.array([labels.take(winners) for winners in model.rank(data.seen(points)).winners_by_k()])

    wrong = answers(data.points) != data.labels
    test_errors = data.test_set.error(answers(data.test_set.points)) if data.test_set else None
    return Neighbourhoods(
        data,
        model.classes_,
        model.rank(data.seen(data.plane.cells())).compact(),
        wrong,
        wrong.mean(axis=1),
        test_errors,
    )


def unmapped(model: Classifier, data: Dataset) -> Fit:
    """The errors alone, which cost far less than the regions."""
    test_error = float(data.test_set.error(model.predict(data.seen(data.test_set.points)))) if data.test_set else None
    return Fit([], model.predict(data.seen(data.points)) != data.labels, test_error)


def judge(model: Classifier, data: Dataset) -> Fit:
    cells = data.seen(data.plane.cells())
    scores = model.predict_proba(cells) if isinstance(model, GenerativeClassifier) else model.scores(cells)
    regions = Regions(data.plane, scores.T, model.classes_)
    return replace(unmapped(model, data), regions=[regions.shading(), regions.boundary()])


def learner(name: str, data: Dataset, k: int = 1) -> KNN | LeastSquares | GaussianNB:
    return KNN(k) if name == "knn" else LeastSquares() if name == "linear" else GaussianNB(ddof=data.ddof)


def knn_name(k: int) -> str:
    return say("{k}-NN", k=k)


def call(name: str, data: Dataset, k: int = 1) -> str:
    """`learner`, as a script would write it."""
    return {"knn": f"bv.KNN(k={k})", "linear": "bv.LeastSquares()", "naive": f"bv.GaussianNB(ddof={data.ddof})"}[name]


def fitted(name: str, data: Dataset, k: int = 1) -> Any:
    return (
        density(data, say("The Bayes rule"))
        if name == "bayes"
        else learner(name, data, k).fit(data.seen(data.points), data.labels)
    )


def density(data: Dataset, what: str) -> Mixture:
    if not data.mixture:
        raise kit.InputError(
            say(
                "{what} needs the true density, which only generated data has. Choose such data, or another view.",
                what=what,
            )
        )
    return data.mixture


def get_test_set(data: Dataset, what: str) -> TestSet:
    if not data.test_set:
        raise kit.InputError(say("{what} needs test points. Hold out some rows, or choose generated data.", what=what))
    return data.test_set


@kit.remember
def plain_fit(sample: PlaneSettings, name: str, mapped: bool) -> Fit:
    data = trainable(sample)
    return (judge if mapped else unmapped)(fitted(name, data), data)
