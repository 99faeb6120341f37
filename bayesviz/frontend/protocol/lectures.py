"""The messages about lectures and their slides. Saved files and the app's text call a slide a scene."""

from typing import TypedDict

from bayesviz.frontend.protocol.controls import Query


class Slide(TypedDict):
    title: str
    note: str
    speaker: str  # the speaker's notes, which the audience does not see
    link: str  # empty if the slide has only text


class OwnSlide(Slide):
    """A slide of the visitor's own lecture. Only the browser has that lecture, so it sends the slide."""

    slide_count: int
    next_title: str  # the title of the next slide, if there is one


class Note(TypedDict):
    html: str
    warning: str  # a sentence on each formula that could not be rendered


class Caption(TypedDict):
    """A slide's title and note as they were written, and the note rendered as HTML."""

    title: str
    note: str
    html: str


class SpeakerNotes(TypedDict):
    """The text in the speaker's window."""

    html: str
    next: str  # a sentence on which slide comes next


class LectureFile(TypedDict):
    """A lecture as it is saved. The file calls its slides "scenes"."""

    format: str
    version: int
    title: str
    scenes: list[Slide]


class LectureLimits(TypedDict):
    """The maximum length of each field of a slide, and the maximum size of a lecture."""

    title: int
    note: int
    speaker: int
    link: int
    slides: int
    bytes: int
    max_slides_message: str  # shown when no more slides can be added


class BuiltInLecture(TypedDict):
    """A lecture that comes with the course."""

    file: LectureFile
    summary: str
    start: str  # the query that opens the first slide


class EditorSetup(TypedDict):
    """The data that the lecture editor starts with."""

    blank: LectureFile
    built_in: list[BuiltInLecture]
    limits: LectureLimits
    max_file_bytes: int


class AdjacentSlides(TypedDict):
    """The queries that open the slides before and after the current one."""

    previous: Query | None
    next: Query | None


class CoversRequest(TypedDict):
    links: list[str]


class Cover(TypedDict):
    """The thumbnail of one slide in the lecture editor."""

    lesson: str
    frame: str
    disclosure: str  # a sentence on how much of the visitor's file an export would reveal
    missing: list[str]


class Covers(TypedDict):
    covers: list[Cover]
    missing: list[str]


class LectureUpload(TypedDict):
    content: bytes


class LectureExport(TypedDict):
    content: str
    speaker_notes: bool


class PreviewRequest(TypedDict):
    notes: list[str]


class NotePreviews(TypedDict):
    notes: list[Note]
