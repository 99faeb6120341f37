"""Bayesian logistic regression and small neural networks, which average their predictions over posterior draws."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import reduce
from typing import Any

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers.base import NumericClassifier
from bayesviz.classifiers.hamiltonian import hamiltonian_draws
from bayesviz.classifiers.importance import importance_draws
from bayesviz.classifiers.layers import Layers, batches
from bayesviz.classifiers.logistic_posterior import fit_laplace, mean_probabilities
from bayesviz.classifiers.scaling import Scale
from bayesviz.errors import InputError
from bayesviz.language.arguments import read_prior_width, read_seed
from bayesviz.language.messages import quoted, say
from bayesviz.language.reading import NumberLike, whole_number
from bayesviz.progress import with_progress

MAX_WEIGHTS = 1_000
MAX_LOGISTIC_DRAWS = 1_000_000
MAX_NETWORK_DRAWS = 10_000
NORMAL_IQR = 1.349  # The interquartile range of a normal distribution is this many standard deviations.


def _robust_spread(points: Array) -> Array:
    """Estimate each feature's standard deviation so that outliers do not inflate it, as in Silverman's rule."""
    deviation = Scale.of(points).spread_
    low, high = np.quantile(points, [0.25, 0.75], axis=0)
    from_quartiles = (high - low) / NORMAL_IQR
    return np.where(high > low, np.clip(from_quartiles, deviation / 100, deviation), deviation)


class PosteriorAverage(NumericClassifier):
    """A network whose `weights_` are the most probable weights, and whose `draws_` are draws from their posterior."""

    hidden = 0
    fit_intercept = True
    default_width = 1.0  # This is the prior's standard deviation, for features that are divided by their spread.

    def __init__(self, prior_width: NumberLike | None, seed: int) -> None:
        self.prior_width, self.seed = prior_width, seed

    def _read_parameters(self) -> None:
        self._width = self.default_width if self.prior_width is None else read_prior_width(self.prior_width)
        self._seed = read_seed(self.seed)
        self._hidden = whole_number(self.hidden, say("The number of hidden units"), 0, MAX_WEIGHTS)

    def _learn(self, points: Array, labels: Array) -> None:
        self.layers_ = self._build_layers()
        self._choose_scaling(points)
        rng = np.random.RandomState(self._seed)
        self.weights_, self.draws_ = self._sample_posterior(self._inputs(points), labels, rng)

    def _choose_scaling(self, points: Array) -> None:
        """Choose each feature's shift and divisor. The biases absorb the shift, which keeps large features precise."""
        # Without a bias the origin must stay, so the spread is measured around it, by adding the mirror images.
        around_centre = points if self.layers_.has_biases else np.vstack([points, -points])
        self._centre = Scale.of(around_centre).centre_ * self.layers_.has_biases
        self._divisors = _robust_spread(around_centre) if self.prior_width is None else np.ones(points.shape[1])

    def _build_layers(self) -> Layers:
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
    def _sample_posterior(self, points: Array, labels: Array, rng: np.random.RandomState) -> tuple[Array, Array]:
        """Return the most probable weights, and a row of weights for each draw."""

    def _inputs(self, X: Any) -> Array:
        """Return X shifted and scaled, as the network receives it."""
        return (self._read_points(X) - self._centre) / self._divisors

    def _batch_probabilities(self, points: Array, weights: Array) -> Iterator[Array]:
        for batch in batches(len(weights), len(points) * (self._hidden + len(self.classes_))):
            yield self.layers_.probabilities(weights[batch], points)

    def most_probable_proba(self, X: Any) -> Array:
        """Return the class probabilities under the most probable (MAP) weights alone.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows to classify.

        Returns
        -------
        ndarray of shape (n_samples, n_classes)
        """
        return next(self._batch_probabilities(self._inputs(X), self.weights_[None]))[0]

    def drawn_proba(self, X: Any) -> Array:
        """Return the class probabilities under each draw from the posterior.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows to classify.

        Returns
        -------
        ndarray of shape (n_draws, n_samples, n_classes)
        """
        return np.concatenate(list(self._batch_probabilities(self._inputs(X), self.draws_)))

    def predict_proba(self, X: Any) -> Array:
        """Return the posterior predictive probability of each class, which is the mean over the draws.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows to classify.

        Returns
        -------
        ndarray of shape (n_samples, n_classes)
            The probabilities, in the order of `classes_`.
        """
        totals = (batch.sum(axis=0) for batch in self._batch_probabilities(self._inputs(X), self.draws_))
        return reduce(np.add, totals) / len(self.draws_)

    def scores(self, X: Any) -> Array:
        return self.predict_proba(X).round(12)  # Rounding keeps equal probabilities a tie.


class BayesianLogistic(PosteriorAverage):
    """Bayesian logistic regression, with a normal prior on each weight and a flat prior on the intercept.

    `predict_proba` is the posterior predictive, computed as a mean over draws from the posterior. The draws come from
    importance sampling if the posterior is nearly normal, and otherwise from Hamiltonian Monte Carlo. The model may
    have up to 1,000 weights.

    Parameters
    ----------
    prior_width : float, default=None
        The prior standard deviation of each weight, for the features in their own units. `np.inf` is a flat prior.
        None uses 2.5 after dividing each feature by a robust standard deviation, so that units do not matter.
    fit_intercept : bool, default=True
        Whether the model has an intercept.
    draws : int, default=None
        The number of draws, up to 1,000,000. None takes enough for probabilities to within 0.02, and warns if that
        would take too long.
    seed : int, default=0
        The seed of the draws.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The sorted class labels.
    coef_ : ndarray of shape (1, n_features) or (n_classes, n_features)
        The most probable weights, in the features' own units. With two classes, there is one row. With a given
        `prior_width`, they are those of scikit-learn's `LogisticRegression(C=prior_width**2)`.
    intercept_ : ndarray of shape (1,) or (n_classes,)
        The most probable intercepts.
    weights_ : ndarray of shape (n_weights,)
        The most probable weights and intercepts, for the shifted and scaled features that the model uses internally.
    draws_ : ndarray of shape (n_draws, n_weights)
        The draws from the posterior, laid out like `weights_`.
    n_features_in_ : int
        The number of features seen in `fit`.

    Examples
    --------
    Averaging over the posterior makes the prediction less confident than that of the most probable weights.

    >>> import bayesviz as bv
    >>> model = bv.BayesianLogistic(prior_width=1).fit([[-3], [-2], [-1], [1], [2], [3]], [0, 0, 0, 1, 1, 1])
    >>> model.coef_.round(2).tolist()
    [[1.1]]
    >>> model.most_probable_proba([[3]]).round(2).tolist()
    [[0.04, 0.96]]
    >>> model.predict_proba([[3]]).round(1).tolist()
    [[0.1, 0.9]]
    """

    default_width = 2.5  # A width of 1 is too narrow for a rare class ever to be predicted.

    def __init__(
        self, prior_width: NumberLike | None = None, fit_intercept: bool = True, draws: int | None = None, seed: int = 0
    ) -> None:
        super().__init__(prior_width, seed)
        self.fit_intercept, self.draws = fit_intercept, draws

    def _read_parameters(self) -> None:
        super()._read_parameters()
        self._draws = None if self.draws is None else whole_number(self.draws, say("The draws"), 1, MAX_LOGISTIC_DRAWS)

    def _sample_posterior(self, points: Array, labels: Array, rng: np.random.RandomState) -> tuple[Array, Array]:
        posterior, laplace = fit_laplace(self.layers_, points, labels, self._width)
        draws = importance_draws(posterior, laplace, self._draws, rng)
        if draws is None:
            draws = hamiltonian_draws(posterior, laplace, self._draws, rng)
        return laplace.mean, draws

    def predict_proba(self, X: Any) -> Array:
        # There are thousands of draws, so this uses a faster method that works only without hidden units.
        points = self._inputs(X)
        return mean_probabilities(self.layers_, self.draws_, points)

    def _class_weights(self) -> Array:
        """Return a row of weights for each class. As in scikit-learn, two classes have only the second one's row."""
        _, output_layer = self.layers_.split(self.weights_[None])
        weights = (output_layer[0] @ self.layers_.contrasts).T  # The contrasts turn outputs into a logit per class.
        return weights[1:] if len(weights) == 2 else weights

    @property
    def coef_(self) -> Array:
        """The most probable weights, in the features' own units."""
        return self._class_weights()[:, : len(self.features_)] / self._divisors

    @property
    def intercept_(self) -> Array:
        """The most probable intercepts."""
        return self._class_weights()[:, -1] * self.layers_.has_biases - self.coef_ @ self._centre


class NeuralNetwork(PosteriorAverage):
    """A neural network with one hidden layer of tanh units, and an approximate posterior over its weights.

    `predict_proba` is the mean over draws from a weighted Bayesian bootstrap. Each draw is a network that is trained
    with a random weight on each row, and with its prior centred on a draw from the prior. The network may have up to
    1,000 weights.

    Parameters
    ----------
    hidden : int, default=8
        The number of hidden units. With 0, the model is logistic regression.
    prior_width : float, default=None
        The prior standard deviation of each weight, for the features in their own units, which should then have a
        spread of about 1. It must be finite. None uses 1 after dividing each feature by a robust standard deviation,
        so that units do not matter.
    seed : int, default=0
        The seed of the starting weights and of the draws.
    draws : int, default=12
        The number of networks to average over, up to 10,000.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The sorted class labels.
    weights_ : ndarray of shape (n_weights,)
        The most probable weights that training found, which may be a local optimum. They apply to the shifted and
        scaled features that the model uses internally.
    draws_ : ndarray of shape (n_draws, n_weights)
        The weights of each drawn network.
    layers_ : Layers
        The architecture. `layers_.split(draws_)` gives the weight matrices of the two layers.
    n_features_in_ : int
        The number of features seen in `fit`.

    Examples
    --------
    The network learns exclusive or, which no linear boundary separates.

    >>> import bayesviz as bv
    >>> corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> model = bv.NeuralNetwork(hidden=4).fit(corners * 25, [0, 1, 1, 0] * 25)
    >>> model.predict(corners).tolist()
    [0, 1, 1, 0]
    >>> model.drawn_proba(corners).shape
    (12, 4, 2)
    """

    def __init__(self, hidden: int = 8, prior_width: NumberLike | None = None, seed: int = 0, draws: int = 12) -> None:
        super().__init__(prior_width, seed)
        self.hidden, self.draws = hidden, draws

    def _read_parameters(self) -> None:
        super()._read_parameters()
        self._draws = whole_number(self.draws, say("The draws"), 1, MAX_NETWORK_DRAWS)
        if self._width == np.inf:
            raise InputError(say("A network needs a finite prior width, because each draw starts from the prior."))

    def _sample_posterior(self, points: Array, labels: Array, rng: np.random.RandomState) -> tuple[Array, Array]:
        layers, networks = self.layers_, 1 + self._draws
        normals = rng.standard_normal((networks, layers.size)) * layers.prior_mask()
        # In the Bayesian bootstrap, each network counts each row a random, exponentially distributed number of times.
        counts = rng.standard_exponential((len(labels), networks)).T
        prior_means = self._width * normals
        counts[0], prior_means[0] = 1, 0  # The first network is the most probable one, and is not a draw.
        starts = min(self._width, 1) * normals  # Large weights would saturate the tanh units.
        groups = batches(networks, len(labels) * layers.size)
        weights = np.empty_like(starts)
        for batch in with_progress(groups, say("Training the networks")):
            weights[batch] = layers.train(starts[batch], points, labels, counts[batch], prior_means[batch], self._width)
        return weights[0], weights[1:]
