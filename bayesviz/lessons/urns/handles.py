"""Touching the urns: balls go in and out, an urn is added, and a prior's bar is dragged."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.urns.figures import STARTS, places_in, tray
from bayesviz.lessons.urns.settings import MAX_BALLS, URNS, Drawing, UrnSettings, drawn_from


def _recounted(settings: UrnSettings, row: int, colour: str, number: int) -> dict[str, str]:
    cells = [list(line) for line in settings.urns]
    cells[row + 1][list(settings.balls()).index(colour)] = str(number)
    return {"urns": kit.write_cells(tuple(map(tuple, cells)))}


def _adders(
    settings: UrnSettings, urn: Counter[str], row: int, places: Sequence[tuple[float, float]]
) -> list[kit.Handle]:
    return [
        kit.Handle(
            [x],
            [y],
            f"add {row} {colour}",
            say("Put one {colour} into {urn}", colour=colour, urn=settings.called(row)),
            _recounted(settings, row, colour, urn[colour] + 1),
            sign=kit.concatenated("+", ball.letter),
            tone=ball.tone,
        )
        for (colour, ball), (x, y) in zip(settings.balls().items(), places, strict=False)
        if urn[colour] < MAX_BALLS
    ]


def _takers(settings: UrnSettings, urn: Counter[str], row: int, rows: int) -> Iterator[kit.Handle]:
    for colour, boxes in places_in(urn, row, rows).items():
        says = say("Take one {colour} out of {urn}", colour=colour, urn=settings.called(row))
        fewer = _recounted(settings, row, colour, urn[colour] - 1)
        for n, (left, top, right, bottom) in enumerate(boxes):
            yield kit.Handle([left, right], [top, bottom], f"take {row} {colour} {n}", says, fewer, tab=not n)


@kit.remember
def content_handles(settings: UrnSettings) -> list[kit.Handle]:
    """Where there is no room beside each urn for its balls to be added, the strip below serves the chosen one."""
    urns = drawn_from(settings.with_values(draws="").only(Drawing)).contents
    count, colours, handles = len(urns), len(settings.balls()), list[kit.Handle]()
    below, roomy = count - 0.5 + tray(count) / 2, count <= 5 and colours <= 2
    for row, urn in enumerate(urns):
        if roomy:
            handles += _adders(
                settings, urn, row, [(-0.2, row + 0.44 * (n - (colours - 1) / 2)) for n in range(colours)]
            )
        elif row == settings.chosen_urn():
            handles += _adders(settings, urn, row, [(1.3 + 0.55 * n, below) for n in range(colours)])
        else:
            says = say("Choose {urn}, to put balls into it", urn=settings.called(row))
            handles.append(
                kit.Handle([-0.2], [row], f"choose {row}", says, {"focus": str(row + 1)}, sign="✎", tone="faint")
            )
        handles += _takers(settings, urn, row, count)
    if count < URNS.most:
        more = {"urns": kit.write_cells((*settings.urns, settings.urns[-1]))}
        handles.append(
            kit.Handle(
                [0.49], [below], "add urn", say("One more urn, like the last"), more, sign=say("+ urn"), tone="faint"
            )
        )
    return handles


def prior_handles(settings: UrnSettings, priors: Sequence[Fraction]) -> list[kit.Handle]:
    """Another urn takes over the slider, so what the slider had set is written into the priors of all."""
    written = " ".join(kit.write_weights(priors))
    middle = 0.16 if len(priors) <= 5 else 0.46  # clear of the text, which lies on the bar then
    return [
        kit.probability_handle(
            STARTS[0] + 0.95 * float(prior),
            row + middle,
            f"prior {row}",
            say("Drag the prior of {urn}", urn=settings.called(row)),
            {"prior": "{x}"} | ({} if row == settings.chosen_urn() else {"focus": str(row + 1), "priors": written}),
            prior,
            0.95,
            tone="prior",
        )
        for row, prior in enumerate(priors)
    ]
