"""A problem of one's own, solved: its picture, its tables and its working."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.inference.table import BayesTable, update
from bayesviz.kit import plural, say
from bayesviz.lessons.hypotheses.figures import area_panel, odds_panel, ratio_text, tone_of
from bayesviz.lessons.hypotheses.handles import likelihood_handles, prior_handles
from bayesviz.lessons.hypotheses.likelihoods import check_digits, rounded_up
from bayesviz.lessons.hypotheses.settings import OwnSettings
from bayesviz.topics.history import history_panel


@dataclass(frozen=True)
class Problem:
    settings: OwnSettings
    observed: dict[str, list[Fraction]]  # each observation that is on, with its likelihoods
    tables: list[BayesTable[str]]  # before any of them, and after each
    densities: list[str]  # those of the observed whose likelihoods are probability densities

    @property
    def table(self) -> BayesTable[str]:
        return self.tables[-1]

    @property
    def asked(self) -> str:
        return self.settings.names()[self.settings.slid()[0]]

    def odds(self) -> tuple[str, list[tuple[str, Fraction, Fraction]]]:
        """The strongest rival of the hypothesis that is asked about, and the steps from prior to posterior odds."""
        table, names = self.table, list(self.table.prior)
        rival = max((name for name in names if name != self.asked), key=table.joint.__getitem__)
        first, second = names.index(self.asked), names.index(rival)
        return rival, [
            (say("prior odds"), table.prior[self.asked], table.prior[rival]),
            *((kit.concatenated("× ", name), each[first], each[second]) for name, each in self.observed.items()),
            (say("= posterior odds"), table.joint[self.asked], table.joint[rival]),
        ]


def compute(settings: OwnSettings) -> Problem:
    names, observations = settings.names(), settings.observations()
    prior = dict(zip(names, settings.priors(), strict=True))
    observed = {observations[number]: settings.likelihoods(number) for number in settings.observed()}
    check_digits(observed.values())
    tables = [update(prior, dict.fromkeys(names, 1))]
    for observation, likelihoods in observed.items():
        together = {name: tables[-1].likelihood[name] * each for name, each in zip(names, likelihoods, strict=True)}
        if not any(prior[name] * together[name] for name in names):
            raise kit.InputError(
                say(
                    "The posterior is undefined: no hypothesis that is still possible allows {observation}.",
                    observation=kit.quoted(observation),
                )
            )
        tables.append(update(prior, together))
    densities = [observations[number] for number in settings.observed() if settings.has_densities(number)]
    return Problem(settings, observed, tables, densities)


def _headline(problem: Problem) -> str:
    table, seen = problem.table, len(problem.observed)
    fields = {
        "winners": kit.listed(map(kit.shorten, table.winners), 4),
        "chance": kit.both(table.posterior[table.winners[0]]),
    }
    if len(table.winners) > 1:
        verdict = say("There is a tie between {winners}, each at {chance}.", **fields)
    else:
        verdict = say("The most probable is {winners}, at {chance}.", **fields)
    if not seen:
        return kit.sentences(say("Nothing is observed yet."), verdict)
    observations = (
        kit.listed(map(kit.quoted, problem.observed))
        if seen <= 2
        else plural("{n} observation", "{n} observations", seen)
    )
    return kit.sentences(say("Given: {observations}.", observations=observations), verdict)


def _top(problem: Problem) -> Fraction:
    """The top of the likelihood's axis. It stays at 1 while that suits the values, and otherwise goes by 1, 2 and 5."""
    settings, highest = problem.settings, max(problem.table.likelihood.values())
    if problem.densities and settings.observed() == [settings.slid()[1]]:
        highest = max(highest, settings.slider_end())  # so that the axis stays still under the slider
    return Fraction(1) if Fraction(1, 10) <= highest <= 1 else rounded_up(highest)


def _note(problem: Problem) -> str:
    if problem.densities:
        return say(
            "A value above 1 was typed under {observations}, so those likelihoods are read as probability densities. "
            "If you meant per cent, add the % sign. A density is not a probability and has no complement 1 − p: "
            "switching an observation off only leaves it out.",
            observations=kit.listed(map(kit.quoted, problem.densities), 3),
        )
    return say(
        "Observations are taken as independent given the hypothesis, so their likelihoods multiply and their order "
        "does not matter. Your own problem goes in the table below."
    )


def frame(problem: Problem) -> kit.Frame:
    table, names, (rival, odds) = problem.table, list(problem.table.prior), problem.odds()
    top = _top(problem)
    handles = [*prior_handles(problem.settings, table), *likelihood_handles(problem.settings, table, top)]
    history = np.array([[float(p) for p in each.posterior.values()] for each in problem.tables])
    split = min(0.25 + 0.045 * len(names), 0.6)
    panels = [
        area_panel(table, top, handles, (0, 0, 0.4, 1), density=bool(problem.densities)),
        kit.chance_bars(
            say("Posterior: each area as a share of them all"),
            table.posterior,
            tones=[tone_of(i) for i in range(len(names))],
            box=(0.42, 0, 1, split),
        ),
        odds_panel(odds, (problem.asked, rival), (0.42, split + 0.02, 0.71, 1)),
        replace(
            history_panel(
                say("After each observation"), history, names, say("observations"), (0.73, split + 0.02, 1, 1)
            ),
            legend=len(names) <= 4,
        ),  # the bars have the same colours
    ]
    return kit.Frame(_headline(problem), panels, _note(problem))


def _setup(density: bool) -> str:
    if density:
        return say(
            "Exactly one of these hypotheses is true. The table gives the prior of each. Each further column is "
            "something that you have observed, with its probability or probability density if that hypothesis is true."
        )
    return say(
        "Exactly one of these hypotheses is true. The table gives the prior of each. Each further column is "
        "something that you have observed, with its probability if that hypothesis is true."
    )


def scene(problem: Problem) -> kit.Scene:
    table, asked, (rival, odds) = problem.table, problem.asked, problem.odds()
    names, density = list(table.prior), bool(problem.densities)
    given: list[list[Any]] = [
        [name, table.prior[name], *(each[i] for each in problem.observed.values())] for i, name in enumerate(names)
    ]
    tables = [
        kit.posterior_table(table),
        kit.Table(
            say("Odds × likelihood ratio"),
            ["", asked, rival, say("ratio")],
            [[name, a, b, ratio_text(a, b)] for name, a, b in odds],
        ),
    ]
    if len(problem.observed) > 1:
        after: list[list[Any]] = [
            [name, *each.posterior.values()] for name, each in zip(problem.observed, problem.tables[1:], strict=True)
        ]
        tables.append(kit.Table(say("Posterior after each observation"), [say("observation"), *names], after))
    factors = [kit.latex(each[names.index(asked)]) for each in problem.observed.values()]
    product = r" \cdot ".join(factors) + " = " if 1 < len(factors) <= 6 else ""
    return kit.Scene(
        setup=_setup(density),
        given=[kit.Table(say("The problem"), [say("hypothesis"), say("prior"), *problem.observed], given)],
        answer=kit.Probability(
            say("What is the probability of {name} now?", name=kit.quoted(asked)),
            table.posterior[asked],
            kit.classic_slips(table, asked, density),
            hint=say(
                "Multiply all the numbers in each row. Then divide this row’s product by the sum of all the products."
            ),
        ),
        tables=tables,
        working=[
            kit.Step(
                say(
                    "Write h for {name}, and D for all that was observed. Its likelihood is the product of those of "
                    "the observations.",
                    name=kit.quoted(asked),
                ),
                rf"{'p' if density else 'P'}(D \mid h) = {product}{kit.latex(table.likelihood[asked])}",
            ),
            *kit.rule_steps(table, asked, "h", kit.quoted(asked), density=density),
        ],
        script=kit.code(
            """
            table = bv.update({prior!r}, dict.fromkeys({names!r}, 1))
            for likelihoods in {observed!r}:
                table = bv.update(table.posterior, dict(zip(table.prior, likelihoods)))
            print(table.posterior)
            answer = table.posterior[{asked!r}]
            """,
            prior={name: kit.exact_argument(p) for name, p in table.prior.items()},
            names=names,
            observed=[list(map(kit.exact_argument, each)) for each in problem.observed.values()],
            asked=asked,
        ),
    )
