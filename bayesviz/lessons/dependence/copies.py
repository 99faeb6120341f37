"""Copy a feature, and naive Bayes counts its evidence again."""

from dataclasses import dataclass

import numpy as np

from bayesviz.errors import InputError
from bayesviz.figures.charts import count_axis, cursor, level, shortened, told_apart
from bayesviz.figures.evidence import waterfall_panel
from bayesviz.figures.marks import Axis, Dots, Line, Panel
from bayesviz.language.messages import quoted
from bayesviz.language.writing import brief, latex
from bayesviz.lessons.counted import counted
from bayesviz.lessons.dependence.settings import MOST_COPIES, DependenceSettings
from bayesviz.lessons.lesson import Answer, Frame, Scene, Step, Table
from bayesviz.lessons.records import Columns, Records, records
from bayesviz.lessons.weighing import Factor, Weighing, fitted_to


def _weighings(settings: DependenceSettings) -> list[Weighing]:
    """For each number of copies. A copy of a column has the counts of that column."""
    data, copied = records(settings.only(Columns)), settings.copied
    if copied not in data.features:
        raise InputError(f"There is no feature {quoted(copied)} to copy. Choose another.")
    model = fitted_to(settings.only(Columns), settings.ddof)[0].smoothed_by(float(settings.alpha))
    honest = Weighing(model, data.parse(settings.asked()), settings.alpha)
    return [honest.repeating(copied, copies) for copies in range(MOST_COPIES + 1)]


@dataclass(frozen=True)
class Echo:
    settings: DependenceSettings
    data: Records
    weighings: list[Weighing]
    asked: int  # the class that wins without copies


def compute(settings: DependenceSettings) -> Echo:
    weighings = _weighings(settings)
    return Echo(settings, records(settings.only(Columns)), weighings, weighings[0].winners[0])


def frame(echo: Echo) -> Frame:
    copies, copied, asked, honest = echo.settings.copies, echo.settings.copied, echo.asked, echo.weighings[0]
    weighing, rivals, name = echo.weighings[copies], honest.rivals(), told_apart(honest.names, 30)[asked]
    original = next(factor for factor in honest.factors if factor.feature == copied)
    others = [factor.logs for factor in honest.used if factor is not original]
    factors = [*[Factor("other features", None, np.sum(others, axis=0))] * bool(others), original]
    names = ["prior", *(factor.feature for factor in factors), *(f"copy {i + 1}" for i in range(MOST_COPIES))]
    longest = np.nan_to_num(honest.pulls(factors + [original] * MOST_COPIES, rivals), posinf=0, neginf=0).cumsum()
    steps = weighing.pulls(factors + weighing.factors[len(honest.factors) :], rivals)
    beliefs = [float(each.posterior(asked)) for each in echo.weighings]
    x, y = (
        count_axis(0, MOST_COPIES, "extra copies"),
        Axis(-0.02, 1.04, ticks={0: "0", 0.25: "1/4", 0.5: "1/2", 0.75: "3/4", 1: "1"}, grid=True),
    )
    stops = list(range(len(beliefs)))
    curve = [
        level(beliefs[0], x, "without copies"),
        Line(stops, beliefs, tone="naive", name="naive Bayes"),
        Dots(stops, beliefs, tone="naive"),
        *cursor(copies, y, {"naive": beliefs[copies]}),
    ]
    before, after = honest.posterior_texts()[asked], weighing.posterior_texts()[asked]
    return Frame(
        f"With {counted(copies, 'extra copy', 'extra copies')} of {shortened(copied)}, P({name}) is {after}. Without, "
        f"it was {before}, on the same evidence."
        if copies
        else f"P({name}) is {before}. Now copy the column {shortened(copied)}: it adds no evidence, so nothing "
        f"should change.",
        [
            waterfall_panel(
                names,
                [*steps, *[None] * (MOST_COPIES - copies)],
                rivals,
                max(1.2 * np.abs(longest).max(), 2),
                (0, 0, 0.52, 1),
            ),
            Panel(f"Belief in {name}", x, y, curve, box=(0.55, 0, 1, 1)),
        ],
        f"Log-odds is the logarithm of one class’s probability over the other’s. Each copy adds the same pull again. "
        f"{echo.data.note}",
    )


def scene(echo: Echo) -> Scene:
    settings, asked, honest = echo.settings, echo.asked, echo.weighings[0]
    weighing = echo.weighings[settings.copies]
    copies = {f"{settings.copied} (copy {i + 1})": honest.row[settings.copied] for i in range(settings.copies)}
    return Scene(
        setup=f"Naive Bayes gives {honest.names[asked]} a probability of {brief(honest.posterior(asked))}. The table "
        f"then gets {counted(settings.copies, 'extra copy', 'extra copies')} of the column {settings.copied}.",
        answer=Answer("What probability does it give now?", weighing.posterior(asked)),
        tables=[
            Table(
                "Posterior",
                ["extra copies", *honest.names],
                [[i, *each.posterior_texts()] for i, each in enumerate(echo.weighings)],
                {settings.copies},
            )
        ],
        working=[
            Step(
                "Given the feature x, its copy is certain, so the copy’s true factor is 1. Naive Bayes "
                "multiplies by the feature’s own factor again, for each of the m copies. Here c is a class, and ∝ "
                "means “in proportion to”.",
                rf"P(c \mid \text{{row}}) \propto P(c)\,P(x \mid c)^{{1 + m}} \dots \quad\Rightarrow\quad "
                rf"{latex(weighing.posterior(asked))}",
            )
        ],
        script=f"{echo.data.script}for i in range(1, {settings.copies + 1}):\n    X[{settings.copied!r} + f' (copy "
        f"{{i}})'] = X[{settings.copied!r}]\n"
        f"model = bv.NaiveBayes({float(settings.alpha)}, ddof={settings.ddof}).fit(X[~held], y[~held])\n"
        f"{weighing.script(**copies)}answer = posterior[{asked}]",
    )
