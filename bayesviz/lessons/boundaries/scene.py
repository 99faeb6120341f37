"""The table of errors, and how each model decides."""

from fractions import Fraction
from typing import Any

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.boundaries.comparison import Comparison, model_names
from bayesviz.lessons.boundaries.settings import BoundarySettings
from bayesviz.topics.bandwidth import kernel_step
from bayesviz.topics.naive_bayes import DIVISORS
from bayesviz.topics.plane.error_curves import NO_TEST
from bayesviz.topics.plane.fits import call, plain_fit

PRODUCT = r"P(c \mid x) \propto P(c)\,p(x_1 \mid c)\,p(x_2 \mid c)"


def _methods(settings: BoundarySettings) -> list[kit.Step]:
    if settings.model == "kernel":
        naive = say("Naive Bayes fits one such density to each feature in each class, and multiplies.")
        return [kernel_step(settings.bandwidth), kit.Step(naive, PRODUCT)]
    return [
        kit.Step(
            say(
                "kNN lets the k training points nearest to x vote on its class c. A class needs more votes than every "
                "class before it, so a tie goes to the first. Points equally far away go by a fixed lot."
            ),
            say(r"P(c \mid x) \approx \frac{{\text{{neighbours of class }} c}}{{{k}}}", k=settings.k),
        ),
        kit.Step(
            say(
                "Least squares fits a plane, with intercept b and slopes w, to labels of 0 and 1, and cuts it at 1/2. "
                "With more classes, each gets a plane and the highest wins."
            ),
            r"b + w_1 x_1 + w_2 x_2 > \frac{1}{2}",
        ),
        kit.Step(
            say(
                "Naive Bayes fits one bell curve to each feature in each class, and multiplies. The curve’s deviation "
                "divides by {divisor}. The Bayes rule uses the true density instead.",
                divisor=DIVISORS[settings.divisor],
            ),
            PRODUCT,
        ),
    ]


def scene(comparison: Comparison) -> kit.Scene:
    settings, data = comparison.settings, comparison.data
    others = {
        name: plain_fit(comparison.sample, name, False)
        for name in settings.models()
        if name not in (*comparison.fits, "knn")
    }
    names = model_names(settings)
    fits = {name: fit for name in names if (fit := (comparison.fits | others).get(name))}
    asked = comparison.shown()[0]
    wrong, n = int(fits[asked].wrong.sum()), len(data.points)
    rows: list[list[Any]] = [
        [
            names[name],
            int(fit.wrong.sum()),
            fit.training_error,
            NO_TEST if fit.test_error is None else fit.test_error,
        ]
        for name, fit in fits.items()
    ]
    if data.mixture:
        testing = kit.Step(
            say(
                "The test error is the chance of a mistake on a new point. The true density p is known here, so it is "
                "the Bayes error, which no rule can beat, plus the model’s loss against that rule at 4,000 points "
                "spread over the population."
            ),
            say(
                r"\text{{Bayes error}} = \int p(x) \min_c P(c \mid x)\,dx = {error}",
                error=kit.latex(data.mixture.bayes_error(), 3),
            ),
        )
    else:
        testing = kit.Step(
            say("The true density is unknown, so the test error is the share of mistakes on the rows held out, if any.")
        )
    if asked == "kernel":
        model = f"bv.KernelNB(bandwidth={float(settings.bandwidth)}).fit(X, y)"
    else:
        model = "world" if asked == "bayes" else f"{call(asked, data, settings.k)}.fit(X, y)"
    return kit.Scene(
        setup=plural(
            "{model} is tried on {n:,} training point.",
            "{model} is tried on {n:,} training points.",
            n,
            model=names[asked],
        ),
        answer=kit.Probability(say("What share of those same points does it get wrong?"), Fraction(wrong, n)),
        tables=[
            *(each.table for each in comparison.reasons.values()),
            kit.Table(
                say("Errors"),
                [say("model"), say("training mistakes"), say("training error"), say("test error")],
                rows,
                {list(fits).index(asked)},
            ),
        ],
        working=[
            *_methods(settings),
            kit.Step(
                say("{model}: the training error counts the ringed points.", model=names[asked]),
                rf"\frac{{{wrong}}}{{{n}}} = {kit.latex(wrong / n)}",
            ),
            testing,
        ],
        script=kit.code(
            """
            {data}
            model = {model}
            {test}
            answer = 1 - model.score(X, y)
            """,
            data=data.program(),
            model=model,
            test="print('test error', world.error(model), 'Bayes error', world.bayes_error())" if data.mixture else "",
        ),
    )
