"""A die's counts with α on top, and buttons to change them."""

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.estimation.die_settings import MAX_COUNT, DieSettings
from bayesviz.topics.dice import face_axis, tall_for


def counts_panel(settings: DieSettings, box: kit.Box) -> kit.Panel:
    """The longest bar has the length 1, or less while it is short, so that the axis stays still."""
    names, counts, alpha = settings.names(), settings.counts(), float(settings.alpha)
    rows, unit = np.arange(len(names)), 1 / max(max(counts) + alpha, 5)
    ends, top, bottom = unit * np.array(counts), rows, rows + 0.34
    texts = [say("{count:,} + {alpha}", count=n, alpha=kit.decimal(alpha, 6)) for n in counts]
    marks: list[kit.Mark] = [
        kit.Boxes(0 * ends, ends, top, bottom, tone="likelihood", name=say("count")),
        kit.Boxes(ends, ends + unit * alpha, top, bottom, tone="prior", name="α"),
        kit.Labels(0 * ends, rows - 0.2, texts, align="left", size=1.2, room=(1, 0.42)),
    ]
    for row, name in enumerate(names):
        for change, x, sign, says in (
            (-1, -0.4, "−", say("Take back one {face}", face=name)),
            (1, -0.16, "+", say("Throw one more {face}", face=name)),
        ):
            changed = [n + change * (face == row) for face, n in enumerate(counts)]
            if 0 <= changed[row] <= MAX_COUNT:
                sets = {"faces": settings.recounted(changed)}
                marks.append(kit.Handle([x], [row], f"{sign} {row}", says, sets, sign=sign, tone="likelihood"))
    x_axis = kit.Axis(-0.54, 1.03, ticks={0: "0"})
    return kit.Panel(say("Counts + α"), x_axis, face_axis(names), marks, box=box, aspect=tall_for(len(names)))
