"""The handles for dragging a bar of the area diagram, in which each hypothesis has one bar.

One handle sets the bar's width (the prior), and one its height (the likelihood). Rows and columns are those of the
table: a row is a hypothesis, and a column of likelihoods is an observation.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate

from bayesviz import kit
from bayesviz.inference.table import BayesTable, with_share
from bayesviz.kit import say
from bayesviz.lessons.hypotheses.likelihoods import drag_limit
from bayesviz.lessons.hypotheses.settings import HypothesesSettings, column_option
from bayesviz.topics.hypothesis_table import Cell

MIN_DRAG_RANGE = Fraction(1, 20)  # A value gets a handle only if it can move over this share of its axis.
MIN_STEPS_PER_AXIS = 20  # A drag along the whole axis has at least this many steps.


def _changes(settings: HypothesesSettings, cell: Cell, placeholder: str) -> dict[str, str]:
    """The changes that a drag makes to the settings. The frontend replaces the placeholder with the dragged value."""
    changes = {"chance": placeholder}
    if cell != settings.slider_cell():
        changes |= {"focus": str(cell.row + 1), "cell": column_option(cell.column)}
        if "chance" in settings.chosen:  # The slider `chance` is leaving its cell, so save its value in the table.
            changes["table"] = kit.write_cells(settings.table_in_use())
    return changes


def prior_handles(settings: HypothesesSettings, table: BayesTable[str]) -> Iterator[kit.Handle]:
    priors = [Fraction(prior) for prior in table.prior.values()]
    for row, (name, right) in enumerate(zip(table.prior, accumulate(priors), strict=True)):
        # The bars to the left shrink as this one grows, so its edge travels only across those to the right.
        drag_range = sum(with_share(priors, row, Fraction(0))[row + 1 :])
        if drag_range >= MIN_DRAG_RANGE:
            description = say("Drag the prior of {name}", name=name)
            changes = _changes(settings, Cell(row), "{x}")
            yield kit.probability_handle(
                float(right), 0, f"prior {row}", description, changes, priors[row], float(drag_range), tone="prior"
            )


def _likelihood_track(likelihood: Fraction, limit: Fraction, axis_max: Fraction) -> kit.Track:
    """The range and the step size for dragging a likelihood between 0 and `limit`."""
    if limit == 1:
        return kit.probability_track(likelihood, 1, coarsest=min(0.01, float(axis_max / MIN_STEPS_PER_AXIS)))
    step = kit.nice_steps(float(min(limit / 100, axis_max / MIN_STEPS_PER_AXIS)))[0]
    return kit.Track(float(likelihood), 0, float(max(limit, likelihood)), float(step))


def likelihood_handles(settings: HypothesesSettings, table: BayesTable[str], axis_max: Fraction) -> Iterator[kit.Mark]:
    """Handles for the likelihoods of one observation: the one on the slider, or else the first that is switched on.

    With several observations a bar is as high as their product, so a dashed line marks the single likelihood.
    """
    columns, slider_cell = settings.observed_columns(), settings.slider_cell()
    if not columns or axis_max * kit.MAX_DENOMINATOR < MIN_STEPS_PER_AXIS:  # A URL could not store such small steps.
        return
    column = slider_cell.column if slider_cell.column in columns else columns[0]
    likelihoods, typed = settings.likelihoods(column), settings.typed_likelihoods(column)
    observation = settings.observations()[column]
    legend = say("Drag: likelihood of {observation} alone", observation=kit.shorten(observation))
    right_edges = list(accumulate(table.prior.values()))
    for row, (name, prior) in enumerate(table.prior.items()):
        cell = Cell(row, column)
        likelihood = likelihoods[row]
        right = right_edges[row]
        # The limit is 1 unless the column holds a density (a value above 1). The typed values count only for the
        # slider's own cell, because dragging any other cell overwrites the typed value with the slider's.
        limit = drag_limit([*typed, *likelihoods] if cell == slider_cell else likelihoods)
        if not prior or likelihood > axis_max or limit < MIN_DRAG_RANGE * axis_max:
            continue
        if limit > 1:
            description = say("Drag p({observation} | {name})", observation=observation, name=name)
        else:
            description = say("Drag P({observation} | {name})", observation=observation, name=name)
        y = float(likelihood)
        if len(columns) > 1:
            yield kit.Line([float(right - prior), float(right)], [y, y], dashed=True, name=legend, part="likelihood")
            legend = ""  # Only the first of the lines appears in the legend.
        yield kit.Handle(
            [float(right - prior / 2)],
            [y],
            f"likelihood {row}",
            description,
            _changes(settings, cell, "{y}"),
            up=_likelihood_track(likelihood, limit, axis_max),
            tone="likelihood",
            part="likelihood",
        )
