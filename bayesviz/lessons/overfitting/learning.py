"""Learning curves: what more data does for each model."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.evaluation import interleaved
from bayesviz.kit import plural, say
from bayesviz.lessons.overfitting.race import LEARNERS, race, race_panel, race_table, standings
from bayesviz.lessons.overfitting.settings import UNPAINTED, Points, neighbours
from bayesviz.topics.plane.dataset import Dataset
from bayesviz.topics.plane.fits import MODELS, call, fitted, get_test_set, trainable, usual_k
from bayesviz.topics.plane.maps import MAP, unfitted
from bayesviz.topics.plane.regions import Regions, point_marks
from bayesviz.topics.plane.settings import SIZES, PlaneSettings, dataset, is_generated


def learning_sizes(sample: PlaneSettings) -> list[int]:
    if is_generated(sample):
        return [size for size in SIZES if size <= 2_000]
    rows = max(len(dataset(sample).points), 2)  # With fewer, the picture says that points are lacking.
    return [*(size for size in (*SIZES, 10_000, 30_000) if size < rows), rows]


class LearningSettings(Points):
    n = PlaneSettings.n.copy_with(when=False)
    paint = PlaneSettings.paint.copy_with(when=lambda s: not is_generated(s))
    k = neighbours(lambda s: usual_k(s.sample().without("n")))
    size = kit.Count(
        say("Training points, n"),
        lambda s: min(40, learning_sizes(s.sample())[-1]),
        lambda s: learning_sizes(s.sample()),
        limits=(2, 100_000),
        lead=True,
        play=True,
    )

    def sample(self) -> PlaneSettings:
        """A generated sample grows here, so a painting has no place in it."""
        return self.only(PlaneSettings).without("paint") if is_generated(self) else self.only(PlaneSettings)


def _first(sample: PlaneSettings, size: int) -> Dataset:
    """The first points of one growing sample."""
    sizes = learning_sizes(sample)
    data = trainable(sample.with_values(n=sizes[-1]) if is_generated(sample) else sample)
    if size > len(data.points):
        raise kit.InputError(
            plural(
                "There is only {n:,} training point to use, not {size:,}.",
                "There are only {n:,} training points to use, not {size:,}.",
                len(data.points),
                size=size,
            )
        )
    if data.mixture:
        return data.subset(np.arange(size), f"np.arange({size})")
    return data.subset(interleaved(data.labels)[:size], f"bv.interleaved(y)[:{size}]")


@kit.remember
def _errors(sample: PlaneSettings, size: int, k: int) -> list[float]:
    data = _first(sample, size)
    test_set = get_test_set(data, say("A learning curve"))
    return race(data, data.seen(data.points), k, test_set, data.seen(test_set.points))


@kit.remember
def _boundary(sample: PlaneSettings, size: int, name: str, k: int) -> kit.Mark:
    data = _first(sample, size)
    model = fitted(name, data, k)
    scores = model.scores(data.seen(data.plane.cells())).T
    return Regions(data.plane, scores, model.classes_).boundary(tone=name, width=0.17, name=MODELS[name])


@dataclass(frozen=True)
class Progress:
    settings: LearningSettings
    sample: PlaneSettings
    data: Dataset
    curves: dict[int, list[float]]
    errors: list[float]


def compute(settings: LearningSettings) -> Progress:
    sample = settings.sample().without("n")
    data = _first(sample, settings.size)
    curves = {size: _errors(sample, size, settings.k) for size in learning_sizes(sample)}
    return Progress(settings, sample, data, curves, _errors(sample, settings.size, settings.k))


def frame(progress: Progress) -> kit.Frame:
    size, k, data = progress.settings.size, progress.settings.k, progress.data
    lines = [
        _boundary(progress.sample, size, name, k if name == "knn" else 1)
        for name in LEARNERS
        if len(np.unique(data.labels)) > 1 and (name != "knn" or k <= size)
    ]
    dots = point_marks(data.points, data.labels, data.names, data.shown)
    axis = kit.log_axis(min(progress.curves), max(progress.curves), say("training points, n"))
    return kit.Frame(
        plural(
            "With {n:,} training point, the test error is {errors}.",
            "With {n:,} training points, the test error is {errors}.",
            size,
            errors=standings(progress.errors, k),
        ),
        [
            data.plane.panel(say("Three boundaries"), [*dots, *lines], box=MAP, pointer=True),
            race_panel(data, axis, progress.curves, size, progress.errors),
        ],
        kit.sentences(
            say("One sample grows point by point, so the curves show its luck too."),
            UNPAINTED if progress.settings.paint and data.mixture else "",
            data.remarks,
        ),
    )


def scene(progress: Progress) -> kit.Scene:
    size, data = progress.settings.size, progress.data
    wrong = int((fitted("linear", data).predict(data.seen(data.points)) != data.labels).sum())
    return kit.Scene(
        setup=plural(
            "Three models learn from the first {n:,} point of a sample.",
            "Three models learn from the first {n:,} points of a sample.",
            size,
        ),
        answer=kit.Probability(say("What share of those points does least squares get wrong?"), Fraction(wrong, size)),
        tables=[race_table(say("training points"), progress.curves, size)],
        working=[
            kit.Step(
                say(
                    "Each model is fitted to the first n points and tried on the same test points. More data shrinks "
                    "the part of the error that comes from the sample’s luck. It cannot shrink the part that comes "
                    "from the model’s shape: a line stays a line."
                )
            )
        ],
        script=f"{data.program()}\nanswer = 1 - {call('linear', data)}.fit(X, y).score(X, y)",
    )


def prompts(settings: LearningSettings) -> list[kit.Action]:
    sizes = learning_sizes(settings.sample())
    return [
        kit.Action("all", say("Grow the sample to {size:,}", size=sizes[-1]), size=sizes[-1]),
        kit.Action("few", say("Start again from {size:,}", size=sizes[0]), size=sizes[0]),
    ]


VIEW = kit.View(
    say("Does more data help every model?"),
    LearningSettings,
    compute,
    frame,
    scene,
    slug="curves",
    name=say("Learning curves"),
    problem=say(
        "Three models learn from a sample that keeps growing. Which is best with few points, and which gains most from "
        "more?"
    ),
    picture=say("Three models’ boundaries on one map, beside each model’s test error as the sample grows."),
    idea=say(
        "With few points, luck decides much of what a model learns, and a simple model can be the safer one. More data "
        "takes the luck away. What is left is the model’s shape, so a model that cannot follow the pattern levels off "
        "above the Bayes error."
    ),
    mistake=say(
        "Collecting more data for a model whose curve is already flat. A line stays a line however many points it "
        "sees: what helps then is a more flexible model."
    ),
    prompts=prompts,
    unfitted=unfitted,
)
