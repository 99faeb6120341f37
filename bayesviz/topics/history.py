"""The posterior of each hypothesis as observations come in."""

from collections.abc import Sequence

import numpy as np

from bayesviz.arrays import Array
from bayesviz.kit.charts import count_axis, told_apart
from bayesviz.kit.marks import Axis, Box, Dots, Line, Mark, Panel
from bayesviz.kit.palette import MOST_CLASSES, class_tone


def history_panel(title: str, history: Array, names: Sequence[str], axis: str, box: Box) -> Panel:
    """`history` has a row for the prior, and one after each observation. Many names give way to their numbers."""
    seen = len(history) - 1
    shown = np.unique(np.linspace(0, seen, 300).round().astype(int))
    marks: list[Mark] = []
    for i, name in enumerate(told_apart(names, 16)):
        x, y, tone = shown, history[shown, i], class_tone(i % MOST_CLASSES)
        marks.append(Line(x, y, tone=tone, dashed=i >= MOST_CLASSES, name=name if len(names) <= 4 else str(i + 1)))
        if seen <= 20:
            marks.append(Dots(x, y, tone=tone))
    y_axis = Axis(-0.04, 1.04, ticks={0: "0", 0.5: "1/2", 1: "1"}, grid=True)
    return Panel(title, count_axis(0, max(seen, 1), axis), y_axis, marks, box=box)
