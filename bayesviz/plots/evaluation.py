"""Frames that evaluate a model: its accuracy by fold, its calibration, and its bias–variance decomposition.

A frame is a headline with panels of marks, such as lines and dots. A tone is the name of a colour in the palette.
"""

from dataclasses import replace

import numpy as np

from bayesviz.classifiers.evaluation import Calibration, CrossValidation, DecompositionByK, DecompositionByPoint
from bayesviz.kit.charts import count_axis, horizontal_bars, horizontal_line, log_axis, name_axis, percent_axis, shorten
from bayesviz.kit.marks import Dots, Line, Mark
from bayesviz.kit.panel import Axis, Panel
from bayesviz.kit.scene import Frame
from bayesviz.language.messages import say, sentences
from bayesviz.language.writing import decimal, percent
from bayesviz.topics.probability_charts import LOSS_PART_TONES, calibration_panel, loss_areas

LOSS_TITLE = say("squared loss")


def folds_frame(result: CrossValidation) -> Frame:
    names = list(map(str, result.accuracies))
    folds = len(result.accuracies)
    x = count_axis(0, folds - 1, say("fold"))
    x = replace(x, ticks={at: shorten(names[int(at)], 10) for at in x.ticks or ()}, value_type="name")
    # Many dots are drawn smaller, so that they do not overlap.
    size = 0.9 if folds <= 40 else 0.4
    dots = Dots(np.arange(folds), list(result.accuracies.values()), tone="validation", size=size, name=say("one fold"))
    headline = sentences(
        say("Over {folds:,} folds, the accuracy is {accuracy}.", folds=folds, accuracy=percent(result.accuracy)),
        "" if result.log_loss is None else say("The log loss is {loss}.", loss=decimal(result.log_loss)),
    )
    marks = [horizontal_line(result.accuracy, x, say("all rows")), dots]
    return Frame(headline, [Panel("", x, percent_axis(1, say("accuracy")), marks)])


def calibration_frame(bins: Calibration) -> Frame:
    return Frame("", [calibration_panel(*bins, say("the model"), [], (0, 0, 1, 1))])


def decomposition_frame(parts: DecompositionByPoint) -> Frame:
    means = [float(np.mean(part)) for part in parts]
    total = sum(means)
    longest = max(means) or 1
    marks = horizontal_bars(means, list(map(decimal, means)), list(LOSS_PART_TONES.values()), longest)
    x = Axis(min(*means, 0), longest, LOSS_TITLE, grid=True)  # An estimate of bias² can be negative.
    headline = say("On average over the points, the squared loss is {loss}.", loss=decimal(total))
    return Frame(headline, [Panel("", x, name_axis(list(LOSS_PART_TONES)), marks)])


def decomposition_by_k_frame(parts: DecompositionByK) -> Frame:
    total = np.sum(parts, axis=0)
    ks, best = np.arange(1, len(total) + 1), int(total.argmin())
    marks: list[Mark] = [
        *loss_areas(parts),
        Line(ks, total, name=say("sum")),
        Dots([ks[best]], [total[best]], size=0.9, edge="paper"),
    ]
    headline = say("The squared loss is lowest at k = {k}, where it is {loss}.", k=ks[best], loss=decimal(total[best]))
    # The axis leaves room above the curve, and ends at 1 if the loss is 0 everywhere.
    y = Axis(0, 1.08 * total.max() or 1, LOSS_TITLE, grid=True)
    return Frame(headline, [Panel("", log_axis(1, len(ks), "k"), y, marks)])
