"""The Bayes table: P(h | D) = P(h) P(D | h) / Σ P(h') P(D | h'), in exact fractions."""

from collections.abc import Hashable, Iterable, Mapping, Set
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from heapq import nlargest
from typing import Any, Generic, Literal, TypeVar

import numpy as np
import pandas as pd

from bayesviz.errors import InputError
from bayesviz.language.messages import quoted, say, sentences
from bayesviz.language.reading import Written, non_negative, whole_number
from bayesviz.language.writing import Exact, both
from bayesviz.plottable import Plottable
from bayesviz.progress import interruptible
from bayesviz.results import html_table

Hypothesis = TypeVar("Hypothesis", bound=Hashable)
Kind = Literal["", "urns", "baskets", "base rate"]
ROWS_SHOWN = 20


@dataclass(frozen=True, repr=False)
class BayesTable(Generic[Hypothesis], Plottable):
    prior: Mapping[Hypothesis, Fraction]
    likelihood: Mapping[Hypothesis, Fraction]
    kind: Kind = field(default="", compare=False)  # what the hypotheses are, which decides how they are drawn

    def __post_init__(self) -> None:
        if not (isinstance(self.prior, Mapping) and isinstance(self.likelihood, Mapping)):
            raise InputError(say("A BayesTable holds two dicts. For lists, call update(prior, likelihood)."))

    @cached_property
    def joint(self) -> dict[Hypothesis, Fraction]:
        return {h: Exact(self.prior[h] * self.likelihood[h]) for h in interruptible(self.prior)}

    @cached_property
    def evidence(self) -> Fraction:
        return Exact(sum(interruptible(self.joint.values())))

    @cached_property
    def posterior(self) -> dict[Hypothesis, Fraction]:
        return {h: Exact(joint / self.evidence) for h, joint in interruptible(self.joint.items())}

    @cached_property
    def winners(self) -> list[Hypothesis]:
        """Every hypothesis that ties for the highest posterior."""
        best = max(self.joint.values())
        return [h for h, joint in self.joint.items() if joint == best]

    def to_frame(self, exact: bool = True) -> pd.DataFrame:
        """A row for each hypothesis, in fractions or else in floats."""
        columns = {"prior": self.prior, "likelihood": self.likelihood, "joint": self.joint, "posterior": self.posterior}
        index = pd.Index(list(self.prior), name="hypothesis", tupleize_cols=False)
        frame = pd.DataFrame({name: [column[h] for h in self.prior] for name, column in columns.items()}, index)
        return frame if exact else frame.astype(float)

    def leading(self, most: int) -> list[Hypothesis]:
        """All hypotheses in their order or, if there are more than so many, the most probable first."""
        most = whole_number(most, "most")
        return list(self.prior) if len(self.prior) <= most else nlargest(most, self.joint, key=self.joint.__getitem__)

    def _repr_html_(self) -> str:
        """What Jupyter shows."""
        columns = self.prior, self.likelihood, self.joint, self.posterior
        rows = {h: [both(column[h]) for column in columns] for h in self.leading(ROWS_SHOWN)}
        caption = say("Evidence: {evidence}.", evidence=both(self.evidence))
        if len(rows) < len(self.prior):
            part = say(
                "These are the {shown} most probable of {all:,} hypotheses.", shown=len(rows), all=len(self.prior)
            )
            caption = sentences(caption, part)
        heads = say("hypothesis"), say("prior"), say("likelihood"), say("joint"), say("posterior")
        return html_table(heads, rows, caption)

    def __repr__(self) -> str:
        return f"{self.to_frame()}\nevidence: {self.evidence}"


def keyed(values: Any, what: str) -> dict[Any, Any]:
    """A mapping or a Series by its keys, and a list by position."""
    if isinstance(values, str | Set) or not isinstance(values, Iterable):
        raise InputError(say("{what} must be a dict or a list, not {text}.", what=what, text=quoted(values)))
    if isinstance(values, pd.Series) and values.index.has_duplicates:
        raise InputError(say("{what} has the same index twice. Give each row its own, or pass a list.", what=what))
    return dict(values.items() if hasattr(values, "items") else enumerate(values))


def listed_like(values: Any, partner: Any) -> Any:
    """A plain list goes with a Series of its length row by row, as it would in pandas, and so takes that index."""
    is_plain = np.iterable(values) and not isinstance(values, str | Set) and not hasattr(values, "items")
    if not is_plain or not isinstance(partner, pd.Series):
        return values
    values = list(values)
    return dict(zip(partner.index, values, strict=True)) if len(values) == len(partner) else values


def normalise(weights: Mapping[Hypothesis, Written], what: str = "prior") -> dict[Hypothesis, Fraction]:
    """Shares that add up to 1. `what` is their kind, "prior" or "weight", which chooses the messages."""

    def subject(name: str) -> str:
        return say("The prior of {name}", name=name) if what == "prior" else say("The weight of {name}", name=name)

    exact = {h: non_negative(value, subject(quoted(h))) for h, value in weights.items()}
    total = sum(exact.values())
    if not total:
        raise InputError(
            say("At least one hypothesis needs a prior above 0.")
            if what == "prior"
            else say("At least one hypothesis needs a weight above 0.")
        )
    return {h: Exact(value / total) for h, value in exact.items()}


def update(
    prior: Mapping[Hypothesis, Written], likelihood: Mapping[Hypothesis, Written], *, kind: Kind = ""
) -> BayesTable[Hypothesis]:
    """Apply Bayes' rule. Prior weights are normalised; likelihoods are taken as they are."""
    prior, likelihood = listed_like(prior, likelihood), listed_like(likelihood, prior)
    prior, likelihood = keyed(prior, say("The prior")), keyed(likelihood, say("The likelihood"))
    for h in [*prior, *likelihood]:
        if h not in prior or h not in likelihood:
            raise InputError(say("The hypothesis {name} needs both a prior and a likelihood.", name=quoted(h)))
    table = BayesTable(
        normalise(prior),
        {h: Exact(non_negative(likelihood[h], say("The likelihood of {name}", name=quoted(h)))) for h in prior},
        kind,
    )
    if not any(table.joint.values()):
        raise InputError(say("The posterior is undefined: no hypothesis with a prior above 0 allows the observation."))
    return table


def with_share(weights: list[Fraction], index: int, share: Fraction) -> list[Fraction]:
    """Give one hypothesis a share of the belief. The others split the rest in their old proportions."""
    others = [Fraction(0) if i == index else each for i, each in enumerate(weights)]
    if not any(others):
        others = [Fraction(i != index) for i in range(len(weights))]
    return [share if i == index else (1 - share) * each / sum(others) for i, each in enumerate(others)]
