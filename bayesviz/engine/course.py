"""A course: lessons in order, under the headings of its parts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bayesviz.errors import InputError, LessonError
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.settings import Query, Settings, parse_query
from bayesviz.language.languages import CODES, Language, language_of
from bayesviz.language.messages import joined, listed, quoted, say

LANG = "lang"  # Any address may have this parameter. The host handles it, so it is not among a link's values.
AS_LEFT = "as-left"  # In a link between pages, this stands for the settings at which the visitor left the lesson.


class NoSuchLesson(InputError):
    """Raised for a link to a lesson that this course lacks, and that may belong to another course."""


@dataclass(frozen=True, eq=False)
class Course:
    parts: Mapping[str, Sequence[str]]  # This maps each heading to the slugs of its lessons.
    lessons: Mapping[str, Lesson]  # The keys are the slugs, in the same order.
    title: str
    lectures: Mapping[str, Path] = field(default_factory=dict)  # The keys are the lectures' names in links.
    build_id: str = ""  # This changes when the course's file is edited, so that browsers drop their cached frames.

    def __post_init__(self) -> None:
        slugs = Counter(slug for part in self.parts.values() for slug in part)
        if taken := [quoted(slug) for slug, times in slugs.items() if times > 1]:
            raise LessonError(say("Two lessons have the address {slug}. Give one of them another.", slug=taken[0]))

    def number_of(self, lesson: Lesson) -> int:
        return list(self.lessons).index(lesson.slug) + 1

    def after(self, lesson: Lesson) -> Lesson | None:
        following = list(self.lessons)[self.number_of(lesson) :]
        return self.lessons[following[0]] if following else None

    def scope(self, lesson: Lesson, settings: Settings) -> str:
        """Identify the code, lesson and file of a page. The browser reuses a sweep only while these stay the same."""
        return f"{self.build_id} {lesson.slug} {settings.upload.fingerprint if settings.upload else ''}"

    def parse_link(self, link: str) -> tuple[Lesson, dict[str, str]]:
        """Return the lesson and the query of a full URL, or of a short link such as urns?draws=rr."""
        path, _, query = link.strip().partition("#")[0].partition("?")
        slug = path.rstrip("/").rpartition("/")[2]
        if slug not in self.lessons:
            raise NoSuchLesson(
                say(
                    "There is no lesson {slug}. The lessons are {slugs}.", slug=quoted(slug), slugs=joined(self.lessons)
                )
            )
        return self.lessons[slug], link_values(parse_query(query))

    def resume_query(self, lesson: Lesson, visited_lessons: Mapping[str, Query]) -> dict[str, str]:
        """Return the query at which a visitor left a lesson, with its shared settings as they last were in any lesson.

        `visited_lessons` has the query of each lesson visited, the latest last.
        """
        query = dict(visited_lessons.get(lesson.slug, parse_query(lesson.opening)))
        visited = [slug for slug in visited_lessons if slug in self.lessons and "exercise" not in visited_lessons[slug]]
        sharing = [slug for slug in visited if self.lessons[slug].shares is lesson.shares]
        if not lesson.shares or not sharing or sharing[-1] == lesson.slug or "exercise" in query:
            return query
        shared, latest = lesson.shares.controls, visited_lessons[sharing[-1]]
        changed = [name for name in shared if query.get(name) != latest.get(name)]
        reset = {other for name in changed for other in lesson.settings.controls[name].resets}
        own = {name: text for name, text in query.items() if name not in shared and name not in reset}
        return own | {name: text for name, text in latest.items() if name in shared}


def link_values(query: Query) -> dict[str, str]:
    """Return the query without the parameters that belong to the host."""
    return {name: text for name, text in query.items() if name != LANG and not name.startswith("embed")}


def language_named(tag: str) -> Language:
    if language := language_of(tag):
        return language
    raise InputError(
        say("There is no language {tag}. The languages are {codes}.", tag=quoted(tag), codes=listed(CODES))
    )


def language_in(address: str) -> Language | None:
    tag = parse_query(address.partition("#")[0].partition("?")[2]).get(LANG)
    return language_named(tag) if tag else None
