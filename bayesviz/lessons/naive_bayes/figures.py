"""Each factor of the product, as a bar for each class."""

from collections.abc import Sequence

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.evidence import Cell


def factor_panel(
    names: Sequence[str], classes: dict[int, str], cells: Sequence[Sequence[Cell] | str], box: kit.Box
) -> kit.Panel:
    """A row for each factor and a column for each class. A dropped factor gives the reason instead."""
    marks: list[kit.Mark] = []
    for row, line in enumerate(cells):
        if isinstance(line, str):
            marks.append(kit.Labels([len(classes) / 2], [row], [line], tone="muted", room=(len(classes), 1)))
            continue
        for left, (label, (length, text)) in enumerate(zip(classes, line, strict=True)):
            marks += [
                kit.Boxes([left], [left + 0.96], [row - 0.38], [row + 0.38], tone="faint", opacity=0.5),
                kit.Boxes(
                    [left], [left + 0.96 * length], [row - 0.38], [row + 0.38], tone=kit.class_tone(label), opacity=0.65
                ),
                kit.Labels(
                    [left],
                    [row],
                    [text],
                    align="left",
                    nudge=(0.3, 0),
                    size=1.1,
                    room=(0.96, 1),
                    bold=row == len(cells) - 1,
                ),
            ]
    x = kit.Axis(
        0,
        len(classes),
        say("class"),
        ticks={i + 0.48: name for i, name in enumerate(kit.shorten_all([*classes.values()], 16))},
        reading="name",
    )
    return kit.Panel(
        say("Counts → probabilities → product"), x, kit.name_axis(names), marks, box=box, aspect=0.25 + 0.1 * len(names)
    )
