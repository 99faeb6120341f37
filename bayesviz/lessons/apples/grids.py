"""Prior, likelihood and posterior over the grid of baskets, and their picture."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from scipy.special import logsumexp

from bayesviz import kit
from bayesviz.inference.baskets import Basket, BasketPrior, basket_likelihood, check_sample, log_likelihood_grid
from bayesviz.kit import plural, say
from bayesviz.lessons.apples.figures import basket_panel, picker, sample_panel
from bayesviz.lessons.apples.settings import AppleSettings, duellists
from bayesviz.topics.baskets.heatmap import cell_text, heatmap

WRITTEN_UP_TO = 12  # in larger grids no value fits its cell, so frames use floats


@dataclass(frozen=True)
class Grids:
    """Floats at [red, green]."""

    settings: AppleSettings
    prior: kit.Array
    likelihood: kit.Array
    posterior: kit.Array
    winners: list[Basket]


@kit.remember
def _log_likelihood(red: int, green: int, largest: int) -> kit.Array:
    return log_likelihood_grid(red, green, largest)


def _exp(logs: kit.Array) -> kit.Array:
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
    return say("({red},{green})", red=basket[0], green=basket[1])


def _verdict(winners: list[Basket], sample: Basket, chance: str) -> str:
    if len(winners) > 1:
        return plural(
            "{n:,} basket ties: {baskets}, with posterior {chance}.",
            "{n:,} baskets tie: {baskets}, each with posterior {chance}.",
            len(winners),
            baskets=kit.listed(map(named, winners), 4),
            chance=chance,
        )
    (red, green), overfitted = winners[0], say("That is the sample itself: overfitting.")
    return kit.sentences(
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
        fitting=kit.decimal(fitting),
        ways=kit.decimal(ways),
        likelihood=kit.brief(Fraction(fitting, ways)),
        prior=kit.decimal(float(grids.prior[basket])),
        posterior=kit.decimal(float(grids.posterior[basket])),
    )


def frame(grids: Grids) -> kit.Frame:
    settings, winners = grids.settings, grids.winners
    duellists(settings)
    sample, best = (settings.red, settings.green), float(grids.posterior[winners[0]])
    texts: dict[str, dict[Basket, str]] = {"prior": {}, "likelihood": {}, "posterior": {}}
    chance = kit.decimal(best)
    if settings.largest <= WRITTEN_UP_TO:
        table = settings.table()
        possible = [(red, green) for red, green in np.argwhere(grids.likelihood).tolist()]
        columns = table.prior, {basket: basket_likelihood(basket, *sample) for basket in possible}, table.posterior
        texts = {
            name: {b: cell_text(p) for b, p in column.items() if p} for name, column in zip(texts, columns, strict=True)
        }
        chance = kit.both(table.posterior[winners[0]])
    prior = say("Prior: totals {smallest}–{largest}", smallest=settings.smallest, largest=settings.largest)
    picked = _picked(settings)
    shown = picked or winners[0]
    over = {name: picker(name, shown, settings.largest, bool(picked)) for name in texts}
    return kit.Frame(
        kit.sentences(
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
