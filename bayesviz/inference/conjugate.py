"""Models with conjugate priors: the mean of a normal distribution, a coin, and a die."""

import statistics
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, betaln, softmax, xlog1py, xlogy

from bayesviz.arrays import Array
from bayesviz.errors import InputError
from bayesviz.inference.distributions import Distribution, Normal, StudentT, as_floats
from bayesviz.inference.unknown_sigma import posterior_and_predictive, posterior_mode
from bayesviz.language.arguments import as_list
from bayesviz.language.messages import joined, quoted, say
from bayesviz.language.number_parsing import NumberLike, fraction, non_negative, probability, whole_number
from bayesviz.plottable import Plottable
from bayesviz.results import summary_repr


def _positive_fraction(value: NumberLike, what: str) -> Fraction:
    if (number := fraction(value, what)) <= 0:
        raise InputError(say("{what} must be above 0.", what=what))
    return number


def _interval_levels(mass: NumberLike) -> Array:
    """Return the two quantile levels that enclose a central interval, such as 0.025 and 0.975 for 0.95."""
    return 0.5 + float(probability(mass, say("The interval’s mass"))) * np.array([-0.5, 0.5])


class NormalMean(Plottable):
    """The posterior of the unknown mean t of a normal distribution.

    Parameters
    ----------
    values : list of numbers
        The observations, drawn from N(t, σ²).
    sigma : number, optional
        The known standard deviation σ. By default σ is unknown, with the prior p(σ) ∝ 1/σ, which needs two different
        values. The likelihood is then Student's t with n − 1 degrees of freedom, and under a flat prior so is the
        posterior.
    prior_mean : number, default=0
        The mean of the normal prior on t.
    prior_width : number, optional
        The standard deviation of that prior. By default the prior is flat.

    Attributes
    ----------
    mle : Fraction or None
        The mean of the values, or None if there are none.
    map : Fraction or float
        The posterior mode, or the higher one if there are two.
    mean, variance : Fraction or float
        The posterior mean and variance. With an unknown σ and a flat prior, the mean is None for two values, and the
        variance is infinite for fewer than four.

    Examples
    --------
    >>> import bayesviz as bv
    >>> model = bv.NormalMean([1, 2], sigma=1, prior_mean=0, prior_width=1)
    >>> print(model.mle, model.mean, model.variance)
    3/2 1 1/3
    """

    def __init__(
        self,
        values: Iterable[NumberLike],
        sigma: NumberLike | None = None,
        prior_mean: NumberLike = 0,
        prior_width: NumberLike | None = None,
    ) -> None:
        given = as_list(values, "values")
        self.values = [fraction(value, say("Value {number}", number=i)) for i, value in enumerate(given, 1)]
        self.n = len(self.values)
        self.mle = sum(self.values, Fraction(0)) / self.n if self.n else None
        self.noise_variance = None if sigma is None else _positive_fraction(sigma, "σ") ** 2
        prior_mean = fraction(prior_mean, say("The prior’s mean"))
        prior_std = None if prior_width is None else _positive_fraction(prior_width, say("The prior’s width"))
        self.prior = None if prior_std is None else Normal(prior_mean, prior_std**2)
        self.likelihood: Normal | StudentT | None
        self.posterior: Distribution
        self.predictive: Distribution
        self.map: Fraction | float
        if self.noise_variance is None:
            self._update_with_unknown_sigma()
        else:
            self._update_with_known_sigma(self.noise_variance)
        self.mean, self.variance = self.posterior.mean, self.posterior.variance

    def _update_with_known_sigma(self, noise_variance: Fraction) -> None:
        self.likelihood = None if self.mle is None else Normal(self.mle, noise_variance / self.n)
        factors = [factor for factor in (self.prior, self.likelihood) if factor]
        if not factors:
            raise InputError(
                say("The posterior is undefined: the flat prior is improper, so it needs at least one value.")
            )
        # Precisions add, and the posterior mean is the precision-weighted mean of the prior's mean and the MLE.
        variance = 1 / sum((1 / factor.variance for factor in factors), Fraction(0))
        mean = variance * sum(factor.mean / factor.variance for factor in factors)
        self.map, self.posterior = mean, Normal(mean, variance)
        self.predictive = Normal(mean, variance + noise_variance)

    def _update_with_unknown_sigma(self) -> None:
        if self.mle is None or len(set(self.values)) < 2:
            raise InputError(
                say("An unknown σ cannot be estimated without two different values. Add a value, or give σ.")
            )
        squared_standard_error = statistics.variance(self.values) / self.n
        # The posterior is computed in floats, so these squares and their ratios must not overflow or underflow.
        squares = [squared_standard_error]
        if self.prior:
            squares += [self.prior.variance, (self.mle - self.prior.mean) ** 2 + squared_standard_error]
        if not (min(squares) > 1e-200 and max(squares) < 1e200 and max(squares) < 10**80 * min(squares)):
            raise InputError(say("These numbers are too large, too small or too unlike in size. Rescale them."))
        self.likelihood = StudentT(self.n - 1, self.mle, squared_standard_error)
        if self.prior:
            self.map = posterior_mode(self.prior, self.likelihood)
            self.posterior, self.predictive = posterior_and_predictive(self.prior, self.likelihood)
        else:
            self.map, self.posterior = self.mle, self.likelihood
            self.predictive = StudentT(self.n - 1, self.mle, squared_standard_error * (self.n + 1))

    def __repr__(self) -> str:
        return summary_repr(self, n=self.n, mle=self.mle, mean=self.mean, variance=self.variance)

    def density(self, t: ArrayLike) -> Array:
        """Return the posterior density at `t`, which is a number or an array."""
        return self.posterior.density(as_floats(t, "t"))

    def interval(self, mass: NumberLike = 0.95) -> Array:
        """Return the ends of the central credible interval that contains the mean with probability `mass`."""
        return self.posterior.quantiles(_interval_levels(mass))

    def next_interval(self, mass: NumberLike = 0.95) -> Array:
        """Return the ends of the central posterior predictive interval of one more value."""
        return self.predictive.quantiles(_interval_levels(mass))

    def posterior_over(self, candidates: ArrayLike) -> Array:
        """Return the posterior probabilities if t must be one of `candidates`, weighted by the prior's density."""
        points = as_floats(candidates, "candidates")
        if not points.size or not np.isfinite(points).all():
            raise InputError(say("Give at least one candidate, and only finite numbers."))
        factors = [self.posterior] if isinstance(self.posterior, Normal) else [self.prior, self.likelihood]
        return softmax(sum(factor.log_density(points) for factor in factors if factor))


class Coin(Plottable):
    """The Beta posterior of a coin's probability of heads.

    Parameters
    ----------
    heads, tails : int
        The observed counts.
    a, b : number, default=1
        The parameters of the prior Beta(a, b). The default is flat.

    Attributes
    ----------
    a, b : Fraction
        The parameters of the posterior, which are the prior's plus the counts.
    mle : Fraction or None
        The frequency of heads, or None if there are no tosses.
    mean : Fraction
        The posterior mean, which is also the probability that the next toss is heads.
    modes : list of Fraction
        The MAP estimates. There may be none, one or two.

    Examples
    --------
    >>> import bayesviz as bv
    >>> coin = bv.Coin(heads=7, tails=3)
    >>> print(coin.mle, coin.mean, *coin.modes)
    7/10 2/3 7/10
    """

    def __init__(self, heads: int, tails: int, a: NumberLike = 1, b: NumberLike = 1) -> None:
        self.heads = whole_number(heads, say("The number of heads"))
        self.tails = whole_number(tails, say("The number of tails"))
        self.a, self.b = _positive_fraction(a, "a") + self.heads, _positive_fraction(b, "b") + self.tails
        self.mle = Fraction(self.heads, self.heads + self.tails) if self.heads or self.tails else None
        self.mean = self.a / (self.a + self.b)

    def __repr__(self) -> str:
        return summary_repr(self, heads=self.heads, tails=self.tails, mean=self.mean, mle=self.mle)

    @property
    def modes(self) -> list[Fraction]:
        """The MAP estimates. A parameter below 1 puts a mode at 0 or 1, and a flat posterior has none."""
        a, b = self.a, self.b
        if a < 1 or b < 1:
            # If a is below 1 the density is infinite at 0, and if b is, at 1.
            return [Fraction(edge) for edge, parameter in enumerate((a, b)) if parameter < 1]
        return [(a - 1) / (a + b - 2)] if a + b > 2 else []

    def density(self, t: ArrayLike) -> Array:
        """Return the posterior density at `t`, a probability of heads or an array of them."""
        points = as_floats(t, "t")
        a = float(self.a)
        b = float(self.b)
        inside = np.clip(points, 0, 1)
        return np.where(points == inside, np.exp(xlogy(a - 1, inside) + xlog1py(b - 1, -inside) - betaln(a, b)), 0)

    def interval(self, mass: NumberLike = 0.95) -> Array:
        """Return the ends of the central credible interval, of posterior probability `mass`."""
        return betaincinv(float(self.a), float(self.b), _interval_levels(mass))


class Die(Plottable):
    """The Dirichlet posterior of the probabilities of a die's faces.

    Parameters
    ----------
    counts : list, dict or Series of int
        How often each face came up. A dict or a Series also names the faces.
    alpha : number, default=1
        The parameter of the prior Dirichlet(α, …, α), so 1 is flat. At 0 the prior is improper, and the results are
        the limits as α goes to 0.

    Attributes
    ----------
    faces : list of str
        The names of the faces.
    parameters : list of Fraction
        The parameters of the posterior, which are the counts plus α.
    mle : list of Fraction or None
        Each face's frequency, or None if there are no throws.
    mean : list of Fraction
        The posterior mean, which is also each face's probability on the next throw.

    Examples
    --------
    >>> import bayesviz as bv
    >>> print(*bv.Die([2, 1, 5], alpha=1).mean)
    3/11 2/11 6/11
    """

    def __init__(self, counts: Sequence[NumberLike] | Mapping[Any, NumberLike], alpha: NumberLike = 1) -> None:
        if hasattr(counts, "items"):
            self.faces = [str(name) for name, _ in counts.items()]
            given = [each for _, each in counts.items()]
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
        self.mean = [each / self.total for each in self.parameters]

    def __repr__(self) -> str:
        return summary_repr(self, counts=self.counts, alpha=self.alpha, mean=self.mean)

    def _face_index(self, face: int | str) -> int:
        """Find a face by name or index. If faces have names such as 1 to 6, a number is always taken as a name."""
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

    def interval(self, face: int | str, mass: NumberLike = 0.95) -> Array:
        """Return the central credible interval of one face's probability. `face` is a name or a position from 0."""
        face = self._face_index(face)
        own = self.parameters[face]
        others = self.total - own
        if not own or not others:
            return np.full(2, float(self.mean[face]))
        # The marginal posterior of one face against all the others is a Beta distribution, as for a coin.
        return Coin(0, 0, own, others).interval(mass)
