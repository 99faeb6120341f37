"""A course is a list of lessons in order, grouped under headings. A lesson's slug is its name in URLs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bayesviz.engine.urls import link_values, split_url
from bayesviz.errors import InputError, LessonError
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.settings import Query, Settings, parse_query
from bayesviz.language.messages import joined, quoted, say

RESUME_PARAMETER = "as-left"  # A link with this reopens a lesson with the settings that the visitor last had there.


class NoSuchLesson(InputError):
    """Raised for a link to a lesson that this course lacks, and that may belong to another course."""


@dataclass(frozen=True, eq=False)
class Course:
    parts: Mapping[str, Sequence[str]]  # the slugs of the lessons under each heading
    lessons: Mapping[str, Lesson]  # by slug, in the same order
    title: str
    lectures: Mapping[str, Path] = field(default_factory=dict)  # each lecture's file, by its name in URLs
    build_id: str = ""  # This changes when the course's file is edited, so that browsers drop cached pictures.

    def __post_init__(self) -> None:
        slugs = Counter(slug for part in self.parts.values() for slug in part)
        if repeated := [quoted(slug) for slug, times in slugs.items() if times > 1]:
            raise LessonError(say("Two lessons have the address {slug}. Give one of them another.", slug=repeated[0]))

    def sweep_cache_key(self, lesson: Lesson, settings: Settings) -> str:
        """Identify a page's course, lesson and upload. The browser reuses a slider's pictures only under one key."""
        return f"{self.build_id} {lesson.slug} {settings.upload.fingerprint if settings.upload else ''}"

    def parse_link(self, link: str) -> tuple[Lesson, dict[str, str]]:
        """Return the lesson and the query of a full URL, or of a short link such as urns?draws=rr."""
        path, query = split_url(link)
        slug = path.rstrip("/").rpartition("/")[2]
        if slug not in self.lessons:
            raise NoSuchLesson(
                say(
                    "There is no lesson {slug}. The lessons are {slugs}.", slug=quoted(slug), slugs=joined(self.lessons)
                )
            )
        return self.lessons[slug], link_values(query)

    def resume_query(self, lesson: Lesson, visited_lessons: Mapping[str, Query]) -> dict[str, str]:
        """Return the query at which a visitor left a lesson, with its shared settings as they last were in any lesson.

        Some lessons share settings, such as their data set. `visited_lessons` has the query of each lesson that was
        visited, the latest last. A query with "exercise" is a word problem, which neither gives nor takes settings.
        """
        query = dict(visited_lessons.get(lesson.slug, parse_query(lesson.opening)))
        related = [
            slug
            for slug, visited in visited_lessons.items()
            if slug in self.lessons
            and "exercise" not in visited
            and self.lessons[slug].shared_settings is lesson.shared_settings
        ]
        if not lesson.shared_settings or not related or related[-1] == lesson.slug or "exercise" in query:
            return query
        shared, latest = lesson.shared_settings.controls, visited_lessons[related[-1]]
        changed = [name for name in shared if query.get(name) != latest.get(name)]
        # A shared setting that has changed resets the settings that depend on it.
        reset = {other for name in changed for other in lesson.settings.controls[name].resets}
        own = {name: text for name, text in query.items() if name not in shared and name not in reset}
        return own | {name: text for name, text in latest.items() if name in shared}
