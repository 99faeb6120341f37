"""The posterior of each hypothesis as observations come in."""

from collections.abc import Sequence

import numpy as np

from bayesviz import kit


def history_panel(title: str, history: kit.Array, names: Sequence[str], axis: str, box: kit.Box) -> kit.Panel:
    """`history` has a row for the prior, and one after each observation. Many names give way to their numbers."""
    seen = len(history) - 1
    shown = np.unique(np.linspace(0, seen, 300).round().astype(int))
    marks: list[kit.Mark] = []
    for i, name in enumerate(kit.shorten_all(names, 16)):
        x, y, tone = shown, history[shown, i], kit.class_tone(i % kit.MAX_CLASSES)
        marks.append(
            kit.Line(x, y, tone=tone, dashed=i >= kit.MAX_CLASSES, name=name if len(names) <= 4 else str(i + 1))
        )
        if seen <= 20:
            marks.append(kit.Dots(x, y, tone=tone))
    y_axis = kit.Axis(-0.04, 1.04, ticks={0: "0", 0.5: "1/2", 1: "1"}, grid=True)
    return kit.Panel(title, kit.count_axis(0, max(seen, 1), axis), y_axis, marks, box=box)
