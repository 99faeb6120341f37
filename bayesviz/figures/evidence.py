"""How evidence adds up: each feature's factors, and its pull on the log-odds."""

import math
from collections.abc import Sequence

import numpy as np

from bayesviz.arrays import Array
from bayesviz.figures.charts import name_axis, told_apart
from bayesviz.figures.marks import Axis, Box, Boxes, Labels, Line, Mark, Panel, Words
from bayesviz.figures.palette import class_tone
from bayesviz.language.writing import decimal

MOST_WORDS, WORDS_READ = 60, 600
SMALLEST_POWER = -323.6  # of ten: below it a float rounds to 0
Cell = tuple[float, str]  # a bar's length from 0 to 1, and its text


def pull(log_for: float, log_against: float) -> float:
    """The step in log-odds. A factor that rules out both classes favours neither."""
    return 0.0 if log_for == log_against else float(log_for - log_against)


def pull_text(step: float) -> str:
    if math.isinf(step):
        return "veto"
    return "0" if abs(step) < 1e-12 else "+" * (step > 0) + decimal(step, 2)


def factor_panel(
    names: Sequence[str], classes: dict[int, str], cells: Sequence[Sequence[Cell] | str], box: Box
) -> Panel:
    """A row for each factor and a column for each class. A dropped factor gives the reason instead."""
    marks: list[Mark] = []
    for row, line in enumerate(cells):
        if isinstance(line, str):
            marks.append(Labels([len(classes) / 2], [row], [line], tone="muted", room=(len(classes), 1)))
            continue
        for left, (label, (length, text)) in enumerate(zip(classes, line, strict=True)):
            marks += [
                Boxes([left], [left + 0.96], [row - 0.38], [row + 0.38], tone="faint", opacity=0.5),
                Boxes([left], [left + 0.96 * length], [row - 0.38], [row + 0.38], tone=class_tone(label), opacity=0.65),
                Labels(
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
    x = Axis(
        0, len(classes), "class", ticks={i + 0.48: name for i, name in enumerate(told_apart([*classes.values()], 16))}
    )
    return Panel("Counts → probabilities → product", x, name_axis(names), marks, box=box, tall=0.25 + 0.1 * len(names))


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
    x_axis = Axis(-reach, reach, f"← {low}    log-odds    {high} →")
    return Panel("Each factor’s pull", x_axis, name_axis([*names, "sum"]), marks, box=box, tall=0.3 + 0.09 * len(names))


def word_panel(title: str, pulls: Sequence[tuple[str, float | None]], rivals: Sequence[int], box: Box) -> Panel:
    """Words tinted by the class that they pull towards. A pull of None marks a word never seen."""
    if len(pulls) > MOST_WORDS:
        pulls = [*pulls[: MOST_WORDS - 2], (f"({len(pulls) - MOST_WORDS + 1} more)", None), pulls[-1]]
    words = Words(
        [word for word, _ in pulls],
        [
            "" if step is None and word[0] == "(" else "unseen" if step is None else pull_text(step)
            for word, step in pulls
        ],
        [class_tone(rivals[step > 0]) if step else "faint" for _, step in pulls],
        [round(min(0.12 + abs(step) / 3.5, 0.85), 3) if step else 0.5 for _, step in pulls],
    )
    return Panel(title, Axis(ticks={}), Axis(ticks={}), [words], box=box, tall=0.35 + 0.012 * len(pulls))


def underflow_panel(word_logs: Array, box: Box) -> Panel:
    """The probability of the message repeated over and over, multiplied out in floats and summed in logarithms."""
    logs = np.resize(word_logs, WORDS_READ) if len(word_logs) else np.zeros(WORDS_READ)
    read = np.arange(1, WORDS_READ + 1)
    alive = int((np.exp(logs).cumprod() > 0).sum()) if logs.min() > -np.inf else 0
    powers = logs.cumsum() / math.log(10)
    # Rounding can hold a product at the smallest float for ever, which is no better than 0.
    alive = min(alive, int((powers > SMALLEST_POWER).sum()))
    marks: list[Mark] = [
        Line(
            np.r_[read[:alive:5], alive],
            np.r_[powers[:alive:5], powers[alive - 1] if alive == WORDS_READ else -1000],
            tone="test",
            width=0.4,
            opacity=0.7,
            name="product",
        ),
        Line(read[::5], powers[::5], name="sum of logs", width=0.12),
    ]
    if alive < WORDS_READ:
        marks.append(
            Labels(
                [WORDS_READ],
                [-40],
                [f"product lost at word {alive + 1}"],
                tone="test",
                align="right",
                bold=True,
                halo=True,
                room=(0.9 * WORDS_READ, 100),
            )
        )
    y = Axis(-700, 0, ticks={0: "1", -100: "1e-100", SMALLEST_POWER: "1e-324", -600: "1e-600"}, grid=True)
    x = Axis(0, WORDS_READ, "words read", ticks={n: str(n) for n in range(0, WORDS_READ + 1, 200)})
    return Panel("If the message went on and on", x, y, marks, box=box)
