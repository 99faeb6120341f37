"""A message's words with their pulls, and the product that underflows."""

import math
from collections.abc import Sequence

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.evidence import pull_text

MAX_WORDS, WORDS_READ = 60, 600
SMALLEST_POWER = -323.6  # of ten: below it a float rounds to 0


def word_panel(title: str, pulls: Sequence[tuple[str, float | None]], rivals: Sequence[int], box: kit.Box) -> kit.Panel:
    """Words tinted by the class that they pull towards. A pull of None marks a word never seen."""
    figures = [say("unseen") if step is None else pull_text(step) for _, step in pulls]
    if len(pulls) > MAX_WORDS:
        more = say("({number} more)", number=len(pulls) - MAX_WORDS + 1)
        pulls = [*pulls[: MAX_WORDS - 2], (more, None), pulls[-1]]
        figures = [*figures[: MAX_WORDS - 2], "", figures[-1]]
    words = kit.Words(
        [word for word, _ in pulls],
        figures,
        [kit.class_tone(rivals[step > 0]) if step else "faint" for _, step in pulls],
        [round(min(0.12 + abs(step) / 3.5, 0.85), 3) if step else 0.5 for _, step in pulls],
    )
    return kit.Panel(
        title, kit.Axis(0, 1, ticks={}), kit.Axis(0, 1, ticks={}), [words], box=box, aspect=0.35 + 0.012 * len(pulls)
    )


def underflow_panel(word_logs: kit.Array, box: kit.Box) -> kit.Panel:
    """The probability of the message repeated over and over, multiplied out in floats and summed in logarithms."""
    logs = np.resize(word_logs, WORDS_READ) if len(word_logs) else np.zeros(WORDS_READ)
    read = np.arange(1, WORDS_READ + 1)
    alive = int((np.exp(logs).cumprod() > 0).sum()) if logs.min() > -np.inf else 0
    powers = logs.cumsum() / math.log(10)
    # Rounding can hold a product at the smallest float for ever, which is no better than 0.
    alive = min(alive, int((powers > SMALLEST_POWER).sum()))
    marks: list[kit.Mark] = [
        kit.Line(
            np.r_[read[:alive:5], alive],
            np.r_[powers[:alive:5], powers[alive - 1] if alive == WORDS_READ else -1000],
            tone="test",
            width=0.4,
            opacity=0.7,
            name=say("product"),
        ),
        kit.Line(read[::5], powers[::5], name=say("sum of logs"), width=0.12),
    ]
    if alive < WORDS_READ:
        marks.append(
            kit.Labels(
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
    y = kit.Axis(-700, 0, ticks={0: "1", -100: "1e-100", SMALLEST_POWER: "1e-324", -600: "1e-600"}, grid=True)
    x = kit.Axis(0, WORDS_READ, say("words read"), ticks={n: str(n) for n in range(0, WORDS_READ + 1, 200)})
    return kit.Panel(say("If the message went on and on"), x, y, marks, box=box)
