"""Word problems on naive Bayes with dependent features, and on how many parameters it takes to model the dependence.

A link makes one feature depend on another. The lesson's "repair" tab adds such links to naive Bayes.
"""

from fractions import Fraction

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.topics import tex
from bayesviz.topics.scenarios import RECORD_SCENARIOS
from bayesviz.topics.word_problems import TENTHS, Exercises, WordProblem, draw_distribution, first_factors, proportions

EXERCISES = Exercises()


@EXERCISES.add("copies", say("Evidence counted again"), view="copy")
def copied_feature_problem(rng: RandomState) -> kit.Scene:
    scenario = kit.pick(rng, RECORD_SCENARIOS)
    priors = draw_distribution(rng, 2)
    copies = kit.pick(rng, [2, 3])
    feature = kit.pick(rng, scenario.binary_features)
    asked_class = scenario.classes[0]
    likelihoods = kit.picks(rng, TENTHS, n=2)
    factors = {c: [likelihood] * copies for c, likelihood in zip(scenario.classes, likelihoods, strict=True)}
    duplication = plural(
        "By mistake, the only feature stands in {n} column, and naive Bayes is given it.",
        "By mistake, the only feature stands in {n} identical columns, and naive Bayes is given them all.",
        copies,
    )
    problem = WordProblem(scenario.setup, duplication)
    columns = [say("class"), say("prior"), say("P({feature} = yes | class)", feature=feature)]
    problem.add_table(say("The model"), columns, zip(scenario.classes, priors, likelihoods, strict=True))
    problem.add_likelihood_step(
        say("Naive Bayes takes each column for new evidence, so each gives the same factor again."), factors
    )
    remark = say("That is the true posterior. Naive Bayes does not know that the columns are copies.")
    problem.add_likelihood_mistake("true", remark, first_factors(factors))
    question = say(
        "What probability of {name} does it give a case with {feature} = yes?",
        name=kit.quoted(asked_class),
        feature=feature,
    )
    return problem.ask_posterior(question, priors, factors, asked_class)


@EXERCISES.add("link", say("A link between two features"), view="repair")
def dependent_features_problem(rng: RandomState) -> kit.Scene:
    scenario = kit.pick(rng, RECORD_SCENARIOS)
    first, second = kit.picks(rng, scenario.binary_features, 2)
    asked_class = kit.pick(rng, scenario.classes)
    yes, no = say("yes"), say("no")
    # The two features mostly agree, so the combinations in which they differ get the smaller counts.
    count_ranges = {(yes, yes): range(2, 10), (yes, no): range(1, 4), (no, yes): range(1, 4), (no, no): range(2, 10)}
    counts = {c: [kit.pick(rng, options) for options in count_ranges.values()] for c in scenario.classes}
    priors = proportions([sum(row) for row in counts.values()])
    # These hold each class's likelihood factors for a case with both features, with the link and without it.
    linked, naive, formulas = {}, {}, []
    for c, (both, first_only, second_only, _) in counts.items():
        size, with_first = sum(counts[c]), both + first_only
        linked[c] = [Fraction(both, size)]
        naive[c] = [Fraction(with_first, size), Fraction(both + second_only, size)]
        product = rf"{tex.frac(with_first, size)} \cdot {tex.frac(both, with_first)}"
        formulas.append(f"{product} = {kit.latex(linked[c][0])}")
    model = say(
        "Naive Bayes is repaired with a link, so that {second} depends on {first} as well as on the class. Nothing is "
        "smoothed.",
        first=kit.quoted(first),
        second=kit.quoted(second),
    )
    problem = WordProblem(scenario.setup, model)
    rows = [(*values, *(counts[c][row] for c in counts)) for row, values in enumerate(count_ranges)]
    problem.add_table(say("Rows in each class"), [first, second, *counts], rows)
    problem.add_step(
        say("With the link, the two factors multiply to the share of the class’s rows that have both features."),
        *formulas,
    )
    problem.add_likelihood_mistake("naive", say("That is naive Bayes without the link."), naive)
    question = say("What probability of {name} does it give a case with both features?", name=kit.quoted(asked_class))
    return problem.ask_posterior(question, priors, linked, asked_class)


MODEL_DESCRIPTIONS = {
    "naive": say("The model is naive Bayes."),
    "chain": say("In the model, each feature depends on the class and on the feature above it in the table."),
    "full": say("The model assumes no independence: each class has a probability for every combination of values."),
}
WRONG_MODEL_REMARKS = {
    "naive": say("That is the count for naive Bayes."),
    "chain": say("That is the count for a chain of links."),
    "full": say("That is the count without any independence."),
}


@EXERCISES.add("parameters", say("Counting parameters"), view="repair")
def parameter_count_problem(rng: RandomState) -> kit.Scene:
    scenario = kit.pick(rng, RECORD_SCENARIOS)
    a, b, c = (kit.pick(rng, range(2, 8)) for _ in range(3))  # the number of values of each feature
    models = {  # Each model has its number of free parameters in one class, and the formula for that number.
        "naive": (a + b + c - 3, f"({a} - 1) + ({b} - 1) + ({c} - 1)"),
        "chain": (a - 1 + a * (b - 1) + b * (c - 1), f"({a} - 1) + {a} ({b} - 1) + {b} ({c} - 1)"),
        "full": (a * b * c - 1, f"{tex.product(a, b, c)} - 1"),
    }
    model = kit.pick(rng, list(models))
    per_class, formula = models.pop(model)
    problem = WordProblem(scenario.setup)
    problem.add_setup(say("Three features are recorded, each as one of a few values."), MODEL_DESCRIPTIONS[model])
    rows = zip(scenario.categorical_features, (a, b, c), strict=True)
    problem.add_table(say("The features"), [say("feature"), say("possible values")], rows)
    problem.add_step(
        say(
            "Probabilities add up to 1, so a distribution over v values has v − 1 free numbers. Count the "
            "distributions in each class."
        ),
        rf"2 \cdot [{formula}] = {2 * per_class}",
    )
    problem.add_mistake("one class", say("That is the count for one class, and there are two."), per_class)
    problem.add_mistake("prior", say("That counts the class prior too."), 2 * per_class + 1)
    for other, (count, _) in models.items():
        problem.add_mistake(other, WRONG_MODEL_REMARKS[other], 2 * count)
    question = say("For the two classes together, how many free parameters does it have, leaving out the class prior?")
    return problem.ask_number(question, 2 * per_class)
