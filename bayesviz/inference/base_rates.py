"""P(A | B) = P(A) P(B | A) / (P(A) P(B | A) + P(not A) P(B | not A))."""

from collections.abc import Sequence
from fractions import Fraction

from bayesviz.errors import InputError
from bayesviz.exact import Written, probability
from bayesviz.inference.table import BayesTable, update


def base_rate_posterior(base_rate: Written, if_true: Written, if_false: Written) -> BayesTable[bool]:
    """The table over A being True or False, once a sign is seen that has these two conditional rates."""
    base = probability(base_rate, "The base rate")
    likelihood = {True: probability(if_true, "P(B | A)"), False: probability(if_false, "P(B | not A)")}
    if not base * likelihood[True] + (1 - base) * likelihood[False]:
        raise InputError("The posterior is undefined: at these rates the sign B never occurs.")
    return update({True: base, False: 1 - base}, likelihood)


def whole_counts(shares: Sequence[Fraction], total: int) -> list[int]:
    """Whole numbers near these shares of the total that add up to it. A group that exists gets at least one."""
    counts = [max(int(share * total), int(share > 0)) for share in shares]
    while excess := sum(counts) - total:
        step = -1 if excess > 0 else 1
        free = [i for i, share in enumerate(shares) if share and counts[i] + step > 0]
        counts[max(free, key=lambda i: step * (shares[i] * total - counts[i]))] += step
    return counts
