"""Hamiltonian Monte Carlo for the posterior of logistic regression, with many chains at once.

If the classes do not overlap, the likelihood drops from about 1 to about 0 wherever the weights begin to misclassify a
point. The posterior is then the prior cut off by edges that may be far too steep for a leapfrog step to follow. So the
trajectories follow the gradient of a smoothed density, whose edges are about one step wide. Each move is accepted or
rejected by the true density, so the draws still come from the true posterior.

A margin is a wrong class's logit minus that of a point's own class, and the loss is the negative log density. In a
round, every chain gives one draw.
"""

import math
import warnings

import numpy as np
from numpy.random import RandomState

from bayesviz.arrays import Array
from bayesviz.classifiers.logistic_posterior import LogisticPosterior, MultivariateNormal
from bayesviz.language.messages import say
from bayesviz.language.number_formatting import decimal

DEFAULT_DRAWS = 20_000  # If the draws are independent, the standard error of a probability is at most 0.0035.
MIN_DEFAULT_DRAWS = 2_000
TIME_BUDGET_NS = 3e10  # The default draws may take about half a minute. The cost is estimated, not timed.
MAX_PROBABILITY_ERROR = 0.02
CHAINS = 200
TRAJECTORY_LENGTH = 2.0  # In a normal posterior, a length of π / 2 would be just enough for an independent draw.
EDGE_WIDTH_IN_STEPS = 0.5  # the width of an edge of the smoothed density
MAX_LEAPFROG_STEPS = 100
TARGET_ACCEPTANCE_RATE = 0.8
STABLE_WARM_UP_ROUNDS = 10  # The warm-up ends after this many rounds in a row in which the tuning changes little.
MAX_WARM_UP_ROUNDS = 200


def hamiltonian_draws(
    posterior: LogisticPosterior, laplace: MultivariateNormal, n_draws: int | None, rng: RandomState
) -> Array:
    """Return a row of weights for each draw. By default there are enough for probabilities to within 0.02."""
    chains = Chains(posterior, laplace, rng)
    chains.warm_up()
    if n_draws is None:
        return _default_draws(chains)
    return np.vstack(chains.run(math.ceil(n_draws / CHAINS)))[:n_draws]


def _default_draws(chains: "Chains") -> Array:
    """Draw as much as the time budget allows, up to the default number, and warn if the draws are too few."""
    max_rounds = int(max(TIME_BUDGET_NS / chains.cost_ns, MIN_DEFAULT_DRAWS)) // CHAINS
    rounds = min(DEFAULT_DRAWS // CHAINS, max_rounds)
    states = chains.run(rounds)
    # Chains that mix slowly run `thinning` times as long, and keep only one draw in every `thinning`.
    autocorrelation_time = max(_autocorrelation_time(states, chains.root), 1)
    thinning = min(math.ceil(autocorrelation_time / 1.5), max_rounds // rounds)
    kept = states[::-thinning]
    kept += chains.run(rounds - len(kept), thinning)
    effective_draws = CHAINS * rounds * thinning / autocorrelation_time
    error = 3 * 0.5 / math.sqrt(effective_draws)  # This is three standard errors, for the worst case of p = 1/2.
    if error > MAX_PROBABILITY_ERROR:
        message = say(
            "This posterior takes too long to sample fully, so a probability may be off by about {error}. Fewer "
            "features or a narrower prior would help.",
            error=decimal(error, 1),
        )
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return np.vstack(kept)


def _autocorrelation_time(states: list[Array], covariance_root: Array) -> float:
    """Estimate how many rounds are worth one independent draw, from the variance between the chains' averages.

    The averages are those of two events for each coordinate: that it is above its mean, and that it is far from its
    mean. Each event has a probability of about 1/2, and so a variance of 1/4. The event that mixes most slowly decides.
    """
    coordinates = (np.array(states) - np.mean(states, axis=(0, 1))) @ np.linalg.inv(covariance_root).T
    events = np.concatenate([coordinates > 0, np.abs(coordinates) > 0.7], axis=2)  # The median of a normal |z| is 0.67.
    return float(len(states) * events.mean(axis=0).var(axis=0).max() / 0.25)


class Chains:
    """Markov chains that advance together. Each row of `weights` is the current state of one chain.

    `root @ root.T` estimates the posterior's covariance. The chains move in whitened coordinates, in which that
    covariance is the identity.
    """

    def __init__(self, posterior: LogisticPosterior, laplace: MultivariateNormal, rng: RandomState) -> None:
        self.posterior, self.rng = posterior, rng
        # The true mode may lie in a corner between steep edges, so the chains start at the mode of a smoothed density.
        # The step size is halved until that start is plausible under the true density.
        max_loss = posterior.loss(laplace.mean[None])[0] + posterior.n_weights
        # In d dimensions, the best leapfrog step is proportional to d^(−1/4).
        self.step_size = posterior.n_weights**-0.25
        while True:
            start = posterior.smoothed(laplace.root, EDGE_WIDTH_IN_STEPS * self.step_size).laplace(laplace)
            if posterior.loss(start.mean[None])[0] <= max_loss:
                break
            self.step_size /= 2
        self.weights = np.tile(start.mean, (CHAINS, 1))
        self.root = start.root
        self.losses = posterior.loss(self.weights)
        self.smoothed_posterior = self.posterior.smoothed(self.root, EDGE_WIDTH_IN_STEPS * self.step_size)

    @property
    def leapfrog_steps(self) -> int:
        return min(math.ceil(TRAJECTORY_LENGTH / self.step_size), MAX_LEAPFROG_STEPS)

    @property
    def cost_ns(self) -> float:
        """The rough time for one draw. Each leapfrog step computes all margins, and changes coordinates twice."""
        n_margins, n_weights = self.posterior.n_margins, self.posterior.n_weights
        n_inputs = len(self.posterior.by_class[0].inputs)
        return (self.leapfrog_steps + 3) * (n_margins * (4 + n_inputs / 25) + n_weights * (15 + n_weights / 25))

    def warm_up(self) -> None:
        """Tune the step size and the covariance estimate until both are stable."""
        stable_rounds, n_weights = 0, self.posterior.n_weights
        for _ in range(MAX_WARM_UP_ROUNDS):
            acceptance_rate = self.move()
            # The step grows if more moves are accepted than the target, and shrinks if fewer are.
            self.step_size = min(self.step_size * math.exp(1.5 * (acceptance_rate - TARGET_ACCEPTANCE_RATE)), 1)
            offsets = np.linalg.solve(self.root, (self.weights - self.weights.mean(axis=0)).T)
            # The more weights there are, the less one round can tell about their covariance.
            update_rate = CHAINS / (1.5 * CHAINS + 4 * n_weights)
            covariance = update_rate * offsets @ offsets.T / CHAINS + (1 - update_rate) * np.eye(n_weights)
            self.root = self.root @ np.linalg.cholesky(covariance)
            self.smoothed_posterior = self.posterior.smoothed(self.root, EDGE_WIDTH_IN_STEPS * self.step_size)
            # A round is stable if most moves were accepted, and no direction's variance grew 2.5-fold or more.
            stable_rounds = (
                stable_rounds + 1 if acceptance_rate > 0.5 and np.linalg.eigvalsh(covariance)[-1] < 2.5 else 0
            )
            if stable_rounds == STABLE_WARM_UP_ROUNDS:
                break

    def run(self, rounds: int, moves_per_round: int = 1) -> list[Array]:
        """Advance the chains, and return their states after each round."""
        states = []
        for _ in range(rounds):
            for _ in range(moves_per_round):
                self.move()
            states.append(self.weights)
        return states

    def move(self) -> float:
        """Move each chain once, and return the share of the trajectories that are accepted."""
        # In a corner between edges, the smoothed density is far too low, and every trajectory is rejected. A
        # random-walk step lets a chain escape from such a corner.
        jumps = self.step_size * self.rng.random_sample((CHAINS, 1)) * self.rng.standard_normal(self.weights.shape)
        self._accept_or_reject(self.weights + jumps @ self.root.T, 0)
        # Trajectories vary in length, since one fixed length could bring a chain back to where it began.
        step = min(self.step_size, TRAJECTORY_LENGTH / self.leapfrog_steps) * self.rng.uniform(0.7, 1.1, (CHAINS, 1))
        initial_momenta = self.rng.standard_normal(self.weights.shape)
        momenta = initial_momenta.copy()
        weights = self.weights + step / 2 * initial_momenta @ self.root.T
        for remaining in reversed(range(self.leapfrog_steps)):
            momenta -= step * (self.smoothed_posterior.gradient(weights) @ self.root)
            weights += (step if remaining else step / 2) * momenta @ self.root.T
        return self._accept_or_reject(weights, (momenta**2 - initial_momenta**2).sum(axis=1) / 2)

    def _accept_or_reject(self, weights: Array, kinetic_energy_gain: Array | float) -> float:
        """Accept or reject each chain's new weights by the Metropolis rule, and return the share that is accepted."""
        losses = self.posterior.loss(weights)
        accepted = losses - self.losses + kinetic_energy_gain < self.rng.standard_exponential(CHAINS)
        self.weights = np.where(accepted[:, None], weights, self.weights)
        self.losses = np.where(accepted, losses, self.losses)
        return float(accepted.mean())
