"""The handles (places to click or drag) in the picture of the urns. They change the balls, the urns or a prior."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.urns.figures import BAR_LENGTH, BAR_STARTS, MAX_TALL_ROWS, ball_boxes, footer_height
from bayesviz.lessons.urns.settings import MAX_BALLS_PER_COLOUR, URNS, UrnSettings
from bayesviz.topics.hypothesis_table import with_cell

MARGIN_X = -0.2  # Buttons stand here, to the left of their urn.
MAX_BUTTONS_IN_MARGIN = 2


def _set_count(settings: UrnSettings, row: int, column: int, count: int) -> dict[str, str]:
    """The change to the settings that gives one urn this many balls of one colour."""
    return {"urns": kit.write_cells(with_cell(settings.urns, row + 1, column, str(count)))}


def _add_ball_handles(
    settings: UrnSettings, urn: Counter[str], row: int, positions: Sequence[tuple[float, float]]
) -> Iterator[kit.Handle]:
    for column, (colour, style) in enumerate(settings.ball_styles().items()):
        if urn[colour] < MAX_BALLS_PER_COLOUR:
            x, y = positions[column]
            symbol = kit.concatenated("+", style.letter)
            description = say("Put one {colour} into {urn}", colour=colour, urn=settings.urn_name(row))
            changes = _set_count(settings, row, column, urn[colour] + 1)
            yield kit.Handle([x], [y], f"add {row} {colour}", description, changes, symbol=symbol, tone=style.tone)


def _remove_ball_handles(settings: UrnSettings, urn: Counter[str], row: int) -> Iterator[kit.Handle]:
    for column, (colour, boxes) in enumerate(ball_boxes(urn, row, settings.urn_count()).items()):
        description = say("Take one {colour} out of {urn}", colour=colour, urn=settings.urn_name(row))
        changes = _set_count(settings, row, column, urn[colour] - 1)
        for n, (left, top, right, bottom) in enumerate(boxes):  # The Tab key stops at only one ball of each colour.
            yield kit.Handle(
                [left, right], [top, bottom], f"take {row} {colour} {n}", description, changes, tab_stop=n == 0
            )


@kit.remember
def content_handles(settings: UrnSettings) -> list[kit.Handle]:
    """The handles that change what the urns hold.

    If the + buttons do not fit beside every urn, one set of them stands in the footer and serves the urn whose
    prior is on the slider.
    """
    count = settings.urn_count()
    colours = range(len(settings.urns[0]))
    footer_y = count - 0.5 + footer_height(count) / 2
    handles: list[kit.Handle] = []
    for row, urn in enumerate(settings.contents()):
        if count <= MAX_TALL_ROWS and len(colours) <= MAX_BUTTONS_IN_MARGIN:
            positions = [(MARGIN_X, row + 0.44 * (n - colours[-1] / 2)) for n in colours]
            handles += _add_ball_handles(settings, urn, row, positions)
        elif row == settings.slider_urn():
            handles += _add_ball_handles(settings, urn, row, [(1.3 + 0.55 * n, footer_y) for n in colours])
        else:
            description = say("Choose {urn}, to put balls into it", urn=settings.urn_name(row))
            changes = {"focus": str(row + 1)}
            handles.append(
                kit.Handle([MARGIN_X], [row], f"choose {row}", description, changes, symbol="✎", tone="faint")
            )
        handles += _remove_ball_handles(settings, urn, row)
    if count < URNS.most:
        description = say("One more urn, like the last")
        changes = {"urns": kit.write_cells((*settings.urns, settings.urns[-1]))}
        handles.append(
            kit.Handle([0.49], [footer_y], "add urn", description, changes, symbol=say("+ urn"), tone="faint")
        )
    return handles


def prior_handles(settings: UrnSettings, priors: Sequence[Fraction]) -> Iterator[kit.Handle]:
    priors_text = " ".join(kit.write_weights(priors))
    offset = 0.16 if len(priors) <= MAX_TALL_ROWS else 0.46  # In a flat row, the handle must clear the bar's text.
    for row, prior in enumerate(priors):
        changes = {"prior": "{x}"}  # The frontend replaces {x} with the dragged value.
        if row != settings.slider_urn():  # A drag moves the prior slider to this urn, so save the current priors.
            changes |= {"focus": str(row + 1), "priors": priors_text}
        x = BAR_STARTS["prior"] + BAR_LENGTH * float(prior)
        description = say("Drag the prior of {urn}", urn=settings.urn_name(row))
        yield kit.probability_handle(
            x, row + offset, f"prior {row}", description, changes, prior, BAR_LENGTH, tone="prior"
        )
