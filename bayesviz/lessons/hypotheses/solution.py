"""Applies Bayes' rule to each observation in turn, and writes out the tables and the worked solution."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from bayesviz import kit
from bayesviz.inference.table import BayesTable
from bayesviz.kit import say
from bayesviz.lessons.hypotheses.likelihoods import are_densities, check_digits
from bayesviz.lessons.hypotheses.settings import HypothesesSettings

MAX_WRITTEN_FACTORS = 6
OddsRow = tuple[str, Fraction, Fraction]  # a label, and the two sides of a ratio


@dataclass(frozen=True)
class HypothesesResult:
    settings: HypothesesSettings
    likelihoods: dict[str, dict[str, Fraction]]  # by observation and then hypothesis; only those that are switched on
    history: list[BayesTable[str]]  # the Bayes table before any observation, and after each
    densities: list[str]  # the observations whose likelihoods are probability densities
    target: str  # the hypothesis that the question asks about: the one whose prior or likelihood the slider sets

    @property
    def table(self) -> BayesTable[str]:
        return self.history[-1]

    def rival(self) -> str:
        """The most probable hypothesis other than the target."""
        return max((name for name in self.table.prior if name != self.target), key=self.table.joint.__getitem__)

    def odds(self) -> list[OddsRow]:
        """The prior odds of the target to its rival, each likelihood ratio, and the posterior odds."""
        rival = self.rival()
        rows = [
            (say("prior odds"), self.table.prior),
            *((kit.concatenated("× ", name), column) for name, column in self.likelihoods.items()),
            (say("= posterior odds"), self.table.joint),
        ]
        return [(label, values[self.target], values[rival]) for label, values in rows]


def compute(settings: HypothesesSettings) -> HypothesesResult:
    names = settings.names()
    observations = settings.observations()
    columns = settings.observed_columns()
    prior = dict(zip(names, settings.priors(), strict=True))
    likelihoods = {observations[n]: dict(zip(names, settings.likelihoods(n), strict=True)) for n in columns}
    check_digits(column.values() for column in likelihoods.values())
    # Before any observation, every likelihood is 1.
    history = [kit.update(prior, dict.fromkeys(names, 1))]
    for observation, column in likelihoods.items():
        product = {name: history[-1].likelihood[name] * column[name] for name in names}
        if not any(prior[name] * product[name] for name in names):
            raise kit.InputError(
                say(
                    "The posterior is undefined: no hypothesis that is still possible allows {observation}.",
                    observation=kit.quoted(observation),
                )
            )
        history.append(kit.update(prior, product))
    densities = [observations[n] for n in columns if are_densities(settings.typed_likelihoods(n))]
    return HypothesesResult(settings, likelihoods, history, densities, target=names[settings.slider_cell().row])


def ratio_text(first: Fraction, second: Fraction) -> str:
    """The ratio in lowest terms, such as 1 : 99, or as a decimal if those terms are long."""
    if not first or not second:
        return f"{int(bool(first))} : {int(bool(second))}"
    ratio = first / second
    if kit.is_short_fraction(ratio):
        return kit.Numeral(f"{ratio.numerator:,} : {ratio.denominator:,}")
    return kit.Numeral(f"{kit.decimal(ratio)} : 1")


def _setup(has_densities: bool) -> str:
    if has_densities:
        return say(
            "Exactly one of these hypotheses is true. The table gives the prior of each. Each further column is "
            "something that you have observed, with its probability or probability density if that hypothesis is true."
        )
    return say(
        "Exactly one of these hypotheses is true. The table gives the prior of each. Each further column is "
        "something that you have observed, with its probability if that hypothesis is true."
    )


def _tables(result: HypothesesResult) -> list[kit.Table]:
    odds: list[list[Any]] = [[*row, ratio_text(*row[1:])] for row in result.odds()]
    tables = [
        kit.posterior_table(result.table),
        kit.Table(say("Odds × likelihood ratio"), ["", result.target, result.rival(), say("ratio")], odds),
    ]
    if len(result.likelihoods) > 1:
        steps = zip(result.likelihoods, result.history[1:], strict=True)
        rows: list[list[Any]] = [[observation, *table.posterior.values()] for observation, table in steps]
        headings = [say("observation"), *result.table.prior]
        tables.append(kit.Table(say("Posterior after each observation"), headings, rows))
    return tables


def scene(result: HypothesesResult) -> kit.Scene:
    table = result.table
    target = result.target
    has_densities = bool(result.densities)
    columns = result.likelihoods.values()
    given: list[list[Any]] = [[h, prior, *(column[h] for column in columns)] for h, prior in table.prior.items()]
    factors = [kit.latex(column[target]) for column in columns]
    product = r" \cdot ".join(factors) + " = " if 1 < len(factors) <= MAX_WRITTEN_FACTORS else ""
    return kit.Scene(
        setup=_setup(has_densities),
        given=[kit.Table(say("The problem"), [say("hypothesis"), say("prior"), *result.likelihoods], given)],
        answer=kit.Probability(
            say("What is the probability of {name} now?", name=kit.quoted(target)),
            table.posterior[target],
            kit.classic_slips(table, target, has_densities),  # typical wrong answers
            hint=say(
                "Multiply all the numbers in each row. Then divide this row’s product by the sum of all the products."
            ),
        ),
        tables=_tables(result),
        working=[
            kit.Step(
                say(
                    "Write h for {name}, and D for all that was observed. Its likelihood is the product of those of "
                    "the observations.",
                    name=kit.quoted(target),
                ),
                rf"{'p' if has_densities else 'P'}(D \mid h) = {product}{kit.latex(table.likelihood[target])}",
            ),
            *kit.rule_steps(table, target, "h", kit.quoted(target), density=has_densities),
        ],
        script=kit.code(
            """
            table = bv.update({prior!r}, dict.fromkeys({names!r}, 1))
            for likelihoods in {observed!r}:
                table = bv.update(table.posterior, dict(zip(table.prior, likelihoods)))
            print(table.posterior)
            answer = table.posterior[{target!r}]
            """,
            prior={name: kit.exact_argument(p) for name, p in table.prior.items()},
            names=list(table.prior),
            observed=[list(map(kit.exact_argument, column.values())) for column in columns],
            target=target,
        ),
    )
