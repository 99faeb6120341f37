"""The worked solution: a table of the models' errors, how each model decides, and a script for the chosen model."""

from fractions import Fraction

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.boundaries.comparison import Comparison
from bayesviz.lessons.boundaries.settings import BoundarySettings
from bayesviz.topics.bandwidth import kernel_step
from bayesviz.topics.error_curves import error_table
from bayesviz.topics.naive_bayes import DIVISORS
from bayesviz.topics.points_2d.dataset import Dataset
from bayesviz.topics.points_2d.fits import model_code

NAIVE_BAYES_FORMULA = r"P(c \mid x) \propto P(c)\,p(x_1 \mid c)\,p(x_2 \mid c)"


def _model_steps(settings: BoundarySettings) -> list[kit.Step]:
    if settings.model == "kernel":
        naive = say("Naive Bayes fits one such density to each feature in each class, and multiplies.")
        return [kernel_step(settings.bandwidth), kit.Step(naive, NAIVE_BAYES_FORMULA)]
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
            NAIVE_BAYES_FORMULA,
        ),
    ]


def _test_error_step(data: Dataset) -> kit.Step:
    if not data.true_distribution:
        return kit.Step(
            say("The true density is unknown, so the test error is the share of mistakes on the rows held out, if any.")
        )
    return kit.Step(
        say(
            "The test error is the chance of a mistake on a new point. The true density p is known here, so it is "
            "the Bayes error, which no rule can beat, plus the model’s loss against that rule at 4,000 points "
            "spread over the population."
        ),
        say(
            r"\text{{Bayes error}} = \int p(x) \min_c P(c \mid x)\,dx = {error}",
            error=kit.latex(data.true_distribution.bayes_error(), 3),
        ),
    )


def _error_table(comparison: Comparison, highlight: str) -> kit.Table:
    """List every model that is available, shown or not. kNN is listed only if it has already been fitted."""
    names = {*comparison.fits, *(name for name in comparison.settings.available_models() if name != "knn")}
    fits = {title: comparison.fit(name) for name, title in comparison.titles().items() if name in names}
    columns = {
        say("model"): list(fits),
        say("training mistakes"): [int(fit.is_wrong.sum()) for fit in fits.values()],
        say("training error"): [fit.training_error for fit in fits.values()],
        say("test error"): [fit.test_error for fit in fits.values()],
    }
    return error_table(say("Errors"), columns, highlight=highlight)


def solution(comparison: Comparison) -> kit.Scene:
    settings, data = comparison.settings, comparison.data
    name = comparison.shown_models[0]
    title = comparison.titles()[name]
    n_wrong = int(comparison.fits[name].is_wrong.sum())
    n = len(data.points)
    if name == "kernel":
        model = f"bv.KernelNB(bandwidth={float(settings.bandwidth)}).fit(X, y)"
    elif name == "bayes":  # the best possible rule, and not naive Bayes
        model = "world"  # the variable that holds the true distribution in the dataset's script
    else:
        model = f"{model_code(name, data, settings.k)}.fit(X, y)"
    return kit.Scene(
        setup=plural(
            "{model} is tried on {n:,} training point.", "{model} is tried on {n:,} training points.", n, model=title
        ),
        answer=kit.Probability(say("What share of those same points does it get wrong?"), Fraction(n_wrong, n)),
        tables=[*(each.table for each in comparison.explanations.values()), _error_table(comparison, highlight=title)],
        working=[
            *_model_steps(settings),
            kit.Step(
                say("{model}: the training error counts the ringed points.", model=title),
                rf"\frac{{{n_wrong}}}{{{n}}} = {kit.latex(n_wrong / n)}",
            ),
            _test_error_step(data),
        ],
        script=kit.code(
            """
            {data}
            model = {model}
            {test}
            answer = 1 - model.score(X, y)
            """,
            data=data.scaled_script(),
            model=model,
            test="print('test error', world.error(model), 'Bayes error', world.bayes_error())"
            if data.true_distribution
            else "",
        ),
    )
