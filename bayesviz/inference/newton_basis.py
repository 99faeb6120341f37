"""Points, summed up for fitting polynomials in a basis that stays well conditioned wherever the points lie.

Powers of x are nearly parallel at a high degree, or far from 0. Newton's basis Nₖ(x) = Π (x − nodeⱼ) / stepⱼ, over
j < k, is made of differences. Each node is the point at which the last Nₖ is largest (Leja's order), so no entry is
above 1. Once the different x run out, the further Nₖ are exactly 0 on the points.

A prior is on the weights of the powers, though. Floats cannot carry it from one basis to the other, so that small
step is taken in long decimals.
"""

from dataclasses import dataclass
from decimal import Decimal, localcontext
from functools import cached_property
from typing import Self

import numpy as np

from bayesviz.arrays import Array
from bayesviz.progress import checkpoint


def decimals(floats: Array) -> Array:
    return np.asarray(np.frompyfunc(Decimal, 1, 1)(floats))


def substituted(weights: Array, zero: float, size: float) -> Array:
    """Rewrite a polynomial in (x − zero) / size as one in x. A weight that is too large comes out infinite or NaN."""
    with localcontext(prec=50) as context:
        context.clear_traps()
        line = np.array([-Decimal(zero), Decimal(1)]) / Decimal(size)
        highest, *lower = decimals(weights[::-1])
        result = np.array([highest])
        for weight in lower:
            result = np.convolve(result, line)
            result[0] += weight
    return result.astype(float)


@dataclass(frozen=True)
class NewtonBasis:
    nodes: Array
    steps: Array

    @classmethod
    def on(cls, x: Array, degree: int) -> Self:
        nodes, steps = np.zeros(degree), np.ones(degree)
        node, last = x[np.abs(x).argmax()] if len(x) else 0, np.ones(len(x))
        for k in range(degree):
            nodes[k], last = node, last * (x - node)
            if last.any():
                node, steps[k] = x[np.abs(last).argmax()], np.abs(last).max()
                last /= steps[k]
        return cls(nodes, steps)

    def at(self, x: Array, degree: int) -> Array:
        """Nₖ(x) at [point, k]."""
        checkpoint()
        # A row at a time is several times as quick as `cumprod` along a short axis.
        terms = np.ones((degree + 1, len(x)))
        terms[1:] = (x - self.nodes[:degree, None]) / self.steps[:degree, None]
        for k in range(2, degree + 1):
            terms[k] *= terms[k - 1]
        return terms.T

    def powers(self) -> Array:
        """How much of Nₖ there is in xʲ, at [k, j]. It follows from x Nₖ = nodeₖ Nₖ + stepₖ Nₖ₊₁."""
        nodes, steps, shares = decimals(self.nodes), decimals(self.steps), decimals(np.eye(len(self.nodes) + 1))
        for j in range(1, len(shares)):
            shares[: j + 1, j] = np.append(nodes[:j] * shares[:j, j - 1], 0)
            shares[1 : j + 1, j] += steps[:j] * shares[:j, j - 1]
        return shares

    def span(self) -> int:
        """A bound on how many powers of ten lie between the largest and the smallest part of any power of x."""
        largest = np.log10(2 + 2 * np.abs(self.nodes).max(initial=0)) * len(self.nodes)
        return int(largest - np.log10(np.minimum(self.steps, 1)).sum())


@dataclass(frozen=True)
class Summary:
    """All that a fit of this degree, or of any lower one, needs to know of the points.

    With Φ for the powers of x, `gram` is ΦᵀΦ with a last row and column for y.
    """

    basis: NewtonBasis
    triangle: Array  # R in the QR decomposition of the basis at the points, with y as a last column
    digits: int
    points: int
    places: int  # different x

    @classmethod
    def of(cls, x: Array, y: Array, degree: int) -> Self:
        basis, places = NewtonBasis.on(x, degree), len(np.unique(x))
        triangle = np.asarray(np.linalg.qr(np.c_[basis.at(x, degree)[:, :places], y], mode="r"))
        return cls(basis, decimals(triangle), 4 * basis.span() + 100, len(x), places)

    @cached_property
    def powers(self) -> Array:
        with localcontext(prec=self.digits):
            return self.basis.powers()

    @cached_property
    def gram(self) -> Array:
        # Both factors of Φ are upper triangular, and leaving out their zeros saves most of the long multiplications.
        size = len(self.powers)
        columns = np.full((len(self.triangle), size + 1), Decimal(0))
        columns[:, -1] = self.triangle[:, -1]
        gram = np.empty((size + 1, size + 1), object)
        with localcontext(prec=self.digits):
            for j in range(size):
                rows = min(j + 1, self.places)
                columns[:rows, j] = self.triangle[:rows, :rows] @ self.powers[:rows, j]
            for j in range(size + 1):
                gram[j, j:] = gram[j:, j] = columns[: j + 1, j] @ columns[: j + 1, j:]
        return gram
