"""The table and the working that every lesson on Bayes' rule shows."""

from collections.abc import Mapping
from typing import Any

from bayesviz.inference.table import BayesTable
from bayesviz.language.writing import Number, latex
from bayesviz.lessons.lesson import Step, Table

MOST_TERMS = 4


def posterior_table(
    table: BayesTable[Any], heading: str, names: Mapping[Any, str], title: str = "Bayes table"
) -> Table:
    """A row for each of `names`, in their order."""
    winners = set(table.winners)
    return Table(
        title,
        [heading, "prior", "likelihood", "prior × likelihood", "posterior"],
        [[name, table.prior[h], table.likelihood[h], table.joint[h], table.posterior[h]] for h, name in names.items()],
        {row for row, h in enumerate(names) if h in winners},
    )


def rule_steps(table: BayesTable[Any], h: Any, symbol: str, name: str, data: str = "D") -> list[Step]:
    """The evidence, and then the posterior of one hypothesis."""
    terms = [
        rf"{latex(table.prior[each])} \cdot {latex(table.likelihood[each])}" for each in list(table.prior)[:MOST_TERMS]
    ]
    if len(table.prior) > MOST_TERMS:
        terms = [*terms[:2], r"\dots"] if len(table.prior) <= 12 else [rf"\sum_h P(h)\,P({data} \mid h)"]
    return [
        Step(
            "The evidence is the chance of the data before you know which hypothesis holds: "
            "add prior × likelihood over all of them.",
            rf"P({data}) = {' + '.join(terms)} = {latex(table.evidence)}",
        ),
        Step(
            f"The posterior of {name} is its share of that sum.",
            rf"P({symbol} \mid {data}) = \frac{{P({symbol})\,P({data} \mid {symbol})}}{{P({data})}}"
            rf" = {latex(table.prior[h])} \cdot {latex(table.likelihood[h])} \div {latex(table.evidence)}"
            rf" = {latex(table.posterior[h])}",
        ),
    ]


def classic_slips(table: BayesTable[Any], h: Any) -> dict[str, Number]:
    return {
        "That is the likelihood, the chance of the data. The question runs the other way.": table.likelihood[h],
        "That ignores the prior: it treats all hypotheses as equally likely to begin with.": table.likelihood[h]
        / sum(table.likelihood.values()),
        "That is prior × likelihood. It still has to be divided by the evidence.": table.joint[h],
        "That is the prior, which takes no account of the data.": table.prior[h],
    }
