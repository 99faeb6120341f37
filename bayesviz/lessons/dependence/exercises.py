"""Word problems on evidence that is counted twice, and on what it costs to count it rightly."""

import math
from fractions import Fraction

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.topics.records.stories import STORIES
from bayesviz.topics.word_problems import TENTHS, ByHand, bayes_table, likelihood_step, posterior_problem, shares


def copies(rng: RandomState) -> kit.Scene:
    story, priors, columns = kit.pick(rng, STORIES), shares(rng, 2), kit.pick(rng, [2, 3])
    feature, h = kit.pick(rng, story.features), story.classes[0]
    chances = dict(zip(story.classes, kit.picks(rng, TENTHS, 2), strict=True))
    factors = {c: [chance] * columns for c, chance in chances.items()}
    once = bayes_table(priors, {c: [chance] for c, chance in chances.items()})
    mishap = plural(
        "By mistake, the only feature stands in {n} column, and naive Bayes is given it.",
        "By mistake, the only feature stands in {n} identical columns, and naive Bayes is given them all.",
        columns,
    )
    rows = [(c, kit.decimal(once.prior[c]), kit.decimal(chance)) for c, chance in chances.items()]
    headings = [say("class"), say("prior"), say("P({feature} = yes | class)", feature=feature)]
    return posterior_problem(
        kit.sentences(story.setup, mishap),
        [kit.Table(say("The model"), headings, rows)],
        say(
            "What probability of {name} does it give a case with {feature} = yes?", name=kit.quoted(h), feature=feature
        ),
        bayes_table(priors, factors),
        h,
        likelihood_step(
            say("Naive Bayes takes each column for new evidence, so each gives the same factor again."), factors
        ),
        kit.Slip(
            "true",
            say("That is the true posterior. Naive Bayes does not know that the columns are copies."),
            once.posterior[h],
        ),
    )


def joint_counts(rng: RandomState) -> kit.Scene:
    story = kit.pick(rng, STORIES)
    (first, second), h = kit.picks(rng, story.features, 2), kit.pick(rng, story.classes)
    # The features mostly agree: both, the first alone, the second alone, neither.
    counts = {c: [kit.pick(rng, range(*span)) for span in ((2, 10), (1, 4), (1, 4), (2, 10))] for c in story.classes}
    sizes = {c: sum(each) for c, each in counts.items()}
    priors = [Fraction(size, sum(sizes.values())) for size in sizes.values()]
    table = bayes_table(priors, {c: [Fraction(counts[c][0], size)] for c, size in sizes.items()})
    apart = {c: [Fraction(both + a, sizes[c]), Fraction(both + b, sizes[c])] for c, (both, a, b, _) in counts.items()}
    step = kit.Step(
        say("With the link, the two factors multiply to the share of the class’s rows that have both features."),
        r" \qquad ".join(
            rf"\frac{{{both + a}}}{{{sizes[c]}}} \cdot \frac{{{both}}}{{{both + a}}} = {kit.latex(table.likelihood[c])}"
            for c, (both, a, _, _) in counts.items()
        ),
    )
    yes, no = say("yes"), say("no")
    values = [(yes, yes), (yes, no), (no, yes), (no, no)]
    rows: list[list[str | int]] = [[*pair, *(counts[c][row] for c in story.classes)] for row, pair in enumerate(values)]
    model = say(
        "Naive Bayes is repaired with a link, so that {second} depends on {first} as well as on the class. Nothing is "
        "smoothed.",
        first=kit.quoted(first),
        second=kit.quoted(second),
    )
    return posterior_problem(
        kit.sentences(story.setup, model),
        [kit.Table(say("Rows in each class"), [first, second, *story.classes], rows)],
        say("What probability of {name} does it give a case with both features?", name=kit.quoted(h)),
        table,
        h,
        step,
        kit.Slip("naive", say("That is naive Bayes without the link."), bayes_table(priors, apart).posterior[h]),
    )


def parameters(rng: RandomState) -> kit.Scene:
    story, values = kit.pick(rng, STORIES), [kit.pick(rng, range(2, 8)) for _ in range(3)]
    a, b, c = values
    models = {  # the free numbers in one class, and how they are counted
        "naive": (a + b + c - 3, f"({a} - 1) + ({b} - 1) + ({c} - 1)"),
        "chain": (a - 1 + a * (b - 1) + b * (c - 1), f"({a} - 1) + {a} ({b} - 1) + {b} ({c} - 1)"),
        "full": (math.prod(values) - 1, rf"{a} \cdot {b} \cdot {c} - 1"),
    }
    described = {
        "naive": say("The model is naive Bayes."),
        "chain": say("In the model, each feature depends on the class and on the feature above it in the table."),
        "full": say("The model assumes no independence: each class has a probability for every combination of values."),
    }
    remarks = {
        "naive": say("That is the count for naive Bayes."),
        "chain": say("That is the count for a chain of links."),
        "full": say("That is the count without any independence."),
    }
    asked = kit.pick(rng, list(models))
    each, counting = models[asked]
    slips = [
        kit.Slip("one class", say("That is the count for one class, and there are two."), each),
        kit.Slip("prior", say("That counts the class prior too."), 2 * each + 1),
        *(kit.Slip(name, remarks[name], 2 * count) for name, (count, _) in models.items() if name != asked),
    ]
    step = kit.Step(
        say(
            "Probabilities add up to 1, so a distribution over v values has v − 1 free numbers. Count the "
            "distributions in each class."
        ),
        rf"2 \cdot [{counting}] = {2 * each}",
    )
    setup = kit.sentences(
        story.setup, say("Three features are recorded, each as one of a few values."), described[asked]
    )
    given = kit.Table(
        say("The features"), [say("feature"), say("possible values")], list(zip(story.categories, values, strict=True))
    )
    question = say("For the two classes together, how many free parameters does it have, leaving out the class prior?")
    return kit.Scene(setup, kit.Answer(question, 2 * each, slips), working=[step], given=[given])


EXERCISES = [
    ByHand("copies", say("Evidence counted again"), copies, tab="copy"),
    ByHand("link", say("A link between two features"), joint_counts, tab="repair"),
    ByHand("parameters", say("Counting parameters"), parameters, tab="repair"),
]
