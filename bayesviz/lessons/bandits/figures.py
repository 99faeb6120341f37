"""A row for each machine: its posterior, its record, its chance of being the best, and what is laid over them."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.inference.conjugate import Coin
from bayesviz.kit import plural, say
from bayesviz.lessons.bandits.beliefs import Beliefs, as_share

# Within a row, which is 1 high and counts downwards from its middle.
FLOOR, HEIGHT = 0.22, 0.62
BEST, BEST_WIDTH = 1.1, 0.3  # where the bars of being the best start, and their full length, on an axis up to 1
LOWEST_PEAK = 4  # a curve with a lower density than this does not fill its row


def highest_chance(records: Sequence[tuple[int, int]], chances: Sequence[Fraction]) -> float:
    """Where the axis may end, if earlier results already show that wins are rare."""
    needed = max(1.2 * float(max(chances)), *(Coin(*record).interval(0.9999)[1] for record in records))
    return next((top for top in (0.01, 0.02, 0.05, 0.1, 0.2, 0.5) if needed <= top), 1)


def machines_panel(
    beliefs: Beliefs, over: Sequence[kit.Mark], box: kit.Box, left: float = -0.05, end: float = 1
) -> kit.Panel:
    rows = len(beliefs.names)
    curves = [_curve(coin, row, end) for row, coin in enumerate(beliefs.coins)]
    records = kit.Labels(
        [0] * rows,
        np.arange(rows) + FLOOR + 0.17,
        [_record(coin) for coin in beliefs.coins],
        align="left",
        tone="muted",
        room=(end, 0.22),
    )
    return kit.Panel(
        "",
        kit.Axis(
            left * end,
            (BEST + BEST_WIDTH + 0.02) * end,
            say("chance of a win"),
            ticks={at: kit.decimal(at) for at in (0, end / 2, end)},
        ),
        kit.Axis(rows - 0.5, -0.5 - 0.07 * rows, ticks=dict(enumerate(beliefs.short_names)), reading="name"),
        [*curves, records, *_best_bars(beliefs, BEST * end, BEST_WIDTH * end), *over],
        box=box,
        aspect=0.42 + 0.17 * rows,
    )


def _record(coin: Coin) -> str:
    wins, losses = plural("{n:,} win", "{n:,} wins", coin.heads), plural("{n:,} loss", "{n:,} losses", coin.tails)
    return say("{wins}, {losses}", wins=wins, losses=losses)


def _curve(coin: Coin, row: int, end: float) -> kit.Line:
    low, high = coin.interval(0.9999)
    t = np.r_[0, np.linspace(low, high, 60), end].clip(0, end)
    density = coin.density(t)
    heights = np.r_[0, HEIGHT * density / max(density.max(), LOWEST_PEAK), 0]
    name = "" if row else say("posterior")
    return kit.Line(np.r_[0, t, end], row + FLOOR - heights, tone="posterior", fill=0.25, name=name)


def _best_bars(beliefs: Beliefs, start: float, width: float) -> list[kit.Mark]:
    rows = np.arange(len(beliefs.best))
    left, middle = np.full(len(rows), start), start + width / 2
    top, bottom = rows + FLOOR - 0.26, rows + FLOOR
    texts = [as_share(chance) for chance in beliefs.best]
    room = (1.13 * width, 0.3)
    return [
        kit.Labels([middle], [-0.42 - 0.04 * len(rows)], [say("is the best")], bold=True, room=room, part="best"),
        kit.Boxes(left, left + width, top, bottom, tone="faint", part="best"),
        kit.Boxes(left, left + width * np.array(beliefs.best, float), top, bottom, tone="posterior", part="best"),
        kit.Labels([middle] * len(rows), top - 0.17, texts, size=1.25, bold=True, room=room, part="best"),
    ]


def hidden_chances(
    names: Sequence[str], chances: Sequence[Fraction], table: kit.Cells, dealt: Sequence[int]
) -> list[kit.Mark]:
    """A line to drag for each. `dealt` has the row of the table that each machine's chance comes from."""
    marks: list[kit.Mark] = []
    for row, (name, chance, source) in enumerate(zip(names, chances, dealt, strict=True)):
        x, y, side = float(chance), row + FLOOR - HEIGHT + 0.08, -1 if chance > 0.8 else 1
        cells = [list(line) for line in table]
        cells[source + 1][1] = kit.DRAGGED_VALUE
        sets = {"machines": kit.write_cells(tuple(map(tuple, cells)))}
        says = say("Drag the hidden chance of {name}", name=name)
        legend, align = "" if row else say("hidden chance"), "right" if side < 0 else "left"
        marks += [
            kit.Line([x, x], [y, row + FLOOR], dashed=True, width=0.11, name=legend, part="hidden"),
            kit.Labels([x], [y], [kit.decimal(chance)], align=align, nudge=(side, 0), halo=True, part="hidden"),
            kit.probability_handle(x, y, f"chance {row}", says, sets, chance, part="hidden"),
        ]
    return marks


def next_play(scores: kit.Array, machine: int, name: str) -> list[kit.Mark]:
    """What a strategy compares, and the one that it goes for."""
    floors = np.arange(len(scores)) + FLOOR
    return [
        kit.Dots(scores, floors, size=0.8, edge="paper", name=name, part="choice"),
        kit.Dots(
            [scores[machine]],
            [floors[machine]],
            size=1.4,
            shape="star",
            tone="orange",
            edge="ink",
            name=say("played next"),
            part="choice",
        ),
    ]
