"""Two classes and three features that are there or not, for word problems on naive Bayes."""

from typing import NamedTuple

from bayesviz.kit import say


class Story(NamedTuple):
    setup: str
    classes: tuple[str, str]
    features: tuple[str, str, str]
    measure: str  # a feature that is a number
    categories: tuple[str, str, str]  # features that have several values


STORIES = [
    Story(
        say("A clinic keeps records of patients who had flu or a cold."),
        (say("flu"), say("cold")),
        (say("fever"), say("cough"), say("aches")),
        say("age in years"),
        (say("age group"), say("district"), say("main symptom")),
    ),
    Story(
        say("A ferry company has logged which of its crossings were late."),
        (say("late"), say("on time")),
        (say("fog"), say("weekend"), say("full deck")),
        say("wind in knots"),
        (say("route"), say("vessel"), say("sea state")),
    ),
    Story(
        say("A shop has noted which of its parcels came back."),
        (say("returned"), say("kept")),
        (say("discount"), say("gift"), say("first order")),
        say("price in euros"),
        (say("department"), say("carrier"), say("region")),
    ),
]
