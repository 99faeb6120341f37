"""The standard parts of a solution by Bayes' rule: its table, its steps, and its slips (the typical mistakes)."""

from collections.abc import Mapping
from typing import Any

from bayesviz.inference.table import BayesTable
from bayesviz.kit.scene import Slip, Step, Table
from bayesviz.language.messages import say
from bayesviz.language.number_formatting import latex
from bayesviz.progress import interruptible

# The sum for the evidence is written in full if it is short, then with dots, and with a Σ if it is longer still.
MAX_TERMS_IN_FULL = 4
MAX_TERMS_WITH_DOTS = 12


def posterior_table(
    table: BayesTable[Any],
    heading: str = say("hypothesis"),
    names: Mapping[Any, str] | None = None,
    title: str = say("Bayes table"),
) -> Table:
    """Return the Bayes table with its most probable rows marked. `names` selects, orders and labels the hypotheses."""
    most_probable = set(table.winners)
    names = names or {h: str(h) for h in table.prior}
    return Table(
        title,
        [heading, say("prior"), say("likelihood"), say("prior × likelihood"), say("posterior")],
        [[name, table.prior[h], table.likelihood[h], table.joint[h], table.posterior[h]] for h, name in names.items()],
        {row for row, h in enumerate(names) if h in most_probable},
    )


def rule_steps(
    table: BayesTable[Any], h: Any, symbol: str = "h", name: str = "", data: str = "D", density: bool = False
) -> list[Step]:
    """Return two steps, which work out the evidence and then the posterior of the hypothesis `h`.

    `symbol` and `data` stand for the hypothesis and the data in the formulas, and `name` for the hypothesis in the
    text. Set `density` if the likelihoods are probability densities.
    """
    p = "p" if density else "P"
    if len(table.prior) > MAX_TERMS_WITH_DOTS:
        terms = [rf"\sum_h P(h)\,{p}({data} \mid h)"]
    else:
        terms = [rf"{latex(prior)} \cdot {latex(table.likelihood[other])}" for other, prior in table.prior.items()]
    if len(terms) > MAX_TERMS_IN_FULL:
        terms[2:] = [r"\dots"]
    if density:
        explanation = say(
            "The evidence is the probability density of the data before you know which hypothesis holds, so it may be "
            "above 1: add prior × likelihood over all the hypotheses."
        )
    else:
        explanation = say(
            "The evidence is the chance of the data before you know which hypothesis holds: add prior × likelihood "
            "over all of them."
        )
    return [
        Step(explanation, rf"{p}({data}) = {' + '.join(terms)} = {latex(table.evidence)}"),
        Step(
            say("The posterior of {name} is its share of that sum.", name=name or h),
            rf"P({symbol} \mid {data}) = \frac{{P({symbol})\,{p}({data} \mid {symbol})}}{{{p}({data})}}"
            rf" = {latex(table.prior[h])} \cdot {latex(table.likelihood[h])} \div {latex(table.evidence)}"
            rf" = {latex(table.posterior[h])}",
        ),
    ]


def classic_slips(table: BayesTable[Any], h: Any, density: bool = False) -> list[Slip]:
    """Return the wrong answers that students typically give for the posterior of `h`, each with an id and a remark."""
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
