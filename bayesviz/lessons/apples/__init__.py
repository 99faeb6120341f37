"""Overfitting, and the prior that cures it: what was in the basket?"""

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from scipy.special import logsumexp

from bayesviz.arrays import Array
from bayesviz.cache import remember
from bayesviz.errors import InputError
from bayesviz.inference.baskets import (
    LARGEST_BASKET,
    Basket,
    BasketPrior,
    basket_likelihood,
    check_sample,
    log_likelihood_grid,
    next_red,
)
from bayesviz.inference.table import BayesTable
from bayesviz.kit.bayes_rule import classic_slips, posterior_table, rule_steps
from bayesviz.kit.cells import Point
from bayesviz.kit.controls import Text
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.scene import Frame, Probability, Scene, Step, Table, code, keywords
from bayesviz.kit.view import Action, View
from bayesviz.language.messages import listed, plural, quoted, say, sentences
from bayesviz.language.writing import Number, both, brief, decimal, latex
from bayesviz.lessons.apples.figures import basket_panel, picker, sample_panel
from bayesviz.lessons.apples.story import STORY
from bayesviz.topics.baskets.heatmap import heatmap
from bayesviz.topics.baskets.settings import BasketSettings

WRITTEN_UP_TO = 12  # in larger grids no value fits its cell, so frames use floats


class AppleSettings(BasketSettings):
    basket = Point(say("The basket that was clicked"), (), when=False)
    duel = Text(
        say("Duel of two baskets"),
        "",
        placeholder=say("the best two; or 2,4 vs 1,5"),
        help=say("Red, then green, for each."),
        rare=True,
    )


@dataclass(frozen=True)
class Grids:
    """Floats at [red, green]."""

    settings: AppleSettings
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


def compute(settings: AppleSettings) -> Grids:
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
    """In as few characters as will do."""
    if isinstance(value, Fraction) and max(value.numerator, value.denominator) < 1_000:
        return brief(value)
    return decimal(value, 2).replace("0.", ".", 1) if value < 1 else decimal(value, 2)


def _duellists(settings: AppleSettings) -> list[Basket]:
    counts = re.findall(r"-?\d+", settings.duel)
    if settings.duel.strip() and (len(counts) != 4 or not all(0 <= int(n) <= LARGEST_BASKET for n in counts)):
        raise InputError(
            say(
                "A duel needs two baskets, as in 2,4 vs 1,5, with counts from 0 to {most}; not {text}.",
                most=LARGEST_BASKET,
                text=quoted(settings.duel),
            )
        )
    return [(int(red), int(green)) for red, green in zip(counts[::2], counts[1::2], strict=True)]


def _verdict(winners: list[Basket], sample: Basket, chance: str) -> str:
    if len(winners) > 1:
        return plural(
            "{n:,} basket ties: {baskets}, with posterior {chance}.",
            "{n:,} baskets tie: {baskets}, each with posterior {chance}.",
            len(winners),
            baskets=listed(map(named, winners), 4),
            chance=chance,
        )
    (red, green), overfitted = winners[0], say("That is the sample itself: overfitting.")
    return sentences(
        say(
            "The winner is {basket}: {red} red and {green} green, with posterior {chance}.",
            basket=named(winners[0]),
            red=red,
            green=green,
            chance=chance,
        ),
        overfitted if winners[0] == sample else "",
    )


def _picked(settings: AppleSettings) -> Basket | None:
    """Unless the grid has since become too small for it."""
    if not settings.basket:
        return None
    red, green = map(round, settings.basket)
    return (red, green) if min(red, green) >= 0 and max(red, green) <= settings.largest else None


def _reason(grids: Grids, basket: Basket) -> str:
    settings, name = grids.settings, named(basket)
    if not settings.smallest <= sum(basket) <= settings.largest:
        return say(
            "The prior allows totals {smallest}–{largest}, and {basket} has {total}. So its posterior is 0, however "
            "well it fits.",
            smallest=settings.smallest,
            largest=settings.largest,
            basket=name,
            total=sum(basket),
        )
    if basket[0] < settings.red or basket[1] < settings.green:
        return say(
            "{basket} lacks some of the apples that were drawn. So its likelihood is 0, and so is its posterior.",
            basket=name,
        )
    ways, fitting = (
        math.comb(sum(basket), settings.red + settings.green),
        math.comb(basket[0], settings.red) * math.comb(basket[1], settings.green),
    )
    return say(
        "Of the ways to draw this many apples from {basket}, {fitting} in {ways} give this sample: a likelihood of "
        "{likelihood}. Times its prior of {prior}, and rescaled, that is a posterior of {posterior}.",
        basket=name,
        fitting=decimal(fitting),
        ways=decimal(ways),
        likelihood=brief(Fraction(fitting, ways)),
        prior=decimal(float(grids.prior[basket])),
        posterior=decimal(float(grids.posterior[basket])),
    )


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
    prior = say("Prior: totals {smallest}–{largest}", smallest=settings.smallest, largest=settings.largest)
    picked = _picked(settings)
    shown = picked or winners[0]
    over = {name: picker(name, shown, settings.largest, bool(picked)) for name in texts}
    return Frame(
        sentences(
            say("Drawn: {red} red, {green} green.", red=settings.red, green=settings.green),
            _verdict(winners, sample, chance),
        ),
        [
            heatmap(prior, grids.prior, "prior", texts=texts["prior"], over=over["prior"], box=(0, 0, 0.33, 0.81)),
            heatmap(
                say("× Likelihood of the sample"),
                grids.likelihood,
                "likelihood",
                texts=texts["likelihood"],
                over=over["likelihood"],
                box=(0.335, 0, 0.665, 0.81),
            ),
            heatmap(
                say("→ Posterior"),
                grids.posterior,
                "posterior",
                texts=texts["posterior"],
                outlined=winners,
                over=over["posterior"],
                first=True,
                box=(0.67, 0, 1, 0.81),
            ),
            sample_panel(sample, (0, 0.82, 0.48, 1)),
            basket_panel(shown, sample, (0.5, 0.82, 1, 1)),
        ],
        say(
            "Each cell is one basket (R₀, G₀) that the apples might have come from. A stronger shade means more "
            "probable, and the winners are outlined. Click a cell to see why it scores as it does."
        ),
        _reason(grids, picked) if picked else "",
    )


def _duel(table: BayesTable[Basket], first: Basket, second: Basket, sample: Basket) -> Table:
    def row(name: str, a: Fraction, b: Fraction) -> list[Any]:
        return [name, a, b, a / b if b else say("infinite") if a else say("undefined")]

    none = Fraction(0)
    return Table(
        say("Duel"),
        ["", named(first), named(second), say("ratio")],
        [
            row(say("prior"), table.prior.get(first, none), table.prior.get(second, none)),
            row(
                say("likelihood (the ratio is the Bayes factor)"),
                basket_likelihood(first, *sample),
                basket_likelihood(second, *sample),
            ),
            row(say("posterior"), table.posterior.get(first, none), table.posterior.get(second, none)),
        ],
    )


def _setup(settings: AppleSettings) -> str:
    size = plural("{n} apple", "{n} apples", settings.largest)
    if settings.smallest < settings.largest:
        size = plural(
            "from {least} to {n} apple", "from {least} to {n} apples", settings.largest, least=settings.smallest
        )
    if settings.equal == "basket":
        prior = say("A basket holds {size}, red or green, with each basket equally likely.", size=size)
    else:
        prior = say("A basket holds {size}, red or green, with each total equally likely.", size=size)
    return sentences(
        prior,
        say("The prior then leans towards the favourites.") if settings.total_pull or settings.share_pull else "",
        plural(
            "Drawing {n} apple without replacement gives {red} red and {green} green.",
            "Drawing {n} apples without replacement gives {red} red and {green} green.",
            settings.red + settings.green,
            red=settings.red,
            green=settings.green,
        ),
    )


def scene(grids: Grids) -> Scene:
    settings = grids.settings
    table, (red, green) = settings.table(), (settings.red, settings.green)
    ranked = sorted(table.prior, key=lambda basket: (-grids.posterior[basket].astype(np.float32), sum(basket), basket))
    first, second = _duellists(settings) or (ranked * 2)[:2]
    asked = first if first in table.prior else ranked[0]
    coming = {
        say("averaged over all baskets"): next_red(table.posterior, red, green),
        say("by the winner alone") if len(table.winners) == 1 else say("by the winners alone"): next_red(
            dict.fromkeys(table.winners, Fraction(1)), red, green
        ),
    }
    return Scene(
        setup=_setup(settings),
        answer=Probability(
            say(
                "What is the probability that the basket held {red} red and {green} green?",
                red=asked[0],
                green=asked[1],
            ),
            table.posterior[asked],
            classic_slips(table, asked),
            hint=say(
                "List the baskets that are allowed. For each, find the share of all ways to draw that give this "
                "sample. Divide this basket’s share by their sum."
            ),
        ),
        tables=[
            posterior_table(
                table, say("basket (red, green)"), {basket: named(basket) for basket in ranked}, say("Baskets, ranked")
            ),
            _duel(table, first, second, (red, green)),
            Table(
                say("The next apple, if one is left"),
                [say("prediction"), say("chance of red")],
                [[name, say("no apple is left") if p is None else p] for name, p in coming.items()],
            ),
        ],
        working=[
            Step(
                say(
                    "Write D for the sample and h for a basket. The likelihood of {basket} counts the ways to pick "
                    "these apples from it, out of all ways to pick that many. A bracket of n over r is the number of "
                    "ways to choose r of n.",
                    basket=named(asked),
                ),
                rf"P(D \mid h) = \binom{{{asked[0]}}}{{{red}}} \binom{{{asked[1]}}}{{{green}}} \div "
                rf"\binom{{{sum(asked)}}}{{{red + green}}}"
                rf" = {latex(table.likelihood[asked])}",
            ),
            *rule_steps(table, asked, "h", named(asked)),
        ],
        script=code(
            """
            table = bv.basket_posterior(red={red}, green={green}, {prior})
            print(table, table.winners, bv.next_red(table.posterior, {red}, {green}), sep='\\n')
            answer = table.posterior[{asked}]
            """,
            red=red,
            green=green,
            prior=keywords(settings.keywords()),
            asked=asked,
        ),
    )


def prompts(settings: AppleSettings) -> list[Action]:
    red, green, drawn = settings.red, settings.green, settings.red + settings.green
    fuller, offered = min(max(2 * drawn, 2), settings.largest), []
    if fuller > drawn:
        offered.append(Action("fuller", say("Allow only baskets of {size} or more", size=fuller), smallest=fuller))
    if (red, green) == (1, 2) and settings.largest >= 5:
        offered.append(Action("tie", say("Allow baskets from 5, where three can tie"), smallest=5))
    if 0 < 4 * drawn <= LARGEST_BASKET:
        more = {
            "red": 4 * red,
            "green": 4 * green,
            "largest": min(max(settings.largest, 4 * drawn + 8), LARGEST_BASKET),
        }
        label = say("Draw {red} red and {green} green, of up to {largest}: is it cured?", **more)
        offered.append(Action(f"draw {4 * drawn}", label, **more))
    return offered


def exercise(stream: np.random.RandomState) -> dict[str, Any]:
    drawn = int(stream.randint(2, 5))
    red, smallest = int(stream.randint(drawn + 1)), drawn + int(stream.randint(1, 4))
    largest = smallest + int(stream.randint(2))
    asked = red + int(stream.randint(smallest - drawn + 1))
    duel = f"{asked},{smallest - asked} vs {red},{largest - red}"
    return {"red": red, "green": drawn - red, "smallest": smallest, "largest": largest, "duel": duel}


VIEW = View(
    say("What was in the basket?"),
    settings=AppleSettings,
    compute=compute,
    frame=frame,
    scene=scene,
    sketch=lambda grids: [heatmap(say("Prior"), grids.prior, "prior")],
    exercise=exercise,
    problem=say(
        "You reach into a covered basket of red and green apples, and take a few out. What was in the basket, counting "
        "those that you cannot see?"
    ),
    picture=say(
        "Three heatmaps over the basket’s red and green apples: the prior, the likelihood and the posterior, with the "
        "winning baskets outlined."
    ),
    idea=say(
        "Learning means choosing among hypotheses. The basket that explains the sample best is the sample itself, with "
        "nothing left over: it fits perfectly and predicts nothing. That is overfitting. A prior that expects fuller "
        "baskets cures it."
    ),
    mistake=say(
        "Expecting more data to cure this. A basket equal to the sample has likelihood 1 however large the sample is, "
        "so it wins for as long as the prior allows it and treats all baskets alike."
    ),
    prompts=prompts,
)
LESSON = Lesson(
    "apples",
    say("Apples"),
    VIEW,
    cover=2,
    story=STORY,
    examples={
        say("Totals 3–8"): "",
        say("Totals 6–8, and a duel"): "smallest=6&duel=2,4 vs 1,5",
        say("Any total, up to a bound of 200"): "smallest=1&largest=200",
        say("A soft preference for 9 apples"): "largest=12&total=9&total_pull=0.4",
        say("A soft preference for mostly red"): "smallest=6&share=0.8&share_pull=12",
    },
)
