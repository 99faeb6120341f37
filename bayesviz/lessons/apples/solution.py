"""The worked solution of the apples lesson. A basket is a hypothesis, written as (red apples, green apples)."""

from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.inference.baskets import Basket, basket_likelihood, next_red
from bayesviz.inference.table import BayesTable
from bayesviz.kit import plural, say
from bayesviz.lessons.apples.result import ApplesResult, basket_text
from bayesviz.lessons.apples.settings import AppleSettings


def _comparison_table(table: BayesTable[Basket], first: Basket, second: Basket, sample: Basket) -> kit.Table:
    """The two baskets side by side. Either may be missing from the Bayes table, because the prior rules it out."""
    likelihoods = {basket: basket_likelihood(basket, *sample) for basket in (first, second)}
    quantities = {
        say("prior"): table.prior,
        say("likelihood (the ratio is the Bayes factor)"): likelihoods,
        say("posterior"): table.posterior,
    }
    rows: list[list[Any]] = []
    for name, values in quantities.items():
        a, b = values.get(first, Fraction(0)), values.get(second, Fraction(0))
        rows.append([name, a, b, a / b if b else say("infinite") if a else say("undefined")])
    return kit.Table(say("Duel"), ["", basket_text(first), basket_text(second), say("ratio")], rows)


def _next_apple_table(table: BayesTable[Basket], sample: Basket) -> kit.Table:
    """The probability that the next apple is red, by the whole posterior and by the most probable baskets alone."""
    winners_label = say("by the winner alone") if len(table.winners) == 1 else say("by the winners alone")
    predictions = {
        say("averaged over all baskets"): next_red(table.posterior, *sample),
        winners_label: next_red(dict.fromkeys(table.winners, Fraction(1)), *sample),
    }
    rows: list[list[Any]] = [[name, say("no apple is left") if p is None else p] for name, p in predictions.items()]
    return kit.Table(say("The next apple, if one is left"), [say("prediction"), say("chance of red")], rows)


def _problem_statement(settings: AppleSettings) -> str:
    size = plural("{n} apple", "{n} apples", settings.largest)
    if settings.smallest < settings.largest:
        size = plural(
            "from {least} to {n} apple", "from {least} to {n} apples", settings.largest, least=settings.smallest
        )
    if settings.equal == "basket":  # what the prior makes equally likely
        prior = say("A basket holds {size}, red or green, with each basket equally likely.", size=size)
    else:
        prior = say("A basket holds {size}, red or green, with each total equally likely.", size=size)
    has_favourites = settings.total_pull or settings.share_pull  # The prior favours a total or a share of red.
    return kit.sentences(
        prior,
        say("The prior then leans towards the favourites.") if has_favourites else "",
        plural(
            "Drawing {n} apple without replacement gives {red} red and {green} green.",
            "Drawing {n} apples without replacement gives {red} red and {green} green.",
            sum(settings.sample),
            red=settings.red,
            green=settings.green,
        ),
    )


def solution(result: ApplesResult) -> kit.Scene:
    settings = result.settings
    table = settings.exact_table()
    red, green = settings.sample
    # Rounding to single precision makes baskets that tie exactly compare as equal, so that their size decides.
    ranked = sorted(table.prior, key=lambda basket: (-result.posterior[basket].astype(np.float32), sum(basket), basket))
    # By default the best two are compared. If there is only one basket, it is compared with itself.
    first, second = settings.baskets_to_compare() or (ranked * 2)[:2]
    target = first if first in table.prior else ranked[0]  # the basket that the question asks about
    names = {basket: basket_text(basket) for basket in kit.interruptible(ranked)}
    return kit.Scene(
        setup=_problem_statement(settings),
        answer=kit.Probability(
            say(
                "What is the probability that the basket held {red} red and {green} green?",
                red=target[0],
                green=target[1],
            ),
            table.posterior[target],
            kit.classic_slips(table, target),  # typical wrong answers
            hint=say(
                "List the baskets that are allowed. For each, find the share of all ways to draw that give this "
                "sample. Divide this basket’s share by their sum."
            ),
        ),
        tables=[
            kit.posterior_table(table, say("basket (red, green)"), names, say("Baskets, ranked")),
            _comparison_table(table, first, second, settings.sample),
            _next_apple_table(table, settings.sample),
        ],
        working=[
            kit.Step(
                say(
                    "Write D for the sample and h for a basket. The likelihood of {basket} counts the ways to pick "
                    "these apples from it, out of all ways to pick that many. A bracket of n over r is the number of "
                    "ways to choose r of n.",
                    basket=basket_text(target),
                ),
                rf"P(D \mid h) = \binom{{{target[0]}}}{{{red}}} \binom{{{target[1]}}}{{{green}}} \div "
                rf"\binom{{{sum(target)}}}{{{red + green}}}"
                rf" = {kit.latex(table.likelihood[target])}",
            ),
            *kit.rule_steps(table, target, "h", basket_text(target)),
        ],
        script=kit.code(
            """
            table = bv.basket_posterior(red={red}, green={green}, {prior})
            print(table, table.winners, bv.next_red(table.posterior, {red}, {green}), sep='\\n')
            answer = table.posterior[{target}]
            """,
            red=red,
            green=green,
            prior=kit.keyword_arguments(settings.prior_arguments()),
            target=target,
        ),
    )
