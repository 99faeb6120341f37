"""The worked solution of a naive Bayes prediction: the counts, the factors, their products, and a Python script."""

from collections.abc import Callable
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.factors import CategoricalFactor
from bayesviz.classifiers.kernel_density import KernelFactor
from bayesviz.classifiers.naive_bayes import NaiveBayes
from bayesviz.kit import plural, say
from bayesviz.lessons.naive_bayes.factors import FactorsResult
from bayesviz.topics.bandwidth import kernel_step
from bayesviz.topics.labelled_table.prediction import MAX_EXACT_FACTORS, Prediction
from bayesviz.topics.log_odds import format_log_ratio
from bayesviz.topics.naive_bayes import DIVISORS

MAX_TABLE_ROWS = 2_000


def _parameter_table(prediction: Prediction, label_column: str, display_name: Callable[[str], str]) -> kit.Table:
    """List what the model has learnt of each feature in each class: its counts, or the parameters of its density."""
    model = prediction.model
    rows: list[list[Any]] = [[say("rows"), "", *model.class_count_.astype(int).tolist()]]
    for feature, fitted in model.factors_.items():
        name = display_name(feature)
        if isinstance(fitted, CategoricalFactor):
            counts = zip(fitted.values[:MAX_TABLE_ROWS], fitted.counts.T.astype(int).tolist(), strict=False)
            rows += [[name, display_name(value), *by_class] for value, by_class in counts]
        elif isinstance(fitted, KernelFactor):
            rows.append([name, say("deviation, by n − 1"), *fitted.class_stds.tolist()])
            rows.append([name, say("width of a bump, h"), *fitted.widths.tolist()])
        else:
            deviations = np.sqrt(fitted.variances).tolist()
            precisions = [each / 100 for each in deviations]  # A mean shows enough digits to resolve this much.
            rows.append([name, say("mean"), *map(kit.Measured, fitted.means, precisions)])
            rows.append([name, say("deviation, by n − 1") if model.ddof else say("deviation, by n"), *deviations])
    columns = [say("feature"), say("value"), *prediction.class_names]
    return kit.Table(say("Counts in each class of “{label}”", label=label_column), columns, rows[:MAX_TABLE_ROWS])


def _sample_table(model: NaiveBayes, label_column: str, seed: int, display_name: Callable[[str], str]) -> kit.Table:
    """Draw six new rows from the model, to show that it is generative."""
    sample, labels = model.sample(6, seed)
    columns = [
        list(map(display_name, sample[name].fillna("")))
        if isinstance(fitted, CategoricalFactor)
        else [kit.Measured(value, step=fitted.variances.min() ** 0.5 / 10) for value in sample[name]]
        for name, fitted in model.factors_.items()
    ]
    rows = list(zip(*columns, map(display_name, labels), strict=True))
    return kit.Table(say("New rows invented by the model"), [*map(display_name, sample.columns), label_column], rows)


def _factor_table(prediction: Prediction) -> kit.Table:
    """List the prior and each factor P(value | class), with the same texts as the bars in the picture."""
    pair = prediction.top_two_classes()
    classes = range(len(prediction.class_names))
    factors = prediction.used_factors
    rows = [[say("prior"), *(prediction.prior_bar(c).text for c in classes)]]
    rows += [[factor.text, *(factor.bar(c, prediction.alpha).text for c in classes)] for factor in factors]
    for row, term in zip(rows, prediction.log_odds_terms((factor.logs for factor in factors), pair), strict=True):
        row.append(format_log_ratio(term))
    rows.append([say("product"), *(prediction.product_bar(c).text for c in classes), ""])
    rows.append([say("posterior"), *prediction.posterior_texts(), ""])
    against, favoured = pair.values()
    ratio_heading = say("log-likelihood ratio, {favoured} to {against}", against=against, favoured=favoured)
    columns = [say("factor"), *prediction.class_names, ratio_heading]
    return kit.Table(say("The factors"), columns, rows, marked={len(rows) - 1})


def _product_step(prediction: Prediction, c: int) -> kit.Step:
    factors = prediction.used_factors[:MAX_EXACT_FACTORS]
    if table := prediction.exact_table:
        fractions = [table.prior[c], *(factor.exact_probability(c, prediction.alpha) for factor in factors)]
        terms = list(map(kit.latex, fractions))
        product = kit.latex(table.joint[c])
    else:
        logs = [prediction.model.class_log_prior_[c], *(factor.logs[c] for factor in factors)]
        terms = list(map(kit.latex_from_log, logs))
        product = kit.latex_from_log(prediction.log_joint[c])
    if len(factors) < len(prediction.used_factors):
        terms.append(r"\dots")
    sentence = say("For {label}, multiply the prior by each factor.", label=prediction.class_names[c])
    return kit.Step(sentence, r" \cdot ".join(terms) + f" = {product}")


def _problem_statement(prediction: Prediction) -> str:
    model, alpha = prediction.model, kit.brief(prediction.alpha)
    fields = {"rows": plural("{n:,} row", "{n:,} rows", round(model.class_count_.sum())), "alpha": alpha}
    if model.priors:
        pairs = zip(model.priors, prediction.class_names, strict=True)
        priors = [say("{prior} for {label}", prior=kit.brief(kit.fraction(p)), label=name) for p, name in pairs]
        fields["priors"] = kit.listed(priors, max_items=8)
        fit = say("Naive Bayes is fitted to {rows} with α = {alpha}, with class priors {priors}.", **fields)
    else:
        fit = say("Naive Bayes is fitted to {rows} with α = {alpha}.", **fields)
    values = kit.listed((factor.text for factor in prediction.used_factors), max_items=16)
    kernels = say(
        "It has a kernel density for {columns}, with a bandwidth of {bandwidth}.",
        columns=kit.listed(factor.column_text for factor in prediction.factors if factor.feature in model.kernel),
        bandwidth=kit.decimal(float(model.bandwidth or 0), digits=12),
    )
    row = say("A new row has {values}.", values=values) if values else say("A new row has no known value.")
    return kit.sentences(fit, kernels if model.kernel else "", row)


def solution(result: FactorsResult) -> kit.Scene:
    settings, prediction = result.settings, result.prediction
    score = result.held_out_score()
    model, names, display_name = prediction.model, prediction.class_names, settings.data.display_name
    # The question is about the second of two classes, such as "yes", and otherwise about the most probable class.
    target = 1 if len(names) == 2 else prediction.best_classes[0]
    label_column = display_name(settings.label)
    parameters = _parameter_table(prediction, label_column, display_name)
    kernel_arguments = kit.keyword_arguments({"kernel": model.kernel, "bandwidth": model.bandwidth})
    typical_mistakes = kit.classic_slips(prediction.exact_table, target) if prediction.exact_table else ()
    return kit.Scene(
        setup=_problem_statement(prediction),
        given=[parameters],
        answer=kit.Probability(
            say("What probability does it give to {column} = {label}?", column=label_column, label=names[target]),
            prediction.posterior(target),
            typical_mistakes,
            hint=say(
                "For each class, multiply its share of the rows by the share of each given value within that class. "
                "Then divide this class’s product by the sum of the products."
            ),
        ),
        tables=[
            parameters,
            _factor_table(prediction),
            *([score.confusion_table] if score else []),
            _sample_table(model, label_column, settings.seed, display_name),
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
            *(_product_step(prediction, c) for c in range(len(names))),
            kit.Step(
                say("Divide the product for {label} by the sum of the products.", label=names[target]),
                say(r"P(c \mid \text{{row}}) = {posterior}", posterior=kit.latex(prediction.posterior(target))),
            ),
        ],
        script=kit.code(
            """
            {data}
            model = bv.NaiveBayes({alpha}, priors={priors!r}, ddof={ddof}{kernels})
            model.fit(X[~held], y[~held])
            {row}
            """,
            data=settings.dataset.script,  # This defines X, y and `held`, which marks the test rows.
            alpha=float(settings.alpha),
            priors=model.priors and [str(p) for p in model.priors],
            ddof=model.ddof,
            kernels=f", {kernel_arguments}" if model.kernel else "",
            row=prediction.script(target),
        ),
    )
