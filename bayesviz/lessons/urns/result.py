"""Computes the posterior over the urns, given the balls that were drawn."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from bayesviz import kit
from bayesviz.inference.table import BayesTable
from bayesviz.inference.urns import Urns
from bayesviz.kit import say
from bayesviz.lessons.urns.mystery import MysterySettings, draw_from_hidden_urn
from bayesviz.lessons.urns.settings import DrawSettings, read_urns

MAX_EXACT_DRAWS = 20  # After more draws no fraction is short enough to show, so floats are used.


@dataclass(frozen=True)
class UrnsResult:
    settings: MysterySettings
    urns: Urns
    prior: list[Fraction]
    table: BayesTable[int]
    log_history: kit.Array  # the log posterior of each urn (columns) before the first draw and after each (rows)
    hidden_urn: int | None  # the urn that the visitor must find in the mystery game, or None outside that game


def compute(settings: MysterySettings) -> UrnsResult:
    hidden_urn, draws = draw_from_hidden_urn(settings) if settings.mystery else (None, settings.draws)
    # `only` leaves the priors out of the cache key, so that a change of prior reuses the likelihoods.
    urns = read_urns(settings.with_values(draws=draws).only(DrawSettings))
    prior = settings.all_priors()
    return UrnsResult(settings, urns, prior, urns.table(prior), urns.history(prior), hidden_urn)


def draw_counts_text(urns: Urns) -> str:
    """The draws in words, such as "2 red and 1 black"."""
    return kit.listed(say("{balls:,} {colour}", balls=n, colour=colour) for colour, n in Counter(urns.draws).items())
