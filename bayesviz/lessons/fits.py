"""Models fitted to a sample, with their regions and errors. The costly steps, cached apart from any k."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bayesviz.arrays import Array
from bayesviz.cache import remember
from bayesviz.classifiers.base import Classifier, Generative
from bayesviz.classifiers.knn import KNN, Ranking, check_enough
from bayesviz.classifiers.least_squares import LeastSquares
from bayesviz.classifiers.naive_bayes import GaussianNB
from bayesviz.data.mixture import Mixture
from bayesviz.errors import InputError
from bayesviz.figures.charts import level, percent_axis
from bayesviz.figures.marks import Axis, Box, Line, Mark, Panel, Values
from bayesviz.figures.regions import Plane, Regions, class_dots, mistake_rings
from bayesviz.language.messages import quoted
from bayesviz.language.writing import percent
from bayesviz.lessons.samples import Dataset, Painted, Sample, Trial, World, dataset, world_of

USUAL_K, LARGEST_K = 12, 100
MODELS = {"knn": "kNN", "linear": "Least squares", "naive": "Naive Bayes", "bayes": "Bayes rule"}
MAP: Box = (0, 0, 0.63, 1)
BESIDE: Box = (0.65, 0, 1, 1)


@dataclass(frozen=True)
class Fit:
    """One model on one sample. `wrong` marks the training points that it gets wrong."""

    regions: list[Mark]
    wrong: Array
    test_error: float | None

    @property
    def training_error(self) -> float:
        return float(self.wrong.mean())

    def errors(self) -> str:
        test = "" if self.test_error is None else f", test error {percent(self.test_error)}"
        return f"training error {percent(self.training_error)}{test}"


@dataclass(frozen=True)
class Neighbourhoods:
    """kNN for every k at once. Rows of `wrong` and entries of the errors count k from 1."""

    data: Dataset
    classes: Array
    cells: Ranking
    wrong: Array
    training_errors: Array
    test_errors: Array | None

    def at(self, k: int) -> Fit:
        check_enough(k, len(self.data.points))
        regions = Regions(self.data.plane, self.cells.votes(k), self.classes, votes=True)
        test_error = None if self.test_errors is None else float(self.test_errors[k - 1])
        # Votes are noisy, and more shades of them would not compress.
        return Fit([regions.shading(levels=5), regions.ties(), regions.boundary()], self.wrong[k - 1], test_error)


def trainable(sample: Sample) -> Dataset:
    data = dataset(sample)
    if not len(data.labels):
        raise InputError("Pick + blue or + salmon, and click or drag on the picture to paint points.")
    if len(np.unique(data.labels)) < 2:
        raise InputError(
            f"All points are {quoted(data.names[data.labels[0]])}, so there is no boundary. Add another class."
        )
    return data


def _size(sample: Sample) -> int:
    try:
        return len(dataset(sample).points)
    except InputError:  # the headline names the cause, and the slider stays in its place
        return LARGEST_K


def k_stops(sample: Sample) -> range:
    return range(1, min(max(_size(sample), 2), LARGEST_K) + 1)


def usual_k(sample: Sample) -> int:
    return next(k for k in (USUAL_K, 3, 1) if k <= max(_size(sample), 1))


@remember
def neighbourhoods(sample: Sample, metric: str, weights: str) -> Neighbourhoods:
    data = trainable(sample)
    model = KNN(min(len(data.points), LARGEST_K), metric, weights).fit(data.seen(data.points), data.labels)

    def answers(points: Array) -> Array:
        return model.classes_.astype(np.uint8).take(model.rank(data.seen(points)).winners_by_k())

    wrong = answers(data.points) != data.labels
    test_errors = data.trial.error(answers(data.trial.points)) if data.trial else None
    return Neighbourhoods(
        data, model.classes_, model.rank(data.seen(data.plane.cells())), wrong, wrong.mean(axis=1), test_errors
    )


def unmapped(model: Classifier, data: Dataset) -> Fit:
    """The errors alone, which cost far less than the regions."""
    test_error = float(data.trial.error(model.predict(data.seen(data.trial.points)))) if data.trial else None
    return Fit([], model.predict(data.seen(data.points)) != data.labels, test_error)


def judge(model: Classifier, data: Dataset) -> Fit:
    cells = data.seen(data.plane.cells())
    scores = model.predict_proba(cells) if isinstance(model, Generative) else model.scores(cells)
    regions = Regions(data.plane, scores.T, model.classes_)
    return replace(unmapped(model, data), regions=[regions.shading(), regions.boundary()])


def learner(name: str, data: Dataset, k: int = 1) -> KNN | LeastSquares | GaussianNB:
    return KNN(k) if name == "knn" else LeastSquares() if name == "linear" else GaussianNB(ddof=data.ddof)


def call(name: str, data: Dataset, k: int = 1) -> str:
    """`learner`, as a script would write it."""
    return {"knn": f"bv.KNN(k={k})", "linear": "bv.LeastSquares()", "naive": f"bv.GaussianNB(ddof={data.ddof})"}[name]


def fitted(name: str, data: Dataset, k: int = 1) -> Any:
    return (
        density(data, "The Bayes rule")
        if name == "bayes"
        else learner(name, data, k).fit(data.seen(data.points), data.labels)
    )


def density(data: Dataset, what: str) -> Mixture:
    if not data.world:
        raise InputError(
            f"{what} needs the true density, which only generated data has. Choose such data, or another view."
        )
    return data.world


def trial_of(data: Dataset, what: str) -> Trial:
    if not data.trial:
        raise InputError(f"{what} needs test points. Hold out some rows, or choose generated data.")
    return data.trial


@remember
def plain_fit(sample: Sample, name: str, mapped: bool) -> Fit:
    data = trainable(sample)
    return (judge if mapped else unmapped)(fitted(name, data), data)


def bayes_boundary(world: Mixture, plane: Plane, costs: tuple[float, float] = (1, 1)) -> Line:
    scores = world.predict_proba(plane.cells()) * costs
    return Regions(plane, scores.T, world.classes_).boundary(
        dashed=True, name="Bayes rule", tone="posterior", width=0.17
    )


@remember
def _overlay(settings: World) -> Line:
    return bayes_boundary(world_of(settings)[0], settings.plane())


@remember
def backdrop(sample: Sample) -> tuple[Array, list[Mark]]:
    """The rows drawn, and the marks that no model changes: their dots, and the Bayes rule where it is known."""
    data = dataset(sample)
    shown = data.shown
    overlay = [_overlay(sample.only(World))] if data.world else []
    return shown, [*class_dots(data.points[shown], data.labels[shown], data.names), *overlay]


def map_marks(sample: Sample, fit: Fit) -> list[Mark]:
    shown, marks = backdrop(sample)
    return [*fit.regions, *marks, mistake_rings(dataset(sample).points[shown[fit.wrong[shown]]], len(shown))]


def unfitted(settings: Painted) -> list[Panel]:
    """The points alone, to look at and to paint on."""
    sample = settings.only(Painted)
    return [dataset(sample).plane.panel("Training points", backdrop(sample)[1], box=MAP, pointer=True)]


def error_axis(data: Dataset, *curves: Values | None) -> Axis:
    """Up to the error of guessing, or as much further as the curves go."""
    highest = max((np.nanmax(curve, initial=0) for curve in curves if curve is not None), default=0)
    tops = (0.5, 0.6, 0.75, 1) if len(data.names) == 2 else (0.75, 1)
    return percent_axis(next((top for top in tops if highest <= top), 1), "error")


def error_curves(x: Values, x_axis: Axis, data: Dataset, **curves: Values | None) -> tuple[Axis, list[Mark]]:
    """Curves named by their tone: training, validation or test, and their axis. Under them is any Bayes error."""
    lines: list[Mark] = [
        Line(x, errors, tone=tone, name="cross-validated" if tone == "validation" else tone)
        for tone, errors in curves.items()
        if errors is not None
    ]
    if data.world:
        lines.append(level(data.world.bayes_error(), x_axis, "Bayes error"))
    return error_axis(data, *curves.values()), lines


def readings(fit: Fit) -> dict[str, float]:
    return {"training": fit.training_error} | ({} if fit.test_error is None else {"test": fit.test_error})
