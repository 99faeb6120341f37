"""Our own course: its lessons in order, and the lecture that comes with it."""

import threading
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path

from bayesviz.engine.course import Course
from bayesviz.engine.link import FIRST_LECTURE
from bayesviz.kit.lesson import Lesson
from bayesviz.language.messages import say

PARTS = {
    say("Bayes’ rule"): ["urns", "hypotheses", "base-rates", "estimation"],
    say("Learning as choosing a hypothesis"): ["apples", "voting", "sampling", "bandits"],
    say("Curves and classifiers"): ["curves", "boundaries", "overfitting", "network"],
    say("Naive Bayes"): ["naive-bayes", "text", "dependence"],
}
SLUGS = [slug for part in PARTS.values() for slug in part]
_importing = threading.RLock()  # Threads that import SciPy at the same time can meet a half-made module.


@cache
def _lesson(slug: str) -> Lesson:
    with _importing:
        return import_module(f"bayesviz.lessons.{slug.replace('-', '_')}").LESSON


class _Lessons(Mapping[str, Lesson]):
    """Each is imported when it is first asked for."""

    def __getitem__(self, slug: str) -> Lesson:
        if slug not in SLUGS:
            raise KeyError(slug)
        return _lesson(slug)

    def __contains__(self, slug: object) -> bool:
        return slug in SLUGS

    def __iter__(self) -> Iterator[str]:
        return iter(SLUGS)

    def __len__(self) -> int:
        return len(SLUGS)


COURSE = Course(
    PARTS,
    _Lessons(),
    title=say("See Bayesian learning"),
    lectures={
        FIRST_LECTURE: Path(__file__).with_name("urns-to-overfitting.json"),
        "curves": Path(__file__).with_name("curves-to-networks.json"),
    },
)
