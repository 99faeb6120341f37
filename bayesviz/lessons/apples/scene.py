"""The ranked baskets, the duel, the next apple and the working."""

from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.inference.baskets import Basket, basket_likelihood, next_red
from bayesviz.inference.table import BayesTable
from bayesviz.kit import plural, say
from bayesviz.lessons.apples.grids import Grids, named
from bayesviz.lessons.apples.settings import AppleSettings, duellists


def _duel(table: BayesTable[Basket], first: Basket, second: Basket, sample: Basket) -> kit.Table:
    def row(name: str, a: Fraction, b: Fraction) -> list[Any]:
        return [name, a, b, a / b if b else say("infinite") if a else say("undefined")]

    none = Fraction(0)
    return kit.Table(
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
    return kit.sentences(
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


def scene(grids: Grids) -> kit.Scene:
    settings = grids.settings
    table, (red, green) = settings.table(), (settings.red, settings.green)
    ranked = sorted(table.prior, key=lambda basket: (-grids.posterior[basket].astype(np.float32), sum(basket), basket))
    first, second = duellists(settings) or (ranked * 2)[:2]
    asked = first if first in table.prior else ranked[0]
    coming = {
        say("averaged over all baskets"): next_red(table.posterior, red, green),
        say("by the winner alone") if len(table.winners) == 1 else say("by the winners alone"): next_red(
            dict.fromkeys(table.winners, Fraction(1)), red, green
        ),
    }
    names = {basket: named(basket) for basket in kit.interruptible(ranked)}
    return kit.Scene(
        setup=_setup(settings),
        answer=kit.Probability(
            say(
                "What is the probability that the basket held {red} red and {green} green?",
                red=asked[0],
                green=asked[1],
            ),
            table.posterior[asked],
            kit.classic_slips(table, asked),
            hint=say(
                "List the baskets that are allowed. For each, find the share of all ways to draw that give this "
                "sample. Divide this basket’s share by their sum."
            ),
        ),
        tables=[
            kit.posterior_table(table, say("basket (red, green)"), names, say("Baskets, ranked")),
            _duel(table, first, second, (red, green)),
            kit.Table(
                say("The next apple, if one is left"),
                [say("prediction"), say("chance of red")],
                [[name, say("no apple is left") if p is None else p] for name, p in coming.items()],
            ),
        ],
        working=[
            kit.Step(
                say(
                    "Write D for the sample and h for a basket. The likelihood of {basket} counts the ways to pick "
                    "these apples from it, out of all ways to pick that many. A bracket of n over r is the number of "
                    "ways to choose r of n.",
                    basket=named(asked),
                ),
                rf"P(D \mid h) = \binom{{{asked[0]}}}{{{red}}} \binom{{{asked[1]}}}{{{green}}} \div "
                rf"\binom{{{sum(asked)}}}{{{red + green}}}"
                rf" = {kit.latex(table.likelihood[asked])}",
            ),
            *kit.rule_steps(table, asked, "h", named(asked)),
        ],
        script=kit.code(
            """
            table = bv.basket_posterior(red={red}, green={green}, {prior})
            print(table, table.winners, bv.next_red(table.posterior, {red}, {green}), sep='\\n')
            answer = table.posterior[{asked}]
            """,
            red=red,
            green=green,
            prior=kit.keyword_arguments(settings.keywords()),
            asked=asked,
        ),
    )
