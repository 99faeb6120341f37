"""From a table to a prediction."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

import numpy as np

from bayesviz.cache import remember
from bayesviz.classifiers.factors import Categorical
from bayesviz.classifiers.naive_bayes import NaiveBayes
from bayesviz.figures.charts import chance_bars, shortened, told_apart
from bayesviz.figures.evidence import Cell, factor_panel, pull_text, waterfall_panel
from bayesviz.figures.palette import class_tone
from bayesviz.language.messages import listed, quoted
from bayesviz.language.reading import fraction
from bayesviz.language.writing import Measured, brief, decimal, from_log, latex, latex_from_log, percent
from bayesviz.lessons.bayes_rule import classic_slips
from bayesviz.lessons.cells import Weights
from bayesviz.lessons.controls import Seed, Slider
from bayesviz.lessons.lesson import Answer, Frame, Lesson, Scene, Step, Table
from bayesviz.lessons.lists import typed_weights
from bayesviz.lessons.records import Asked, Columns, Records, records
from bayesviz.lessons.tabular import ALPHAS, DIVISORS, held_out_report
from bayesviz.lessons.weighing import Factor, Weighing, fitted_to

MOST_FACTORS = 9  # in the picture; the table has all
MOST_COUNTS = 2_000


class NaiveSettings(Asked):
    data = Asked.data.changed(resets=(*Asked.data.resets, "priors"))
    label = Asked.label.changed(resets=("priors",))
    alpha = Slider(
        "Smoothing, α",
        lambda s: Fraction(s.data == "file"),
        ALPHAS,
        limits=(0, 1_000),
        lead=True,
        help="Added to every count, as if each value had been seen α more times in each class.",
    )
    priors = Weights("Class priors", (), fields=lambda s: dict.fromkeys(s.classes()), blank="as in the rows", rare=True)
    seed = Seed("Invented rows", 0, "Invent other rows", rare=True)

    def classes(self) -> list[str]:
        return records(self.only(Columns)).classes

    def following(self, earlier: Self) -> Self:
        """A prior stays with its class."""
        settings = super().following(earlier)
        if not self.priors or self.priors != earlier.priors or settings.classes() == earlier.classes():
            return settings
        if settings.label != self.renamed(earlier).get(earlier.label):
            return settings.without("priors")
        by_class = dict(zip(earlier.classes(), self.priors, strict=False))
        priors = tuple(by_class.get(name, "") for name in settings.classes())
        return settings.but(priors=priors if any(priors) else ())

    def model(self) -> NaiveBayes:
        weights = (
            typed_weights([each or "" for each in self.priors], list(map(quoted, self.classes())), "classes")
            if self.priors
            else None
        )
        return fitted_to(self.only(Columns), self.ddof)[0].smoothed_by(float(self.alpha), weights)


@remember
def _report(settings: NaiveSettings) -> tuple[Fraction, Table] | None:
    data, model = records(settings.only(Columns)), settings.model()
    joint = model.joint_log_likelihood(fitted_to(settings.only(Columns), settings.ddof)[1])
    return held_out_report(joint, model.classes_, data.labels[data.held]) if data.held.any() else None


@remember
def _outlook(settings: NaiveSettings) -> tuple[dict[int, str], list[int], float]:
    """The rival classes, the factors worth showing and the reach of the log-odds, all kept still as α moves."""
    weighing = _weigh(settings.but(alpha=Fraction(1, 2)))
    rivals = weighing.rivals()
    pulls = np.nan_to_num(weighing.pulls(weighing.factors, rivals), posinf=0, neginf=0)
    shown = sorted(np.argsort(-np.abs(pulls[1:]), kind="stable")[:MOST_FACTORS].tolist())
    return rivals, shown, float(max(1.5 * np.abs(np.r_[pulls.cumsum(), pulls[0] + pulls[1:][shown].cumsum()]).max(), 2))


def _weigh(settings: NaiveSettings) -> Weighing:
    return Weighing(settings.model(), records(settings.only(Columns)).parse(settings.asked()), settings.alpha)


@dataclass(frozen=True)
class Prediction:
    settings: NaiveSettings
    data: Records
    weighing: Weighing
    report: tuple[Fraction, Table] | None


def compute(settings: NaiveSettings) -> Prediction:
    return Prediction(
        settings, records(settings.only(Columns)), _weigh(settings), _report(settings.without("row", "seed"))
    )


def _given(weighing: Weighing) -> str:
    given = ", ".join(shortened(factor.name, 34) for factor in weighing.used) or "nothing known"
    return given if len(given) <= 70 else f"{len(weighing.used)} features"


def _cells(factor: Factor, classes: dict[int, str], alpha: Fraction) -> list[Cell] | str:
    return factor.dropped or [factor.cell(c, alpha) for c in classes]


def frame(prediction: Prediction) -> Frame:
    weighing, alpha = prediction.weighing, prediction.settings.alpha
    rivals, shown, reach = _outlook(prediction.settings.without("alpha", "seed"))
    if not np.isfinite(weighing.log_posterior[list(rivals)]).any():
        rivals = weighing.rivals()
    factors = [weighing.factors[j] for j in shown]
    names, cells = [factor.name for factor in factors], [_cells(factor, rivals, alpha) for factor in factors]
    if rest := [factor for j, factor in enumerate(weighing.factors) if j not in shown]:
        factors.append(Factor("", None, np.sum([factor.logs for factor in rest], axis=0)))
        names.append(f"{len(rest)} weaker features")
        cells.append([(0, f"together {from_log(factors[-1].logs[c])}") for c in rivals])
    cells = [[weighing.prior_cell(c) for c in rivals], *cells, [weighing.product_cell(c) for c in rivals]]
    texts, classes = weighing.posterior_texts(), range(len(weighing.names))
    split = max(0.84 - 0.045 * len(classes), 0.6)
    panels = [
        factor_panel(["prior", *names, "product"], rivals, cells, (0, 0, 0.58, split)),
        waterfall_panel(
            ["prior", *(f.feature or "the rest" for f in factors)],
            weighing.pulls(factors, rivals),
            rivals,
            reach,
            (0.59, 0, 1, split),
        ),
        chance_bars(
            "Posterior: each product as a share of their sum",
            weighing.names,
            np.exp(weighing.log_posterior),
            texts,
            [class_tone(c) for c in classes],
            box=(0, split, 1, 1),
        ),
    ]
    winner, short = weighing.winners[0], told_apart(weighing.names, 40)
    tie = f", level with {listed(weighing.names[c] for c in weighing.winners[1:])}" * (len(weighing.winners) > 1)
    vetoes = [factor.name for factor in weighing.used if np.isneginf(factor.logs).any()]
    headline = f"P({short[winner]} | {_given(weighing)}) = {texts[winner]} at α = {decimal(alpha)}{tie}."
    headline = headline.replace("= >", ">")
    if vetoes:
        headline += f" A zero count for {listed(vetoes, 2)} vetoes a class."
    elif strays := weighing.strays():
        headline += f" But {shortened(strays[0], 40)} is far outside the table’s numbers: check its unit."
    elif len(classes) == 2 and not tie:
        headline += f" That leaves {texts[1 - winner]} for {short[1 - winner]}."
    accuracy = f" Held-out accuracy: {percent(prediction.report[0])}." if prediction.report else ""
    note = (
        f"Log-odds is the logarithm of one product over the other, so factors add up in it.{accuracy} "
        f"{prediction.data.note}"
    )
    return Frame(headline, panels, note)


def _count_table(model: NaiveBayes, label: str, names: list[str]) -> Table:
    rows: list[list[Any]] = [["rows", "", *model.class_count_.astype(int).tolist()]]
    for name, fitted in model.factors_.items():
        if isinstance(fitted, Categorical):
            rows += [
                [name, value, *counts]
                for value, counts in zip(
                    fitted.values[:MOST_COUNTS], fitted.counts.T.astype(int).tolist(), strict=False
                )
            ]
        else:
            deviations = np.sqrt(fitted.variances).tolist()
            means = [Measured(mean, deviation / 100) for mean, deviation in zip(fitted.means, deviations, strict=True)]
            rows += [[name, "mean", *means], [name, f"deviation, by {'n − 1' if model.ddof else 'n'}", *deviations]]
    return Table(f"Counts in each class of “{label}”", ["feature", "value", *names], rows[:MOST_COUNTS])


def _invented_table(model: NaiveBayes, label: str, seed: int) -> Table:
    invented, labels = model.sample(6, seed)
    columns = [
        invented[name].fillna("").tolist()
        if isinstance(fitted, Categorical)
        else [Measured(value, fitted.variances.min() ** 0.5 / 10) for value in invented[name]]
        for name, fitted in model.factors_.items()
    ]
    return Table("New rows invented by the model", [*invented.columns, label], list(zip(*columns, labels, strict=True)))


def _factor_table(weighing: Weighing) -> Table:
    rivals, classes = weighing.rivals(), range(len(weighing.names))
    pulls = map(pull_text, weighing.pulls(weighing.used, rivals))
    rows = [["prior", *(weighing.prior_cell(c)[1] for c in classes), next(pulls)]]
    rows += [
        [factor.name, *(factor.cell(c, weighing.alpha)[1] for c in classes), next(pulls)] for factor in weighing.used
    ]
    rows += [
        ["product", *(weighing.product_cell(c)[1] for c in classes), ""],
        ["posterior", *weighing.posterior_texts(), ""],
    ]
    against, favoured = rivals.values()
    return Table(
        "The factors", ["factor", *weighing.names, f"pull from {against} to {favoured}"], rows, {len(rows) - 1}
    )


def _product_step(weighing: Weighing, label: int) -> Step:
    table = weighing.table
    if table:
        terms = [latex(table.prior[label]), *(latex(factor.exact(label, weighing.alpha)) for factor in weighing.used)]
    else:
        terms = [
            latex_from_log(each)
            for each in (weighing.model.class_log_prior_[label], *(f.logs[label] for f in weighing.used[:12]))
        ]
    product = r" \cdot ".join(terms + [r"\dots"] * (len(weighing.used) > 12))
    total = latex(table.joint[label]) if table else latex_from_log(weighing.log_joint[label])
    return Step(f"For {weighing.names[label]}, multiply the prior by each factor.", f"{product} = {total}")


def scene(prediction: Prediction) -> Scene:
    weighing, settings, model = prediction.weighing, prediction.settings, prediction.weighing.model
    asked = len(weighing.names) - 1 if len(weighing.names) == 2 else weighing.winners[0]
    counts = _count_table(model, settings.label, weighing.names)
    named = (f"{brief(fraction(p))} for {name}" for p, name in zip(model.priors or (), weighing.names, strict=False))
    priors = f", with class priors {listed(named, 8)}" if model.priors else ""
    return Scene(
        setup=f"Naive Bayes is fitted to {model.class_count_.sum():,.0f} rows with α = "
        f"{brief(settings.alpha)}{priors}. A new row has "
        f"{listed((factor.name for factor in weighing.used), 16) or 'no known value'}.",
        given=[counts],
        answer=Answer(
            f"What probability does it give to {settings.label} = {weighing.names[asked]}?",
            weighing.posterior(asked),
            classic_slips(weighing.table, asked) if weighing.table else {},
        ),
        tables=[
            counts,
            _factor_table(weighing),
            *([prediction.report[1]] if prediction.report else []),
            _invented_table(model, settings.label, settings.seed),
        ],
        working=[
            Step(
                "A factor is the chance of the row’s value x within a class c: the class’s rows with that value, out "
                "of all its rows where the feature is known. V is the number of different values. For a number, it is "
                f"the height of the class’s bell curve, whose deviation divides by {DIVISORS[settings.divisor]}.",
                r"P(x \mid c) = \frac{\text{count} + \alpha}{\text{rows} + \alpha V}",
            ),
            *(_product_step(weighing, c) for c in range(len(weighing.names))),
            Step(
                f"Divide the product for {weighing.names[asked]} by the sum of the products.",
                rf"P(c \mid \text{{row}}) = {latex(weighing.posterior(asked))}",
            ),
        ],
        script=f"{prediction.data.script}model = bv.NaiveBayes({float(settings.alpha)}, "
        f"priors={model.priors and [str(p) for p in model.priors]!r}, ddof={model.ddof})\n"
        "model.fit(X[~held], y[~held])\n"
        f"{weighing.script()}answer = posterior[{asked}]",
    )


def actions(settings: NaiveSettings) -> dict[str, dict[str, Any]]:
    if not settings.editable():
        return {}
    data = records(settings.only(Columns))
    known = dict(zip(data.options, settings.asked(), strict=False))
    return {
        f"Add as {name}": {
            "table": (
                *settings.table,
                tuple((known | {settings.label: name}).get(column, "") for column in settings.whole()),
            )
        }
        for name in data.classes
    }


def prompts(settings: NaiveSettings) -> dict[str, str]:
    smoothing = {"Count as it is, with α = 0": "alpha=0"} if settings.alpha else {"Smooth with α = 1": "alpha=1"}
    equal = {"Give the classes equal priors": "priors=" + "_".join("1" for _ in settings.classes())}
    return smoothing | equal | {"Load a table with a zero count": "data=veto"}


def exercise(stream: np.random.RandomState) -> dict[str, Any]:
    yes, no = (int(n) for n in stream.choice([3, 4, 5, 6], 2, replace=False))

    def column(values: tuple[str, str], rows: int) -> list[str]:
        first = stream.randint(1, rows)
        return [str(value) for value in stream.permutation([values[0]] * first + [values[1]] * (rows - first))]

    options = ("sun", "rain"), ("weekday", "weekend")
    rows = [
        row
        for n, label in ((yes, "yes"), (no, "no"))
        for row in zip(*(column(values, n) for values in options), [label] * n, strict=True)
    ]
    return {"table": (("weather", "day", "goes"), *rows), "row": tuple(values[stream.randint(2)] for values in options)}


LESSON = Lesson(
    "naive-bayes",
    "Naive Bayes",
    "How does a table become a prediction?",
    settings=NaiveSettings,
    compute=compute,
    frame=frame,
    scene=scene,
    actions=actions,
    exercise=exercise,
    picture="For each class, bars for the prior and each feature’s probability, and their product. Beside them is each "
    "factor’s pull on the log-odds, and below is the posterior.",
    idea="Treat each class as an urn and each feature as a ball drawn from it. Count how often each value occurs "
    "in each class, multiply those shares by the class’s prior, and rescale. The naive part is to multiply, as if the "
    "features had nothing to do with each other within a class.",
    mistake="Reading “never seen” as “impossible”. One zero count makes the whole product zero, whatever the other "
    "features say. With one A that has a feature and nine B without, it makes A certain; α = 1 brings that down "
    "to 22/49.",
    prompts=prompts,
    examples={
        "The gym in sunshine": "",
        "The gym in snow": "row=snow",
        "The gym, with all three features": "row=sun_30_yes",
        "Play tennis": "data=tennis",
        "A zero count vetoes a class": "data=veto",
        "α = 1 lifts the veto": "data=veto&alpha=1",
        "Iris flowers": "data=iris",
        "Evidence swamps a strong prior": "data=iris&priors=1_1000_1&row=6.9_3.1_5.6_2.2",
    },
)
