"""Conjugate models of counts: the Beta posterior of a coin, and the Dirichlet posterior of a die."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, betaln, xlog1py, xlogy

from bayesviz.arrays import Array
from bayesviz.errors import InputError
from bayesviz.inference.distributions import as_floats, interval_levels, positive_fraction
from bayesviz.language.arguments import as_list
from bayesviz.language.messages import joined, quoted, say
from bayesviz.language.number_parsing import NumberLike, non_negative, whole_number
from bayesviz.plottable import Plottable
from bayesviz.results import summary_repr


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
        self.a, self.b = positive_fraction(a, "a") + self.heads, positive_fraction(b, "b") + self.tails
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
        return betaincinv(float(self.a), float(self.b), interval_levels(mass))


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
