"""The lines that two weights can draw between one class and the rest, and the posterior over them."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.network.training import Training
from bayesviz.lessons.network.two_weights import TwoWeights, is_separable, log_likelihood
from bayesviz.topics.plane.dataset import Dataset
from bayesviz.topics.plane.regions import Plane

THINNING = 50  # steps of the chain between two draws that are shown


class Target(Training):
    data = Training.data.copy_with(resets=(*Training.data.resets, "target", "weights"))
    label = Training.label.copy_with(resets=(*Training.label.resets, "target", "weights"))
    n = Training.n.copy_with(default=20)
    width = Training.width.copy_with(default=Fraction(1))
    target = kit.Choice(
        say("Class to tell from the rest"),
        "1",
        lambda s: {str(label): name for label, name in enumerate(s.unpainted().names)},
        when=lambda s: len(s.unpainted().names) > 2,
    )


class LogisticSettings(Target):
    weights = kit.Point(say("The weights that were dragged to"), (), when=False)


@dataclass(frozen=True)
class Problem:
    """All that the prior does not change. Lines pass through the `pivot`, midway between the classes' means."""

    data: Dataset
    target: int
    pivot: kit.Array
    plane: Plane  # of the weights
    likelihood: kit.Raster
    separable: bool

    def posterior(self, width: float) -> TwoWeights:
        return TwoWeights(self.centred(self.data.points), self.data.labels == self.target, width)

    def centred(self, points: kit.Array) -> kit.Array:
        return self.data.seen(points) - self.data.seen(self.pivot)

    def lines(self, weights: kit.Array) -> kit.Array:
        """x and y of the boundary for each row of weights, long enough to cross the map."""
        limits = [self.data.plane.x, self.data.plane.y]
        sizes, middle = np.ptp(limits, axis=1), np.mean(limits, axis=1)
        across, up = (weights * np.diag(self.centred(self.pivot + np.diag(sizes)))).T
        way = np.c_[up, -across] / np.maximum(np.hypot(across, up), 1e-300)[:, None]
        # The pivot may be far off the map, so each line is drawn around its point nearest to the map's middle.
        nearest = way @ ((middle - self.pivot) / sizes)
        along = nearest[:, None, None] + np.array([[-1.5], [1.5], [np.nan]])
        return (self.pivot + along * way[:, None] * sizes).reshape(-1, 2).T


@kit.remember
def _problem(settings: Target) -> Problem:
    data = settings.training()
    if settings.target not in map(str, np.unique(data.labels)):
        raise kit.InputError(say("No point has the class that is to be told from the rest. Choose another."))
    chosen = data.labels == int(settings.target)
    pivot = (data.points[chosen].mean(axis=0) + data.points[~chosen].mean(axis=0)) / 2
    wide = TwoWeights(data.seen(data.points) - data.seen(pivot), chosen, 10)
    held = np.vstack([wide.grid.outline(0.95), [[-2, -2], [2, 2]]])
    middle, reach = (held.max(axis=0) + held.min(axis=0)) / 2, 0.62 * np.ptp(held, axis=0).max()
    across, up = zip((middle - reach).tolist(), (middle + reach).tolist(), strict=True)
    plane = Plane(across, up, (say("weight w₁"), say("weight w₂")), shape=(60, 60))
    heights = log_likelihood(wide.signed, plane.cells()).reshape(plane.shape)
    shades = np.rint(31 * np.exp(heights - heights.max())).astype(np.uint8)
    likelihood = kit.Raster(
        shades, ["likelihood"], 32, opacity=0.5, smooth=True, tone="likelihood", name=say("likelihood")
    )
    return Problem(data, int(settings.target), pivot, plane, likelihood, is_separable(wide.signed))


@kit.remember
def _posterior(settings: Target) -> TwoWeights:
    return _problem(settings.without("width")).posterior(float(settings.width))


@dataclass(frozen=True)
class Lines:
    settings: LogisticSettings
    problem: Problem
    posterior: TwoWeights

    @property
    def picked(self) -> kit.Array:
        return np.array(self.settings.weights or self.posterior.peak)

    @property
    def draws(self) -> kit.Array:
        return self.posterior.chain[THINNING - 1 :: THINNING]


def compute(settings: LogisticSettings) -> Lines:
    return Lines(settings, _problem(settings.only(Target).without("width")), _posterior(settings.only(Target)))
