"""What a typed address opens, for the command and the notebook."""

from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode

from bayesviz.data.reading import MAX_BYTES
from bayesviz.data.upload import Upload
from bayesviz.engine.course import Course, link_values
from bayesviz.engine.lecture import Lecture, shipped, story_of
from bayesviz.engine.link import Link, Presentation
from bayesviz.engine.new_file import carried_over
from bayesviz.engine.replies import LECTURE
from bayesviz.engine.scenes import is_shared_text
from bayesviz.errors import InputError
from bayesviz.kit.settings import Query, Uploads, parse_query
from bayesviz.kit.tabular import Tabular
from bayesviz.language.messages import quoted, say


def head(path: Path) -> bytes:
    """Enough of a file to read it, or to tell that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(say("Cannot read {file}: {reason}.", file=quoted(path, 200), reason=error.strerror)) from None


def uploads_of(*files: Upload) -> dict[str, Upload]:
    return {upload.fingerprint: upload for upload in files}


def lecture_or_link(course: Course, address: str) -> Lecture | str:
    """One scene of a shipped lecture, or one step of a story, is a link like any other."""
    path, _, query = address.partition("?")
    values = link_values(parse_query(query))
    if address.lower().endswith(".json") and not values:
        return Lecture.read(course, head(Path(address)))
    wanted, faults = Presentation.read(values)
    if path.rpartition("/")[2] != LECTURE:
        if not wanted.step or values.keys() != {"step"}:
            return address
        lesson, first = story_of(course, course.parse_link(address)[0]).place(wanted.step).opening(course)
        return f"{lesson.slug}?{urlencode(first)}"
    if is_shared_text(values):
        raise InputError(say("This link is to a scene of text alone, which has no picture."))
    for name, fault in faults.items():
        raise InputError(say("{label}: {fault}", label=wanted.label_of(name), fault=fault))
    lecture = shipped(course, wanted.lecture)
    if not wanted.slide:
        return lecture
    lesson, first = lecture.place(wanted.slide).opening(course)
    changed = values.keys() - {"lecture", "slide"}  # then the address holds the whole scene
    return f"{lesson.slug}?{urlencode(values if changed else first)}"


def link_on(course: Course, text: str, uploads: Uploads, reading: Query, option: str) -> Link:
    """Set to work on the first of the uploads, unless it names another. `option` is how a user gives those."""
    lesson, query = course.parse_link(text)
    given = lesson.read(query, uploads)[0]
    if uploads and isinstance(given, Tabular):
        query |= {**reading, **given.naming(next(iter(uploads)))}
    link = Link.read(lesson, query, uploads)
    if uploads and not link.settings.fingerprint():
        raise InputError(say("The link {link} reads no file. Leave out {option}.", link=quoted(text), option=option))
    check_files(link, uploads, option)
    if uploads and isinstance(given, Tabular) and isinstance(settings := link.settings, Tabular):
        settings = carried_over(given, settings)[0] if given.upload else settings.with_first_columns()
        link = replace(link, settings=settings)
    return link.with_guesses()


def check_files(link: Link, uploads: Uploads, option: str) -> None:
    if link.missing() and uploads:
        raise InputError(
            say(
                "The link was made from another table than the one given with {option}. Give that very table, or take "
                "“file” out of the link.",
                option=option,
            )
        )
    if link.missing():
        raise InputError(say("The link was made from a file. Give that same file with {option}.", option=option))
