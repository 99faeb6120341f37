"""What a network computes from its weights, and how it is trained. Many networks go at once, one in each row."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import helmert

from bayesviz.arrays import Array
from bayesviz.language.messages import say
from bayesviz.progress import stepwise

STEPS = 80
SETTLED = 1e-11  # a share of the loss that is far above its rounding, so that rounding never decides on a step


@dataclass(frozen=True)
class Layers:
    """One layer of tanh units, or none, and then the classes' scores. The weights end with the outputs' biases."""

    features: int
    hidden: int
    classes: int
    biased: bool = True

    @cached_property
    def contrasts(self) -> Array:
        """From outputs to scores. Only differences of scores matter, so there is one output fewer than classes."""
        return np.array([[0.0, 1.0]]) if self.classes == 2 else helmert(self.classes)

    @property
    def size(self) -> int:
        inputs, units = self.features + self.biased, (self.hidden or self.features) + self.biased
        return inputs * self.hidden + units * (self.classes - 1)

    def under_prior(self) -> Array:
        """Which weights have one. The outputs' biases do not, so that it favours no share of the classes."""
        return np.arange(self.size) < self.size - self.biased * (self.classes - 1)

    def split(self, weights: Array) -> tuple[Array, Array]:
        """At [network, input, unit] and at [network, unit, output]."""
        first, second = np.hsplit(weights, [(inputs := self.features + self.biased) * self.hidden])
        return first.reshape(len(first), inputs, self.hidden), second.reshape(len(second), -1, self.classes - 1)

    def _with_ones(self, values: Array) -> Array:
        return np.concatenate([values, np.ones((*values.shape[:-1], int(self.biased)))], axis=-1)

    def _forward(self, weights: Array, points: Array) -> tuple[Array, Array]:
        first, second = self.split(weights)
        units = self._with_ones(np.tanh(self._with_ones(points) @ first) if self.hidden else points[None])
        scores = units @ (second @ self.contrasts)
        return units, scores

    def log_chances(self, weights: Array, points: Array) -> Array:
        """At [network, point, class]."""
        return _log_softmax(self._forward(weights, points)[1])

    def loss(self, weights: Array, points: Array, labels: Array, counts: Array) -> Array:
        """Minus the log likelihood, where each network takes each point `counts` times."""
        return -(counts * self.log_chances(weights, points)[:, np.arange(len(labels)), labels]).sum(axis=1)

    def slopes(self, weights: Array, points: Array, labels: Array, counts: Array) -> tuple[Array, Array]:
        """The loss's gradient, and its Gauss–Newton curvature. Without hidden units, that is its Hessian."""
        units, scores = self._forward(weights, points)
        chances, jacobian = np.exp(_log_softmax(scores)), self._jacobian(weights, points, units)
        misses = counts[..., None] * ((chances - np.eye(self.classes)[labels]) @ self.contrasts.T)
        deviations = self.contrasts.T - (chances @ self.contrasts.T)[:, :, None]
        spread = np.einsum("npc,npco,npcq->npoq", counts[..., None] * chances, deviations, deviations)
        flat = jacobian.reshape(len(weights), -1, self.size)
        weighted = np.einsum("npoq,npqw->npow", spread, jacobian).reshape(flat.shape)
        return (misses.reshape(len(weights), 1, -1) @ flat)[:, 0], flat.transpose(0, 2, 1) @ weighted

    def _jacobian(self, weights: Array, points: Array, units: Array) -> Array:
        """How each output changes with each weight, at [network, point, output, weight]."""
        shape = len(weights), len(points), self.classes - 1, -1
        units = np.broadcast_to(units, (*shape[:2], units.shape[-1]))
        direct = np.einsum("npu,oq->npouq", units, np.eye(self.classes - 1)).reshape(shape)
        if not self.hidden:
            return direct
        outgoing = self.split(weights)[1][:, : self.hidden]
        through = np.einsum("npu,nuo->npou", 1 - units[..., : self.hidden] ** 2, outgoing)
        incoming = np.einsum("pi,npou->npoiu", self._with_ones(points), through).reshape(shape)
        return np.concatenate([incoming, direct], axis=-1)

    def trained(
        self, start: Array, points: Array, labels: Array, counts: Array, centres: Array, prior_width: float
    ) -> Array:
        """Downhill on the loss plus a normal prior around `centres`, by Levenberg–Marquardt steps.

        A step is damped until the loss falls about as predicted. So the path is smooth, and rounding stays small.
        """
        precision = self.under_prior() / prior_width**2

        def cost(weights: Array) -> Array:
            return self.loss(weights, points, labels, counts) + (weights - centres) ** 2 @ precision / 2

        weights, costs, damping = start, cost(start), np.full((len(start), 1), 10.0 if self.hidden else 1e-3)
        for _ in stepwise(range(STEPS), say("Training")):
            gradient, curvature = self.slopes(weights, points, labels, counts)
            gradient += precision * (weights - centres)
            stiffness = curvature + np.eye(self.size) * (precision + damping)[:, None]
            step = -np.linalg.solve(stiffness, gradient[..., None])[..., 0]
            promised = (step * (damping * step - gradient)).sum(axis=1) / 2
            if not (moving := promised > SETTLED * costs).any():
                break
            reached = cost(weights + step)
            kept = np.where(moving, costs - reached, 0) / np.where(moving, promised, 1)
            weights, costs = (
                np.where(kept[:, None] > 0.1, weights + step, weights),
                np.where(kept > 0.1, reached, costs),
            )
            damping *= np.select([~moving, kept > 0.75, kept < 0.4], [1, 0.5, 2.5], 1)[:, None]
        return weights


def _log_softmax(scores: Array) -> Array:
    total = scores[..., 0]
    for each in np.moveaxis(scores, -1, 0)[1:]:  # far quicker than a reduction along so short an axis
        total = np.logaddexp(total, each)
    return scores - total[..., None]
