"""The models on their maps, beside the error for each k or for each bandwidth."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.knn import check_enough_points
from bayesviz.kit import say
from bayesviz.lessons.boundaries.bandwidths import bandwidth_curves, kernel_fit, kernel_model
from bayesviz.lessons.boundaries.reasons import Reason, product, reason
from bayesviz.lessons.boundaries.settings import KERNEL, BoundarySettings
from bayesviz.topics.plane.dataset import COLOURS, Dataset
from bayesviz.topics.plane.error_curves import error_curves, errors_of
from bayesviz.topics.plane.fits import MODELS, Fit, knn_name, neighbourhoods, plain_fit, trainable
from bayesviz.topics.plane.maps import BESIDE, MAP, map_marks
from bayesviz.topics.plane.settings import PlaneSettings


@dataclass(frozen=True)
class Comparison:
    """`fits` has the models that are shown, and one to compare with: bell curves for kernels, and for others kNN,
    unless k is above the number of points."""

    settings: BoundarySettings
    sample: PlaneSettings
    data: Dataset
    fits: dict[str, Fit]
    reasons: dict[str, Reason]

    def shown(self) -> list[str]:
        return [name for name in self.settings.shown() if name in self.fits]


def _fit(sample: PlaneSettings, name: str, k: int, mapped: bool) -> Fit:
    return (
        neighbourhoods(sample, "euclidean", "uniform").at(k, mapped) if name == "knn" else plain_fit(sample, name, True)
    )


def compute(settings: BoundarySettings) -> Comparison:
    sample, k, shown = settings.only(PlaneSettings), settings.k, settings.shown()
    data = trainable(sample)
    if settings.model == "kernel":
        model = kernel_model(sample, settings.bandwidth)
        fits = {"kernel": kernel_fit(sample, settings.bandwidth), "naive": plain_fit(sample, "naive", False)}
        reasons = {"kernel": product(model, data, np.array(settings.point))} if settings.point else {}
        return Comparison(settings, sample, data, fits, reasons)
    if settings.model == "knn":
        check_enough_points(k, len(data.points))
    names = [name for name in dict.fromkeys(["knn", *shown]) if name != "knn" or k <= len(data.points)]
    fits = {name: _fit(sample, name, k, name in shown) for name in names}
    reasons = {name: reason(name, data, settings.point, k) for name in shown if settings.point and name in fits}
    return Comparison(settings, sample, data, fits, reasons)


@kit.remember
def _curves(sample: PlaneSettings) -> tuple[kit.Axis, kit.Axis, list[kit.Mark]]:
    every = neighbourhoods(sample, "euclidean", "uniform")
    ks = np.arange(1, len(every.wrong) + 1)
    step = max(len(ks) // 5, 1)
    axis = kit.Axis(
        1 - len(ks) / 40,
        len(ks) * 1.025,
        "k",
        ticks={k: str(k) for k in (1, *range(step, len(ks) + 1, step))},
    )
    return axis, *error_curves(ks, axis, every.data, training=every.training_errors, test=every.test_errors)


def _centre_handles(comparison: Comparison) -> Iterator[kit.Handle]:
    settings, world, plane = comparison.settings, comparison.data.mixture, comparison.data.plane
    if not world or not settings.centred:
        return
    for number, (x, y) in enumerate(world.centres.tolist()):
        label = 2 * number // len(world.centres)
        others = BoundarySettings.moved.write(tuple(each for each in settings.moved if each[0] != number))
        moved = {"moved": "~".join(filter(None, [others, f"{number}_{{x}}_{{y}}"]))}
        says = say("Drag centre {number}, of {label}", number=number + 1, label=COLOURS[label])
        across, up = kit.Track(x, *plane.x, 0.05), kit.Track(y, *plane.y, 0.05)
        yield kit.Handle([x], [y], f"centre {number}", says, moved, across=across, up=up, tone=("blue", "red")[label])


def _maps(comparison: Comparison) -> list[kit.Panel]:
    settings, plane, shown = comparison.settings, comparison.data.plane, comparison.shown()
    panels = []
    for i, name in enumerate(shown):
        fit, explained = comparison.fits[name], comparison.reasons.get(name)
        marks = [*map_marks(comparison.sample, fit), *(explained.marks if explained else [])]
        if not i:
            marks += _centre_handles(comparison)
        title = knn_name(settings.k) if name == "knn" else (MODELS | KERNEL)[name]
        if len(shown) == 1:
            panels.append(plane.panel(title, marks, box=MAP, pointer=True))
        else:
            left, top = 0.32 * (i % 2), 0.5 * (i // 2)
            title = say(
                "{model}: {errors}", model=title, errors=kit.joined(map(kit.percent, errors_of(fit).values()), " / ")
            )
            panels.append(
                plane.panel(
                    title,
                    marks,
                    bare=True,
                    legend=False,
                    scale=0.65,
                    box=(left, top, left + 0.315, top + 0.5),
                    pointer=True,
                    clicked={"explain": name},
                )
            )
    return panels


def model_names(settings: BoundarySettings) -> dict[str, str]:
    names = MODELS | {"knn": say("kNN with k = {k}", k=settings.k)}
    if settings.model == "kernel":
        names["naive"] = say("Naive Bayes with bell curves")
        names["kernel"] = say("Naive Bayes with bandwidth {bandwidth}", bandwidth=kit.decimal(settings.bandwidth, 12))
    return names


def _headline(comparison: Comparison) -> str:
    settings, fits, world = comparison.settings, comparison.fits, comparison.data.mixture
    told = [name for name in dict.fromkeys([settings.model, "knn"]) if name in fits]
    said = [say("{model}: {errors}.", model=model_names(settings)[name], errors=fits[name].errors()) for name in told]
    if "knn" not in fits and "kernel" not in fits:
        said.append(
            say("kNN needs a k of at most {most}, the number of training points.", most=len(comparison.data.points))
        )
    if world:
        said.append(
            say("On new points, no rule can beat {error}, the Bayes error.", error=kit.percent(world.bayes_error()))
        )
    return kit.sentences(*said)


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
            say("{model}: {errors}.", model=model_names(settings)["naive"], errors=comparison.fits["naive"].errors()),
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
        x, y, marks = bandwidth_curves(comparison.sample)
        marks = [*marks, *kit.cursor(float(settings.bandwidth), y, errors_of(fits["kernel"]))]
        return kit.Panel(say("The error for each bandwidth"), x, y, marks, box=BESIDE)
    x, y, marks = _curves(comparison.sample)
    if "knn" in fits:
        marks = [*marks, *kit.cursor(settings.k, y, errors_of(fits["knn"]))]
    return kit.Panel(say("kNN’s error for each k"), x, y, marks, box=BESIDE)


def frame(comparison: Comparison) -> kit.Frame:
    settings, data = comparison.settings, comparison.data
    clicked = comparison.reasons.get(settings.explain) or next(iter(comparison.reasons.values()), None)
    note, told = (
        kit.sentences(_note(comparison), data.remarks),
        kit.sentences(clicked.sentence, data.remarks) if clicked else "",
    )
    return kit.Frame(_headline(comparison), [*_maps(comparison), _error_panel(comparison)], note, told)
