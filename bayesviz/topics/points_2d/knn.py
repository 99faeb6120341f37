"""Fits k nearest neighbours (kNN) for every k at once, and declares the slider that chooses k."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.knn import KNN, check_enough_points
from bayesviz.kit import say
from bayesviz.topics.points_2d.fits import Fit, mistakes_and_test_error
from bayesviz.topics.points_2d.regions import Regions
from bayesviz.topics.points_2d.settings import DataSettings

MAX_K = 100


def _largest_k(settings: DataSettings) -> int:
    try:
        return min(len(settings.dataset.points), MAX_K)
    except kit.InputError:  # The page reports the error elsewhere, and the slider should stay on it.
        return MAX_K


def possible_ks(settings: DataSettings) -> range:
    return range(1, max(_largest_k(settings), 2) + 1)


def default_k(settings: DataSettings) -> int:
    """Return 12, or a smaller k if there are too few points for that."""
    return next((k for k in (12, 3) if k <= _largest_k(settings)), 1)


def k_slider(default: int | Callable[[Any], int], ks: Callable[[Any], Sequence[int]], **options: Any) -> kit.Count:
    return kit.Count(say("Neighbours, k"), default, ks, limits=(1, MAX_K), **options)


def knn_title(k: int) -> str:
    return say("{k}-NN", k=k)


class KNNFits:
    """The fits of kNN for every k. Entry k − 1 of `is_wrong` and of the errors belongs to k."""

    def __init__(self, settings: DataSettings, metric: str, weights: str) -> None:
        self.data = data = settings.trainable_dataset
        model = KNN(_largest_k(settings), metric, weights).fit(data.scaled_points, data.labels)
        self.classes = model.classes_
        self.ks = np.arange(1, model.k + 1)
        labels = model.classes_.astype(np.uint8)

        def predict_by_k(points: kit.Array) -> kit.Array:
            # Taking one k at a time saves memory, because `take` widens each index to eight bytes.
            return np.array([labels.take(winners) for winners in model.rank(points).winners_by_k()])

        self.is_wrong, self.test_errors = mistakes_and_test_error(predict_by_k, data)
        self.training_errors = self.is_wrong.mean(axis=1)
        # The plot is shaded on a grid of cells. Their nearest neighbours are found once, and serve every k.
        self.cell_neighbours = model.rank(data.scaled(data.plot_area.cells())).compact()

    def fit_at(self, k: int) -> Fit:
        check_enough_points(k, len(self.data.points))
        return Fit(self.is_wrong[k - 1], None if self.test_errors is None else float(self.test_errors[k - 1]))

    def region_marks(self, k: int) -> list[kit.Mark]:
        regions = Regions(self.data.plot_area, self.cell_neighbours.votes(k), self.classes, are_votes=True)
        # Votes are noisy, so a picture with more shades would compress badly.
        return [regions.shading(levels=5), regions.ties(), regions.boundary()]


knn_fits = kit.remember(KNNFits)
