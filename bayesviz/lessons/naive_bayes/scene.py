"""The counts, the factors and the invented rows as tables, and the working."""

from collections.abc import Callable
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.factors import CategoricalFactor
from bayesviz.classifiers.kernel import KernelFactor
from bayesviz.classifiers.naive_bayes import NaiveBayes
from bayesviz.kit import plural, say
from bayesviz.lessons.naive_bayes.prediction import Prediction
from bayesviz.topics.bandwidth import kernel_step
from bayesviz.topics.evidence import pull_text
from bayesviz.topics.naive_bayes import DIVISORS
from bayesviz.topics.records.weighing import Weighing

MAX_COUNTS = 2_000


def _count_table(model: NaiveBayes, label: str, names: list[str], named: Callable[[str], str]) -> kit.Table:
    rows: list[list[Any]] = [[say("rows"), "", *model.class_count_.astype(int).tolist()]]
    for feature, fitted in model.factors_.items():
        name = named(feature)
        if isinstance(fitted, CategoricalFactor):
            rows += [
                [name, named(value), *counts]
                for value, counts in zip(fitted.values[:MAX_COUNTS], fitted.counts.T.astype(int).tolist(), strict=False)
            ]
        elif isinstance(fitted, KernelFactor):
            rows += [
                [name, say("deviation, by n − 1"), *fitted.deviations.tolist()],
                [name, say("width of a bump, h"), *fitted.widths.tolist()],
            ]
        else:
            deviations = np.sqrt(fitted.variances).tolist()
            means = [
                kit.Measured(mean, deviation / 100) for mean, deviation in zip(fitted.means, deviations, strict=True)
            ]
            rows += [
                [name, say("mean"), *means],
                [name, say("deviation, by n − 1") if model.ddof else say("deviation, by n"), *deviations],
            ]
    return kit.Table(
        say("Counts in each class of “{label}”", label=label),
        [say("feature"), say("value"), *names],
        rows[:MAX_COUNTS],
    )


def _invented_table(model: NaiveBayes, label: str, seed: int, named: Callable[[str], str]) -> kit.Table:
    invented, labels = model.sample(6, seed)
    columns = [
        list(map(named, invented[name].fillna("")))
        if isinstance(fitted, CategoricalFactor)
        else [kit.Measured(value, fitted.variances.min() ** 0.5 / 10) for value in invented[name]]
        for name, fitted in model.factors_.items()
    ]
    return kit.Table(
        say("New rows invented by the model"),
        [*map(named, invented.columns), label],
        list(zip(*columns, map(named, labels), strict=True)),
    )


def _factor_table(weighing: Weighing) -> kit.Table:
    rivals, classes = weighing.rivals(), range(len(weighing.names))
    pulls = map(pull_text, weighing.pulls(weighing.used, rivals))
    rows = [[say("prior"), *(weighing.prior_cell(c)[1] for c in classes), next(pulls)]]
    rows += [
        [factor.name, *(factor.cell(c, weighing.alpha)[1] for c in classes), next(pulls)] for factor in weighing.used
    ]
    rows += [
        [say("product"), *(weighing.product_cell(c)[1] for c in classes), ""],
        [say("posterior"), *weighing.posterior_texts(), ""],
    ]
    against, favoured = rivals.values()
    return kit.Table(
        say("The factors"),
        [
            say("factor"),
            *weighing.names,
            say("log-likelihood ratio, {favoured} to {against}", against=against, favoured=favoured),
        ],
        rows,
        {len(rows) - 1},
    )


def _product_step(weighing: Weighing, label: int) -> kit.Step:
    table = weighing.table
    if table:
        terms = [
            kit.latex(table.prior[label]),
            *(kit.latex(factor.exact(label, weighing.alpha)) for factor in weighing.used),
        ]
    else:
        terms = [
            kit.latex_from_log(each)
            for each in (weighing.model.class_log_prior_[label], *(f.logs[label] for f in weighing.used[:12]))
        ]
    product = r" \cdot ".join([*terms, r"\dots"] if len(weighing.used) > 12 else terms)
    total = kit.latex(table.joint[label]) if table else kit.latex_from_log(weighing.log_joint[label])
    return kit.Step(
        say("For {label}, multiply the prior by each factor.", label=weighing.names[label]), f"{product} = {total}"
    )


def _setup(weighing: Weighing) -> str:
    model, alpha = weighing.model, kit.brief(weighing.alpha)
    rows = plural("{n:,} row", "{n:,} rows", round(model.class_count_.sum()))
    if model.priors:
        pairs = zip(model.priors, weighing.names, strict=True)
        priors = kit.listed(
            (say("{prior} for {label}", prior=kit.brief(kit.fraction(p)), label=name) for p, name in pairs), 8
        )
        fit = say(
            "Naive Bayes is fitted to {rows} with α = {alpha}, with class priors {priors}.",
            rows=rows,
            alpha=alpha,
            priors=priors,
        )
    else:
        fit = say("Naive Bayes is fitted to {rows} with α = {alpha}.", rows=rows, alpha=alpha)
    values = kit.listed((factor.name for factor in weighing.used), 16)
    kernels = say(
        "It has a kernel density for {columns}, with a bandwidth of {bandwidth}.",
        columns=kit.listed(factor.column for factor in weighing.factors if factor.feature in model.kernel),
        bandwidth=kit.decimal(float(model.bandwidth or 0), 12),
    )
    return kit.sentences(
        fit,
        kernels if model.kernel else "",
        say("A new row has {values}.", values=values) if values else say("A new row has no known value."),
    )


def scene(prediction: Prediction) -> kit.Scene:
    weighing, settings, model = prediction.weighing, prediction.settings, prediction.weighing.model
    asked = len(weighing.names) - 1 if len(weighing.names) == 2 else weighing.winners[0]
    label = settings.data.display_name(settings.label)
    counts = _count_table(model, label, weighing.names, settings.data.display_name)
    kernels = kit.keyword_arguments({"kernel": model.kernel, "bandwidth": model.bandwidth})
    return kit.Scene(
        setup=_setup(weighing),
        given=[counts],
        answer=kit.Probability(
            say(
                "What probability does it give to {column} = {label}?",
                column=label,
                label=weighing.names[asked],
            ),
            weighing.posterior(asked),
            kit.classic_slips(weighing.table, asked) if weighing.table else (),
            hint=say(
                "For each class, multiply its share of the rows by the share of each given value within that class. "
                "Then divide this class’s product by the sum of the products."
            ),
        ),
        tables=[
            counts,
            _factor_table(weighing),
            *([prediction.report[1]] if prediction.report else []),
            _invented_table(model, label, settings.seed, settings.data.display_name),
        ],
        working=[
            kit.Step(
                say(
                    "A factor is the chance of the row’s value x within a class c: the class’s rows with that value, "
                    "out of all its rows where the feature is known. V is the number of different values. For a "
                    "number, it is the height of the class’s bell curve, whose deviation divides by {divisor}.",
                    divisor=DIVISORS[settings.divisor],
                ),
                say(r"P(x \mid c) = \frac{{\text{{count}} + \alpha}}{{\text{{rows}} + \alpha V}}"),
            ),
            *([kernel_step(settings.bandwidth)] if model.kernel else []),
            *(_product_step(weighing, c) for c in range(len(weighing.names))),
            kit.Step(
                say("Divide the product for {label} by the sum of the products.", label=weighing.names[asked]),
                say(r"P(c \mid \text{{row}}) = {posterior}", posterior=kit.latex(weighing.posterior(asked))),
            ),
        ],
        script=kit.code(
            """
            {data}
            model = bv.NaiveBayes({alpha}, priors={priors!r}, ddof={ddof}{kernels})
            model.fit(X[~held], y[~held])
            {row}
            answer = posterior[{asked}]
            """,
            data=prediction.data.script,
            alpha=float(settings.alpha),
            priors=model.priors and [str(p) for p in model.priors],
            ddof=model.ddof,
            kernels=f", {kernels}" if model.kernel else "",
            row=weighing.script(),
            asked=asked,
        ),
    )
