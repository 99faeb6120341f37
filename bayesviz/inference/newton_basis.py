"""Sufficient statistics for fitting polynomials, in a basis that stays well conditioned wherever the points lie.

Powers of x are nearly parallel at a high degree, or far from 0. Newton's basis Nₖ(x) = Π (x − nodeⱼ) / stepⱼ, over
j < k, is made of differences instead. Each node is the point at which the previous Nₖ is largest (Leja's order), and
each step scales Nₖ to at most 1 on the points. Once the distinct values of x run out, all further Nₖ are 0 on them.

The prior, however, is on the weights of the powers. Floats are too coarse to convert between the two bases, so that
small step uses high-precision `Decimal` numbers.
"""

from dataclasses import dataclass
from decimal import Decimal, localcontext
from functools import cached_property
from typing import Self

import numpy as np

from bayesviz.arrays import Array
from bayesviz.progress import checkpoint


def to_decimals(floats: Array) -> Array:
    return np.asarray(np.frompyfunc(Decimal, 1, 1)(floats))


def qr_triangle(matrix: Array) -> Array:
    """Return the upper triangular R of the matrix's QR decomposition."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def unscale_polynomial(weights: Array, centre: float, scale: float) -> Array:
    """Rewrite a polynomial in (x − centre) / scale as one in x. A weight that overflows becomes infinite or NaN."""
    with localcontext(prec=50) as context:
        context.clear_traps()
        line = np.array([-Decimal(centre), Decimal(1)]) / Decimal(scale)
        highest, *lower = to_decimals(weights[::-1])
        result = np.array([highest])
        for weight in lower:  # This is Horner's rule, where a convolution multiplies two polynomials.
            result = np.convolve(result, line)
            result[0] += weight
    return result.astype(float)


@dataclass(frozen=True)
class NewtonBasis:
    nodes: Array
    steps: Array

    @classmethod
    def for_points(cls, x: Array, degree: int) -> Self:
        """Choose the nodes and steps for the points x."""
        nodes, steps = np.zeros(degree), np.ones(degree)
        node = x[np.abs(x).argmax()] if len(x) else 0
        term = np.ones(len(x))
        for k in range(degree):
            nodes[k], term = node, term * (x - node)
            if term.any():
                node, steps[k] = x[np.abs(term).argmax()], np.abs(term).max()
                term /= steps[k]
        return cls(nodes, steps)

    def at(self, x: Array, degree: int) -> Array:
        """Return Nₖ(x), with a row for each x and a column for each k."""
        checkpoint()  # A long computation can be cancelled here.
        # Multiplying a row at a time is several times as quick as `cumprod` along a short axis.
        terms = np.ones((degree + 1, len(x)))
        terms[1:] = (x - self.nodes[:degree, None]) / self.steps[:degree, None]
        for k in range(2, degree + 1):
            terms[k] *= terms[k - 1]
        return terms.T

    def powers(self) -> Array:
        """Return the coefficient of Nₖ in xʲ, indexed by [k, j]. It follows from x Nₖ = nodeₖ Nₖ + stepₖ Nₖ₊₁."""
        nodes, steps = to_decimals(self.nodes), to_decimals(self.steps)
        coefficients = to_decimals(np.eye(len(nodes) + 1))
        for j in range(1, len(coefficients)):
            coefficients[: j + 1, j] = np.append(nodes[:j] * coefficients[:j, j - 1], 0)
            coefficients[1 : j + 1, j] += steps[:j] * coefficients[:j, j - 1]
        return coefficients

    def digit_range(self) -> int:
        """Return a bound on the orders of magnitude between the largest and smallest entries of `powers()`."""
        largest = np.log10(2 + 2 * np.abs(self.nodes).max(initial=0)) * len(self.nodes)
        return int(largest - np.log10(np.minimum(self.steps, 1)).sum())


@dataclass(frozen=True)
class SufficientStatistics:
    """The sufficient statistics of the points, for a fit of the basis's degree or of any lower degree."""

    basis: NewtonBasis
    r_factor: Array  # R in the QR decomposition of the basis at the points, with y as a last column
    digits: int  # the precision of the Decimal arithmetic
    point_count: int
    distinct_x_count: int

    @classmethod
    def of(cls, x: Array, y: Array, degree: int) -> Self:
        basis = NewtonBasis.for_points(x, degree)
        distinct_x_count = len(np.unique(x))
        r_factor = qr_triangle(np.c_[basis.at(x, degree)[:, :distinct_x_count], y])
        # The Gram matrix doubles the range of magnitudes, and a flat prior's ridge takes half of the digits.
        digits = 4 * basis.digit_range() + 100
        return cls(basis, to_decimals(r_factor), digits, len(x), distinct_x_count)

    @cached_property
    def powers(self) -> Array:
        with localcontext(prec=self.digits):
            return self.basis.powers()

    @cached_property
    def gram(self) -> Array:
        """The Gram matrix ΦᵀΦ, where the columns of Φ are the powers of x and then y."""
        # Φ = Q · r_factor · powers, and the orthogonal Q cancels in ΦᵀΦ. The other two factors are upper triangular,
        # and leaving out their zeros saves most of the long multiplications.
        size = len(self.powers)
        columns = np.full((len(self.r_factor), size + 1), Decimal(0))
        columns[:, -1] = self.r_factor[:, -1]
        gram = np.empty((size + 1, size + 1), object)
        with localcontext(prec=self.digits):
            for j in range(size):
                rows = min(j + 1, self.distinct_x_count)
                columns[:rows, j] = self.r_factor[:rows, :rows] @ self.powers[:rows, j]
            for j in range(size + 1):
                gram[j, j:] = gram[j:, j] = columns[: j + 1, j] @ columns[: j + 1, j:]
        return gram
