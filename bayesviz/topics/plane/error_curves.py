"""Errors as curves over a slider's range."""

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.plane.dataset import Dataset
from bayesviz.topics.plane.fits import Fit

CURVES = {"training": say("training"), "validation": say("cross-validated"), "test": say("test")}
NO_TEST = say("none held out")


def error_axis(data: Dataset, *curves: kit.Values | None) -> kit.Axis:
    """Up to the error of guessing, or as much further as the curves go."""
    highest = max((np.nanmax(curve, initial=0) for curve in curves if curve is not None), default=0)
    tops = (0.5, 0.6, 0.75, 1) if len(data.names) == 2 else (0.75, 1)
    return kit.percent_axis(next((top for top in tops if highest <= top), 1), say("error"))


def error_curves(
    x: kit.Values, x_axis: kit.Axis, data: Dataset, **curves: kit.Values | None
) -> tuple[kit.Axis, list[kit.Mark]]:
    """Curves named by their tone: training, validation or test, and their axis. Under them is any Bayes error."""
    lines: list[kit.Mark] = [
        kit.Line(x, errors, tone=tone, name=CURVES[tone]) for tone, errors in curves.items() if errors is not None
    ]
    if data.mixture:
        lines.append(kit.horizontal_line(data.mixture.bayes_error(), x_axis, say("Bayes error")))
    return error_axis(data, *curves.values()), lines


def errors_of(fit: Fit) -> dict[str, float]:
    return {"training": fit.training_error} | ({} if fit.test_error is None else {"test": fit.test_error})
