"""Logistic regression and small neural networks, each with its most probable weights and a posterior over them."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import reduce
from typing import Any, Self

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers.base import Learner
from bayesviz.classifiers.hamiltonian import hamiltonian_draws
from bayesviz.classifiers.importance import importance_draws
from bayesviz.classifiers.layers import Layers, batches
from bayesviz.classifiers.logistic_posterior import fit_laplace, mean_chances
from bayesviz.classifiers.scaling import Scale
from bayesviz.errors import InputError
from bayesviz.language.messages import quoted, say
from bayesviz.language.reading import Written, positive, whole_number
from bayesviz.progress import with_progress

MAX_WEIGHTS = 1_000
MAX_DRAWS = 1_000_000


def _robust_spread(points: Array) -> Array:
    """Each feature's standard deviation, or less if outliers have inflated that, as in Silverman's bandwidth rule."""
    deviation = Scale.of(points).spread_
    low, high = np.quantile(points, [0.25, 0.75], axis=0)
    from_quartiles = (high - low) / 1.349  # This is the standard deviation, if the feature is normal.
    return np.where(high > low, np.clip(from_quartiles, deviation / 100, deviation), deviation)


def _prior_width(given: Written) -> float:
    if isinstance(given, float | np.floating) and given == np.inf:
        return np.inf
    return positive(given, say("The prior’s width"))


class Ensemble(Learner):
    """`weights_` are the most probable weights, and each row of `draws_` is a draw from their posterior."""

    hidden = 0
    fit_intercept = True
    default_width = 1.0  # for features that are divided by their spread

    def __init__(self, prior_width: Written | None, seed: int) -> None:
        self.prior_width, self.seed = prior_width, seed

    def _read_parameters(self) -> None:
        self._width = self.default_width if self.prior_width is None else _prior_width(self.prior_width)
        self._seed = whole_number(self.seed, say("The seed"), 0, 2**32 - 1)
        self._hidden = whole_number(self.hidden, say("The number of hidden units"), 0, MAX_WEIGHTS)

    def fit(self, X: Any, y: Any) -> Self:
        with self._fitting():
            self._start(X, y)
            points = self._points(X)
            labels = self._encode(y, len(points))
            self.layers_ = self._layers()
            self._choose_units(points)
            rng = np.random.RandomState(self._seed)
            self.weights_, self.draws_ = self._learn(self._inputs(points), labels, rng)
        return self

    def _choose_units(self, points: Array) -> None:
        """A bias makes up for the shift, which keeps the digits of features far from 0."""
        # Without a bias the origin must stay, so the spread is measured around it, by adding the mirror images.
        around_centre = points if self.layers_.biased else np.vstack([points, -points])
        self._centre = Scale.of(around_centre).centre_ * self.layers_.biased
        self._units = _robust_spread(around_centre) if self.prior_width is None else np.ones(points.shape[1])

    def _layers(self) -> Layers:
        if len(self.classes_) < 2:
            raise InputError(
                say("All rows are {label}, which is only one class. Add another.", label=quoted(self.classes_[0]))
            )
        layers = Layers(len(self.features_), self._hidden, len(self.classes_), bool(self.fit_intercept))
        if layers.size > MAX_WEIGHTS:
            raise InputError(
                say("This needs {size:,} weights, and the limit is {most:,}.", size=layers.size, most=MAX_WEIGHTS)
            )
        return layers

    @abstractmethod
    def _learn(self, points: Array, labels: Array, rng: np.random.RandomState) -> tuple[Array, Array]: ...

    def _inputs(self, X: Any) -> Array:
        return (self._points(X) - self._centre) / self._units

    def _chances(self, points: Array, weights: Array) -> Iterator[Array]:
        for some in batches(len(weights), len(points) * (self._hidden + len(self.classes_))):
            yield self.layers_.chances(weights[some], points)

    def most_probable_proba(self, X: Any) -> Array:
        """By the most probable weights alone."""
        return next(self._chances(self._inputs(X), self.weights_[None]))[0]

    def drawn_proba(self, X: Any) -> Array:
        """At [draw, row, class]."""
        return np.concatenate(list(self._chances(self._inputs(X), self.draws_)))

    def predict_proba(self, X: Any) -> Array:
        """The vote: the mean over the draws."""
        totals = (each.sum(axis=0) for each in self._chances(self._inputs(X), self.draws_))
        return reduce(np.add, totals) / len(self.draws_)

    def scores(self, X: Any) -> Array:
        return self.predict_proba(X).round(12)  # so that an even vote stays a tie


class BayesianLogistic(Ensemble):
    """Logistic regression with a normal prior on each weight, and a flat one on the intercept.

    By default, the prior has width 2.5 for each feature divided by its spread, so units change nothing. A given
    `prior_width` holds for the features as they are, so their units matter. `np.inf` is a flat prior.

    `predict_proba` is the posterior predictive, as a mean over draws from the posterior itself. By default there are
    enough of them for an error below 0.02.
    """

    default_width = 2.5  # A width of 1 is too narrow for a rare class ever to be predicted.

    def __init__(
        self, prior_width: Written | None = None, fit_intercept: bool = True, draws: int | None = None, seed: int = 0
    ) -> None:
        super().__init__(prior_width, seed)
        self.fit_intercept, self.draws = fit_intercept, draws

    def _read_parameters(self) -> None:
        super()._read_parameters()
        self._draws = None if self.draws is None else whole_number(self.draws, say("The draws"), 1, MAX_DRAWS)

    def _learn(self, points: Array, labels: Array, rng: np.random.RandomState) -> tuple[Array, Array]:
        posterior, laplace = fit_laplace(self.layers_, points, labels, self._width)
        draws = importance_draws(posterior, laplace, self._draws, rng)
        if draws is None:
            draws = hamiltonian_draws(posterior, laplace, self._draws, rng)
        return laplace.mean, draws

    def predict_proba(self, X: Any) -> Array:
        """The mean over the draws. There are thousands, so it takes a quicker way than for a network."""
        points = self._inputs(X)
        return mean_chances(self.layers_, self.draws_, points)

    def _scored(self) -> Array:
        """Weights at [class, feature], as scikit-learn has them: of two classes, only the second."""
        weights = (self.layers_.split(self.weights_[None])[1][0] @ self.layers_.contrasts).T
        return weights[1:] if len(weights) == 2 else weights

    @property
    def coef_(self) -> Array:
        return self._scored()[:, : len(self.features_)] / self._units

    @property
    def intercept_(self) -> Array:
        return self._scored()[:, -1] * self.layers_.biased - self.coef_ @ self._centre


class NeuralNetwork(Ensemble):
    """One layer of tanh units.

    By default, the prior has width 1 for each feature divided by its spread, so units change nothing. A given
    `prior_width` holds for the features as they are, so their units matter: it suits a spread of about 1.

    A draw is the network that would be the most probable if each point counted a random amount, and the prior were
    centred on a draw from itself. This is a weighted Bayesian bootstrap with anchors.
    """

    def __init__(self, hidden: int = 8, prior_width: Written | None = None, seed: int = 0, draws: int = 12) -> None:
        super().__init__(prior_width, seed)
        self.hidden, self.draws = hidden, draws

    def _read_parameters(self) -> None:
        super()._read_parameters()
        self._draws = whole_number(self.draws, say("The draws"), 1, 10_000)
        if self._width == np.inf:
            raise InputError(say("A network needs a finite prior width, because each draw starts from the prior."))

    def _learn(self, points: Array, labels: Array, rng: np.random.RandomState) -> tuple[Array, Array]:
        layers, networks = self.layers_, 1 + self._draws
        normals = rng.standard_normal((networks, layers.size)) * layers.under_prior()
        counts, centres = rng.standard_exponential((len(labels), networks)).T, self._width * normals
        counts[0], centres[0] = 1, 0  # the first is the most probable network itself
        starts = min(self._width, 1) * normals  # large weights would saturate the units
        groups = batches(networks, len(labels) * layers.size)
        weights = np.vstack(
            [
                layers.trained(starts[some], points, labels, counts[some], centres[some], self._width)
                for some in with_progress(groups, say("Training the networks"))
            ]
        )
        return weights[0], weights[1:]
