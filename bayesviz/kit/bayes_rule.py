"""The table, the working and the classic slips of any problem that Bayes' rule solves."""

from collections.abc import Mapping
from typing import Any

from bayesviz.inference.table import BayesTable
from bayesviz.kit.scene import Slip, Step, Table
from bayesviz.language.messages import say
from bayesviz.language.writing import latex
from bayesviz.progress import interruptible

MAX_TERMS = 4


def posterior_table(
    table: BayesTable[Any],
    heading: str = say("hypothesis"),
    names: Mapping[Any, str] | None = None,
    title: str = say("Bayes table"),
) -> Table:
    """A row for each of `names`, in their order."""
    winners, names = set(table.winners), names or {h: str(h) for h in table.prior}
    return Table(
        title,
        [heading, say("prior"), say("likelihood"), say("prior × likelihood"), say("posterior")],
        [[name, table.prior[h], table.likelihood[h], table.joint[h], table.posterior[h]] for h, name in names.items()],
        {row for row, h in enumerate(names) if h in winners},
    )


def rule_steps(
    table: BayesTable[Any], h: Any, symbol: str = "h", name: str = "", data: str = "D", density: bool = False
) -> list[Step]:
    """The evidence, and then the posterior of one hypothesis. With `density`, the likelihoods are densities."""
    p = "p" if density else "P"
    terms = [
        rf"{latex(table.prior[each])} \cdot {latex(table.likelihood[each])}" for each in list(table.prior)[:MAX_TERMS]
    ]
    if len(table.prior) > MAX_TERMS:
        terms = [*terms[:2], r"\dots"] if len(table.prior) <= 12 else [rf"\sum_h P(h)\,{p}({data} \mid h)"]
    if density:
        evidence = say(
            "The evidence is the probability density of the data before you know which hypothesis holds, so it may be "
            "above 1: add prior × likelihood over all the hypotheses."
        )
    else:
        evidence = say(
            "The evidence is the chance of the data before you know which hypothesis holds: add prior × likelihood "
            "over all of them."
        )
    return [
        Step(evidence, rf"{p}({data}) = {' + '.join(terms)} = {latex(table.evidence)}"),
        Step(
            say("The posterior of {name} is its share of that sum.", name=name or h),
            rf"P({symbol} \mid {data}) = \frac{{P({symbol})\,{p}({data} \mid {symbol})}}{{{p}({data})}}"
            rf" = {latex(table.prior[h])} \cdot {latex(table.likelihood[h])} \div {latex(table.evidence)}"
            rf" = {latex(table.posterior[h])}",
        ),
    ]


def classic_slips(table: BayesTable[Any], h: Any, density: bool = False) -> list[Slip]:
    likelihood = table.likelihood[h]
    return [
        Slip(
            "likelihood",
            say("That is the likelihood, the probability density of the data. The question runs the other way.")
            if density
            else say("That is the likelihood, the chance of the data. The question runs the other way."),
            likelihood,
        ),
        Slip(
            "no prior",
            say("That ignores the prior: it treats all hypotheses as equally likely to begin with."),
            likelihood / sum(interruptible(table.likelihood.values())),
        ),
        Slip("joint", say("That is prior × likelihood. It still has to be divided by the evidence."), table.joint[h]),
        Slip("prior", say("That is the prior, which takes no account of the data."), table.prior[h]),
    ]
