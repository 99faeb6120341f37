"""Scenarios for the word problems on classifiers, which several lessons share."""

from typing import NamedTuple

from bayesviz.kit import say


class PointScenario(NamedTuple):
    """Two classes, labelled 0 and 1, whose members are points with two numeric features."""

    setup: str  # the opening sentence of the problem
    classes: tuple[str, str]
    features: tuple[str, str]


class RecordScenario(NamedTuple):
    """Two classes whose members are rows of a table, for naive Bayes."""

    setup: str
    classes: tuple[str, str]
    binary_features: tuple[str, str, str]
    numeric_feature: str
    categorical_features: tuple[str, str, str]


POINT_SCENARIOS = [
    PointScenario(
        say("A packing plant sorts its fish into bass and salmon."),
        (say("bass"), say("salmon")),
        (say("lightness"), say("width")),
    ),
    PointScenario(
        say("A workshop checks its pumps, to tell good ones from worn ones."),
        (say("good"), say("worn")),
        (say("vibration"), say("heat")),
    ),
    PointScenario(
        say("A grower wants to tell unripe melons from ripe ones without cutting them."),
        (say("unripe"), say("ripe")),
        (say("scent"), say("softness")),
    ),
]
RECORD_SCENARIOS = [
    RecordScenario(
        say("A clinic keeps records of patients who had flu or a cold."),
        (say("flu"), say("cold")),
        (say("fever"), say("cough"), say("aches")),
        say("age in years"),
        (say("age group"), say("district"), say("main symptom")),
    ),
    RecordScenario(
        say("A ferry company has logged which of its crossings were late."),
        (say("late"), say("on time")),
        (say("fog"), say("weekend"), say("full deck")),
        say("wind in knots"),
        (say("route"), say("vessel"), say("sea state")),
    ),
    RecordScenario(
        say("A shop has noted which of its parcels came back."),
        (say("returned"), say("kept")),
        (say("discount"), say("gift"), say("first order")),
        say("price in euros"),
        (say("department"), say("carrier"), say("region")),
    ),
]
