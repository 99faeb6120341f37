"""The points that both views learn from, and the prior on the weights."""

from dataclasses import replace
from fractions import Fraction

from bayesviz import kit
from bayesviz.classifiers.evaluation import hold_out
from bayesviz.classifiers.scaling import Scale
from bayesviz.kit import say
from bayesviz.topics.plane.dataset import Dataset
from bayesviz.topics.plane.fits import trainable
from bayesviz.topics.plane.regions import point_marks
from bayesviz.topics.plane.settings import PlaneSettings

MAX_POINTS = 500
CELLS = 60, 80  # the maps are smooth, so few cells will do


class Training(PlaneSettings):
    standardise = PlaneSettings.standardise.copy_with(
        default=True, help=say("Then the prior does not depend on units.")
    )
    divisor = PlaneSettings.divisor.copy_with(when=False)
    width = kit.Slider(
        say("Width of the prior"),
        Fraction(10),
        kit.fractions("0.2 0.3 0.5 0.7 1 1.5 2 3 4 5 7 10 14 20"),
        limits=("0.01", 20),
        lead=True,
        help=say("The standard deviation of each weight, before any point is seen. Weight decay is 1 / width²."),
    )

    def training(self) -> Dataset:
        return _training(self.only(PlaneSettings))


@kit.remember
def _training(sample: PlaneSettings) -> Dataset:
    data = trainable(sample)
    data = replace(data, plane=replace(data.plane, shape=CELLS))
    if (rows := len(data.points)) <= MAX_POINTS:
        return data
    spare = Fraction(rows - MAX_POINTS, rows)
    used = ~hold_out(data.labels, spare)
    fewer = say(
        "To stay quick, this lesson draws and learns from {used:,} of the {rows:,} points, picked at random.",
        used=used.sum(),
        rows=rows,
    )
    return replace(
        data,
        points=data.points[used],
        labels=data.labels[used],
        scale=data.scale and Scale.of(data.points[used]),
        note=kit.sentences(data.note, fewer),
        script=f"{data.script}\nused = ~bv.hold_out(y, '{spare}')\nX, y = X[used], y[used]",
    )


@kit.remember
def dots(sample: PlaneSettings) -> list[kit.Mark]:
    data = _training(sample)
    return point_marks(data.points, data.labels, data.names)
