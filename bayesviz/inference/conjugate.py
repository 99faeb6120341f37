"""Models whose posterior has a formula: the mean of a normal distribution, a coin, and a die."""

import math
import statistics
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, betaln, softmax, xlog1py, xlogy

from bayesviz.arrays import Array
from bayesviz.errors import InputError
from bayesviz.inference.distributions import Distribution, Normal, StudentT, floats
from bayesviz.inference.unknown_sigma import mode, posterior_and_predictive
from bayesviz.language.arguments import as_list
from bayesviz.language.messages import joined, quoted, say
from bayesviz.language.reading import Written, fraction, non_negative, probability, whole_number
from bayesviz.plottable import Plottable
from bayesviz.results import described


def _positive(value: Written, what: str) -> Fraction:
    if (number := fraction(value, what)) <= 0:
        raise InputError(say("{what} must be above 0.", what=what))
    return number


def _tails(mass: Written) -> Array:
    return 0.5 + float(probability(mass, say("The interval’s mass"))) * np.array([-0.5, 0.5])


def beta_density(x: Array, a: float, b: float) -> Array:
    inside = np.clip(x, 0, 1)
    return np.where(x == inside, np.exp(xlogy(a - 1, inside) + xlog1py(b - 1, -inside) - betaln(a, b)), 0)


class NormalMean(Plottable):
    """Values from N(t, σ²), with the prior t ~ N(prior_mean, prior_width²), or a flat one if the width is None.

    If σ is known, precisions add: 1 / variance = n / σ² + 1 / width². The mean, which is also the MAP, weighs by them.

    Without `sigma`, σ is unknown and has the prior p(σ) ∝ 1/σ. The likelihood is then Student's t with n − 1
    degrees of freedom. Under a flat prior that is the posterior too, and `interval()` is the usual t interval. Its
    `variance` is infinite for fewer than four values, and its `mean` is None for two.
    """

    def __init__(
        self,
        values: Iterable[Written],
        sigma: Written | None = None,
        prior_mean: Written = 0,
        prior_width: Written | None = None,
    ) -> None:
        given = as_list(values, "values")
        self.values = [fraction(value, say("Value {number}", number=i)) for i, value in enumerate(given, 1)]
        self.n = len(self.values)
        self.mle = sum(self.values, Fraction(0)) / self.n if self.n else None
        self.noise = None if sigma is None else _positive(sigma, "σ") ** 2
        self.prior_mean = fraction(prior_mean, say("The prior’s mean"))
        self.prior_variance = None if prior_width is None else _positive(prior_width, say("The prior’s width")) ** 2

        self.prior = None if self.prior_variance is None else Normal(self.prior_mean, self.prior_variance)
        self.likelihood: Normal | StudentT | None
        self.posterior: Distribution
        self.predictive: Distribution  # of the next value
        self.map: Fraction | float
        if self.noise is None:
            self._update_without_sigma()
        else:
            self._update(self.noise)
        self.mean, self.variance = self.posterior.mean, self.posterior.variance
        self.next_variance = self.predictive.variance if self.noise or self.n > 2 else math.inf

    def _update(self, noise: Fraction) -> None:
        self.likelihood = None if self.mle is None else Normal(self.mle, noise / self.n)
        factors = [factor for factor in (self.prior, self.likelihood) if factor]
        if not factors:
            raise InputError(
                say("The posterior is undefined: the flat prior is improper, so it needs at least one value.")
            )
        variance = 1 / sum((1 / factor.variance for factor in factors), Fraction(0))
        mean = variance * sum(factor.mean / factor.variance for factor in factors)
        self.map, self.posterior, self.predictive = mean, Normal(mean, variance), Normal(mean, variance + noise)

    def _update_without_sigma(self) -> None:
        if self.mle is None or len(set(self.values)) < 2:
            raise InputError(
                say("An unknown σ cannot be estimated without two different values. Add a value, or give σ.")
            )
        squared_error = statistics.variance(self.values) / self.n
        sizes = [squared_error]
        if self.prior:
            sizes += [self.prior.variance, (self.mle - self.prior.mean) ** 2 + squared_error]
        if not (min(sizes) > 1e-200 and max(sizes) < 1e200 and max(sizes) < 10**80 * min(sizes)):
            raise InputError(say("These numbers are too large, too small or too unlike in size. Rescale them."))
        self.likelihood = StudentT(self.n - 1, self.mle, squared_error)
        if self.prior:
            self.map = mode(self.prior, self.likelihood)
            self.posterior, self.predictive = posterior_and_predictive(self.prior, self.likelihood)
        else:
            self.map, self.posterior = self.mle, self.likelihood
            self.predictive = StudentT(self.n - 1, self.mle, squared_error * (self.n + 1))

    def __repr__(self) -> str:
        return described(self, n=self.n, mle=self.mle, mean=self.mean, variance=self.variance)

    def density(self, t: ArrayLike) -> Array:
        return self.posterior.density(floats(t, "t"))

    def interval(self, mass: Written = 0.95) -> Array:
        """The central credible interval of t."""
        return self.posterior.quantiles(_tails(mass))

    def next_interval(self, mass: Written = 0.95) -> Array:
        return self.predictive.quantiles(_tails(mass))

    def among(self, candidates: ArrayLike) -> Array:
        """The posterior if t can only be one of these, each with a prior in proportion to its density."""
        places = floats(candidates, "candidates")
        if not places.size or not np.isfinite(places).all():
            raise InputError(say("Give at least one candidate, and only finite numbers."))
        factors = [self.posterior] if isinstance(self.posterior, Normal) else [self.prior, self.likelihood]
        return softmax(sum(factor.log_density(places) for factor in factors if factor))


class Coin(Plottable):
    """With the prior Beta(a, b) on the chance of heads, the posterior is Beta(a + heads, b + tails)."""

    def __init__(self, heads: int, tails: int, a: Written = 1, b: Written = 1) -> None:
        self.heads, self.tails = (
            whole_number(heads, say("The number of heads")),
            whole_number(tails, say("The number of tails")),
        )
        self.a, self.b = _positive(a, "a") + self.heads, _positive(b, "b") + self.tails
        self.mle = Fraction(self.heads, self.heads + self.tails) if self.heads or self.tails else None
        self.mean = self.a / (self.a + self.b)  # also the chance of heads next

    def __repr__(self) -> str:
        return described(self, heads=self.heads, tails=self.tails, mean=self.mean, mle=self.mle)

    @property
    def modes(self) -> list[Fraction]:
        """Every MAP value. A parameter below 1 puts one at an edge, and a flat posterior has none."""
        a, b = self.a, self.b
        if a < 1 or b < 1:
            return [Fraction(edge) for edge, parameter in enumerate((a, b)) if parameter < 1]
        return [(a - 1) / (a + b - 2)] if a + b > 2 else []

    def density(self, t: ArrayLike) -> Array:
        return beta_density(floats(t, "t"), float(self.a), float(self.b))

    def interval(self, mass: Written = 0.95) -> Array:
        """The central credible interval of the chance of heads."""
        return betaincinv(float(self.a), float(self.b), _tails(mass))


class Die(Plottable):
    """With the prior Dirichlet(α, …, α) on the faces' chances, the posterior is Dirichlet(α + each count).

    At α = 0 the prior is improper, and the results are the limit as α shrinks.
    """

    def __init__(self, counts: Sequence[Written] | Mapping[Any, Written], alpha: Written = 1) -> None:
        """A dict or a Series names the faces."""
        if hasattr(counts, "items"):
            self.faces, given = [str(name) for name, _ in counts.items()], [each for _, each in counts.items()]
        else:
            given = as_list(counts, "counts")
            self.faces = [say("face {number}", number=number) for number in range(1, len(given) + 1)]
        self.counts = [
            whole_number(each, say("The count of face {number}", number=i)) for i, each in enumerate(given, 1)
        ]
        self.alpha, self.throws = non_negative(alpha, "α"), sum(self.counts)
        if len(self.counts) < 2:
            raise InputError(say("A die needs at least two faces."))
        if not self.throws and not self.alpha:
            raise InputError(
                say("The posterior is undefined: at α = 0 the prior is improper, so it needs at least one throw.")
            )
        self.parameters = [each + self.alpha for each in self.counts]
        self.total = sum(self.parameters, Fraction(0))
        self.mle = [Fraction(each, self.throws) for each in self.counts] if self.throws else None
        self.mean = [each / self.total for each in self.parameters]  # also the chance of each face next

    def __repr__(self) -> str:
        return described(self, counts=self.counts, alpha=self.alpha, mean=self.mean)

    def _position(self, face: int | str) -> int:
        """Where faces are named by whole numbers, such as 1 to 6, a number is a name and never a position."""
        if str(face) in self.faces:
            return self.faces.index(str(face))
        if any(name.isdecimal() for name in self.faces):
            raise InputError(
                say("There is no face {face}. The faces are {faces}.", face=quoted(face), faces=joined(self.faces))
            )
        if isinstance(face, int | np.integer) and -len(self.faces) <= face < len(self.faces):
            return int(face)
        raise InputError(
            say(
                "There is no face {face}. Give its name, or its position from 0 to {last}.",
                face=quoted(face),
                last=len(self.faces) - 1,
            )
        )

    def interval(self, face: int | str, mass: Written = 0.95) -> Array:
        """The central credible interval of one face's chance, by its name or its position from 0.

        That face against all the others is a coin.
        """
        face = self._position(face)
        own, others = self.parameters[face], self.total - self.parameters[face]
        if not own or not others:
            return np.full(2, float(self.mean[face]))
        return Coin(0, 0, own, others).interval(mass)
