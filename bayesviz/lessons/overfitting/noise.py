"""The tab that adds features of pure noise, which swamp the distances that kNN relies on."""

from dataclasses import replace

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.knn import KNN
from bayesviz.classifiers.splits import interleaved
from bayesviz.kit import plural, say
from bayesviz.lessons.overfitting.settings import OverfittingSettings, few_ks
from bayesviz.lessons.overfitting.three_models import ThreeModels, measure_test_errors
from bayesviz.topics.points_2d.dataset import Dataset, TestSet
from bayesviz.topics.points_2d.fits import error_rate
from bayesviz.topics.points_2d.knn import default_k, k_slider
from bayesviz.topics.points_2d.marks import neighbour_marks
from bayesviz.topics.points_2d.panels import points_only, points_panel
from bayesviz.topics.points_2d.settings import DataSettings

MAX_POINTS = 5_000  # No search tree helps in fifty dimensions, so kNN's time grows with the square of this.
NOISE_FEATURE_COUNTS = (0, 1, 2, 3, 4, 6, 8, 10, 15, 20, 30, 50)
TRAINING_SEED, TEST_SEED, STAR_SEED = 1, 2, 3  # The star is the point whose neighbours the picture shows.


class NoiseSettings(OverfittingSettings):
    k = k_slider(default_k, few_ks)
    noise = kit.Count(say("Useless features added"), 4, NOISE_FEATURE_COUNTS, lead=True)


@kit.remember
def _limited_dataset(settings: DataSettings) -> Dataset:
    """Return the dataset with at most MAX_POINTS training points and as many test points."""
    data = settings.trainable_dataset
    test_set = data.require_test_set(say("Measuring the harm of noise"))
    if len(data.points) <= MAX_POINTS:
        return data
    test_labels = test_set.weights.argmax(axis=1)
    test_rows = interleaved(test_labels)[:MAX_POINTS]  # a random subset with the same mix of classes
    return replace(
        data.stratified_subset(MAX_POINTS),
        test_set=TestSet.of(test_set.points[test_rows], test_labels[test_rows], len(data.class_names)),
        note=kit.sentences(
            data.note, say("This view trains and tests on at most {most:,} rows each.", most=MAX_POINTS)
        ),
    )


@kit.remember
def _standard_normals(columns: int, rows: int, seed: int) -> kit.Array:
    return np.random.RandomState(seed).standard_normal((columns, rows)).T


def _with_noise(data: Dataset, points: kit.Array, n_useless: int, seed: int) -> kit.Array:
    """Scale the points, and append random features that are as widely spread as the real ones.

    Asking for more features keeps the same columns and adds new ones.
    """
    std = data.scaled_points.std(axis=0).mean()
    normals = _standard_normals(max(n_useless, NOISE_FEATURE_COUNTS[-1]), len(points), seed)
    return np.c_[data.scaled(points), std * normals[:, :n_useless]]


@kit.remember
def _test_errors(settings: DataSettings, n_useless: int, k: int) -> dict[str, float]:
    data = _limited_dataset(settings)
    assert data.test_set
    X = _with_noise(data, data.points, n_useless, TRAINING_SEED)
    return measure_test_errors(data, X, k, data.test_set, _with_noise(data, data.test_set.points, n_useless, TEST_SEED))


class NoiseResult:
    def __init__(self, settings: NoiseSettings) -> None:
        data_settings = settings.data_settings()
        k, noise = settings.k, settings.noise
        self.settings, self.data = settings, _limited_dataset(data_settings)
        self.knn = KNN(k).fit(_with_noise(self.data, self.data.points, noise, TRAINING_SEED), self.data.labels)
        # These are the test errors of kNN, least squares and naive Bayes at each number of useless features.
        self.models = ThreeModels(lambda count: _test_errors(data_settings, count, k), NOISE_FEATURE_COUNTS, noise)


def frame(result: NoiseResult) -> kit.Frame:
    noise, k, data = result.settings.noise, result.settings.k, result.data
    star = np.median(data.points, axis=0)
    rows, _ = result.knn.neighbours(_with_noise(data, star[None], noise, STAR_SEED)[0])
    marks = [*data.dots(), *neighbour_marks(star, data.points[rows])]
    title = plural(
        "The star’s {n} nearest neighbour, by all {features} features",
        "The star’s {n} nearest neighbours, by all {features} features",
        k,
        features=noise + 2,  # with the two real ones
    )
    x = kit.Axis(-1.5, NOISE_FEATURE_COUNTS[-1] + 1.5, say("useless features"))
    return kit.Frame(
        plural(
            "With {n} useless feature, the test error is {errors}.",
            "With {n} useless features, the test error is {errors}.",
            noise,
            errors=result.models.describe(k),
        ),
        [points_panel(data, title, marks), result.models.panel(data, x)],
        kit.sentences(
            say(
                "The map shows only the two real features. Noise counts in the distance too, so the “nearest” points "
                "drift away."
            ),
            data.remarks,
        ),
    )


def solution(result: NoiseResult) -> kit.Scene:
    noise, k, data, knn = result.settings.noise, result.settings.k, result.data, result.knn
    error = error_rate(knn.predict(knn.points_) != data.labels)
    return kit.Scene(
        setup=plural(
            "kNN with k = {k} learns from {n:,} point with two real features and {noise} of pure noise.",
            "kNN with k = {k} learns from {n:,} points with two real features and {noise} of pure noise.",
            len(data.points),
            k=k,
            noise=noise,
        ),
        answer=kit.Probability(say("What share of its training points does it get wrong?"), error),
        tables=[result.models.table(say("useless features"))],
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
            noise = np.random.RandomState({seed}).standard_normal(({noise}, len(X))).T
            X = np.c_[X, X.std(axis=0).mean() * noise]
            answer = 1 - bv.KNN({k}).fit(X, y).score(X, y)
            """,
            data=data.scaled_script(),
            seed=TRAINING_SEED,
            noise=noise,
            k=k,
        ),
    )


VIEW = kit.View(
    say("Can more features make a model worse?"),
    NoiseSettings,
    NoiseResult,
    frame,
    solution,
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
    unfitted=points_only,  # the picture when no model can be fitted
)
