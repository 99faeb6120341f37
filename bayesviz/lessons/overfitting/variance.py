"""Bias and variance: twenty boundaries from twenty samples."""

from dataclasses import dataclass

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.evaluation import knn_decomposition
from bayesviz.classifiers.knn import KNN, PackedRanking, Ranking, check_enough_points
from bayesviz.kit import plural, say
from bayesviz.lessons.overfitting.settings import SPARSE_KS, UNPAINTED, Points, neighbours
from bayesviz.topics.forecasts import PARTS, loss_layers
from bayesviz.topics.plane.fits import LARGEST_K, density, trainable
from bayesviz.topics.plane.maps import BESIDE, MAP, bayes_boundary, unfitted
from bayesviz.topics.plane.regions import Plane, Regions
from bayesviz.topics.plane.settings import PlaneSettings, dataset

SAMPLES, TEST_POINTS = 20, 1_000
HAIRLINE = 0.05  # browsers draw a line of under a pixel several times as fast


class VarianceSettings(Points):
    paint = PlaneSettings.paint.copy_with(when=False)
    k = neighbours(1, lead=True)

    def sample(self) -> PlaneSettings:
        return self.only(PlaneSettings).without("paint")


@dataclass(frozen=True)
class Ensemble:
    seeds: list[int]
    coarse: Plane
    rankings: list[Ranking | PackedRanking]
    parts: kit.Array  # noise, bias² and variance, at [k − 1, part]
    truth: list[kit.Mark]
    layers: list[kit.Mark]


@kit.remember
def _ensemble(sample: PlaneSettings) -> Ensemble:
    world = density(dataset(sample), say("Splitting the loss into bias and variance"))
    data = trainable(sample)
    coarse = Plane(data.plane.x, data.plane.y, shape=(54, 72))
    seeds = [(sample.seed * SAMPLES + i) % kit.MAX_SEED for i in range(SAMPLES)]
    ks = np.arange(1, min(sample.n, LARGEST_K) + 1)
    models = [KNN(len(ks)).fit(*world.sample(sample.n, seed)) for seed in seeds]
    points, weights = world.spread_points(TEST_POINTS)
    samples = [model.points_ for model in models]
    by_k = knn_decomposition(samples, lambda X: world.predict_proba(X)[:, 1], points, weights, len(ks))
    regions = Regions(data.plane, world.predict_proba(data.plane.cells()).T, world.classes_)
    rankings = [model.rank(coarse.cells()).compact() for model in models]
    truth: list[kit.Mark] = [regions.shading(), bayes_boundary(world, data.plane)]
    return Ensemble(seeds, coarse, rankings, np.column_stack(by_k), truth, loss_layers(by_k))


def compute(settings: VarianceSettings) -> tuple[VarianceSettings, Ensemble]:
    ensemble = _ensemble(settings.sample())
    check_enough_points(settings.k, settings.n)
    return settings, ensemble


def frame(result: tuple[VarianceSettings, Ensemble]) -> kit.Frame:
    settings, ensemble = result
    k, (noise, bias, variance) = settings.k, ensemble.parts[settings.k - 1].tolist()
    lines = [
        Regions(ensemble.coarse, ranking.votes(k), np.arange(2), votes=True).boundary(
            width=HAIRLINE, opacity=0.6, name="" if i else say("one sample’s boundary")
        )
        for i, ranking in enumerate(ensemble.rankings)
    ]
    # Classes that lie far apart have no loss at any k, but the axis still needs a length.
    y = kit.Axis(0, max(1.08 * ensemble.parts.sum(axis=1).max(), 1e-6), say("squared loss"), grid=True)
    total = noise + bias + variance
    return kit.Frame(
        say(
            "At k = {k}, noise {noise} + bias² {bias} + variance {variance} = a squared loss of {loss}.",
            k=k,
            noise=kit.decimal(noise),
            bias=kit.decimal(bias),
            variance=kit.decimal(variance),
            loss=kit.decimal(total),
        ),
        [
            ensemble.coarse.panel(
                say("{k}-NN on {samples} samples", k=k, samples=SAMPLES),
                [ensemble.truth[0], *lines, ensemble.truth[1]],
                box=MAP,
            ),
            kit.Panel(
                say("What the loss is made of"),
                kit.log_axis(1, len(ensemble.parts), "k"),
                y,
                [*ensemble.layers, *kit.cursor(k, y, {"ink": total})],
                box=BESIDE,
            ),
        ],
        kit.sentences(
            say(
                "Variance: how much the samples disagree. Bias: how far they are off on average. Noise: what no model "
                "can predict. These add up for the squared (Brier) loss, but not for the error rate."
            ),
            UNPAINTED if settings.paint else "",
        ),
    )


def scene(result: tuple[VarianceSettings, Ensemble]) -> kit.Scene:
    settings, ensemble = result
    ks = sorted({settings.k, *(k for k in SPARSE_KS if k <= len(ensemble.parts))})
    parts = ensemble.parts[settings.k - 1].tolist()
    return kit.Scene(
        setup=plural(
            "kNN with k = {k} is fitted to {samples} samples of {n:,} point from one population.",
            "kNN with k = {k} is fitted to {samples} samples of {n:,} points from one population.",
            settings.n,
            k=settings.k,
            samples=SAMPLES,
        ),
        answer=kit.Probability(say("What share of its squared loss is variance?"), parts[2] / (sum(parts) or 1)),
        tables=[
            kit.Table(
                say("The squared loss, in parts"),
                ["k", *PARTS, say("sum")],
                [[k, *ensemble.parts[k - 1].tolist(), float(ensemble.parts[k - 1].sum())] for k in ks],
                {ks.index(settings.k)},
            )
        ],
        working=[
            kit.Step(
                say(
                    "At a point, let y be its label, 0 or 1, and p the true probability of 1. Let q be a sample’s "
                    "share of votes for 1, and m the mean of q. E is the mean over samples and labels; the page then "
                    "averages over the population."
                ),
                r"E(y - q)^2 = p(1 - p) + (m - p)^2 + E(q - m)^2 = "
                + f"{' + '.join(kit.latex(part, 3) for part in parts)} = {kit.latex(sum(parts), 3)}",
            ),
            kit.Step(
                say(
                    "The mean of {samples} samples is not quite m: it keeps 1/{samples} of their variance, which would "
                    "pass for bias. So that part is taken out, and the luck of the labels is worked out exactly from "
                    "p.",
                    samples=SAMPLES,
                )
            ),
        ],
        script=kit.code(
            """
            {data}
            points, weights = world.spread_points({points})
            samples = [world.sample({s.n}, seed)[0] for seed in {seeds}]
            by_k = bv.knn_decomposition(samples, lambda X: world.predict_proba(X)[:, 1], points, weights, {s.k})
            parts = np.array(by_k)[:, -1]
            print('noise, bias², variance:', parts)
            answer = parts[2] / parts.sum()
            """,
            data=dataset(settings.sample()).program(),
            points=TEST_POINTS,
            s=settings,
            seeds=ensemble.seeds,
        ),
    )


def prompts(settings: VarianceSettings) -> list[kit.Action]:
    most = max(k for k in SPARSE_KS if 2 * k <= settings.n)
    return [
        kit.Action("smooth", say("Draw them together, with k = {k}", k=most), k=most),
        kit.Action("rough", say("Let them disagree, with k = 1"), k=1),
    ]


VIEW = kit.View(
    say("Would another sample give another boundary?"),
    VarianceSettings,
    compute,
    frame,
    scene,
    slug="variance",
    name=say("Bias and variance"),
    problem=say(
        "Twenty people each collect their own sample from one population, and each fits kNN to it. How much do their "
        "boundaries differ, and how far off are they together?"
    ),
    picture=say("Twenty boundaries from twenty samples on one map, beside the noise, bias and variance for each k."),
    idea=say(
        "A flexible model follows the luck of its sample, so its boundary changes from one sample to the next: that is "
        "variance. A stiff model gives nearly the same boundary each time, but it may be the wrong one: that is bias. "
        "The best k keeps their sum small."
    ),
    mistake=say(
        "Taking agreement for correctness. At a large k the twenty boundaries lie close together, and they are all "
        "wrong in the same places."
    ),
    prompts=prompts,
    unfitted=unfitted,
)
