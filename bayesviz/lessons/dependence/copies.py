"""Copy a feature, and naive Bayes counts its evidence again."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.dependence.settings import COPY, CORRELATE, REPAIR, Features
from bayesviz.topics.evidence import waterfall_panel
from bayesviz.topics.naive_bayes import ALPHAS
from bayesviz.topics.records.columns import TableSettings
from bayesviz.topics.records.records import Records, records
from bayesviz.topics.records.weighing import Factor, Weighing, fitted_to

MAX_COPIES = 8


class CopySettings(Features):
    copies = kit.Count(say("Extra copies of a feature"), 1, range(MAX_COPIES + 1), lead=True)
    copied = kit.ColumnChoice(
        say("Feature to copy"), lambda s: s.features()[0], lambda s: s.data.as_options(s.features())
    )
    alpha = kit.Slider(say("Smoothing, α"), lambda s: Fraction(s.data.is_file), ALPHAS, limits=(0, 1_000), rare=True)


def _weighings(settings: CopySettings) -> list[Weighing]:
    """For each number of copies. A copy of a column has the counts of that column."""
    data, copied = records(settings.only(TableSettings)), settings.copied
    if copied not in data.features:
        raise kit.InputError(say("There is no feature {column} to copy. Choose another.", column=kit.quoted(copied)))
    model = fitted_to(settings.only(TableSettings), settings.ddof)[0].smoothed_by(float(settings.alpha))
    honest = Weighing(model, data.parse(settings.asked()), settings.alpha, settings.data.display_name)
    return [honest.repeating(copied, copies) for copies in range(MAX_COPIES + 1)]


@dataclass(frozen=True)
class Copying:
    settings: CopySettings
    data: Records
    weighings: list[Weighing]
    asked: int  # the class that wins without copies


def compute(settings: CopySettings) -> Copying:
    weighings = _weighings(settings)
    return Copying(settings, records(settings.only(TableSettings)), weighings, weighings[0].winners[0])


def frame(copying: Copying) -> kit.Frame:
    copies, copied, asked, honest = (
        copying.settings.copies,
        copying.settings.copied,
        copying.asked,
        copying.weighings[0],
    )
    weighing, rivals, name = copying.weighings[copies], honest.rivals(), kit.shorten_all(honest.names, 30)[asked]
    original = next(factor for factor in honest.factors if factor.feature == copied)
    others = [factor.logs for factor in honest.used if factor is not original]
    factors = [Factor(say("other features"), None, np.sum(others, axis=0)), original] if others else [original]
    names = [
        say("prior"),
        *(factor.column for factor in factors),
        *(say("copy {number}", number=i + 1) for i in range(MAX_COPIES)),
    ]
    longest = np.nan_to_num(honest.pulls(factors + [original] * MAX_COPIES, rivals), posinf=0, neginf=0).cumsum()
    steps = weighing.pulls(factors + weighing.factors[len(honest.factors) :], rivals)
    beliefs = [float(each.posterior(asked)) for each in copying.weighings]
    x, y = (
        kit.count_axis(0, MAX_COPIES, say("extra copies")),
        kit.Axis(
            0.48 if min(beliefs) >= 0.5 else -0.02,
            1.04,
            ticks={0: "0", 0.25: "1/4", 0.5: "1/2", 0.75: "3/4", 1: "1"},
            grid=True,
        ),
    )
    stops = list(range(len(beliefs)))
    curve = [
        kit.horizontal_line(beliefs[0], x, say("without copies")),
        kit.Line(stops, beliefs, tone="naive", name=say("naive Bayes")),
        kit.Dots(stops, beliefs, tone="naive"),
        *kit.cursor(copies, y, {"naive": beliefs[copies]}),
    ]
    fields = {"column": kit.shorten(original.column), "label": name, "before": honest.posterior_texts()[asked]}
    if copies:
        headline = plural(
            "With {n} extra copy of {column}, P({label}) is {after}. Without, it was {before}, on the same evidence.",
            "With {n} extra copies of {column}, P({label}) is {after}. Without, it was {before}, on the same evidence.",
            copies,
            after=weighing.posterior_texts()[asked],
            **fields,
        )
    else:
        headline = say(
            "P({label}) is {before}. Now copy the column {column}: it adds no evidence, so nothing should change.",
            **fields,
        )
    return kit.Frame(
        headline,
        [
            waterfall_panel(
                names,
                steps,
                rivals,
                max(1.2 * np.abs(longest).max(), 2),
                (0, 0, 0.52, 1),
                honest.pulls([original] * (MAX_COPIES - copies), rivals)[1:],
                trimmed=True,
            ),
            kit.Panel(say("Belief in {label}", label=name), x, y, curve, box=(0.55, 0, 1, 1)),
        ],
        kit.sentences(
            say(
                "Log-odds is the logarithm of one class’s probability over the other’s. Each copy adds the same "
                "log-likelihood ratio again."
            ),
            copying.data.note,
        ),
    )


def scene(copying: Copying) -> kit.Scene:
    settings, asked, honest = copying.settings, copying.asked, copying.weighings[0]
    weighing = copying.weighings[settings.copies]
    copies = {f"{settings.copied} (copy {i + 1})": honest.row[settings.copied] for i in range(settings.copies)}
    kernels = [*copying.data.kernels, *(copies if settings.copied in copying.data.kernels else ())]
    return kit.Scene(
        setup=plural(
            "Naive Bayes gives {label} a probability of {before}. The table then gets {n} extra copy of the column "
            "{column}.",
            "Naive Bayes gives {label} a probability of {before}. The table then gets {n} extra copies of the column "
            "{column}.",
            settings.copies,
            label=honest.names[asked],
            before=kit.brief(honest.posterior(asked)),
            column=settings.data.display_name(settings.copied),
        ),
        answer=kit.Probability(say("What probability does it give now?"), weighing.posterior(asked)),
        tables=[
            kit.Table(
                say("Posterior"),
                [say("extra copies"), *honest.names],
                [[i, *each.posterior_texts()] for i, each in enumerate(copying.weighings)],
                {settings.copies},
            )
        ],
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
                    posterior=kit.latex(weighing.posterior(asked)),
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
            answer = posterior[{asked}]
            """,
            data=copying.data.script,
            copies=list(copies),
            kernels=f", kernel={kernels!r}" if kernels else "",
            s=settings,
            alpha=float(settings.alpha),
            row=weighing.script(**copies),
            asked=asked,
        ),
    )


VIEW = kit.View(
    say("What does “naive” cost?"),
    CopySettings,
    compute,
    frame,
    scene,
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
    mistake=say(
        "Trusting the probabilities because the predictions are good. Copying the gym’s weather leaves the verdict as "
        "it was, but lifts 3/4 to 63/71 and then 1323/1387 on no new evidence."
    ),
    prompts=[COPY, CORRELATE, REPAIR],
)
