"""How evidence adds up: each factor's pull on the log-odds."""

import math
from collections.abc import Sequence
from itertools import accumulate

from bayesviz import kit
from bayesviz.kit import say

Cell = tuple[float, str]  # a bar's length from 0 to 1, and its text


def pull(log_for: float, log_against: float) -> float:
    """The step in log-odds. A factor that rules out both classes favours neither."""
    return 0.0 if log_for == log_against else float(log_for - log_against)


def pull_text(step: float) -> str:
    if math.isinf(step):
        return say("veto")
    return "0" if abs(step) < 1e-12 else kit.Numeral(f"+{kit.decimal(step, 2)}") if step > 0 else kit.decimal(step, 2)


def waterfall_panel(
    names: Sequence[str],
    steps: Sequence[float],
    classes: dict[int, str],
    reach: float,
    box: kit.Box,
    coming: Sequence[float] = (),
    trimmed: bool = False,
) -> kit.Panel:
    """Steps from 0, each starting where the last ended, and then their sum. Those `coming` are faint, and not in it.

    The axis runs to `reach` both ways, unless it is `trimmed` to the steps.
    """
    (against, favoured), (low, high) = classes, kit.shorten_all([*classes.values()], 14)
    last = len(steps) + len(coming)
    marks: list[kit.Mark] = [kit.Line([0, 0], [-1, last + 1], tone="muted", width=0.08)]
    edges = list(accumulate([*steps, *coming], initial=0.0))
    for row in range(len(steps), last):
        left, right = (min(max(edge, -reach), reach) for edge in edges[row : row + 2])
        marks.append(kit.Boxes([left], [right], [row - 0.38], [row + 0.38], tone="faint"))
    for row, start, size in [*zip(range(len(steps)), edges, steps, strict=False), (last, 0.0, edges[len(steps)])]:
        left, right = sorted(min(max(edge, -reach), reach) for edge in (start, start + size))
        tone = (
            "posterior" if row == last else "prior" if row == 0 else kit.class_tone(favoured if size > 0 else against)
        )
        x, align = (right, "left") if right < 0.6 * reach else (left, "right") if left > -0.6 * reach else (0, "left")
        marks += [
            kit.Boxes([left], [right], [row - 0.38], [row + 0.38], tone=tone, opacity=0.8),
            kit.Labels(
                [x],
                [row],
                [pull_text(size)],
                align=align,
                nudge=(0.3 if align == "left" else -0.3, 0),
                bold=True,
                room=(reach, 1),
            ),
        ]
    ends = (max(min(edges) - reach / 4, -reach), min(max(edges) + reach / 4, reach)) if trimmed else (-reach, reach)
    x_axis = kit.Axis(*ends, say("← {low}    log-odds    {high} →", low=low, high=high))
    return kit.Panel(
        say("Each factor’s log-likelihood ratio"),
        x_axis,
        kit.name_axis([*names, say("sum")]),
        marks,
        box=box,
        aspect=0.3 + 0.09 * len(names),
    )
