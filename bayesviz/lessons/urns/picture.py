"""Puts together the picture of the urns lesson, with its headline and the note below it."""

import math
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.kit import say, say_as
from bayesviz.lessons.urns.figures import Bars, bayes_rule_panel, draws_panel, urns_panel
from bayesviz.lessons.urns.handles import content_handles, prior_handles
from bayesviz.lessons.urns.settings import URNS, UrnSettings
from bayesviz.lessons.urns.solution import MAX_EXACT_DRAWS, UrnsResult, draw_counts_text
from bayesviz.topics.history import history_panel

MAIN_BOX = (0, 0, 0.68, 1)
MAX_LISTED_POSTERIORS = 5
STRETCH_BELOW_LIKELIHOOD = 0.1  # If every likelihood is smaller, the bars are scaled up to stay visible.


def sketch(result: UrnsResult) -> list[kit.Panel]:
    """The urns and the draws, which are all that a student sees while the answer is hidden."""
    styles = result.settings.ball_styles()
    return [
        urns_panel(result.contents(), styles, (0, 0, 0.55, 0.9)),
        draws_panel(result.urns.draws, styles, (0.58, 0, 1, 0.2)),
    ]


def editable_urns(settings: UrnSettings) -> list[kit.Panel]:
    """The picture when there is no posterior. It keeps its buttons, so that an emptied urn can be filled again."""
    contents = dict(zip(settings.headings(), settings.contents(), strict=True))
    handles = content_handles(settings.without("prior"))
    return [bayes_rule_panel(contents, settings.ball_styles(), {}, [], handles, MAIN_BOX)]


def _fraction_from_log(log: float) -> Fraction:
    """Compute exp(log) as a fraction, which stays above 0 where a float would underflow."""
    if log == -math.inf:
        return Fraction(0)
    exponent, remainder = divmod(log / math.log(2), 1)
    return Fraction(2) ** int(exponent) * Fraction(2**remainder)


def _headline(result: UrnsResult, posterior_texts: list[str]) -> str:
    settings, winners = result.settings, result.table.winners
    urns = kit.listed(map(settings.urn_name, winners), URNS.most)
    if len(winners) > 1 and not any(settings.names):
        urns = say("urns {numbers}", numbers=kit.listed((urn + 1 for urn in winners), URNS.most))
    fields = {"urns": urns, "draws": draw_counts_text(result.urns)}
    if result.urns.draws and len(winners) == 1:
        verdict = say("After {draws}, {urns} is the most probable.", **fields)
    elif result.urns.draws:
        verdict = say("After {draws}, {urns} tie.", **fields)
    elif len(winners) == 1:
        verdict = say("Before any draw, {urns} is the most probable.", **fields)
    else:
        verdict = say("Before any draw, {urns} tie.", **fields)
    if len(posterior_texts) <= MAX_LISTED_POSTERIORS:
        values = say("The posterior is {values}.", values=kit.joined(posterior_texts))
    else:
        values = say("The highest posterior is {value}.", value=posterior_texts[winners[0]])
    if result.hidden_urn is not None and settings.revealed:
        return kit.sentences(
            verdict, values, say("The hidden urn was {urn}.", urn=settings.urn_name(result.hidden_urn))
        )
    return kit.sentences(verdict, values)


def frame(result: UrnsResult) -> kit.Frame:
    settings, urns, table = result.settings, result.urns, result.table
    log_likelihoods, log_posterior = urns.log_likelihoods[-1], result.log_history[-1]
    if len(urns.draws) <= MAX_EXACT_DRAWS:
        posterior = list(table.posterior.values())
        likelihood_texts = [kit.both(p) for p in table.likelihood.values()]
        posterior_texts = [kit.both(p) for p in posterior]
        headline_texts = [kit.brief(p) for p in posterior]
    else:
        posterior = [_fraction_from_log(log) for log in log_posterior.tolist()]
        likelihood_texts = [kit.decimal_from_log(log) for log in log_likelihoods]
        posterior_texts = headline_texts = kit.decimals_from_logs(log_posterior)

    note = say(
        "Prior: belief before the draws. Likelihood: the chance of these draws from that urn. Posterior: belief after "
        "them. Click a ball to take it out, or + to put one in."
    )
    if log_likelihoods.max() < math.log(STRETCH_BELOW_LIKELIHOOD):
        log_likelihoods = log_likelihoods - log_likelihoods.max()
        note = kit.sentences(note, say("Likelihood bars are stretched so that the longest fills its track."))
    bars: Bars = {
        "prior": ([float(p) for p in result.prior], [kit.both(p) for p in result.prior]),
        "likelihood": (np.exp(log_likelihoods), likelihood_texts),
        "posterior": (np.exp(log_posterior), posterior_texts),
    }

    styles = settings.ball_styles()
    # Handles are the places to click or drag.
    # `content_handles` is cached by its settings. Leaving the prior out lets all values of the prior share them.
    handles = [*content_handles(settings.without("prior")), *prior_handles(settings, result.prior)]
    next_colour = urns.next_colour(posterior) or dict.fromkeys(styles, Fraction(0))
    next_title = say("The next ball") if any(next_colour.values()) else say("No ball is left")
    split = 0.72 if len(styles) <= 3 else 0.62  # More colours need a taller panel for the next ball.
    panels = [
        bayes_rule_panel(result.contents(), styles, bars, table.winners, handles, MAIN_BOX),
        draws_panel(urns.draws, styles, (0.69, 0, 1, 0.2)),
        history_panel(
            say("Posterior after each draw"),
            np.exp(result.log_history),
            settings.headings(),
            say_as("of balls", "draws"),
            (0.69, 0.2, 1, split),
        ),
        kit.chance_bars(next_title, next_colour, box=(0.69, split + 0.02, 1, 1)),
    ]
    return kit.Frame(_headline(result, headline_texts), panels, note)
