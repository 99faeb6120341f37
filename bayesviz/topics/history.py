"""A line chart of how the posterior of each hypothesis changes as the observations arrive."""

from collections.abc import Sequence

from bayesviz import kit
from bayesviz.topics.axes import HALF_TICKS, spaced_integers

MAX_LINE_POINTS = 300
MAX_DOTTED_OBSERVATIONS = 20
MAX_LEGEND_NAMES = 4  # With more hypotheses, the legend shows their numbers.


def hypothesis_tone(index: int) -> str:
    """The colour of a hypothesis. There can be more hypotheses than colours, so the colours repeat."""
    return kit.class_tone(index % kit.MAX_CLASSES)


def history_panel(title: str, history: kit.Array, names: Sequence[str], x_title: str, box: kit.Box) -> kit.Panel:
    """`history` has a column for each hypothesis, a row for the prior, and a row after each observation."""
    n_observations = len(history) - 1
    x = spaced_integers(n_observations, MAX_LINE_POINTS)
    marks: list[kit.Mark] = []
    for i, name in enumerate(kit.shorten_all(names, longest=16)):
        legend = name if len(names) <= MAX_LEGEND_NAMES else str(i + 1)
        marks.append(kit.Line(x, history[x, i], tone=hypothesis_tone(i), dashed=i >= kit.MAX_CLASSES, name=legend))
        if n_observations <= MAX_DOTTED_OBSERVATIONS:
            marks.append(kit.Dots(x, history[x, i], tone=hypothesis_tone(i)))
    y_axis = kit.Axis(-0.04, 1.04, ticks=HALF_TICKS, grid=True)  # ticks at 0, 1/2 and 1
    return kit.Panel(title, kit.count_axis(0, max(n_observations, 1), x_title), y_axis, marks, box=box)
