"""The lesson on naive Bayes, and its first tab, which multiplies a prior and a factor for each feature."""

from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.naive_bayes import densities
from bayesviz.lessons.naive_bayes.exercises import EXERCISES
from bayesviz.lessons.naive_bayes.factors import FactorsResult, frame
from bayesviz.lessons.naive_bayes.settings import LOAD_BIMODAL_TABLE, NaiveBayesSettings
from bayesviz.lessons.naive_bayes.solution import solution
from bayesviz.lessons.naive_bayes.story import STORY


def actions(settings: NaiveBayesSettings) -> list[kit.Action]:
    """Return a button for each class. It gives that class to the row being classified, and adds it to the table."""
    if not settings.data.is_editable:
        return []
    row = dict(zip(settings.dataset.options, settings.row_cells(), strict=False))  # by feature name

    def with_row(label: str) -> kit.Cells:
        cells = row | {settings.label: label}
        return *settings.table, tuple(cells.get(column, "") for column in settings.data.table)

    return [
        kit.Action(f"add {name}", say("Add as {label}", label=settings.data.display_name(name)), table=with_row(name))
        for name in settings.dataset.classes
    ]


def prompts(settings: NaiveBayesSettings) -> list[kit.Action]:
    """Return the buttons under “Try this”. Each has an id, a label and the settings that it changes."""
    return [
        kit.Action("count", say("Count as it is, with α = 0"), alpha="0")
        if settings.alpha
        else kit.Action("smooth", say("Smooth with α = 1"), alpha="1"),
        kit.Action("equal", say("Give the classes equal priors"), priors=("1",) * len(settings.dataset.classes)),
        kit.Action("veto", say("Load a table with a zero count"), data="veto"),
        LOAD_BIMODAL_TABLE,
    ]


def draw_practice_settings(rng: np.random.RandomState) -> dict[str, Any]:
    """Draw a small table with two binary features, and a row to classify. Both values occur in each class."""
    features = ("sun", "rain"), ("weekday", "weekend")
    rows: list[tuple[str, ...]] = []
    for label, n_rows in zip(("yes", "no"), rng.choice([3, 4, 5, 6], 2, replace=False).tolist(), strict=True):
        columns = []
        for first, second in features:
            n_first = rng.randint(1, n_rows)
            columns.append(rng.permutation([first] * n_first + [second] * (n_rows - n_first)).tolist())
        rows += zip(*columns, [label] * n_rows, strict=True)
    return {"table": (("weather", "day", "goes"), *rows), "row": tuple(values[rng.randint(2)] for values in features)}


VIEW = kit.View(
    say("How does a table become a prediction?"),
    NaiveBayesSettings,
    FactorsResult,
    frame,
    solution,
    slug="product",
    name=say("Factors"),
    actions=actions,
    exercise=draw_practice_settings,
    problem=say(
        "You have a table of past cases with their classes, and one new row without. How can counting in the table "
        "tell you the new row’s class?"
    ),
    picture=say(
        "For each class, bars for the prior and each feature’s probability, and their product. Beside them is each "
        "factor’s log-likelihood ratio, and below is the posterior."
    ),
    idea=say(
        "Treat each class as an urn and each feature as a ball drawn from it. Count how often each value occurs in "
        "each class, multiply those shares by the class’s prior, and rescale. The naive part is to multiply, as if the "
        "features had nothing to do with each other within a class."
    ),
    mistake=say(
        "Reading “never seen” as “impossible”. One zero count makes the whole product zero, whatever the other "
        "features say. With one A that has a feature and nine B without, it makes A certain; α = 1 brings that down to "
        "22/49."
    ),
    prompts=prompts,
)
LESSON = kit.Lesson(
    "naive-bayes",
    say("Naive Bayes"),
    VIEW,
    densities.VIEW,
    opening="row=sun_30_yes",  # the settings of a first visit
    story=STORY,
    exercises=EXERCISES,
    examples={  # Each has its settings as the query of a URL.
        say("The gym in sunshine"): "",
        say("The gym in snow"): "row=snow",
        say("The gym, with all three features"): "row=sun_30_yes",
        say("Play tennis"): "data=tennis",
        say("A zero count vetoes a class"): "data=veto",
        say("α = 1 lifts the veto"): "data=veto&alpha=1",
        say("Iris flowers"): "data=iris",
        say("Evidence swamps a strong prior"): "data=iris&priors=1_1000_1&row=6.9_3.1_5.6_2.2",
        say("Two humps: a bell curve fails"): "view=density&data=bus&held=0.5",
        say("Two humps: a kernel density fits"): "view=density&data=bus&held=0.5&kinds=kernel&bandwidth=0.2",
    },
)
