"""The Copy tab, in which a column is duplicated and naive Bayes counts its evidence once for every copy."""

import numpy as np

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.dependence.settings import COPY_PROMPT, CORRELATION_PROMPT, REPAIR_PROMPT, DependenceSettings
from bayesviz.topics.axes import QUARTER_TICKS
from bayesviz.topics.labelled_table.prediction import Prediction, fit_model
from bayesviz.topics.log_odds import waterfall_panel
from bayesviz.topics.naive_bayes import ALPHA_SLIDER

MAX_COPIES = 8
COPY_COUNTS = range(MAX_COPIES + 1)


class CopySettings(DependenceSettings):
    copies = kit.Count(say("Extra copies of a feature"), 1, COPY_COUNTS, lead=True)  # the main slider
    copied = kit.ColumnChoice(
        say("Feature to copy"), lambda s: s.features()[0], lambda s: s.data.as_options(s.features())
    )
    alpha = ALPHA_SLIDER.copy_with(rare=True)  # Laplace smoothing, shown under "More settings"


class CopyResult:
    def __init__(self, settings: CopySettings) -> None:
        if settings.copied not in settings.features():
            column = kit.quoted(settings.copied)
            raise kit.InputError(say("There is no feature {column} to copy. Choose another.", column=column))
        self.settings = settings
        model = fit_model(settings.data_settings(), settings.ddof).smoothed_by(float(settings.alpha))
        self.original = Prediction(settings, model, settings.alpha)
        self.predictions_by_copies = [self.original.with_copies(settings.copied, n) for n in COPY_COUNTS]
        self.prediction = self.predictions_by_copies[settings.copies]
        self.target = self.original.best_classes[0]  # the class whose probability is shown


def _log_odds_panel(original: Prediction, settings: CopySettings) -> kit.Panel:
    """Draw a bar for the prior, one for all other features, and one for the copied feature and each possible copy."""
    copied = original.factor(settings.copied)
    pair = original.top_two_classes()
    names = [copied.column_text, *(say("copy {number}", number=n) for n in COPY_COUNTS[1:])]
    logs = [copied.logs] * len(names)  # Each bar has a log-likelihood for every class.
    if others := [factor.logs for factor in original.used_factors if factor is not copied]:
        names.insert(0, say("other features"))
        logs.insert(0, np.sum(others, axis=0))
    terms = original.log_odds_terms(logs, pair)
    # The axis has room for the largest running total. An infinite term, from a zero count, is left out of that.
    limit = max(1.2 * np.abs(np.nan_to_num(terms, posinf=0, neginf=0).cumsum()).max(), 2)
    n_previews = MAX_COPIES - settings.copies  # The copies that are not made yet get faint bars, outside the sum.
    return waterfall_panel([say("prior"), *names], terms, pair, limit, (0, 0, 0.52, 1), n_previews, crop=True)


def _posterior_panel(result: CopyResult, class_name: str) -> kit.Panel:
    copies = result.settings.copies
    posteriors = [float(each.posterior(result.target)) for each in result.predictions_by_copies]
    x = kit.count_axis(0, MAX_COPIES, say("extra copies"))
    y = kit.Axis(0.48 if min(posteriors) >= 0.5 else -0.02, 1.04, ticks=QUARTER_TICKS, grid=True)
    marks = [
        kit.horizontal_line(posteriors[0], x, say("without copies")),
        kit.Line(list(COPY_COUNTS), posteriors, tone="naive", name=say("naive Bayes")),
        kit.Dots(list(COPY_COUNTS), posteriors, tone="naive"),
        *kit.cursor(copies, y, {"naive": posteriors[copies]}),
    ]
    return kit.Panel(say("Belief in {label}", label=class_name), x, y, marks, box=(0.55, 0, 1, 1))


def frame(result: CopyResult) -> kit.Frame:
    settings, original, target = result.settings, result.original, result.target
    name = kit.shorten_all(original.class_names, 30)[target]
    column = settings.data.display_name(settings.copied)
    fields = {"column": kit.shorten(column), "label": name, "before": original.posterior_texts()[target]}
    if settings.copies:
        headline = plural(
            "With {n} extra copy of {column}, P({label}) is {after}. Without, it was {before}, on the same evidence.",
            "With {n} extra copies of {column}, P({label}) is {after}. Without, it was {before}, on the same evidence.",
            settings.copies,
            after=result.prediction.posterior_texts()[target],
            **fields,
        )
    else:
        headline = say(
            "P({label}) is {before}. Now copy the column {column}: it adds no evidence, so nothing should change.",
            **fields,
        )
    explanation = say(
        "Log-odds is the logarithm of one class’s probability over the other’s. Each copy adds the same "
        "log-likelihood ratio again."
    )
    panels = [_log_odds_panel(original, settings), _posterior_panel(result, name)]
    return kit.Frame(headline, panels, kit.sentences(explanation, settings.dataset.note))


def solution(result: CopyResult) -> kit.Scene:
    settings, original, prediction, target = result.settings, result.original, result.prediction, result.target
    rows: list[list[int | str]] = [[n, *each.posterior_texts()] for n, each in enumerate(result.predictions_by_copies)]
    copy_columns = {f"{settings.copied} (copy {i + 1})": original.row[settings.copied] for i in range(settings.copies)}
    kernels = settings.dataset.kernel_columns  # the columns that are modelled by a kernel density estimate
    if settings.copied in kernels:
        kernels = [*kernels, *copy_columns]
    return kit.Scene(
        setup=plural(
            "Naive Bayes gives {label} a probability of {before}. The table then gets {n} extra copy of the column "
            "{column}.",
            "Naive Bayes gives {label} a probability of {before}. The table then gets {n} extra copies of the column "
            "{column}.",
            settings.copies,
            label=original.class_names[target],
            before=kit.brief(original.posterior(target)),
            column=settings.data.display_name(settings.copied),
        ),
        answer=kit.Probability(say("What probability does it give now?"), prediction.posterior(target)),
        tables=[kit.Table(say("Posterior"), [say("extra copies"), *original.class_names], rows, {settings.copies})],
        working=[
            kit.Step(
                say(
                    "Given the feature x, its copy is certain, so the copy’s true factor is 1. Naive Bayes multiplies "
                    "by the feature’s own factor again, for each of the m copies. Here c is a class, and ∝ means “in "
                    "proportion to”."
                ),
                say(
                    r"P(c \mid \text{{row}}) \propto P(c)\,P(x \mid c)^{{1 + m}} \dots "
                    r"\quad\Rightarrow\quad {posterior}",
                    posterior=kit.latex(prediction.posterior(target)),
                ),
            )
        ],
        script=kit.code(
            """
            {data}
            for name in {copies!r}:
                X[name] = X[{s.copied!r}]
            model = bv.NaiveBayes({alpha}, ddof={s.ddof}{kernels}).fit(X[~held], y[~held])
            {row}
            """,
            data=settings.dataset.script,  # This defines X, y and `held`, the mask of the held-out rows.
            copies=list(copy_columns),
            kernels=f", kernel={kernels!r}" if kernels else "",
            s=settings,
            alpha=float(settings.alpha),
            row=prediction.script(target, copy_columns),
        ),
    )


VIEW = kit.View(
    say("What does “naive” cost?"),
    CopySettings,
    CopyResult,
    frame,
    solution,
    slug="copy",
    name=say("Copy a feature"),
    problem=say(
        "Naive Bayes takes each column of a table for a separate witness. What happens when one witness is called "
        "again and again?"
    ),
    picture=say(
        "Each factor’s log-likelihood ratio, with one more for each copy, beside the belief that naive Bayes reaches "
        "with each number of copies."
    ),
    idea=say(
        "Naive Bayes assumes that features are independent once the class is known. For n yes-or-no features and two "
        "classes it then needs 2n numbers instead of 2(2ⁿ − 1): for ten features, 20 instead of 2,046. The price is "
        "that evidence which is repeated gets counted again."
    ),
    mistake=say(  # The default table says on which days somebody went to the gym.
        "Trusting the probabilities because the predictions are good. Copying the gym’s weather leaves the verdict as "
        "it was, but lifts 3/4 to 63/71 and then 1323/1387 on no new evidence."
    ),
    prompts=[COPY_PROMPT, CORRELATION_PROMPT, REPAIR_PROMPT],  # a button for each of the lesson's tabs
)
