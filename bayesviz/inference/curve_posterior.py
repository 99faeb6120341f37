"""Polynomial regression: y = Σ wⱼ xʲ + noise, with an independent normal prior around 0 on each weight."""

import math
from copy import copy
from dataclasses import replace
from decimal import Decimal, localcontext
from functools import cached_property
from typing import Self

import numpy as np
from scipy import optimize

from bayesviz.arrays import Array
from bayesviz.errors import InputError
from bayesviz.inference.newton_basis import Summary
from bayesviz.language.messages import say

SPARE_DIGITS = 40


class CurvePosterior:
    """The normal posterior of the weights. Many degrees and priors can share one summary of the points.

    `log_evidence` is the most probable curve's log likelihood, `log_fit`, plus `log_occam`, the price of the weights.
    """

    def __init__(self, summary: Summary, degree: int, noise: float, prior_width: float) -> None:
        self.flat = prior_width == math.inf
        if not self.flat and (digits := math.ceil(4 * math.log10(prior_width / noise)) + 2) > summary.digits:
            summary = replace(summary, digits=digits)  # With fewer digits, so wide a prior would be lost in rounding.
        self.summary, self.noise = summary, noise
        if self.flat and not summary.points:
            raise InputError(say("Least squares needs at least one point."))
        size = degree + 1
        with localcontext(prec=summary.digits):
            # No prior at all is the limit of a wide one. This one is as wide as the digits allow.
            self._ridge = max((Decimal(noise) / Decimal(prior_width)) ** 2, Decimal(10) ** -(summary.digits // 2))
        # The ridge bounds the condition number, so a narrow prior needs far fewer digits, and is that much quicker.
        condition_digits = (1 + summary.gram.diagonal()[:size].sum() / self._ridge).adjusted()
        self._digits = min(summary.digits, 2 * condition_digits + SPARE_DIGITS)
        with localcontext(prec=self._digits) as context:
            self._ridge = context.create_decimal(self._ridge)
            self._lower, self._pivots = _factorised(summary.gram[:size, :size] + np.diag([self._ridge] * size))
            self._halfway = _solved(self._lower, summary.gram[:size, -1]) / self._pivots
        self._solve(degree)

    def truncated(self, degree: int) -> Self:
        """The posterior at a lower degree. Its factorisation is the first rows of this one's, which saves most work."""
        posterior = copy(self)
        vars(posterior).pop("_curve_root", None)
        posterior._solve(degree)
        return posterior

    def _solve(self, degree: int) -> None:
        summary, noise, ridge, size = self.summary, self.noise, self._ridge, degree + 1
        self.degree, self._lower, self._pivots = degree, self._lower[:size, :size], self._pivots[:size]
        self._powers, moments = summary.powers[:size, :size], summary.gram[:size, -1]
        with localcontext(prec=self._digits):
            weights = _solved(self._lower.T[::-1, ::-1], self._halfway[:size][::-1])[::-1]
            self.weights: Array = weights.astype(float)
            self._mean = (self._powers @ weights).astype(float)
            penalty = ridge * (weights @ weights)
            loss = summary.gram[-1, -1] - moments @ weights
            self.squared_error = max(float(loss - penalty), 0)
            narrowing = np.prod(self._pivots / ridge)
        self._loss, self._log_narrowing = loss, float(narrowing.ln())
        self.log_fit = -self.squared_error / (2 * noise**2) - summary.points * math.log(noise * math.sqrt(2 * math.pi))
        self.log_occam = -math.inf if self.flat else -(float(penalty) / noise**2 + self._log_narrowing) / 2
        self.log_evidence = self.log_fit + self.log_occam

    def log_bayes_factor(self, other: Self) -> float:
        """The log evidence less that of another degree, on the same points and with the same noise and prior.

        A very small noise makes both logarithms so large that their difference would be lost in floats.
        """
        return (float(other._loss - self._loss) / self.noise**2 + other._log_narrowing - self._log_narrowing) / 2

    def _root(self, combinations: Array) -> Array:
        """S, such that S Sᵀ is the covariance of these combinations of the weights."""
        with localcontext(prec=self._digits):
            rows = _solved(self._lower, combinations.T)
        return self.noise * (rows / np.sqrt(self._pivots)[:, None]).astype(float).T

    @cached_property
    def _curve_root(self) -> Array:
        return self._root(self._powers)

    def weights_root(self) -> Array:
        return self._root(np.identity(self.degree + 1, object))

    def mean(self, x: Array) -> Array:
        return self.summary.basis.at(x, self.degree) @ self._mean

    def doubt(self, x: Array) -> Array:
        """The standard deviation of the curve's height, without the noise."""
        terms = self.summary.basis.at(x, self.degree)
        unbounded = self.flat & terms[:, self.summary.places :].any(axis=1)
        return np.where(unbounded, math.inf, _lengths(terms @ self._curve_root))

    def pulls(self, x: Array, points: Array) -> Array:
        """How far the posterior rises at each x when the y of a point rises by 1, at [point, x]."""
        at_x, at_points = (self.summary.basis.at(each, self.degree) @ self._curve_root for each in (x, points))
        return at_points @ at_x.T / self.noise**2

    def draws(self, x: Array, normals: Array) -> Array:
        """A curve for each row of standard normal numbers. Its weights are `weights + weights_root() @ row`."""
        return (self._mean + normals @ self._curve_root.T) @ self.summary.basis.at(x, self.degree).T


def most_likely_noise(summary: Summary, degree: int, prior_width: float, low: float, high: float) -> float:
    """The noise between these bounds that has the highest evidence."""

    def loss(log_noise: float) -> float:
        return -CurvePosterior(summary, degree, math.exp(log_noise), prior_width).log_evidence

    # There can be two peaks: the points are noise about a curve that the prior allows, or a curve that it hardly does.
    grid = np.linspace(math.log(low), math.log(high), 30)
    best = int(np.argmin([loss(each) for each in grid]))
    bounds = grid[max(best - 1, 0)], grid[min(best + 1, len(grid) - 1)]
    return math.exp(optimize.minimize_scalar(loss, bounds=bounds, method="bounded").x)


def _lengths(rows: Array) -> Array:
    """Euclidean norms. Each row is first scaled by a power of two, which is exact and keeps its squares finite."""
    _, exponents = np.frexp(np.abs(rows).max(axis=1))
    return np.ldexp(np.linalg.norm(np.ldexp(rows, -exponents[:, None]), axis=1), exponents)


def _factorised(matrix: Array) -> tuple[Array, Array]:
    """L, with ones on its diagonal, and the pivots D, so that the matrix is L D Lᵀ."""
    lower, pivots = np.identity(len(matrix), object), matrix.diagonal().copy()
    for j in range(len(matrix)):
        column = matrix[j:, j] - lower[j:, :j] @ (lower[j, :j] * pivots[:j])
        pivots[j], lower[j + 1 :, j] = column[0], column[1:] / column[0]
    return lower, pivots


def _solved(lower: Array, targets: Array) -> Array:
    """L⁻¹ targets."""
    solution = targets.copy()
    for i in range(1, len(lower)):
        solution[i] -= lower[i, :i] @ solution[:i]
    return solution
