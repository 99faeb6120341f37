"""The tab on bias and variance, which fits kNN to twenty samples from one population and splits up its loss."""

from dataclasses import replace

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.bias_variance import knn_decomposition
from bayesviz.classifiers.knn import KNN, check_enough_points
from bayesviz.kit import plural, say
from bayesviz.lessons.overfitting.settings import FEW_KS, PAINT_IGNORED_NOTE, OverfittingSettings, few_ks
from bayesviz.topics.error_curves import Curves, error_table
from bayesviz.topics.points_2d.knn import MAX_K, k_slider
from bayesviz.topics.points_2d.panels import MAIN_BOX, bayes_boundary, points_only
from bayesviz.topics.points_2d.regions import Regions
from bayesviz.topics.points_2d.settings import DataSettings
from bayesviz.topics.probability_charts import LOSS_PART_TONES, loss_areas

N_SAMPLES, N_TEST_POINTS = 20, 1_000
GRID_SHAPE = 54, 72  # The grid is coarse, because each picture has many boundaries.
THIN_LINE_WIDTH = 0.05  # Browsers draw a line several times as fast if it is less than a pixel wide.


class VarianceSettings(OverfittingSettings):
    paint = DataSettings.paint.copy_with(when=False)  # Hide the tools for painting points.
    k = k_slider(1, few_ks, lead=True)  # the main slider, which starts at 1 and skips most large values

    def data_settings(self) -> DataSettings:
        """Leave out the points that the visitor painted by hand, because this tab draws samples of its own."""
        return self.only(DataSettings).without("paint")


class RepeatedFits:
    """The kNN models of all samples, for every k at once."""

    def __init__(self, settings: DataSettings) -> None:
        mixture = settings.dataset.require_true_distribution(say("Splitting the loss into bias and variance"))
        plot_area = settings.trainable_dataset.plot_area
        max_k = min(settings.n, MAX_K)
        self.true_regions = Regions(plot_area, mixture.predict_proba(plot_area.cells()).T, mixture.classes_).shading()
        self.true_boundary = bayes_boundary(mixture, plot_area)

        self.seeds = [(settings.seed * N_SAMPLES + i) % kit.MAX_SEED for i in range(N_SAMPLES)]
        models = [KNN(max_k).fit(*mixture.sample(settings.n, seed)) for seed in self.seeds]
        self.plot_area = replace(plot_area, shape=GRID_SHAPE)
        # Each model's neighbours of every grid cell are ranked once, so that the votes for any k are quick to count.
        self.cell_neighbours = [model.rank(self.plot_area.cells()).compact() for model in models]

        points, weights = mixture.spread_points(N_TEST_POINTS)
        samples = [model.points_ for model in models]
        by_k = knn_decomposition(samples, lambda X: mixture.predict_proba(X)[:, 1], points, weights, max_k)
        self.loss_parts = np.column_stack(by_k)  # Row k − 1 holds the noise, the bias² and the variance for k.
        # Classes that lie far apart have no loss at any k, but the axis still needs a length.
        y = kit.Axis(0, max(1.08 * self.loss_parts.sum(axis=1).max(), 1e-6), say("squared loss"), grid=True)
        self.curves = Curves(kit.log_axis(1, max_k, "k"), y, loss_areas(by_k))


_repeated_fits = kit.remember(RepeatedFits)


def compute(settings: VarianceSettings) -> tuple[VarianceSettings, RepeatedFits]:
    fits = _repeated_fits(settings.data_settings())
    check_enough_points(settings.k, settings.n)
    return settings, fits


def frame(result: tuple[VarianceSettings, RepeatedFits]) -> kit.Frame:
    settings, fits = result
    k = settings.k
    noise, squared_bias, variance = fits.loss_parts[k - 1].tolist()
    boundaries = [
        Regions(fits.plot_area, neighbours.votes(k), np.arange(2), are_votes=True).boundary(
            width=THIN_LINE_WIDTH, opacity=0.6, name="" if i else say("one sample’s boundary")
        )
        for i, neighbours in enumerate(fits.cell_neighbours)
    ]
    marks = [fits.true_regions, *boundaries, fits.true_boundary]
    total = noise + squared_bias + variance
    return kit.Frame(
        say(
            "At k = {k}, noise {noise} + bias² {bias} + variance {variance} = a squared loss of {loss}.",
            k=k,
            noise=kit.decimal(noise),
            bias=kit.decimal(squared_bias),
            variance=kit.decimal(variance),
            loss=kit.decimal(total),
        ),
        [
            fits.plot_area.panel(say("{k}-NN on {samples} samples", k=k, samples=N_SAMPLES), marks, box=MAIN_BOX),
            fits.curves.panel(say("What the loss is made of"), k, {"ink": total}),  # "ink" is the text's colour.
        ],
        kit.sentences(
            say(
                "Variance: how much the samples disagree. Bias: how far they are off on average. Noise: what no model "
                "can predict. These add up for the squared (Brier) loss, but not for the error rate."
            ),
            PAINT_IGNORED_NOTE if settings.paint else "",
        ),
    )


def solution(result: tuple[VarianceSettings, RepeatedFits]) -> kit.Scene:
    settings, fits = result
    ks = sorted({settings.k, *(k for k in FEW_KS if k <= len(fits.loss_parts))})
    *_, variance = parts = fits.loss_parts[settings.k - 1].tolist()
    rows = fits.loss_parts[np.array(ks) - 1]
    columns = {"k": ks, **dict(zip(LOSS_PART_TONES, rows.T, strict=True)), say("sum"): rows.sum(axis=1)}
    return kit.Scene(
        setup=plural(
            "kNN with k = {k} is fitted to {samples} samples of {n:,} point from one population.",
            "kNN with k = {k} is fitted to {samples} samples of {n:,} points from one population.",
            settings.n,
            k=settings.k,
            samples=N_SAMPLES,
        ),
        answer=kit.Probability(say("What share of its squared loss is variance?"), variance / (sum(parts) or 1)),
        tables=[error_table(say("The squared loss, in parts"), columns, highlight=settings.k)],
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
                    samples=N_SAMPLES,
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
            data=settings.dataset.scaled_script(),  # This defines `world`, the mixture.
            points=N_TEST_POINTS,
            s=settings,
            seeds=fits.seeds,
        ),
    )


def prompts(settings: VarianceSettings) -> list[kit.Action]:
    large_k = max(k for k in FEW_KS if 2 * k <= settings.n)
    return [
        kit.Action("smooth", say("Draw them together, with k = {k}", k=large_k), k=large_k),
        kit.Action("rough", say("Let them disagree, with k = 1"), k=1),
    ]


VIEW = kit.View(
    say("Would another sample give another boundary?"),
    VarianceSettings,
    compute,
    frame,
    solution,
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
    unfitted=points_only,  # shown when no model can be fitted
)
