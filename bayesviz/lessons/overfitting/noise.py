"""Useless features: they swamp the distance that kNN relies on."""

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.evaluation import interleaved
from bayesviz.classifiers.knn import KNN
from bayesviz.kit import plural, say
from bayesviz.lessons.overfitting.race import race, race_panel, race_table, standings
from bayesviz.lessons.overfitting.settings import Points, neighbours
from bayesviz.topics.plane.dataset import Dataset, TestSet
from bayesviz.topics.plane.fits import get_test_set, trainable, usual_k
from bayesviz.topics.plane.maps import MAP, unfitted
from bayesviz.topics.plane.regions import point_marks, spokes
from bayesviz.topics.plane.settings import PlaneSettings

MAX_POINTS = 5_000  # no tree finds neighbours in fifty dimensions, so the cost grows with the square
NOISE = (0, 1, 2, 3, 4, 6, 8, 10, 15, 20, 30, 50)


class NoiseSettings(Points):
    k = neighbours(lambda s: usual_k(s.sample()))
    noise = kit.Count(say("Useless features added"), 4, NOISE, lead=True)


@kit.remember
def _capped(sample: PlaneSettings) -> Dataset:
    data = trainable(sample)
    test_set = get_test_set(data, say("Measuring the harm of noise"))
    if len(data.points) <= MAX_POINTS:
        return data
    truth = test_set.mass.argmax(axis=1)
    tested = interleaved(truth)[:MAX_POINTS]
    return replace(
        data.subset(interleaved(data.labels)[:MAX_POINTS], f"bv.interleaved(y)[:{MAX_POINTS}]"),
        test_set=TestSet.of(test_set.points[tested], truth[tested], len(data.names)),
        note=kit.sentences(
            data.note, say("This view trains and tests on at most {most:,} rows each.", most=MAX_POINTS)
        ),
    )


@kit.remember
def _normals(columns: int, rows: int, seed: int) -> kit.Array:
    return np.random.RandomState(seed).standard_normal((columns, rows)).T


def _padded(data: Dataset, points: kit.Array, noise: int, seed: int) -> kit.Array:
    """With useless features as widely spread as the real ones. More of them extend the same columns."""
    width = data.seen(data.points).std(axis=0).mean()
    return np.c_[data.seen(points), width * _normals(max(noise, NOISE[-1]), len(points), seed)[:, :noise]]


@kit.remember
def _errors(sample: PlaneSettings, noise: int, k: int) -> list[float]:
    data = _capped(sample)
    test_set = data.test_set
    assert test_set
    return race(data, _padded(data, data.points, noise, 1), k, test_set, _padded(data, test_set.points, noise, 2))


@dataclass(frozen=True)
class Noisy:
    settings: NoiseSettings
    data: Dataset
    model: KNN
    curves: dict[int, list[float]]
    errors: list[float]


def compute(settings: NoiseSettings) -> Noisy:
    sample = settings.sample()
    data = _capped(sample)
    model = KNN(settings.k).fit(_padded(data, data.points, settings.noise, 1), data.labels)
    curves = {noise: _errors(sample, noise, settings.k) for noise in NOISE}
    return Noisy(settings, data, model, curves, _errors(sample, settings.noise, settings.k))


def frame(noisy: Noisy) -> kit.Frame:
    noise, k, data = noisy.settings.noise, noisy.settings.k, noisy.data
    star = np.median(data.points, axis=0)
    rows, _ = noisy.model.neighbours(_padded(data, star[None], noise, 3)[0])
    marks = [*point_marks(data.points, data.labels, data.names), *spokes(star, data.points[rows])]
    return kit.Frame(
        plural(
            "With {n} useless feature, the test error is {errors}.",
            "With {n} useless features, the test error is {errors}.",
            noise,
            errors=standings(noisy.errors, k),
        ),
        [
            data.plane.panel(
                plural(
                    "The star’s {n} nearest neighbour, by all {features} features",
                    "The star’s {n} nearest neighbours, by all {features} features",
                    k,
                    features=noise + 2,
                ),
                marks,
                box=MAP,
                pointer=True,
            ),
            race_panel(
                data, kit.Axis(-1.5, NOISE[-1] + 1.5, say("useless features")), noisy.curves, noise, noisy.errors
            ),
        ],
        kit.sentences(
            say(
                "The map shows only the two real features. Noise counts in the distance too, so the “nearest” points "
                "drift away."
            ),
            data.remarks,
        ),
    )


def scene(noisy: Noisy) -> kit.Scene:
    noise, k, data, model = noisy.settings.noise, noisy.settings.k, noisy.data, noisy.model
    wrong = int((model.predict(model.points_) != data.labels).sum())
    return kit.Scene(
        setup=plural(
            "kNN with k = {k} learns from {n:,} point with two real features and {noise} of pure noise.",
            "kNN with k = {k} learns from {n:,} points with two real features and {noise} of pure noise.",
            len(data.points),
            k=k,
            noise=noise,
        ),
        answer=kit.Probability(
            say("What share of its training points does it get wrong?"), Fraction(wrong, len(data.points))
        ),
        tables=[race_table(say("useless features"), noisy.curves, noise)],
        working=[
            kit.Step(
                say(
                    "The distance d between points a and b treats every feature alike, so the useless ones soon "
                    "outweigh the two that matter. Least squares and naive Bayes can learn to give a feature little "
                    "weight."
                ),
                r"d^2 = (a_1 - b_1)^2 + (a_2 - b_2)^2 + \sum_{j > 2} (a_j - b_j)^2",
            )
        ],
        script=kit.code(
            """
            {data}
            noise = np.random.RandomState(1).standard_normal(({noise}, len(X))).T
            X = np.c_[X, X.std(axis=0).mean() * noise]
            answer = 1 - bv.KNN({k}).fit(X, y).score(X, y)
            """,
            data=data.program(),
            noise=noise,
            k=k,
        ),
    )


VIEW = kit.View(
    say("Can more features make a model worse?"),
    NoiseSettings,
    compute,
    frame,
    scene,
    slug="noise",
    name=say("Noise"),
    problem=say(
        "Two features tell the classes apart, and you add others that are pure noise. Can a model be harmed by what it "
        "could simply ignore?"
    ),
    picture=say(
        "A point and its nearest neighbours on the map of the two real features, beside three models’ test errors as "
        "useless features are added."
    ),
    idea=say(
        "kNN trusts every feature alike. Each useless one adds to every distance, until the nearest points are near "
        "only by luck. A model that learns a weight for each feature can give the useless ones little say."
    ),
    mistake=say(
        "Adding every column that you have, because one more can do no harm. It can: kNN has no way to leave a feature "
        "out."
    ),
    prompts=[
        kit.Action("many", say("Add 50 useless features"), noise=50),
        kit.Action("none", say("Keep only the real features"), noise=0),
    ],
    unfitted=unfitted,
)
