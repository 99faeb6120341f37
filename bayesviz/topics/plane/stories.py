"""Two classes and two features, for word problems on classifiers."""

from typing import NamedTuple

from bayesviz.kit import say


class Story(NamedTuple):
    setup: str
    classes: tuple[str, str]  # 0 and 1
    features: tuple[str, str]


STORIES = [
    Story(
        say("A packing plant sorts its fish into bass and salmon."),
        (say("bass"), say("salmon")),
        (say("lightness"), say("width")),
    ),
    Story(
        say("A workshop checks its pumps, to tell good ones from worn ones."),
        (say("good"), say("worn")),
        (say("vibration"), say("heat")),
    ),
    Story(
        say("A grower wants to tell unripe melons from ripe ones without cutting them."),
        (say("unripe"), say("ripe")),
        (say("scent"), say("softness")),
    ),
]
