"""What a network computes from its weights, and how it is trained. Many networks go at once, one in each row.

Points run along the last axis of every array, since NumPy is quickest where that axis is long.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import helmert
from scipy.special import softmax

from bayesviz.arrays import Array
from bayesviz.progress import checkpoint

AT_ONCE = 60_000  # numbers in the largest array, if one network needs no more: small arrays stay in the cache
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
        inputs = self.features + self.biased
        first, second = weights[:, : inputs * self.hidden], weights[:, inputs * self.hidden :]
        return first.reshape(len(first), inputs, self.hidden), second.reshape(len(second), -1, self.classes - 1)

    def _with_ones(self, rows: Array) -> Array:
        extended = np.ones((*rows.shape[:-2], rows.shape[-2] + self.biased, rows.shape[-1]))
        extended[..., : rows.shape[-2], :] = rows
        return extended

    def _scores(self, weights: Array, points: Array) -> tuple[Array, Array]:
        """The units at [network, unit, point], and the scores at [network, class, point]."""
        first, second = (each.swapaxes(1, 2) for each in self.split(weights))
        units = self._with_ones(np.tanh(first @ self._with_ones(points.T)) if self.hidden else points.T[None])
        return units, self.contrasts.T @ second @ units

    def _forward(self, weights: Array, points: Array) -> tuple[Array, Array]:
        """The units, and the log chances at [network, class, point]."""
        units, scores = self._scores(weights, points)
        scores -= scores.max(axis=1, keepdims=True)
        return units, scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))

    def chances(self, weights: Array, points: Array) -> Array:
        """At [network, point, class]."""
        return softmax(self._scores(weights, points)[1], axis=1).swapaxes(1, 2)

    def loss(self, weights: Array, points: Array, labels: Array, counts: Array) -> Array:
        """Minus the log likelihood, where each network takes each point `counts` times."""
        return -(counts * self._forward(weights, points)[1][:, labels, np.arange(len(labels))]).sum(axis=1)

    def slopes(self, weights: Array, points: Array, labels: Array, counts: Array) -> tuple[Array, Array]:
        """The loss's gradient, and its Gauss–Newton curvature. Without hidden units, that is its Hessian.

        Both are worked out for the outputs at each point, and then carried back to the weights of each layer. This
        avoids the Jacobian of the outputs, which is large and mostly zeros when there are many classes.
        """
        units, log_chances = self._forward(weights, points)
        chances, networks = np.exp(log_chances), len(weights)
        errors = counts[:, None] * (self.contrasts @ chances - self.contrasts[:, labels])
        among_outputs = self._output_curvature(chances, counts)
        second_gradient = (units @ errors.swapaxes(1, 2)).reshape(networks, -1)
        second_block = _curvature_block(among_outputs, units, units)
        if not self.hidden:
            return second_gradient, second_block

        inputs, outgoing = self._with_ones(points.T)[None], self.split(weights)[1][:, : self.hidden]
        tanh_slopes = 1 - units[:, : self.hidden] ** 2

        def carried_back(rows: Array) -> Array:
            """From [network, output, row, point] to [network, hidden unit, row, point]."""
            products = _product(outgoing, rows.reshape(networks, self.classes - 1, -1))
            products = products.reshape(networks, self.hidden, -1, len(points))
            products *= tanh_slopes[:, :, None]
            return products

        first_gradient = (inputs @ carried_back(errors)[:, :, 0].swapaxes(1, 2)).reshape(networks, -1)
        between_layers = carried_back(among_outputs)
        first_block = _curvature_block(carried_back(between_layers.swapaxes(1, 2)), inputs, inputs)
        mixed_block = _curvature_block(between_layers, inputs, units)
        upper, lower = np.dstack([first_block, mixed_block]), np.dstack([mixed_block.swapaxes(1, 2), second_block])
        return np.hstack([first_gradient, second_gradient]), np.hstack([upper, lower])

    def _output_curvature(self, chances: Array, counts: Array) -> Array:
        """The second derivatives of each point's loss, at [network, output, output, point]."""
        among_scores = -(counts[:, None] * chances)[:, :, None] * chances[:, None]
        # Each row adds up to 0. Taking the diagonal from that keeps its digits where p − p² would lose them.
        diagonal = np.arange(self.classes)
        among_scores[:, diagonal, diagonal] = 0
        among_scores[:, diagonal, diagonal] = -among_scores.sum(axis=2)
        return self.contrasts @ (self.contrasts @ among_scores).swapaxes(1, 2)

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
        for _ in range(STEPS):
            checkpoint()
            gradient, curvature = self.slopes(weights, points, labels, counts)
            gradient += precision * (weights - centres)
            # With very large features, rounding would swallow the damping and leave the equations singular.
            ridge = np.maximum(precision + damping, 1e-13 * curvature.diagonal(axis1=1, axis2=2))
            stiffness = curvature + np.eye(self.size) * ridge[:, None]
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


def _product(left: Array, right: Array) -> Array:
    """`left @ right`, which NumPy does slowly when each sum has only one term."""
    return left * right if left.shape[-1] == 1 else left @ right


def _curvature_block(among_nodes: Array, left: Array, right: Array) -> Array:
    """The curvature between the weights of two layers, at [network, weight of the one, weight of the other].

    A weight leads from an input to a node. `left` and `right` are the two layers' inputs at [network, input, point],
    and `among_nodes` is the curvature between their nodes at [network, node, node, point].
    """
    networks, left_nodes, right_nodes, points = among_nodes.shape
    left_inputs, right_inputs = left.shape[1], right.shape[1]
    nodes = among_nodes.reshape(networks, -1, points)
    # Two of the three factors are multiplied point by point, and those are the two that give the smaller array.
    if left_nodes * right_nodes < right_inputs:
        sums = (nodes[:, :, None] * left[:, None]).reshape(networks, -1, points) @ right.swapaxes(1, 2)
    else:
        pairs = left[:, :, None] * right[:, None]
        sums = nodes @ pairs.reshape(len(pairs), -1, points).swapaxes(1, 2)
    sums = sums.reshape(networks, left_nodes, right_nodes, left_inputs, right_inputs).transpose(0, 3, 1, 4, 2)
    return sums.reshape(networks, left_inputs * left_nodes, right_inputs * right_nodes)


def batches(networks: int, numbers_each: int) -> list[slice]:
    size = max(AT_ONCE // max(numbers_each, 1), 1)
    return [slice(start, start + size) for start in range(0, networks, size)]
