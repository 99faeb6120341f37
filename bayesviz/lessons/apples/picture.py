"""Puts together the picture of the apples lesson: heatmaps of the prior, likelihood and posterior, and the apples.

A basket is a hypothesis about what the sample was drawn from, written as (red apples, green apples).
"""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.inference.baskets import Basket, basket_likelihood
from bayesviz.kit import plural, say
from bayesviz.lessons.apples.figures import basket_panel, basket_picker, sample_panel
from bayesviz.lessons.apples.solution import ApplesResult, basket_text
from bayesviz.topics.baskets.heatmap import cell_text, heatmap

MAX_APPLES_WITH_TEXT = 12  # In a larger heatmap no number fits a cell, so the exact fractions are not computed.


def _verdict(winners: list[Basket], sample: Basket, posterior: str) -> str:
    if len(winners) > 1:
        return plural(
            "{n:,} basket ties: {baskets}, with posterior {chance}.",
            "{n:,} baskets tie: {baskets}, each with posterior {chance}.",
            len(winners),
            baskets=kit.listed(map(basket_text, winners), 4),
            chance=posterior,
        )
    red, green = best = winners[0]
    verdict = say(
        "The winner is {basket}: {red} red and {green} green, with posterior {chance}.",
        basket=basket_text(best),
        red=red,
        green=green,
        chance=posterior,
    )
    return kit.sentences(verdict, say("That is the sample itself: overfitting.") if best == sample else "")


def _explanation(result: ApplesResult, basket: Basket) -> str:
    """Say how the clicked basket gets its posterior."""
    settings, name = result.settings, basket_text(basket)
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
    all_ways = math.comb(sum(basket), settings.red + settings.green)
    matching_ways = math.comb(basket[0], settings.red) * math.comb(basket[1], settings.green)
    return say(
        "Of the ways to draw this many apples from {basket}, {fitting} in {ways} give this sample: a likelihood of "
        "{likelihood}. Times its prior of {prior}, and rescaled, that is a posterior of {posterior}.",
        basket=name,
        fitting=kit.decimal(matching_ways),
        ways=kit.decimal(all_ways),
        likelihood=kit.brief(Fraction(matching_ways, all_ways)),
        prior=kit.decimal(float(result.prior[basket])),
        posterior=kit.decimal(float(result.posterior[basket])),
    )


def frame(result: ApplesResult) -> kit.Frame:
    settings, winners = result.settings, result.winners
    settings.baskets_to_compare()  # This raises InputError, so that the headline reports a mistyped pair of baskets.
    sample = (settings.red, settings.green)
    clicked = settings.clicked_basket()
    shown = clicked or winners[0]

    exact_values: dict[str, Mapping[Basket, Fraction]] = {}
    best_posterior = kit.decimal(float(result.posterior[winners[0]]))
    if settings.largest <= MAX_APPLES_WITH_TEXT:
        table = settings.bayes_table()
        # The Bayes table lacks the baskets that the prior rules out, but their likelihoods are shown too.
        possible = [(red, green) for red, green in np.argwhere(result.likelihood).tolist()]
        likelihood = {basket: basket_likelihood(basket, *sample) for basket in possible}
        exact_values = {"prior": table.prior, "likelihood": likelihood, "posterior": table.posterior}
        best_posterior = kit.both(table.posterior[winners[0]])

    def panel(title: str, tone: str, values: kit.Array, left: float, **options: Any) -> kit.Panel:
        texts = {basket: cell_text(p) for basket, p in exact_values.get(tone, {}).items() if p}
        picker = basket_picker(tone, shown, settings.largest, is_clicked=bool(clicked))
        return heatmap(title, values, tone, texts=texts, overlay=picker, box=(left, 0, left + 0.33, 0.81), **options)

    prior_title = say("Prior: totals {smallest}–{largest}", smallest=settings.smallest, largest=settings.largest)
    panels = [
        panel(prior_title, "prior", result.prior, 0),
        panel(say("× Likelihood of the sample"), "likelihood", result.likelihood, 0.335),
        panel(say("→ Posterior"), "posterior", result.posterior, 0.67, outlined=winners, first=True),
        sample_panel(sample, (0, 0.82, 0.48, 1)),
        basket_panel(shown, sample, (0.5, 0.82, 1, 1)),
    ]
    drawn = say("Drawn: {red} red, {green} green.", red=settings.red, green=settings.green)
    note = say(
        "Each cell is one basket (R₀, G₀) that the apples might have come from. A stronger shade means more "
        "probable, and the winners are outlined. Click a cell to see why it scores as it does."
    )
    headline = kit.sentences(drawn, _verdict(winners, sample, best_posterior))
    return kit.Frame(headline, panels, note, reason=_explanation(result, clicked) if clicked else "")
