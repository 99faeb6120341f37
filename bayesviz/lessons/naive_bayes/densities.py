"""The Densities tab, which shows how a numeric column gives a factor, and how a narrow bandwidth overfits.

"The row" is the case to classify, and a ring in the picture marks its value in the chosen column. A factor is the
likelihood of that value in each class.
"""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.naive_bayes.density_panel import MAX_DOTS, density_panel, make_background, row_value
from bayesviz.lessons.naive_bayes.factors import FactorsResult, headline, posterior_panel, posterior_top
from bayesviz.lessons.naive_bayes.settings import LOAD_BIMODAL_TABLE, DensitySettings
from bayesviz.lessons.naive_bayes.solution import solution as factors_solution
from bayesviz.topics.bandwidth import BANDWIDTH_AXIS, BANDWIDTHS
from bayesviz.topics.error_curves import Curves, error_axis, error_lines, error_table
from bayesviz.topics.naive_bayes import predicted_classes

ErrorRates = dict[str, float]  # The keys are "training" and, if rows are held out, "test".


@kit.remember
def _error_rates(settings: DensitySettings, bandwidths: tuple[Fraction, ...]) -> dict[Fraction, ErrorRates]:
    """Return the whole model's error rates at each bandwidth. A row that rules out every class counts as wrong."""
    dataset, model = settings.dataset, settings.model()
    true_classes = np.searchsorted(model.classes_, dataset.labels)
    errors = {}
    splits = {"training": ~dataset.is_held_out, "test": dataset.is_held_out}
    log_joints = model.joint_by_bandwidth(dataset.features, kit.with_progress(bandwidths, say("Trying each bandwidth")))
    for bandwidth, log_joint in zip(bandwidths, log_joints, strict=True):
        is_wrong = predicted_classes(log_joint) != true_classes
        errors[bandwidth] = {split: float(is_wrong[rows].mean()) for split, rows in splits.items() if rows.any()}
    return errors


class DensityResult(FactorsResult):
    """The prediction, and the model's errors. `errors_by_bandwidth` is empty unless a column has a kernel density."""

    settings: DensitySettings

    def __init__(self, settings: DensitySettings) -> None:
        if settings.column not in settings.numeric_features():
            column = kit.quoted(settings.column)
            raise kit.InputError(
                say("There is no column of numbers called {column} in use. Choose another.", column=column)
            )
        # `without` resets settings to their defaults, so that changing them does not miss the cache.
        unsmoothed = settings.without("row", "seed", "bandwidth", "priors").with_values(alpha=Fraction(0))
        self.background = make_background(unsmoothed)  # the axes, and the dots of the training values
        model_settings = settings.without("row", "seed", "bandwidth", "column")
        self.errors_by_bandwidth = _error_rates(model_settings, tuple(BANDWIDTHS)) if settings.has_kernels() else {}
        # Without a kernel density the bandwidth has no effect, so the errors at its default serve for any value.
        bandwidth = settings.bandwidth if settings.has_kernels() else model_settings.bandwidth
        self.errors = self.errors_by_bandwidth.get(bandwidth) or _error_rates(model_settings, (bandwidth,))[bandwidth]
        super().__init__(settings)

    def error_lists(self) -> dict[str, list[float]]:
        """Return the training errors and any test errors, each at all of BANDWIDTHS."""
        return {split: [errors[split] for errors in self.errors_by_bandwidth.values()] for split in self.errors}


def _error_panel(result: DensityResult) -> kit.Panel:
    lines = error_lines(np.array(BANDWIDTHS, float), result.error_lists())
    curves = Curves(BANDWIDTH_AXIS, error_axis(lines, ends=(0.1, 0.25, 0.5, 0.75, 1)), lines)
    return curves.panel(say("The error for each bandwidth"), float(result.settings.bandwidth), result.errors)


def _note(result: DensityResult) -> str:
    settings, background = result.settings, result.background
    factor = result.prediction.factor(settings.column)
    if factor.value is None:
        column = kit.quoted(factor.column_text)
        value_note = say("The row has no value for {column}. Drag the ring to give it one.", column=column)
    elif factor.drop_reason:
        value_note = say("{feature}: {reason}.", feature=factor.text, reason=factor.drop_reason)
    elif background.x.low <= row_value(result.prediction, settings.column) <= background.x.high:
        value_note = say("Drag the ring: each class’s height above it is its factor.")
    else:
        value_note = say("The row’s value is outside the picture.")
    return kit.sentences(
        value_note,
        say("The bandwidth shapes the dashed curves. Press “Kernel density” to use them.")
        if settings.column_kind() == "number"  # a bell curve
        else "",
        say("Dots mark {n} of the training values; the fit uses all.", n=MAX_DOTS)
        if background.is_subsampled
        else say("Dots mark the training values."),
        "" if "test" in result.errors else say("For a test error, hold out some rows under More settings."),
        settings.dataset.note,
    )


def frame(result: DensityResult) -> kit.Frame:
    prediction = result.prediction
    right = 0.63 if result.errors_by_bandwidth else 1  # The error chart takes the rest of the width.
    panels = [
        density_panel(result.settings, prediction, result.background, (0, 0, right, posterior_top(prediction))),
        posterior_panel(say("Posterior, from all features"), prediction, right),
    ]
    if result.errors_by_bandwidth:
        panels.append(_error_panel(result))
    percentages = {split: kit.percent(error) for split, error in result.errors.items()}
    if "test" in percentages:
        errors = say("The model’s training error is {training}, and its test error is {test}.", **percentages)
    else:
        errors = say("The model’s training error is {training}.", **percentages)
    return kit.Frame(kit.sentences(errors, headline(prediction, mention_alpha=False)), panels, _note(result))


def solution(result: DensityResult) -> kit.Scene:
    """Return the worked solution of the Factors tab, and the error for each bandwidth if there is a kernel density."""
    scene = factors_solution(result)
    if not result.errors_by_bandwidth:
        return scene
    headings = {"training": say("training error"), "test": say("test error")}
    columns = {say("bandwidth"): [float(bandwidth) for bandwidth in BANDWIDTHS]}
    columns |= {headings[split]: errors for split, errors in result.error_lists().items()}
    table = error_table(say("The error for each bandwidth"), columns, highlight=float(result.settings.bandwidth))
    error_step = kit.Step(
        say(
            "The training error is the share of mistakes on the rows that were fitted. Each of them has a bump of its "
            "own, so a narrow bandwidth flatters it. The test error is the share on the rows held out."
        )
    )
    return replace(scene, tables=[*scene.tables, table], working=[*scene.working, error_step])


def actions(settings: DensitySettings) -> list[kit.Action]:
    labels = {"number": say("Bell curve"), "kernel": say("Kernel density"), "category": say("Categories")}
    return [
        kit.Action(kind, label, kinds=settings.kinds_with([settings.column], kind)) for kind, label in labels.items()
    ]


def prompts(settings: DensitySettings) -> list[kit.Action]:
    """Return the buttons under “Try this”. Each has an id, a label and the settings that it changes."""
    if not (numeric := settings.numeric_features()):
        return [LOAD_BIMODAL_TABLE]
    kinds = settings.kinds_with([settings.column], "kernel")
    return [
        LOAD_BIMODAL_TABLE,
        kit.Action("spiky", say("Overfit, with a bandwidth of 0.01"), kinds=kinds, bandwidth="0.01"),
        kit.Action("all", say("Give all numbers a kernel density"), kinds=settings.kinds_with(numeric, "kernel")),
    ]


VIEW = kit.View(
    say("How does a number become a factor?"),
    DensitySettings,
    DensityResult,
    frame,
    solution,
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
