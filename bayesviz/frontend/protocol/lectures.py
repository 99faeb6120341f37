"""What the browser and Python send each other about lectures and their slides."""

from typing import TypedDict

from bayesviz.frontend.protocol.controls import Query


class Slide(TypedDict):
    title: str
    note: str
    speaker: str  # the speaker's notes, which the audience does not see
    link: str  # the path and query of a lesson, such as "boundaries?k=5", or empty if the slide has only text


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
    max_file_bytes: int  # the limit for a data file that a slide uses


class AdjacentSlides(TypedDict):
    """The queries that open the slides before and after the current one."""

    previous: Query | None
    next: Query | None


class CoversRequest(TypedDict):
    links: list[str]


class Cover(TypedDict):
    """The thumbnail of one slide in the lecture editor."""

    lesson: str
    frame: str  # the picture, as engine/packing.py serialises it
    disclosure: str  # a sentence on how much of the visitor's file an export would reveal
    missing: list[str]  # the hashes of the data files that the browser should upload


class Covers(TypedDict):
    covers: list[Cover]
    missing: list[str]


class LectureUpload(TypedDict):
    content: bytes


class LectureExport(TypedDict):
    content: str  # a LectureFile as JSON
    speaker_notes: bool


class PreviewRequest(TypedDict):
    notes: list[str]


class NotePreviews(TypedDict):
    notes: list[Note]
