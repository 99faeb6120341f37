"""How a column of numbers becomes a factor, and how the bandwidth overfits."""

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.base import subtract_row_max
from bayesviz.kit import say
from bayesviz.lessons.naive_bayes import prediction as product
from bayesviz.lessons.naive_bayes.curves import MAX_DOTS, Backdrop, backdrop, density_panel
from bayesviz.lessons.naive_bayes.scene import scene as product_scene
from bayesviz.lessons.naive_bayes.settings import HUMPS, DensitySettings
from bayesviz.topics.bandwidth import BANDWIDTH_AXIS, BANDWIDTHS
from bayesviz.topics.records.columns import TableSettings
from bayesviz.topics.records.records import records

Errors = dict[str, float]  # by tone: training, and test if rows are held out


@kit.remember
def _errors(settings: DensitySettings, bandwidths: tuple[Fraction, ...]) -> list[Errors]:
    """Of the whole model. A row that rules out every class is wrong."""
    data, model = records(settings.only(TableSettings)), settings.model()
    labels, errors = np.searchsorted(model.classes_, data.labels), []
    parts = {tone: rows for tone, rows in (("training", ~data.held), ("test", data.held)) if rows.any()}
    for joint in model.joint_by_bandwidth(data.features, kit.with_progress(bandwidths, say("Trying each bandwidth"))):
        decided, wrong = np.isfinite(joint).any(axis=1), np.ones(len(labels), bool)
        wrong[decided] = subtract_row_max(joint[decided]).argmax(axis=1) != labels[decided]
        errors.append({tone: float(wrong[rows].mean()) for tone, rows in parts.items()})
    return errors


@dataclass(frozen=True)
class Densities:
    """`curves` has the errors at each stop of the bandwidth, if some column has a kernel density."""

    settings: DensitySettings
    prediction: product.Prediction
    background: Backdrop
    errors: Errors
    curves: list[Errors]


def compute(settings: DensitySettings) -> Densities:
    if settings.column not in settings.numeric():
        raise kit.InputError(
            say(
                "There is no column of numbers called {column} in use. Choose another.",
                column=kit.quoted(settings.column),
            )
        )
    background = backdrop(settings.without("row", "seed", "bandwidth", "priors").with_values(alpha=Fraction(0)))
    fitting = settings.without("row", "seed", "bandwidth", "column")
    curves = _errors(fitting, tuple(BANDWIDTHS)) if settings.has_kernels() else []
    bandwidth = settings.bandwidth if curves else fitting.bandwidth
    errors = dict(zip(BANDWIDTHS, curves, strict=False)).get(bandwidth) or _errors(fitting, (bandwidth,))[0]
    return Densities(settings, product.unreported(settings), background, errors, curves)


def _error_panel(densities: Densities) -> kit.Panel:
    names = {"training": say("training"), "test": say("test")}
    lines = {tone: [each[tone] for each in densities.curves] for tone in densities.errors}
    highest = max(map(max, lines.values()))
    y = kit.percent_axis(next(top for top in (0.1, 0.25, 0.5, 0.75, 1) if highest <= top), say("error"))
    marks: list[kit.Mark] = [
        kit.Line(np.array(BANDWIDTHS, float), lines[tone], tone=tone, name=names[tone]) for tone in lines
    ]
    marks += kit.cursor(float(densities.settings.bandwidth), y, densities.errors)
    return kit.Panel(say("The error for each bandwidth"), BANDWIDTH_AXIS, y, marks, box=(0.65, 0, 1, 1))


def _headline(densities: Densities) -> str:
    errors = {tone: kit.percent(error) for tone, error in densities.errors.items()}
    return kit.sentences(
        say("The model’s training error is {training}, and its test error is {test}.", **errors)
        if "test" in errors
        else say("The model’s training error is {training}.", **errors),
        product.headline(densities.prediction.weighing, None),
    )


def _note(densities: Densities) -> str:
    settings, background = densities.settings, densities.background
    factor = next(each for each in densities.prediction.weighing.factors if each.feature == settings.column)
    if factor.value is None:
        value = say(
            "The row has no value for {column}. Drag the ring to give it one.",
            column=kit.quoted(settings.data.display_name(settings.column)),
        )
    elif factor.dropped:
        value = say("{feature}: {reason}.", feature=factor.name, reason=factor.dropped)
    elif background.x.low <= settings.value() <= background.x.high:
        value = say("Drag the ring: each class’s height above it is its factor.")
    else:
        value = say("The row’s value is outside the picture.")
    return kit.sentences(
        value,
        say("The bandwidth shapes the dashed curves. Press “Kernel density” to use them.")
        if settings.kind() == "number"
        else "",
        say("Dots mark {n} of the training values; the fit uses all.", n=MAX_DOTS)
        if background.thinned
        else say("Dots mark the training values."),
        "" if "test" in densities.errors else say("For a test error, hold out some rows under More settings."),
        densities.prediction.data.note,
    )


def frame(densities: Densities) -> kit.Frame:
    weighing, right = densities.prediction.weighing, 0.63 if densities.curves else 1
    split = product.posterior_top(weighing)
    panels = [
        replace(density_panel(densities.settings, weighing, densities.background), box=(0, 0, right, split)),
        product.posterior_panel(say("Posterior, from all features"), weighing, (0, split, right, 1)),
    ]
    if densities.curves:
        panels.append(_error_panel(densities))
    return kit.Frame(_headline(densities), panels, _note(densities))


def scene(densities: Densities) -> kit.Scene:
    whole = product_scene(product.compute(densities.settings))
    if not densities.curves:
        return whole
    errors = kit.Table(
        say("The error for each bandwidth"),
        [say("bandwidth"), say("training error"), say("test error")][: 1 + len(densities.errors)],
        [[float(stop), *each.values()] for stop, each in zip(BANDWIDTHS, densities.curves, strict=True)],
        {row for row, stop in enumerate(BANDWIDTHS) if stop == densities.settings.bandwidth},
    )
    testing = kit.Step(
        say(
            "The training error is the share of mistakes on the rows that were fitted. Each of them has a bump of its "
            "own, so a narrow bandwidth flatters it. The test error is the share on the rows held out."
        )
    )
    return replace(whole, tables=[*whole.tables, errors], working=[*whole.working, testing])


def actions(settings: DensitySettings) -> list[kit.Action]:
    labels = {"number": say("Bell curve"), "kernel": say("Kernel density"), "category": say("Categories")}
    return [
        kit.Action(kind, label, kinds=settings.kinds_with([settings.column], kind)) for kind, label in labels.items()
    ]


def prompts(settings: DensitySettings) -> list[kit.Action]:
    if not (numeric := settings.numeric()):
        return [HUMPS]
    kernel = settings.kinds_with([settings.column], "kernel")
    return [
        HUMPS,
        kit.Action("spiky", say("Overfit, with a bandwidth of 0.01"), kinds=kernel, bandwidth="0.01"),
        kit.Action("all", say("Give all numbers a kernel density"), kinds=settings.kinds_with(numeric, "kernel")),
    ]


VIEW = kit.View(
    say("How does a number become a factor?"),
    DensitySettings,
    compute,
    frame,
    scene,
    slug="density",
    name=say("Densities"),
    actions=actions,
    prompts=prompts,
    problem=say(
        "A number such as an age may never have been seen before, so counting fails. What shape should fill the gaps "
        "between a class’s values?"
    ),
    picture=say(
        "One column’s fitted density in each class, over its training values, with the row’s value marked. Below is "
        "the posterior. With a kernel density, the training and test error over the bandwidth stand beside them."
    ),
    idea=say(
        "A bell curve needs only a mean and a deviation, but it has one hump. A kernel density puts a small bump on "
        "every training value and averages them, so it can take any shape. The bandwidth sets the width of the bumps: "
        "too narrow and they follow the noise, too wide and they blur the classes together."
    ),
    mistake=say(
        "Choosing the bandwidth by the training error. With narrow bumps each training row finds its own bump, so that "
        "error falls towards 0. Only rows that were held out show what happens between the bumps."
    ),
)
