"""Shows how a model's errors change along a slider, as curves with a cursor and as a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.plane.dataset import Dataset
from bayesviz.topics.plane.fits import MODELS
from bayesviz.topics.plane.maps import SIDE_BOX

CURVE_NAMES = {"training": say("training"), "validation": say("cross-validated"), "test": say("test")} | MODELS


@dataclass(frozen=True)
class Curves:
    """Curves over the range of a slider. They can be cached, because only the cursor moves with the slider."""

    x: kit.Axis
    y: kit.Axis
    marks: Sequence[kit.Mark]

    @classmethod
    def of_errors(cls, data: Dataset, x: kit.Axis, stops: kit.Values, **errors: kit.Values | None) -> Self:
        """Draw the errors at the slider's stops, and the Bayes error if it is known. Each keyword is in CURVE_NAMES."""
        curves = {tone: values for tone, values in errors.items() if values is not None}
        marks = [kit.Line(stops, values, tone=tone, name=CURVE_NAMES[tone]) for tone, values in curves.items()]
        if data.mixture:  # The points were generated, so their true distribution is known.
            marks.append(kit.horizontal_line(data.mixture.bayes_error(), x, say("Bayes error")))
        return cls(x, error_axis(data, *curves.values()), marks)

    def panel(
        self, title: str, at: float, heights: dict[str, float], box: kit.Box = SIDE_BOX, **options: Any
    ) -> kit.Panel:
        """Add a cursor at the slider's value. `heights` maps each curve's tone (its colour) to its height there."""
        return kit.Panel(title, self.x, self.y, [*self.marks, *kit.cursor(at, self.y, heights)], box=box, **options)


def error_axis(data: Dataset, *curves: kit.Values) -> kit.Axis:
    """Return an axis that goes up to the error of guessing, or further if a curve does."""
    highest = max(np.nanmax(curve, initial=0) for curve in curves)
    tops = (0.5, 0.6, 0.75, 1) if len(data.names) == 2 else (0.75, 1)  # `names` has one for each class.
    return kit.percent_axis(next((top for top in tops if highest <= top), 1), say("error"))


def error_table(title: str, columns: Mapping[str, Any], highlight: object) -> kit.Table:
    """Return a table of these columns, by heading, and highlight the row that starts with `highlight`.

    None stands for a test error, or a whole column of them, that is unknown because no rows are held out. The table
    has as many rows as its shortest column.
    """
    keys = next(iter(columns.values()))
    lists = [[None] * len(keys) if column is None else np.asarray(column, object) for column in columns.values()]
    rows = [[say("none held out") if cell is None else cell for cell in row] for row in zip(*lists, strict=False)]
    return kit.Table(title, list(columns), rows, {i for i, row in enumerate(rows) if row[0] == highlight})
