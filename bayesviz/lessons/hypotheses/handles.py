"""Dragging the columns of the area diagram: the right edge sets a prior, and a ring above sets a likelihood."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate

from bayesviz import kit
from bayesviz.inference.table import BayesTable, with_share
from bayesviz.kit import say
from bayesviz.lessons.hypotheses.likelihoods import slider_end
from bayesviz.lessons.hypotheses.settings import PRIOR, OwnSettings

SHORTEST = Fraction(1, 20)  # of the axis; a probability whose whole range is shorter is left to the slider
FEWEST_STEPS = 20  # along the likelihood's axis


def _changes(settings: OwnSettings, hypothesis: int, observation: int | None, field: str) -> dict[str, str]:
    """The slider moves to the dragged cell, so the value that it had set elsewhere is written into the table."""
    if (hypothesis, observation) == settings.slid():
        return {"chance": field}
    cell = PRIOR if observation is None else str(observation + 1)
    changes = {"chance": field, "focus": str(hypothesis + 1), "cell": cell}
    if "chance" in settings.chosen:
        changes["table"] = kit.write_cells(settings.written_in())
    return changes


def prior_handles(settings: OwnSettings, table: BayesTable[str]) -> Iterator[kit.Handle]:
    priors = [Fraction(prior) for prior in table.prior.values()]
    for i, (name, edge) in enumerate(zip(table.prior, accumulate(priors), strict=True)):
        # The columns to the left shrink as this one grows, so its edge travels only across those to the right.
        travel = sum(with_share(priors, i, Fraction(0))[i + 1 :])
        if travel >= SHORTEST:
            says, changes = say("Drag the prior of {name}", name=name), _changes(settings, i, None, "{x}")
            yield kit.probability_handle(
                float(edge), 0, f"prior {i}", says, changes, priors[i], float(travel), tone="prior"
            )


def _track(likelihood: Fraction, end: Fraction, top: Fraction) -> kit.Track:
    """For a likelihood that can rise to `end`, on an axis that ends at `top`."""
    if end == 1:
        return kit.probability_track(likelihood, 1, coarsest=min(0.01, float(top / FEWEST_STEPS)))
    step = kit.nice_steps(float(min(end / 100, top / FEWEST_STEPS)))[0]
    return kit.Track(float(likelihood), 0, float(max(end, likelihood)), float(step))


def likelihood_handles(settings: OwnSettings, table: BayesTable[str], top: Fraction) -> Iterator[kit.Mark]:
    """Each stands at the likelihood of one observation, and sets it: the slider's observation, or else the first.

    With several observations a column is as high as their product, so a dashed line marks that one likelihood.
    """
    observed, slid = settings.observed(), settings.slid()[1]
    if not observed or top * kit.MAX_DENOMINATOR < FEWEST_STEPS:
        return
    moved = slid if slid is not None and slid in observed else observed[0]
    own, observation = settings.likelihoods(moved), settings.observations()[moved]
    legend = say("Drag: likelihood of {observation} alone", observation=kit.shorten(observation))
    typed = settings.typed_likelihoods(moved)
    for i, ((name, prior), edge) in enumerate(zip(table.prior.items(), accumulate(table.prior.values()), strict=True)):
        # Dragging another cell writes the slider's value into the table, which may then hold no density.
        end = slider_end([*typed, *own] if (i, moved) == settings.slid() else own)
        if not prior or own[i] > top or end < SHORTEST * top:
            continue
        names = {"observation": observation, "name": name}
        says = (
            say("Drag p({observation} | {name})", **names)
            if end > 1
            else say("Drag P({observation} | {name})", **names)
        )
        height = float(own[i])
        if len(observed) > 1:
            yield kit.Line(
                [float(edge - prior), float(edge)], [height, height], dashed=True, name=legend, part="likelihood"
            )
            legend = ""
        yield kit.Handle(
            [float(edge - prior / 2)],
            [height],
            f"likelihood {i}",
            says,
            _changes(settings, i, moved, "{y}"),
            up=_track(own[i], end, top),
            tone="likelihood",
            part="likelihood",
        )
