"""The networks, trained and scored, and what they say of one place."""

from dataclasses import dataclass

import numpy as np
from scipy.special import xlogy

from bayesviz import kit
from bayesviz.classifiers.networks import NeuralNetwork
from bayesviz.kit import say
from bayesviz.lessons.network.training import Training
from bayesviz.topics.plane.dataset import Dataset, TestSet
from bayesviz.topics.plane.regions import Regions

DRAWS, DISSENT = 12, 2  # networks, and how many must differ from the rest for a place to be marked


class Architecture(Training):
    n = Training.n.copy_with(default=100)
    hidden = kit.Count(say("Hidden units"), 8, [0, 1, 2, 3, 4, 6, 8, 12, 16])
    start = kit.Seed(say("Random start"), 0, say("Train again"), rare=True)


class NetworkSettings(Architecture):
    point = kit.Point(say("Ask about a point"), ())


@dataclass(frozen=True)
class Score:
    error: float
    log_loss: float

    def __str__(self) -> str:
        return say("error {error}, log loss {loss}", error=kit.percent(self.error), loss=kit.decimal(self.log_loss))


@dataclass(frozen=True)
class Committee:
    """The scores are of the most probable network, of the vote, and then of each draw."""

    network: NeuralNetwork
    data: Dataset
    training: list[Score]
    test: list[Score]
    best_map: list[kit.Mark]
    drawn_map: list[kit.Mark]
    disputed: float  # share of the map


def _chances(network: NeuralNetwork, data: Dataset, points: kit.Array) -> kit.Array:
    """At [the most probable network, the vote and then each draw; point; class]."""
    drawn, chances = network.drawn_proba(data.seen(points)), np.zeros((2 + DRAWS, len(points), len(data.names)))
    chances[..., network.classes_] = [network.most_probable_proba(data.seen(points)), drawn.mean(axis=0), *drawn]
    return chances


def _scores(network: NeuralNetwork, data: Dataset, test_set: TestSet) -> list[Score]:
    return [
        Score(
            float(test_set.error(each.round(12).argmax(axis=1))),
            -xlogy(test_set.mass, each).sum() / test_set.mass.sum(),
        )
        for each in _chances(network, data, test_set.points)
    ]


@kit.remember
def _committee(settings: Architecture) -> Committee:
    data = settings.training()
    network = NeuralNetwork(settings.hidden, settings.width, settings.start, DRAWS)
    network.fit(data.seen(data.points), data.labels)
    classes, plane = np.arange(len(data.names)), data.plane
    best, vote, *drawn = (Regions(plane, each.T.round(12), classes) for each in _chances(network, data, plane.cells()))
    agreeing = np.max([sum(each.winners == label for each in drawn) for label in classes], axis=0)
    disputed = agreeing <= DRAWS - DISSENT
    edges = [each.boundary() for each in drawn]
    drawn_map = [
        vote.shading(),
        plane.stipple(disputed, name=say("they disagree"), part="disputed"),
        kit.Line(
            np.concatenate([each.x for each in edges]),
            np.concatenate([each.y for each in edges]),
            tone="posterior",
            width=0.08,
            opacity=0.7,
            smooth=True,
            name=say("each network"),
            part="draws",
        ),
        vote.boundary(width=0.18, name=say("their vote"), part="vote"),
    ]
    return Committee(
        network,
        data,
        _scores(network, data, TestSet.of(data.points, data.labels, len(classes))),
        _scores(network, data, data.test_set) if data.test_set else [],
        [best.shading(), best.boundary(width=0.18)],
        drawn_map,
        float(disputed.mean()),
    )


@dataclass(frozen=True)
class Opinions:
    """What the networks give to one class at one place, in the order of their scores."""

    settings: NetworkSettings
    committee: Committee
    place: kit.Array
    label: int
    chances: kit.Array
    backers: int


def compute(settings: NetworkSettings) -> Opinions:
    committee = _committee(settings.only(Architecture))
    plane = committee.data.plane
    place = np.array(settings.point or np.mean([plane.x, plane.y], axis=1))
    chances = _chances(committee.network, committee.data, place[None])[:, 0]
    label = int(chances[0].round(12).argmax())
    return Opinions(settings, committee, place, label, chances[:, label], int((chances[2:].argmax(1) == label).sum()))
