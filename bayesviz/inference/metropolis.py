"""A Metropolis chain over baskets: propose a nearby one, and move with chance min(1, its joint / ours)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bayesviz.arrays import Array
from bayesviz.inference.baskets import LARGEST_BASKET, BasketPrior, check_sample, log_likelihood_grid
from bayesviz.language.arguments import random_state
from bayesviz.language.messages import say
from bayesviz.language.reading import whole_number
from bayesviz.plottable import Plottable
from bayesviz.results import described


@dataclass(frozen=True, repr=False)
class Chain(Plottable):
    """`path` has the start and then the basket after each step. `moved` and `evaluated` have a flag for each step."""

    path: Array
    moved: Array
    evaluated: Array  # a proposal that the prior rules out needs no likelihood
    posterior: Array  # at [red, green], to compare with

    def __repr__(self) -> str:
        return described(self, steps=len(self.moved), moved=self.moved.sum(), distance=self.distance())

    def visits(self, steps: int | None = None) -> Array:
        """The share of the first steps spent at each [red, green]. Before any step, the start."""
        if steps is not None:
            steps = whole_number(steps, say("The number of steps"), 0, len(self.moved))
        visited = self.path[1:][:steps] if steps != 0 and len(self.moved) else self.path[:1]
        cells = np.ravel_multi_index(tuple(visited.T), self.posterior.shape)
        return np.bincount(cells, minlength=self.posterior.size).reshape(self.posterior.shape) / len(visited)

    def distance(self, steps: int | None = None) -> float:
        """Total variation: the share of the visits that would have to move for them to match the posterior."""
        return float(np.abs(self.visits(steps) - self.posterior).sum() / 2)


def basket_chain(
    red: int, green: int, totals: tuple[int, int], steps: int, *, reach: int = 3, seed: int = 0, **prior: Any
) -> Chain:
    """Each proposal changes both counts by at most `reach`. More steps extend the same walk."""
    red, green, reach = (
        whole_number(red, say("The number of red apples")),
        whole_number(green, say("The number of green apples")),
        whole_number(reach, say("The step size"), 1, LARGEST_BASKET),
    )
    belief = BasketPrior(totals, **prior)
    check_sample(red, green, belief)
    log_prior = belief.log_grid()
    joint = log_prior + log_likelihood_grid(red, green, len(log_prior) - 1)
    uniforms = random_state(seed).random_sample((whole_number(steps, say("The number of steps")), 2))
    # Baskets are numbered along the rows of a grid with a rim, so that a proposal is one addition.
    rimmed = np.pad(joint, reach, constant_values=-np.inf)
    side = 2 * reach + 1
    cells = (uniforms[:, 0] * (side**2 - 1)).astype(int)
    more_red, more_green = np.divmod(cells + (cells >= side**2 // 2), side)  # a square without its middle
    offsets = (more_red - reach) * len(rimmed) + more_green - reach
    scores = rimmed.ravel().tolist()
    here = int(np.flatnonzero(np.isfinite(rimmed))[-1])  # the reddest: a poor start, on purpose
    visited = [here]
    for offset, threshold in zip(offsets.tolist(), np.log1p(-uniforms[:, 1]).tolist(), strict=True):
        if scores[here + offset] - scores[here] >= threshold:
            here += offset
        visited.append(here)
    numbers, posterior = np.array(visited), np.exp(joint - joint.max())
    return Chain(
        path=(np.transpose(np.divmod(numbers, len(rimmed))) - reach).astype(np.int16),
        moved=np.diff(numbers) != 0,
        evaluated=np.pad(np.isfinite(log_prior), reach).ravel()[numbers[:-1] + offsets],
        posterior=posterior / posterior.sum(),
    )
