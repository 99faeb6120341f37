"""How evidence adds up: each factor's pull on the log-odds."""

import math
from collections.abc import Sequence

from bayesviz.kit.charts import name_axis, told_apart
from bayesviz.kit.marks import Axis, Box, Boxes, Labels, Line, Mark, Panel
from bayesviz.kit.palette import class_tone
from bayesviz.language.messages import say
from bayesviz.language.writing import decimal

Cell = tuple[float, str]  # a bar's length from 0 to 1, and its text


def pull(log_for: float, log_against: float) -> float:
    """The step in log-odds. A factor that rules out both classes favours neither."""
    return 0.0 if log_for == log_against else float(log_for - log_against)


def pull_text(step: float) -> str:
    if math.isinf(step):
        return say("veto")
    return "0" if abs(step) < 1e-12 else f"+{decimal(step, 2)}" if step > 0 else decimal(step, 2)


def waterfall_panel(
    names: Sequence[str], steps: Sequence[float | None], classes: dict[int, str], reach: float, box: Box
) -> Panel:
    """Steps from 0, each starting where the last ended, and then their sum. None leaves a row empty."""
    (against, favoured), (low, high) = classes, told_apart([*classes.values()], 14)
    marks: list[Mark] = [Line([0, 0], [-1, len(steps) + 1], tone="muted", width=0.08)]
    total, spans = 0.0, []
    for row, step in enumerate(steps):
        if step is not None:
            spans.append((row, total, step))
            total += step
    for row, start, size in [*spans, (len(steps), 0.0, total)]:
        left, right = sorted(min(max(edge, -reach), reach) for edge in (start, start + size))
        tone = (
            "posterior" if row == len(steps) else "prior" if row == 0 else class_tone(favoured if size > 0 else against)
        )
        x, align = (right, "left") if right < 0.6 * reach else (left, "right") if left > -0.6 * reach else (0, "left")
        marks += [
            Boxes([left], [right], [row - 0.38], [row + 0.38], tone=tone, opacity=0.8),
            Labels(
                [x],
                [row],
                [pull_text(size)],
                align=align,
                nudge=(0.3 if align == "left" else -0.3, 0),
                bold=True,
                room=(reach, 1),
            ),
        ]
    x_axis = Axis(-reach, reach, say("← {low}    log-odds    {high} →", low=low, high=high))
    return Panel(
        say("Each factor’s pull"), x_axis, name_axis([*names, say("sum")]), marks, box=box, tall=0.3 + 0.09 * len(names)
    )
