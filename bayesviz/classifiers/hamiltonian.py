"""Drawing from the posterior of logistic regression by Hamiltonian Monte Carlo, with many chains at once.

Where classes do not overlap, the posterior is the prior cut off by walls that may be far steeper than any step can
follow. So the chains are steered by a softened density, whose walls are about one step thick. Each move is accepted or
rejected by the true density, which keeps the true posterior as the distribution of the draws.
"""

import math
import warnings

import numpy as np
from numpy.random import RandomState

from bayesviz.arrays import Array
from bayesviz.classifiers.logistic_posterior import LogisticPosterior, Normal
from bayesviz.language.messages import say
from bayesviz.language.writing import decimal

DRAWS = 20_000  # If they are independent, the standard error of a probability is at most 0.0035.
FEWEST_DRAWS = 2_000
WORK = 3e10  # The default draws may cost this much, which is about half a minute.
CHAINS = 200
DURATION = 2.0  # of a trajectory. In a normal posterior, π / 2 would just give an independent draw.
WALL = 0.5  # The thickness of a softened wall, in steps.
MAX_STEPS = 100  # in a trajectory
ACCEPTANCE = 0.8
SETTLED_ROUNDS, MAX_ROUNDS = 10, 200  # of the warm-up


def hamiltonian_draws(posterior: LogisticPosterior, laplace: Normal, draws: int | None, rng: RandomState) -> Array:
    """A row for each draw. None asks for enough of them to give probabilities to within 0.02."""
    chains = Chains(posterior, laplace, rng)
    chains.warm_up()
    return _enough_draws(chains) if draws is None else np.vstack(chains.run(math.ceil(draws / CHAINS)))[:draws]


def _enough_draws(chains: "Chains") -> Array:
    affordable = int(max(WORK / chains.cost, FEWEST_DRAWS)) // CHAINS
    rounds = min(DRAWS // CHAINS, affordable)
    visited = chains.run(rounds)
    # Chains that mix slowly run several times as long, and keep only every so many of their draws.
    correlated = max(_autocorrelation_time(visited, chains.root), 1)
    thinning = min(math.ceil(correlated / 1.5), affordable // rounds)
    kept = visited[::-thinning]
    kept += chains.run(rounds - len(kept), thinning)
    independent = CHAINS * rounds * thinning / correlated
    error = 3 * 0.5 / math.sqrt(independent)  # Three standard errors, where the draws disagree most.
    if error > 0.02:
        message = say(
            "This posterior takes too long to sample fully, so a probability may be off by about {error}. Fewer "
            "features or a narrower prior would help.",
            error=decimal(error, 1),
        )
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return np.vstack(kept)


def _autocorrelation_time(visited: list[Array], root: Array) -> float:
    """How many rounds are worth one independent draw, judged by how much the chains' own averages differ.

    It is for the slowest to mix of some events that have a probability of about 1/2: that a coordinate is above its
    mean, and that it is far from its mean.
    """
    coordinates = (np.array(visited) - np.mean(visited, axis=(0, 1))) @ np.linalg.inv(root).T
    events = np.concatenate([coordinates > 0, np.abs(coordinates) > 0.7], axis=2)
    return float(len(visited) * events.mean(axis=0).var(axis=0).max() / 0.25)


class Chains:
    """They move in coordinates in which the posterior's covariance, `root @ root.T`, is about the identity."""

    def __init__(self, posterior: LogisticPosterior, laplace: Normal, rng: RandomState) -> None:
        self.posterior, self.rng = posterior, rng
        # The mode may lie in a corner between the walls. The mode of a softened density stands clear of them.
        deviations = posterior.margin_deviations(laplace.root)
        highest = posterior.loss(laplace.mean[None])[0] + posterior.size
        self.step = posterior.size**-0.25
        while True:
            start = posterior.softened(deviations, WALL * self.step).laplace(laplace)
            if posterior.loss(start.mean[None])[0] <= highest:
                break
            self.step /= 2
        self.weights, self.root = np.tile(start.mean, (CHAINS, 1)), start.root
        self.losses = posterior.loss(self.weights)
        self._soften()

    @property
    def steps(self) -> int:
        return min(math.ceil(DURATION / self.step), MAX_STEPS)

    @property
    def cost(self) -> float:
        """Of one draw, roughly in nanoseconds. Each step computes all margins, and changes coordinates twice."""
        margins, size = self.posterior.margin_count, self.posterior.size
        inputs = len(self.posterior.classes[0].inputs)
        return (self.steps + 3) * (margins * (4 + inputs / 25) + size * (15 + size / 25))

    def _soften(self) -> None:
        self.guide = self.posterior.softened(self.posterior.margin_deviations(self.root), WALL * self.step)

    def warm_up(self) -> None:
        """Tune the step and the coordinates, until neither has changed much for some rounds."""
        settled, size = 0, self.posterior.size
        for _ in range(MAX_ROUNDS):
            accepted = self.move()
            self.step = min(self.step * math.exp(1.5 * (accepted - ACCEPTANCE)), 1)
            offsets = np.linalg.solve(self.root, (self.weights - self.weights.mean(axis=0)).T)
            # The more weights there are, the less one round can tell about their covariance.
            trust = CHAINS / (1.5 * CHAINS + 4 * size)
            covariance = trust * offsets @ offsets.T / CHAINS + (1 - trust) * np.eye(size)
            self.root = self.root @ np.linalg.cholesky(covariance)
            self._soften()
            settled = settled + 1 if accepted > 0.5 and np.linalg.eigvalsh(covariance)[-1] < 2.5 else 0
            if settled == SETTLED_ROUNDS:
                break

    def run(self, rounds: int, moves_each: int = 1) -> list[Array]:
        """Where the chains stand after each round."""
        visited = []
        for _ in range(rounds):
            for _ in range(moves_each):
                self.move()
            visited.append(self.weights)
        return visited

    def move(self) -> float:
        """Move each chain, and give the share of the trajectories that are accepted."""
        # In a corner between walls, the softened density is far too low and every trajectory is rejected. A step of a
        # random walk gets out of there.
        jumps = self.step * self.rng.random_sample((CHAINS, 1)) * self.rng.standard_normal(self.weights.shape)
        self._propose(self.weights + jumps @ self.root.T, 0)
        # Trajectories vary in length, since one fixed length could bring a chain back to where it began.
        step = min(self.step, DURATION / self.steps) * self.rng.uniform(0.7, 1.1, (CHAINS, 1))
        first = self.rng.standard_normal(self.weights.shape)
        momenta, weights = first.copy(), self.weights + step / 2 * first @ self.root.T
        for remaining in reversed(range(self.steps)):
            momenta -= step * (self.guide.gradient(weights) @ self.root)
            weights += (step if remaining else step / 2) * momenta @ self.root.T
        return self._propose(weights, (momenta**2 - first**2).sum(axis=1) / 2)

    def _propose(self, weights: Array, kinetic_gain: Array | float) -> float:
        """Accept or reject each chain's new weights by Metropolis' rule, and give the share that is accepted."""
        losses = self.posterior.loss(weights)
        accepted = losses - self.losses + kinetic_gain < self.rng.standard_exponential(CHAINS)
        self.weights = np.where(accepted[:, None], weights, self.weights)
        self.losses = np.where(accepted, losses, self.losses)
        return float(accepted.mean())
