"""Overfitting, and the prior that cures it: what was in the basket?"""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from scipy.special import logsumexp

from bayesviz.arrays import Array
from bayesviz.cache import remember
from bayesviz.errors import InputError
from bayesviz.figures.baskets import heatmap
from bayesviz.inference.baskets import (
    LARGEST_BASKET,
    Basket,
    BasketPrior,
    basket_likelihood,
    basket_posterior,
    check_sample,
    log_likelihood_grid,
    next_red,
)
from bayesviz.inference.table import BayesTable
from bayesviz.language.messages import listed, quoted
from bayesviz.language.writing import Number, both, brief, decimal, latex
from bayesviz.lessons.bayes_rule import classic_slips, posterior_table, rule_steps
from bayesviz.lessons.controls import Choice, Count, Slider, Text, as_percent, steps
from bayesviz.lessons.counted import counted
from bayesviz.lessons.lesson import Answer, Frame, Lesson, Scene, Step, Table
from bayesviz.lessons.settings import Settings

LIMITS = (0, LARGEST_BASKET)
TOTALS = [*range(1, 13), 15, 20, 25, 30, 40, 60, 100, 150, 200]
WRITTEN_UP_TO = 12  # in larger grids no value fits its cell, so frames use floats


class Orchard(Settings):
    """The sample and the prior over baskets."""

    smallest = Count(
        "Smallest basket allowed",
        3,
        lambda s: range(1, max(s.largest, 2) + 1),
        limits=LIMITS,
        lead=True,
        help="The prior gives no belief to baskets with fewer apples than this.",
    )
    red = Count("Red apples drawn, R", 1, range(13), limits=LIMITS)
    green = Count("Green apples drawn, G", 2, range(13), limits=LIMITS)
    largest = Count(
        "Largest basket allowed", 8, TOTALS, limits=LIMITS, help="Without a bound the beliefs cannot add up to 1."
    )
    equal = Choice("Equally likely at first", "basket", {"basket": "Each basket", "total": "Each total"}, rare=True)
    total = Count("Favourite total", 6, TOTALS, limits=LIMITS, rare=True, when=lambda s: s.total_pull > 0)
    total_pull = Slider(
        "Pull of a favourite total",
        Fraction(0),
        steps(0, "0.9", "0.1"),
        show=as_percent,
        rare=True,
        decimals=2,
        help="The share of belief lost for each apple away from the favourite total.",
    )
    share = Slider(
        "Favourite share of red",
        Fraction(1, 2),
        steps(0, 1, "0.05"),
        show=as_percent,
        rare=True,
        decimals=2,
        when=lambda s: s.share_pull > 0,
    )
    share_pull = Count(
        "Pull of a favourite share",
        0,
        [0, 1, 2, 3, 5, 8, 12, 20, 30, 50, 100],
        rare=True,
        help="As if you had already seen this many apples in the favourite share.",
    )

    def keywords(self) -> dict[str, Any]:
        """What `basket_posterior` needs to know of the prior."""
        keywords: dict[str, Any] = {"totals": (self.smallest, self.largest), "equal": self.equal}
        if self.total_pull:
            keywords |= {"favourite_total": self.total, "total_pull": str(self.total_pull)}
        if self.share_pull:
            keywords |= {"favourite_share": str(self.share), "share_pull": self.share_pull}
        return keywords

    def table(self) -> BayesTable[Basket]:
        return basket_posterior(self.red, self.green, **self.keywords())


class AppleSettings(Orchard):
    duel = Text(
        "Duel of two baskets",
        "",
        placeholder="the best two; or 2,4 vs 1,5",
        help="Red, then green, for each.",
        rare=True,
    )


@dataclass(frozen=True)
class Grids:
    """Floats at [red, green]."""

    settings: Any
    prior: Array
    likelihood: Array
    posterior: Array
    winners: list[Basket]


@remember
def _log_likelihood(red: int, green: int, largest: int) -> Array:
    return log_likelihood_grid(red, green, largest)


def _exp(logs: Array) -> Array:
    """Keeps what is possible above 0, so that it still gets a shade."""
    return np.where(np.isfinite(logs), np.exp(np.maximum(logs, -700)), 0)


def compute(settings: Orchard) -> Grids:
    belief = BasketPrior(**settings.keywords())
    check_sample(settings.red, settings.green, belief)
    prior, likelihood = belief.log_grid(), _log_likelihood(settings.red, settings.green, settings.largest)
    joint = prior + likelihood
    winners = sorted(
        ((r, g) for r, g in np.argwhere(joint > joint.max() - 1e-10).tolist()), key=lambda basket: (sum(basket), basket)
    )
    return Grids(settings, _exp(prior), _exp(likelihood), _exp(joint - logsumexp(joint)), winners)


def named(basket: Basket) -> str:
    return f"({basket[0]},{basket[1]})"


def cell_text(value: Number) -> str:
    fraction = brief(value, 2)
    return (
        fraction if re.fullmatch(r"\d{1,3}(/\d{1,3})?", fraction) else decimal(value, 2).replace("0.", ".", value < 1)
    )


def _duellists(settings: AppleSettings) -> list[Basket]:
    counts = re.findall(r"-?\d+", settings.duel)
    if settings.duel.strip() and (len(counts) != 4 or not all(0 <= int(n) <= LARGEST_BASKET for n in counts)):
        raise InputError(
            f"A duel needs two baskets, as in 2,4 vs 1,5, with counts from 0 to {LARGEST_BASKET}; not "
            f"{quoted(settings.duel)}."
        )
    return [(int(red), int(green)) for red, green in zip(counts[::2], counts[1::2], strict=True)]


def frame(grids: Grids) -> Frame:
    settings, winners = grids.settings, grids.winners
    _duellists(settings)
    sample, best = (settings.red, settings.green), float(grids.posterior[winners[0]])
    texts: dict[str, dict[Basket, str]] = {"prior": {}, "likelihood": {}, "posterior": {}}
    chance = decimal(best)
    if settings.largest <= WRITTEN_UP_TO:
        table = settings.table()
        possible = [(red, green) for red, green in np.argwhere(grids.likelihood).tolist()]
        columns = table.prior, {basket: basket_likelihood(basket, *sample) for basket in possible}, table.posterior
        texts = {
            name: {b: cell_text(p) for b, p in column.items() if p} for name, column in zip(texts, columns, strict=True)
        }
        chance = both(table.posterior[winners[0]])
    if len(winners) > 1:
        verdict = f"{len(winners):,} baskets tie: {listed(map(named, winners), 4)}, each with posterior {chance}."
    else:
        verdict = (
            f"The winner is {named(winners[0])}: {winners[0][0]} red and {winners[0][1]} green, with posterior "
            f"{chance}."
        )
        verdict += " That is the sample itself: overfitting." * (winners[0] == sample)
    span = f"totals {settings.smallest}–{settings.largest}"
    return Frame(
        f"Drawn: {settings.red} red, {settings.green} green. {verdict}",
        [
            heatmap(f"Prior: {span}", grids.prior, "prior", texts=texts["prior"], box=(0, 0, 0.33, 1)),
            heatmap(
                "× Likelihood of the sample",
                grids.likelihood,
                "likelihood",
                texts=texts["likelihood"],
                box=(0.335, 0, 0.665, 1),
            ),
            heatmap(
                "→ Posterior",
                grids.posterior,
                "posterior",
                texts=texts["posterior"],
                outlined=winners,
                box=(0.67, 0, 1, 1),
            ),
        ],
        "Each cell is one basket (R₀, G₀) that the apples might have come from. A stronger shade means more probable, "
        "and the winners are outlined.",
    )


def _duel(table: BayesTable[Basket], first: Basket, second: Basket, sample: Basket) -> Table:
    def row(name: str, a: Fraction, b: Fraction) -> list[Any]:
        return [name, a, b, a / b if b else "infinite" if a else "undefined"]

    none = Fraction(0)
    return Table(
        "Duel",
        ["", named(first), named(second), "ratio"],
        [
            row("prior", table.prior.get(first, none), table.prior.get(second, none)),
            row(
                "likelihood (the ratio is the Bayes factor)",
                basket_likelihood(first, *sample),
                basket_likelihood(second, *sample),
            ),
            row("posterior", table.posterior.get(first, none), table.posterior.get(second, none)),
        ],
    )


def scene(grids: Grids) -> Scene:
    settings = grids.settings
    table, (red, green) = settings.table(), (settings.red, settings.green)
    ranked = sorted(table.prior, key=lambda basket: (-grids.posterior[basket].astype(np.float32), sum(basket), basket))
    first, second = _duellists(settings) or (ranked * 2)[:2]
    asked = first if first in table.prior else ranked[0]
    coming = {
        "averaged over all baskets": next_red(table.posterior, red, green),
        "by the winner alone" if len(table.winners) == 1 else "by the winners alone": next_red(
            dict.fromkeys(table.winners, Fraction(1)), red, green
        ),
    }
    size = f"from {settings.smallest} to " * (settings.smallest < settings.largest) + str(settings.largest)
    softened = ", before the pull of the favourites" * bool(settings.total_pull or settings.share_pull)
    keywords = ", ".join(f"{name}={value!r}" for name, value in settings.keywords().items())
    return Scene(
        setup=f"A basket holds {size} apples, red or green, with each "
        f"{settings.equal} equally likely{softened}. Drawing {counted(red + green, 'apple')} without replacement "
        f"gives {red} red and {green} green.",
        answer=Answer(
            f"What is the probability that the basket held {asked[0]} red and {asked[1]} green?",
            table.posterior[asked],
            classic_slips(table, asked),
        ),
        tables=[
            posterior_table(
                table, "basket (red, green)", {basket: named(basket) for basket in ranked}, "Baskets, ranked"
            ),
            _duel(table, first, second, (red, green)),
            Table(
                "The next apple, if one is left",
                ["prediction", "chance of red"],
                [[name, "no apple is left" if p is None else p] for name, p in coming.items()],
            ),
        ],
        working=[
            Step(
                f"Write D for the sample and h for a basket. The likelihood of {named(asked)} counts the ways to pick "
                "these apples from it, out of all ways to pick that many. A bracket of n over r is the number of ways "
                "to choose r of n.",
                rf"P(D \mid h) = \binom{{{asked[0]}}}{{{red}}} \binom{{{asked[1]}}}{{{green}}} \div "
                rf"\binom{{{sum(asked)}}}{{{red + green}}}"
                rf" = {latex(table.likelihood[asked])}",
            ),
            *rule_steps(table, asked, "h", named(asked)),
        ],
        script=f"table = bv.basket_posterior(red={red}, green={green}, {keywords})\n"
        f"print(table, table.winners, bv.next_red(table.posterior, {red}, {green}), sep='\\n')\nanswer = "
        f"table.posterior[{asked}]",
    )


def prompts(settings: AppleSettings) -> dict[str, str]:
    red, green = settings.red, settings.green
    fuller, offered = min(max(2 * (red + green), 2), settings.largest), {}
    if fuller > red + green:
        offered[f"Allow only baskets of {fuller} or more"] = f"smallest={fuller}"
    if (red, green) == (1, 2) and settings.largest >= 5:
        offered["Allow baskets from 5, where three can tie"] = "smallest=5"
    if 0 < 4 * (red + green) <= LARGEST_BASKET:
        largest = min(max(settings.largest, 4 * (red + green) + 8), LARGEST_BASKET)
        label = f"Draw {4 * red} red and {4 * green} green, of up to {largest}: is it cured?"
        offered[label] = f"red={4 * red}&green={4 * green}&largest={largest}"
    return offered


def exercise(stream: np.random.RandomState) -> dict[str, Any]:
    drawn = int(stream.randint(2, 5))
    red, smallest = int(stream.randint(drawn + 1)), drawn + int(stream.randint(1, 4))
    largest = smallest + int(stream.randint(2))
    asked = red + int(stream.randint(smallest - drawn + 1))
    duel = f"{asked},{smallest - asked} vs {red},{largest - red}"
    return {"red": red, "green": drawn - red, "smallest": smallest, "largest": largest, "duel": duel}


LESSON = Lesson(
    "apples",
    "Apples",
    "What was in the basket?",
    settings=AppleSettings,
    compute=compute,
    frame=frame,
    scene=scene,
    sketch=lambda grids: [heatmap("Prior", grids.prior, "prior")],
    exercise=exercise,
    cover=2,
    picture="Three heatmaps over the basket’s red and green apples: the prior, the likelihood and the posterior, "
    "with the winning baskets outlined.",
    idea="Learning means choosing among hypotheses. The basket that explains the sample best is the sample itself, "
    "with nothing left over: it fits perfectly and predicts nothing. That is overfitting. A prior that expects "
    "fuller baskets cures it.",
    mistake="Expecting more data to cure this. A basket equal to the sample has likelihood 1 however large the "
    "sample is, so it wins for as long as the prior allows it and treats all baskets alike.",
    prompts=prompts,
    examples={
        "Totals 3–8": "",
        "Totals 6–8, and a duel": "smallest=6&duel=2,4 vs 1,5",
        "Any total, up to a bound of 200": "smallest=1&largest=200",
        "A soft preference for 9 apples": "largest=12&total=9&total_pull=0.4",
        "A soft preference for mostly red": "smallest=6&share=0.8&share_pull=12",
    },
)
