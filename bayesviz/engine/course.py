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

LANG = "lang"  # in any address. It is the host's concern, so no link's values hold it.
AS_LEFT = "as-left"  # in a link from page to page, in place of the settings at which the visitor left the lesson


class NoSuchLesson(InputError):
    """Perhaps it is of another course."""


@dataclass(frozen=True, eq=False)
class Course:
    parts: Mapping[str, Sequence[str]]  # the addresses of the lessons, under each heading
    lessons: Mapping[str, Lesson]  # by those addresses, in the same order
    title: str
    lectures: Mapping[str, Path] = field(default_factory=dict)  # those that come with it, by their names in links
    edition: str = ""  # differs after an edit, so that a browser drops the frames that it has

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
        """A sweep serves only the pages of the scope that it was made for."""
        return f"{self.edition} {lesson.slug} {settings.upload.fingerprint if settings.upload else ''}"

    def parse_link(self, link: str) -> tuple[Lesson, dict[str, str]]:
        """The lesson and the query of a whole address, or of a bare one such as urns?draws=rr."""
        path, _, query = link.strip().partition("#")[0].partition("?")
        slug = path.rstrip("/").rpartition("/")[2]
        if slug not in self.lessons:
            raise NoSuchLesson(
                say(
                    "There is no lesson {slug}. The lessons are {slugs}.", slug=quoted(slug), slugs=joined(self.lessons)
                )
            )
        return self.lessons[slug], link_values(parse_query(query))

    def resumed(self, lesson: Lesson, places: Mapping[str, Query]) -> dict[str, str]:
        """The query at which a visitor left a lesson, with what it shares taken from where they last had that.

        `places` has the query of each lesson visited, the latest last.
        """
        query = dict(places.get(lesson.slug, parse_query(lesson.opening)))
        pictured = [slug for slug in places if slug in self.lessons and "exercise" not in places[slug]]
        sharing = [slug for slug in pictured if self.lessons[slug].shares is lesson.shares]
        if not lesson.shares or not sharing or sharing[-1] == lesson.slug or "exercise" in query:
            return query
        shared, latest = lesson.shares.controls, places[sharing[-1]]
        changed = [name for name in shared if query.get(name) != latest.get(name)]
        stale = {other for name in changed for other in lesson.settings.controls[name].resets}
        own = {name: text for name, text in query.items() if name not in shared and name not in stale}
        return own | {name: text for name, text in latest.items() if name in shared}


def link_values(query: Query) -> dict[str, str]:
    """Without the names in an address that belong to its host."""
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
