"""Puts together the picture of the hypotheses lesson, with its headline and the note below it."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.hypotheses.figures import area_panel, odds_panel
from bayesviz.lessons.hypotheses.handles import likelihood_handles, prior_handles
from bayesviz.lessons.hypotheses.likelihoods import round_up
from bayesviz.lessons.hypotheses.solution import HypothesesResult
from bayesviz.topics.history import MAX_LEGEND_NAMES, history_panel, hypothesis_tone


def _headline(result: HypothesesResult) -> str:
    table, count = result.table, len(result.likelihoods)
    winners = kit.listed(map(kit.shorten, table.winners), 4)
    posterior = kit.both(table.posterior[table.winners[0]])
    if len(table.winners) > 1:
        verdict = say("There is a tie between {winners}, each at {chance}.", winners=winners, chance=posterior)
    else:
        verdict = say("The most probable is {winners}, at {chance}.", winners=winners, chance=posterior)
    if not count:
        return kit.sentences(say("Nothing is observed yet."), verdict)
    if count <= 2:
        observations = kit.listed(map(kit.quoted, result.likelihoods))
    else:
        observations = plural("{n} observation", "{n} observations", count)
    return kit.sentences(say("Given: {observations}.", observations=observations), verdict)


def _likelihood_axis_max(result: HypothesesResult) -> Fraction:
    """The axis ends at 1 if the highest likelihood is from 0.1 to 1, and otherwise at a round number above it."""
    settings = result.settings
    highest = max(result.table.likelihood.values())
    # A density has no upper bound. If the slider sets one, and no other observation is on, its range sizes the axis.
    if result.densities and settings.observed_columns() == [settings.slider_cell().column]:
        highest = max(highest, settings.slider_limit())  # This keeps the axis still while the slider moves.
    return Fraction(1) if Fraction(1, 10) <= highest <= 1 else round_up(highest)


def _note(result: HypothesesResult) -> str:
    if result.densities:
        return say(
            "A value above 1 was typed under {observations}, so those likelihoods are read as probability densities. "
            "If you meant per cent, add the % sign. A density is not a probability and has no complement 1 − p: "
            "switching an observation off only leaves it out.",
            observations=kit.listed(map(kit.quoted, result.densities), 3),
        )
    return say(
        "Observations are taken as independent given the hypothesis, so their likelihoods multiply and their order "
        "does not matter. Your own problem goes in the table below."
    )


def frame(result: HypothesesResult) -> kit.Frame:
    table = result.table
    names = list(result.table.prior)
    axis_max = _likelihood_axis_max(result)
    handles = [*prior_handles(result.settings, table), *likelihood_handles(result.settings, table, axis_max)]
    tones = [hypothesis_tone(i) for i in range(len(names))]
    split = min(0.25 + 0.045 * len(names), 0.6)  # The upper right panel grows with its number of bars.
    posteriors = np.array([list(step.posterior.values()) for step in result.history], float)
    history_box = (0.73, split + 0.02, 1, 1)
    history = history_panel(say("After each observation"), posteriors, names, say("observations"), history_box)
    bars_title = say("Posterior: each area as a share of them all")
    panels = [
        area_panel(table, axis_max, handles, (0, 0, 0.4, 1), has_densities=bool(result.densities)),
        kit.chance_bars(bars_title, table.posterior, tones=tones, box=(0.42, 0, 1, split)),
        odds_panel(result.odds(), result.target, result.rival(), (0.42, split + 0.02, 0.71, 1)),
        # A long legend is left out, because the bars already show the colour of each hypothesis.
        replace(history, legend=len(names) <= MAX_LEGEND_NAMES),
    ]
    return kit.Frame(_headline(result), panels, _note(result))
