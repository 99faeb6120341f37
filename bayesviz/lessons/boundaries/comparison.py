"""Fits the chosen models, and draws their maps beside the error for each k or for each bandwidth.

A map is a panel with the training points and a model's decision regions.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.boundaries.explanations import EXPLAINERS, Explanation
from bayesviz.lessons.boundaries.kernels import bandwidth_curves, kernel_fit, kernel_model
from bayesviz.lessons.boundaries.settings import MODEL_TABS, BoundarySettings
from bayesviz.topics.plane.dataset import GENERATED_CLASS_NAMES, Dataset
from bayesviz.topics.plane.errors import Curves
from bayesviz.topics.plane.fits import MODELS, Fit, evaluate, fitted_model, knn_fits, knn_name, trainable_dataset
from bayesviz.topics.plane.maps import SIDE_BOX, map_marks, map_panel
from bayesviz.topics.plane.settings import PlaneSettings


@dataclass(frozen=True)
class Comparison:
    """The results for the models that are shown, by name.

    `fits` also has a baseline to compare with. For kernel naive Bayes that is Gaussian naive Bayes. For the other
    models it is kNN, unless k is above the number of points. `explanations` is empty until a point is clicked.
    """

    settings: BoundarySettings
    data: Dataset
    fits: dict[str, Fit]
    explanations: dict[str, Explanation]

    def shown_models(self) -> list[str]:
        return [name for name in self.settings.shown_models() if name in self.fits]


@kit.remember
def cached_fit(settings: PlaneSettings, name: str, with_regions: bool) -> Fit:
    """Return the fit of a model that has no slider: least squares, naive Bayes or the Bayes classifier."""
    data = trainable_dataset(settings)
    return evaluate(fitted_model(name, data), data, with_regions)


def compute(settings: BoundarySettings) -> Comparison:
    data_settings = settings.data_settings()
    k = settings.k
    shown = settings.shown_models()
    data, fits = trainable_dataset(data_settings), {}
    if settings.model == "kernel":
        fits["kernel"] = kernel_fit(data_settings, settings.bandwidth)
        fits["naive"] = cached_fit(data_settings, "naive", False)  # The baseline is not drawn, so it needs no regions.
    elif settings.model == "knn" or k <= len(data.points):
        fits["knn"] = knn_fits(data_settings, "euclidean", "uniform").at(k, with_regions="knn" in shown)
    for name in shown:
        if name not in ("knn", "kernel"):
            fits[name] = cached_fit(data_settings, name, True)

    def explain(name: str) -> Explanation:
        model = kernel_model(data_settings, settings.bandwidth) if name == "kernel" else fitted_model(name, data, k)
        return EXPLAINERS[name](model, data, np.array(settings.point))

    return Comparison(settings, data, fits, {name: explain(name) for name in shown if settings.point and name in fits})


@kit.remember
def _knn_curves(settings: PlaneSettings) -> Curves:
    fits = knn_fits(settings, "euclidean", "uniform")
    max_k = len(fits.ks)
    step = max(max_k // 5, 1)
    ticks: dict[float, str] = {k: str(k) for k in (1, *range(step, max_k + 1, step))}
    axis = kit.Axis(1 - max_k / 40, max_k * 1.025, "k", ticks=ticks)
    return Curves.of_errors(fits.data, axis, fits.ks, training=fits.training_errors, test=fits.test_errors)


def _centre_handles(comparison: Comparison) -> Iterator[kit.Handle]:
    """Yield a handle for dragging each centre of the mixture. The first half of the centres are of class 0."""
    settings, mixture, plane = comparison.settings, comparison.data.mixture, comparison.data.plane
    if not mixture or not settings.centred:  # `centred` is the switch that shows the centres.
        return
    for number, (x, y) in enumerate(mixture.centres.tolist()):
        label = 2 * number // len(mixture.centres)
        others = BoundarySettings.moved.write(tuple(each for each in settings.moved if each[0] != number))
        # A link writes the moved centres as number_x_y, joined by ~. The browser fills in {x} and {y} on a drop.
        moved = {"moved": "~".join(filter(None, [others, f"{number}_{{x}}_{{y}}"]))}
        description = say("Drag centre {number}, of {label}", number=number + 1, label=GENERATED_CLASS_NAMES[label])
        across, up = kit.Track(x, *plane.x, 0.05), kit.Track(y, *plane.y, 0.05)
        yield kit.Handle(
            [x], [y], f"centre {number}", description, moved, across=across, up=up, tone=("blue", "red")[label]
        )


def _maps(comparison: Comparison) -> Iterator[kit.Panel]:
    """Yield one large map, or small maps in a grid of two by two."""
    settings = comparison.settings
    plane = comparison.data.plane
    shown = comparison.shown_models()
    for i, name in enumerate(shown):
        fit = comparison.fits[name]
        explanation = comparison.explanations.get(name)
        marks = [*map_marks(settings.data_settings(), fit), *(explanation.marks if explanation else [])]
        if i == 0:
            marks += _centre_handles(comparison)
        title = knn_name(settings.k) if name == "knn" else MODEL_TABS[name]
        if len(shown) == 1:
            yield map_panel(plane, title, marks)
            return
        errors = kit.joined(map(kit.percent, fit.errors_by_tone().values()), " / ")
        title = say("{model}: {errors}", model=title, errors=errors)
        left, top = 0.32 * (i % 2), 0.5 * (i // 2)
        box = left, top, left + 0.315, top + 0.5
        yield map_panel(plane, title, marks, box, bare=True, legend=False, scale=0.65, click_sets={"explain": name})


def model_names(settings: BoundarySettings) -> dict[str, str]:
    names = MODELS | {"knn": say("kNN with k = {k}", k=settings.k)}
    if settings.model == "kernel":
        names["naive"] = say("Naive Bayes with bell curves")
        names["kernel"] = say("Naive Bayes with bandwidth {bandwidth}", bandwidth=kit.decimal(settings.bandwidth, 12))
    return names


def _describe_fit(comparison: Comparison, name: str) -> str:
    errors = comparison.fits[name].describe_errors()
    return say("{model}: {errors}.", model=model_names(comparison.settings)[name], errors=errors)


def _headline(comparison: Comparison) -> str:
    data, fits = comparison.data, comparison.fits
    names = dict.fromkeys([comparison.settings.model, "knn"])
    parts = [_describe_fit(comparison, name) for name in names if name in fits]
    if "knn" not in fits and "kernel" not in fits:
        parts.append(say("kNN needs a k of at most {most}, the number of training points.", most=len(data.points)))
    if data.mixture:
        error = kit.percent(data.mixture.bayes_error())
        parts.append(say("On new points, no rule can beat {error}, the Bayes error.", error=error))
    return kit.sentences(*parts)


def _note(comparison: Comparison) -> str:
    settings, data = comparison.settings, comparison.data
    if settings.model == "all":
        return kit.sentences(
            say("Titles give the training / test error.") if data.test_set else say("Titles give the training error."),
            say("Rings mark mistakes."),
            say("The dashed line is the Bayes rule.") if data.mixture else "",
        )
    if settings.model == "kernel":
        return kit.sentences(
            say("Rings mark mistakes."),
            say("Each feature has its own density, so narrow bumps make stripes."),
            _describe_fit(comparison, "naive"),
        )
    return kit.sentences(
        say("Rings mark mistakes, and stipple marks tied votes."),
        say("A tied vote goes to {label}.", label=kit.quoted(data.names[0]))
        if len(data.names) == 2
        else say("A tie goes to the first of the tied classes."),
    )


def _error_panel(comparison: Comparison) -> kit.Panel:
    settings, fits = comparison.settings, comparison.fits
    if "kernel" in fits:
        curves = bandwidth_curves(settings.data_settings())
        heights = fits["kernel"].errors_by_tone()
        return curves.panel(say("The error for each bandwidth"), float(settings.bandwidth), heights)
    curves = _knn_curves(settings.data_settings())
    title = say("kNN’s error for each k")
    if "knn" in fits:
        return curves.panel(title, settings.k, fits["knn"].errors_by_tone())
    return kit.Panel(title, curves.x, curves.y, curves.marks, box=SIDE_BOX)


def frame(comparison: Comparison) -> kit.Frame:
    explanations, remarks = comparison.explanations, comparison.data.remarks
    # `explain` names the model whose map was clicked. The frame shows its explanation of that point as the `reason`.
    clicked = explanations.get(comparison.settings.explain) or next(iter(explanations.values()), None)
    panels = [*_maps(comparison), _error_panel(comparison)]
    reason = kit.sentences(clicked.sentence, remarks) if clicked else ""
    return kit.Frame(_headline(comparison), panels, kit.sentences(_note(comparison), remarks), reason)
