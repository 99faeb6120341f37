"""One row put to a fitted naive Bayes model. All that is shown is read from the model that predicts."""

import math
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.base import normalise_logs, subtract_row_max, zero_frequency_error
from bayesviz.classifiers.factors import CategoricalFactor, GaussianFactor
from bayesviz.classifiers.naive_bayes import EncodedRows, NaiveBayes
from bayesviz.inference.table import BayesTable, update
from bayesviz.kit import say
from bayesviz.topics.evidence import Cell, pull
from bayesviz.topics.records.columns import TableSettings
from bayesviz.topics.records.records import records

EXACT_FACTORS = 12  # with more, no fraction is short


@dataclass(frozen=True)
class Factor:
    """One feature of the row. Entries go by class. `counts` holds (this value, all values) for a category."""

    feature: str
    value: Any
    logs: kit.Array
    dropped: str = ""
    counts: list[tuple[int, int]] | None = None
    values: int = 0
    named: Callable[[str], str] = str  # This gives the text that pages show for a column, category or class.

    @property
    def column(self) -> str:
        return self.named(self.feature)

    @property
    def name(self) -> str:
        if self.value is None:
            return self.column
        value = self.named(self.value) if isinstance(self.value, str) else kit.Numeral(f"{self.value:.12g}")
        return kit.concatenated(self.column, " = ", value)

    def exact(self, label: int, alpha: Fraction) -> Fraction:
        seen, total = (self.counts or [])[label]
        return (seen + alpha) / (total + alpha * self.values) if total or alpha else Fraction(1, self.values)

    def cell(self, label: int, alpha: Fraction) -> Cell:
        if not self.counts:
            return math.exp(self.logs[label] - self.logs.max()), say(
                "density {density}", density=kit.decimal_from_log(self.logs[label])
            )
        (seen, total), chance = self.counts[label], math.exp(self.logs[label])
        if alpha:
            return (
                chance,
                kit.Numeral(
                    f"({seen}+{kit.decimal(alpha)})/({total}+{kit.decimal(alpha * self.values, 4)})"
                    f" → {kit.decimal(chance, 2)}"
                ),
            )
        return chance, _counted(seen, total, chance)


def _counted(seen: int, total: int, chance: float) -> str:
    return say("{seen} of {total} → {chance}", seen=seen, total=total, chance=kit.decimal(chance))


class Weighing:
    """`row` has a value for each feature, or None."""

    def __init__(self, model: NaiveBayes, row: dict[str, Any], alpha: Fraction, named: Callable[[str], str]) -> None:
        self.model, self.row, self.alpha = model, row, alpha
        self.names = [named(str(label)) for label in model.classes_]
        self._weigh([replace(self._factor(name, row[name]), named=named) for name in model.features_])

    def repeating(self, feature: str, times: int) -> "Weighing":
        """As if the table had so many more copies of a column."""
        again = copy(self)
        again._weigh([*self.factors, *[self.factors[list(self.model.features_).index(feature)]] * times])
        return again

    def _weigh(self, factors: list[Factor]) -> None:
        self.factors = factors
        self.log_joint = sum((factor.logs for factor in factors), self.model.class_log_prior_)
        if np.isneginf(self.log_joint).all():
            raise zero_frequency_error([factor.column for factor in factors if np.isneginf(factor.logs).any()])
        self.log_posterior = normalise_logs(subtract_row_max(self.log_joint[None]))[0]
        self.used = [factor for factor in self.factors if not factor.dropped]
        self.winners = np.flatnonzero(self.log_posterior == self.log_posterior.max()).tolist()
        self.table = self._exact()

    def _factor(self, name: str, value: Any) -> Factor:
        fitted = self.model.factors_[name]
        if value is None:
            reason = say("unknown, so this factor is dropped")
        elif not isinstance(fitted, CategoricalFactor):
            if fitted.varies:
                return Factor(name, value, fitted.log_factors([value])[0])
            reason = say("constant, so this factor is dropped")
        elif value in fitted.values:
            code, counts = fitted.values.get_loc(value), fitted.counts.astype(int)
            pairs = zip(counts[:, code].tolist(), counts.sum(axis=1).tolist(), strict=True)
            return Factor(name, value, fitted.log_table()[code], counts=list(pairs), values=len(fitted.values))
        else:
            reason = say("never seen, so this factor is dropped")
        return Factor(name, value, np.zeros(len(self.names)), reason)

    def _exact(self) -> BayesTable[int] | None:
        if len(self.used) > EXACT_FACTORS or not all(factor.counts for factor in self.used):
            return None
        prior: Any = self.model.priors or self.model.class_count_.astype(int)
        likelihood = {c: math.prod(factor.exact(c, self.alpha) for factor in self.used) for c in range(len(self.names))}
        return update(dict(enumerate(prior)), likelihood)

    def strays(self) -> list[str]:
        """Numbers of the row that lie far outside their column."""
        fitted = ((factor, self.model.factors_[factor.feature]) for factor in self.used)
        return [
            factor.name
            for factor, column in fitted
            if isinstance(column, GaussianFactor) and column.is_far(factor.value)
        ]

    def posterior(self, label: int) -> kit.Number:
        return self.table.posterior[label] if self.table else math.exp(self.log_posterior[label])

    def posterior_texts(self) -> list[str]:
        return (
            [kit.both(p, 4) for p in self.table.posterior.values()]
            if self.table
            else kit.decimals_from_logs(self.log_posterior, 4)
        )

    def is_nearly_sure(self, label: int) -> bool:
        """Whether `posterior_texts` has a bound for this class."""
        if self.table:
            return kit.rounds_to_one(self.table.posterior[label], 4)
        rivals = np.isfinite(self.log_posterior).sum() > 1
        return bool(rivals) and round(math.exp(self.log_posterior[label]), 4) == 1

    def prior_cell(self, label: int) -> Cell:
        chance, counts = float(self.model.class_prior_[label]), self.model.class_count_
        return chance, kit.decimal(chance) if self.model.priors else _counted(
            round(counts[label]), round(counts.sum()), chance
        )

    def product_cell(self, label: int) -> Cell:
        text = kit.both(self.table.joint[label]) if self.table else kit.decimal_from_log(self.log_joint[label])
        return math.exp(self.log_posterior[label]), text

    def rivals(self) -> dict[int, str]:
        """The two most probable classes, in their own order."""
        return {c: self.names[c] for c in sorted(np.argsort(-self.log_posterior, kind="stable")[:2].tolist())}

    def pulls(self, factors: list[Factor], rivals: dict[int, str]) -> list[float]:
        """Of the prior, and then of these factors."""
        against, favoured = rivals
        return [
            pull(logs[favoured], logs[against])
            for logs in (self.model.class_log_prior_, *(factor.logs for factor in factors))
        ]

    def script(self, **copies: Any) -> str:
        """Given a `model`, leaves the row's `posterior`."""
        return kit.code(
            """
            row = pd.DataFrame([{row!r}], dtype=object)
            posterior = model.predict_proba(row)[0]
            print(model.classes_, posterior)
            """,
            row=self.row | copies,
        )


@kit.remember
def fitted_to(columns: TableSettings, ddof: int) -> tuple[NaiveBayes, EncodedRows]:
    """The model and the held-out rows as it sees them. Any α, priors and bandwidth are arithmetic on these."""
    data = records(columns)
    model = NaiveBayes(ddof=ddof, kernel=data.kernels).fit(data.features[~data.held], data.labels[~data.held])
    return model, model.encode(data.features[data.held])
