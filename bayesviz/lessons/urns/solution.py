"""Computes the posterior over the urns, and writes out the tables and the worked solution."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from bayesviz import kit
from bayesviz.inference.table import BayesTable
from bayesviz.inference.urns import Urns
from bayesviz.kit import plural, say, say_as
from bayesviz.lessons.urns.mystery import MysterySettings, draw_from_hidden_urn
from bayesviz.lessons.urns.settings import DrawSettings, read_urns

MAX_EXACT_DRAWS = 20  # After more draws no fraction is short enough to show, so floats are used.
MAX_LISTED_DRAWS = 8
MAX_WRITTEN_FACTORS = 6


@dataclass(frozen=True)
class UrnsResult:
    settings: MysterySettings
    urns: Urns
    prior: list[Fraction]
    table: BayesTable[int]
    log_history: kit.Array  # the log posterior of each urn (columns) before the first draw and after each (rows)
    hidden_urn: int | None  # the urn that the visitor must find in the mystery game, or None outside that game

    def contents(self) -> dict[str, Counter[str]]:
        return dict(zip(self.settings.headings(), self.urns.contents, strict=True))


def compute(settings: MysterySettings) -> UrnsResult:
    hidden_urn, draws = draw_from_hidden_urn(settings) if settings.mystery else (None, settings.draws)
    urns = read_urns(settings.with_values(draws=draws).only(DrawSettings))
    prior = settings.all_priors()
    return UrnsResult(settings, urns, prior, urns.table(prior), urns.history(prior), hidden_urn)


def draw_counts_text(urns: Urns) -> str:
    """The draws in words, such as "2 red and 1 black"."""
    return kit.listed(say("{balls:,} {colour}", balls=n, colour=colour) for colour, n in Counter(urns.draws).items())


def _likelihood_latex(urns: Urns, urn: int) -> str:
    """The likelihood as a product and its value, or as the value alone if the product would not help."""
    balls = urns.contents[urn]
    total = balls.total()
    value = kit.latex(urns.likelihood[urn])
    factors = []
    if total and urns.replace:
        for colour, times in Counter(urns.draws).items():
            factor = rf"\frac{{{balls[colour]}}}{{{total}}}"
            factors.append(factor if times == 1 else rf"\left({factor}\right)^{{{times}}}")
    elif urns.likelihood[urn] and len(urns.draws) <= MAX_WRITTEN_FACTORS:
        # Without replacement, the t earlier draws have left fewer balls of this colour, and fewer in all.
        for t, colour in enumerate(urns.draws):
            factors.append(rf"\frac{{{balls[colour] - urns.draws[:t].count(colour)}}}{{{total - t}}}")
    product = r" \cdot ".join(factors)
    return value if product in ("", value) else f"{product} = {value}"


def _history_table(result: UrnsResult) -> kit.Table:
    urns = result.urns
    rows: list[list[Any]] = []
    for t, colour in enumerate(kit.interruptible(urns.draws), 1):
        if t <= MAX_EXACT_DRAWS:
            likelihood = Urns(urns.contents, urns.draws[:t], urns.replace).likelihood
            rows.append([t, colour, *BayesTable(result.table.prior, likelihood).posterior.values()])
        else:
            rows.append([t, colour, *kit.decimals_from_logs(result.log_history[t])])
    headings = [say_as("of a ball", "draw"), say("colour"), *result.settings.headings()]
    return kit.Table(say("Posterior after each draw"), headings, rows)


def _setup(urns: Urns) -> str:
    picked = plural(
        "One of {n} urn is picked by the priors in the table.",
        "One of {n} urns is picked by the priors in the table.",
        len(urns.contents),
    )
    draws = kit.listed(urns.draws, MAX_LISTED_DRAWS) if len(urns.draws) <= MAX_LISTED_DRAWS else draw_counts_text(urns)
    if not urns.draws:
        return kit.sentences(picked, say("Nothing is drawn from it yet."))
    if urns.replace:
        return kit.sentences(picked, say("Drawing from it with replacement gives {draws}.", draws=draws))
    return kit.sentences(picked, say("Drawing from it without replacement gives {draws}.", draws=draws))


def scene(result: UrnsResult) -> kit.Scene:
    urns = result.urns
    table = result.table
    target = result.settings.slider_urn()  # The question is about the urn whose prior the slider sets.
    names = dict(enumerate(result.settings.headings()))
    contents: list[list[Any]] = [[names[i], *urn.values(), result.prior[i]] for i, urn in enumerate(urns.contents)]
    tables = [kit.posterior_table(table, say("urn"), names)]
    if len(urns.draws) > 1:
        tables.append(_history_table(result))
    if urns.replace:
        how_to_multiply = say("This is the likelihood: multiply the chance of each ball in turn, with replacement.")
    else:
        how_to_multiply = say("This is the likelihood: multiply the chance of each ball in turn, without replacement.")
    return kit.Scene(
        setup=_setup(urns),
        given=[kit.Table(say("The urns"), [say("urn"), *urns.colours, say("prior")], contents)],
        answer=kit.Probability(
            say("What is the probability that it is {urn}?", urn=result.settings.urn_name(target)),
            table.posterior[target],
            kit.classic_slips(table, target),  # typical wrong answers
            hint=say(
                "For each urn, multiply its prior by the chance of these draws from it. Then divide this urn’s product "
                "by the sum of all the products."
            ),
        ),
        tables=tables,
        working=[
            kit.Step(
                kit.sentences(
                    say("Write D for the draws, and P(D | U) for “the probability of D, given that the urn is U”."),
                    how_to_multiply,
                ),
                r" \qquad ".join(rf"P(D \mid U_{{{i + 1}}}) = {_likelihood_latex(urns, i)}" for i in names),
            ),
            *kit.rule_steps(table, target, f"U_{{{target + 1}}}", result.settings.urn_name(target)),
        ],
        script=kit.code(
            """
            urns = {contents!r}
            table = bv.urn_posterior(urns, draws={urns.draws!r}, prior={prior!r}, replace={urns.replace})
            print(table)
            answer = table.posterior[{target}]
            """,
            contents=[dict(urn) for urn in urns.contents],
            urns=urns,
            prior=[str(p) for p in result.prior],
            target=target,
        ),
    )
