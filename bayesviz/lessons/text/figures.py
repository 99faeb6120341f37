"""A message's words with their pulls, and the product that underflows."""

import math
from collections.abc import Sequence

import numpy as np

from bayesviz.arrays import Array
from bayesviz.kit.marks import Axis, Box, Labels, Line, Mark, Panel, Words
from bayesviz.kit.palette import class_tone
from bayesviz.language.messages import say
from bayesviz.topics.evidence import pull_text

MOST_WORDS, WORDS_READ = 60, 600
SMALLEST_POWER = -323.6  # of ten: below it a float rounds to 0


def word_panel(title: str, pulls: Sequence[tuple[str, float | None]], rivals: Sequence[int], box: Box) -> Panel:
    """Words tinted by the class that they pull towards. A pull of None marks a word never seen."""
    figures = [say("unseen") if step is None else pull_text(step) for _, step in pulls]
    if len(pulls) > MOST_WORDS:
        more = say("({number} more)", number=len(pulls) - MOST_WORDS + 1)
        pulls = [*pulls[: MOST_WORDS - 2], (more, None), pulls[-1]]
        figures = [*figures[: MOST_WORDS - 2], "", figures[-1]]
    words = Words(
        [word for word, _ in pulls],
        figures,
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
            name=say("product"),
        ),
        Line(read[::5], powers[::5], name=say("sum of logs"), width=0.12),
    ]
    if alive < WORDS_READ:
        marks.append(
            Labels(
                [WORDS_READ],
                [-40],
                [say("product lost at word {number}", number=alive + 1)],
                tone="test",
                align="right",
                bold=True,
                halo=True,
                room=(0.9 * WORDS_READ, 100),
            )
        )
    y = Axis(-700, 0, ticks={0: "1", -100: "1e-100", SMALLEST_POWER: "1e-324", -600: "1e-600"}, grid=True)
    x = Axis(0, WORDS_READ, say("words read"), ticks={n: str(n) for n in range(0, WORDS_READ + 1, 200)})
    return Panel(say("If the message went on and on"), x, y, marks, box=box)
