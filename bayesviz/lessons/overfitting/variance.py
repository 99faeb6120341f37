"""Bias and variance: twenty boundaries from twenty samples."""

from dataclasses import dataclass

import numpy as np

from bayesviz.arrays import Array
from bayesviz.cache import remember
from bayesviz.classifiers.evaluation import knn_decomposition
from bayesviz.classifiers.knn import KNN, Ranking, check_enough
from bayesviz.figures.charts import cursor, log_axis
from bayesviz.figures.marks import Axis, Line, Mark, Panel
from bayesviz.figures.regions import Plane, Regions
from bayesviz.language.writing import decimal, latex
from bayesviz.lessons.controls import LAST_SEED
from bayesviz.lessons.fits import BESIDE, LARGEST_K, MAP, bayes_boundary, density, trainable
from bayesviz.lessons.lesson import Answer, Frame, Scene, Step, Table
from bayesviz.lessons.overfitting.settings import SPARSE_KS, OverfittingSettings
from bayesviz.lessons.samples import Sample, dataset

SAMPLES, TEST_POINTS = 20, 1_000
HAIRLINE = 0.05  # browsers draw a line of under a pixel several times as fast
PARTS = {"noise": "muted", "bias²": "series0", "variance": "series1"}


@dataclass(frozen=True)
class Ensemble:
    seeds: list[int]
    coarse: Plane
    rankings: list[Ranking]
    parts: Array  # noise, bias² and variance, at [k − 1, part]
    truth: list[Mark]
    layers: list[Mark]


@remember
def _ensemble(sample: Sample) -> Ensemble:
    world = density(dataset(sample), "Splitting the loss into bias and variance")
    data = trainable(sample)
    coarse = Plane(data.plane.x, data.plane.y, shape=(54, 72))
    seeds = [(sample.seed * SAMPLES + i) % LAST_SEED for i in range(SAMPLES)]
    ks = np.arange(1, min(sample.n, LARGEST_K) + 1)
    models = [KNN(len(ks)).fit(*world.sample(sample.n, seed)) for seed in seeds]
    points, weights = world.spread_points(TEST_POINTS)
    samples = [model.points_ for model in models]
    parts = knn_decomposition(samples, lambda X: world.predict_proba(X)[:, 1], points, weights, len(ks))
    edges = np.vstack([np.zeros(len(ks)), parts.T.cumsum(axis=0)])
    layers: list[Mark] = [
        Line(np.r_[ks, ks[::-1]], np.r_[low, high[::-1]], tone=tone, name=name, width=0, fill=0.6)
        for (name, tone), low, high in zip(PARTS.items(), edges, edges[1:], strict=False)
    ]
    regions = Regions(data.plane, world.predict_proba(data.plane.cells()).T, world.classes_)
    rankings = [model.rank(coarse.cells()) for model in models]
    return Ensemble(seeds, coarse, rankings, parts, [regions.shading(), bayes_boundary(world, data.plane)], layers)


def compute(settings: OverfittingSettings) -> tuple[OverfittingSettings, Ensemble]:
    ensemble = _ensemble(settings.sample())
    check_enough(settings.k, settings.n)
    return settings, ensemble


def frame(result: tuple[OverfittingSettings, Ensemble]) -> Frame:
    settings, ensemble = result
    k, (noise, bias, variance) = settings.k, ensemble.parts[settings.k - 1].tolist()
    lines = [
        Regions(ensemble.coarse, ranking.votes(k), np.arange(2), votes=True).boundary(
            width=HAIRLINE, opacity=0.6, name="one sample’s boundary" * (i == 0)
        )
        for i, ranking in enumerate(ensemble.rankings)
    ]
    y = Axis(0, 1.08 * ensemble.parts.sum(axis=1).max(), "squared loss", grid=True)
    total = noise + bias + variance
    return Frame(
        f"At k = {k}, noise {decimal(noise)} + bias² {decimal(bias)} + variance {decimal(variance)} = a squared loss "
        f"of {decimal(total)}.",
        [
            ensemble.coarse.panel(
                f"{k}-NN on {SAMPLES} samples", [ensemble.truth[0], *lines, ensemble.truth[1]], box=MAP
            ),
            Panel(
                "What the loss is made of",
                log_axis(1, len(ensemble.parts), "k"),
                y,
                [*ensemble.layers, *cursor(k, y, {"ink": total})],
                box=BESIDE,
            ),
        ],
        "Variance: how much the samples disagree. Bias: how far they are off on average. Noise: what no model can "
        f"predict. These add up for the squared (Brier) loss, but not for the error rate. {settings.unpainted()}",
    )


def scene(result: tuple[OverfittingSettings, Ensemble]) -> Scene:
    settings, ensemble = result
    ks = sorted({settings.k, *(k for k in SPARSE_KS if k <= len(ensemble.parts))})
    parts = ensemble.parts[settings.k - 1].tolist()
    return Scene(
        setup=f"kNN with k = {settings.k} is fitted to {SAMPLES} samples of {settings.n:,} points from one population.",
        answer=Answer("What share of its squared loss is variance?", parts[2] / (sum(parts) or 1)),
        tables=[
            Table(
                "The squared loss, in parts",
                ["k", *PARTS, "sum"],
                [[k, *ensemble.parts[k - 1].tolist(), float(ensemble.parts[k - 1].sum())] for k in ks],
                {ks.index(settings.k)},
            )
        ],
        working=[
            Step(
                "At a point, let y be its label, 0 or 1, and p the true probability of 1. Let q be a sample’s share of "
                "votes for 1, and m the mean of q. E is the mean over samples and labels; the page then averages over "
                "the population.",
                r"E(y - q)^2 = p(1 - p) + (m - p)^2 + E(q - m)^2 = "
                + f"{' + '.join(latex(part, 3) for part in parts)} = {latex(sum(parts), 3)}",
            ),
            Step(
                f"The mean of {SAMPLES} samples is not quite m: it keeps 1/{SAMPLES} of their variance, which would "
                "pass for bias. So that part is taken out, and the luck of the labels is worked out exactly from p."
            ),
        ],
        script=f"{dataset(settings.sample()).program()}points, weights = world.spread_points({TEST_POINTS})\n"
        f"samples = [world.sample({settings.n}, seed)[0] for seed in {ensemble.seeds}]\n"
        "chance = lambda X: world.predict_proba(X)[:, 1]\n"
        f"parts = bv.knn_decomposition(samples, chance, points, weights, {settings.k})[-1]\n"
        "print('noise, bias², variance:', parts)\nanswer = parts[2] / parts.sum()",
    )
