"""Trains the most probable (MAP) network and an ensemble of networks drawn from the posterior, and evaluates them.

Each list of results starts with the MAP network, then has the average of the draws, and then has each draw.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import xlogy

from bayesviz import kit
from bayesviz.classifiers.networks import NeuralNetwork
from bayesviz.kit import say
from bayesviz.lessons.network.training import TrainingSettings
from bayesviz.topics.plane.dataset import Dataset, TestSet
from bayesviz.topics.plane.regions import Regions

N_DRAWS = 12
MIN_DISAGREEING = 2  # A cell is disputed if at least this many of the drawn networks differ from the majority.
MAP_NETWORK, AVERAGE, FIRST_DRAW = range(3)  # These are positions in the lists of results.


class EnsembleSettings(TrainingSettings):
    """The settings that training depends on. Clicking on a point changes none of them."""

    n = TrainingSettings.n.copy_with(default=100)
    hidden = kit.Count(say("Hidden units"), 8, [0, 1, 2, 3, 4, 6, 8, 12, 16])
    start = kit.Seed(say("Random start"), 0, say("Train again"), rare=True)


class NetworkSettings(EnsembleSettings):
    point = kit.Point(say("Ask about a point"), ())


@dataclass(frozen=True)
class Score:
    error: float
    log_loss: float

    def __str__(self) -> str:
        return say("error {error}, log loss {loss}", error=kit.percent(self.error), loss=kit.decimal(self.log_loss))


@dataclass(frozen=True)
class Ensemble:
    """The trained networks, with their scores and the marks of their two maps."""

    network: NeuralNetwork
    data: Dataset
    training_scores: list[Score]
    test_scores: list[Score]
    best_map: list[kit.Mark]
    drawn_map: list[kit.Mark]
    disputed_share: float


def _probabilities(network: NeuralNetwork, data: Dataset, points: kit.Array) -> kit.Array:
    """Return the predicted probabilities, indexed by [network, point, class]."""
    drawn, probabilities = (
        network.drawn_proba(data.scaled(points)),
        np.zeros((FIRST_DRAW + N_DRAWS, len(points), len(data.names))),
    )
    probabilities[..., network.classes_] = [
        network.most_probable_proba(data.scaled(points)),
        drawn.mean(axis=0),
        *drawn,
    ]
    return probabilities


def _scores(network: NeuralNetwork, data: Dataset, test_set: TestSet) -> list[Score]:
    scores = []
    for probabilities in _probabilities(network, data, test_set.points):
        error = float(test_set.error(probabilities.round(12).argmax(axis=1)))
        scores.append(Score(error, -xlogy(test_set.mass, probabilities).sum() / test_set.mass.sum()))
    return scores


@kit.remember
def _train_ensemble(settings: EnsembleSettings) -> Ensemble:
    data = settings.training_data()
    network = NeuralNetwork(settings.hidden, settings.width, settings.start, N_DRAWS)
    network.fit(data.scaled_points, data.labels)
    classes, plane = np.arange(len(data.names)), data.plane
    # Rounding makes a tie exact, so that floating-point noise does not choose its winner.
    best, average, *drawn = (
        Regions(plane, each.T.round(12), classes) for each in _probabilities(network, data, plane.cells())
    )
    majority_size = np.max([sum(each.winners == label for each in drawn) for label in classes], axis=0)
    disputed = majority_size <= N_DRAWS - MIN_DISAGREEING
    boundaries = [each.boundary() for each in drawn]
    x, y = np.hstack([np.array([line.x, line.y]) for line in boundaries])
    drawn_map = [
        average.shading(),
        plane.stipple(disputed, name=say("they disagree"), part="disputed"),
        kit.Line(x, y, tone="posterior", width=0.08, opacity=0.7, smooth=True, name=say("each network"), part="draws"),
        average.boundary(width=0.18, name=say("their vote"), part="vote"),
    ]
    return Ensemble(
        network,
        data,
        _scores(network, data, TestSet.of(data.points, data.labels, len(classes))),
        _scores(network, data, data.test_set) if data.test_set else [],
        [best.shading(), best.boundary(width=0.18)],
        drawn_map,
        float(disputed.mean()),
    )


@dataclass(frozen=True)
class Predictions:
    """The networks' predictions at the point that was clicked, or else at the middle of the map."""

    settings: NetworkSettings
    committee: Ensemble
    point: kit.Array
    label: int  # This is the class that the MAP network predicts.
    probabilities: kit.Array  # These are the probabilities that the networks give to that class.
    n_agreeing: int  # This counts the drawn networks that predict that class.


def compute(settings: NetworkSettings) -> Predictions:
    committee = _train_ensemble(settings.only(EnsembleSettings))
    plane = committee.data.plane
    point = np.array(settings.point or np.mean([plane.x, plane.y], axis=1))
    probabilities = _probabilities(committee.network, committee.data, point[None])[:, 0]
    label = int(probabilities[MAP_NETWORK].round(12).argmax())
    n_agreeing = int((probabilities[FIRST_DRAW:].argmax(axis=1) == label).sum())
    return Predictions(settings, committee, point, label, probabilities[:, label], n_agreeing)
