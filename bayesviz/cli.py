"""The `bayesviz` command: start the app, serve or check a lecturer's own course, export a link, or write homework."""

import argparse
import re
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from bayesviz import __version__
from bayesviz.course import COURSE
from bayesviz.data.reading import MOST_BYTES
from bayesviz.data.upload import Upload, sheets
from bayesviz.engine.course import Course, NoSuchLesson
from bayesviz.engine.lecture import Lecture, shipped, story_of
from bayesviz.engine.link import Link, Presentation
from bayesviz.engine.page import EXPORTS
from bayesviz.engine.replies import LECTURE
from bayesviz.errors import InputError, LessonError
from bayesviz.exports.data import remarks
from bayesviz.exports.disk import write_all
from bayesviz.exports.sheets import homework
from bayesviz.hosts.course_file import CourseFile
from bayesviz.hosts.formats import exported
from bayesviz.hosts.offline import lecture_html
from bayesviz.kit.cells import write_cells
from bayesviz.kit.checks import check_lesson
from bayesviz.kit.controls import LAST_SEED
from bayesviz.kit.faults import blaming_the_author
from bayesviz.kit.settings import Query, Uploads, parse_query
from bayesviz.kit.tabular import Tabular
from bayesviz.kit.uploaded import DECIMALS, HEADERS, SEPARATORS
from bayesviz.language.messages import quoted
from bayesviz.language.reading import count

READING: dict[str, Collection[str]] = {"header": HEADERS, "separator": SEPARATORS, "decimal": DECIMALS}


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            return count(text, "it", least, most)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("bayesviz", description="See Bayesian learning. Without a command, start the app.")
    parser.add_argument("--version", action="version", version=f"bayesviz {__version__}")
    parser.set_defaults(run=_serve, port=None, host="127.0.0.1", no_browser=False, course=None, beside=False)
    commands = parser.add_subparsers(title="commands")

    run = commands.add_parser("run", help="serve the lessons of your own file, and pick up each edit")
    run.add_argument("course", type=Path, metavar="FILE")
    run.add_argument("--beside", action="store_true", help="serve the built-in lessons too")
    for command in parser, run:  # with no defaults here, these hold on either side of “run”
        option = partial(command.add_argument, default=argparse.SUPPRESS)
        option("--port", type=_whole(1, 65_535), help="default: the first free one from 8501")
        option("--host", help="default: 127.0.0.1; 0.0.0.0 lets other devices in")
        option("--no-browser", action="store_true", help="do not open a browser")

    check = commands.add_parser("check", help="try each lesson of your own file, and say what to mend")
    check.add_argument("course", type=Path, metavar="FILE")
    check.set_defaults(run=_check)

    export = commands.add_parser("export", help="write a link or a lecture to a file")
    export.add_argument(
        "link",
        metavar="LINK",
        help="an address, a bare 'urns?draws=rr', a saved lecture, or 'lecture' and its query for a shipped one",
    )
    export.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help=f"ends in {', '.join(EXPORTS)}"
    )
    export.add_argument(
        "--data", type=Path, action="append", default=[], metavar="FILE", help="a table for the link to work on"
    )
    export.add_argument("--story", action="store_true", help="the story of the link's lesson, as .html")
    reading = export.add_argument_group("how to read --data", "Each overrides the link, and what the reader decides.")
    for name in "header", "separator", "decimal":
        reading.add_argument(f"--{name}", choices=list(READING[name]))
    reading.add_argument("--encoding", help="such as cp1252")
    reading.add_argument("--sheet", help="a workbook's sheet, by name or by number from 1")
    reading.add_argument("--skip", metavar="ROWS", help="all the rows to leave out, as in 1-3,250, or none")
    reading.add_argument("--names", help="of the columns, with commas between; an empty one stays as it is")
    reading.add_argument("--kinds", help="number or text for each column, in the same way")
    export.set_defaults(run=_export)

    exercises = commands.add_parser("exercises", help="write a sheet for each student, and an answer key")
    exercises.add_argument("lesson", metavar="LESSON", help="one that has exercises, such as urns")
    exercises.add_argument("--students", type=_whole(1, 1_000), default=30)
    exercises.add_argument("--problems", type=_whole(1, 10), default=3, help="on each sheet; default: 3")
    exercises.add_argument("--seed", type=_whole(0, LAST_SEED), default=1)
    exercises.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    exercises.set_defaults(run=_exercises)
    for command in export, exercises:
        command.add_argument("--force", action="store_true", help="overwrite existing files")
        command.add_argument("--course", type=Path, metavar="FILE", help="a file with lessons of your own")
    return parser


def _serve(arguments: argparse.Namespace) -> None:
    from bayesviz.hosts.streamlit.server import serve  # the other commands need no Streamlit

    if arguments.course:
        CourseFile(arguments.course, arguments.beside).course()  # a fault is told before anything starts
    serve(arguments.host, arguments.port, not arguments.no_browser, arguments.course, arguments.beside)


def _check(arguments: argparse.Namespace) -> None:
    for lesson in CourseFile(arguments.course).course().lessons.values():
        check_lesson(lesson)
        print(f"{lesson.slug}: all is well")


def _course(arguments: argparse.Namespace) -> Course:
    """Our lessons and those of the file, which win where both have an address."""
    if not arguments.course:
        return COURSE
    own = CourseFile(arguments.course).course().lessons
    return replace(COURSE, parts={"": list((COURSE.lessons | own).values())})


def _head(path: Path) -> bytes:
    """Enough of a file to read it, or to tell that it is too large."""
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


def _check_files(link: Link, where: str = "") -> None:
    if link.missing():
        raise InputError(f"{where}The link was made from a file. Give that same file with --data.")


def _reading(arguments: argparse.Namespace, uploads: Uploads) -> dict[str, str]:
    """The options on reading, as a link writes them."""
    query = {name: getattr(arguments, name) for name in (*READING, "encoding", "sheet", "skip")}
    for name, cells in ("names", arguments.names), ("types", arguments.kinds):
        query[name] = cells and write_cells((tuple(cell.strip() for cell in cells.split(",")),))
    for upload in uploads.values():
        if arguments.sheet in (names := sheets(upload) if arguments.sheet else []):
            query["sheet"] = str(names.index(arguments.sheet) + 1)
    return {name: text for name, text in query.items() if text}


def _link(course: Course, text: str, uploads: Uploads, reading: Query) -> Link:
    lesson, query = course.parse_link(text)
    if uploads and isinstance(settings := lesson.read(query)[0], Tabular):
        query |= {**reading, **settings.naming(next(iter(uploads)))}
    link = Link.read(lesson, query, uploads)
    if uploads and not link.settings.fingerprint():
        raise InputError(f"The link {quoted(text)} reads no file. Leave out --data.")
    _check_files(link)
    link.check()
    return link


def _lecture_or_link(course: Course, source: str, story: bool) -> tuple[Lecture | None, str]:
    """One scene of a shipped lecture is a link like any other."""
    path, _, query = source.partition("?")
    if story:
        return story_of(course, course.parse_link(source)[0]), ""
    if path.rpartition("/")[2] == LECTURE:
        wanted, faults = Presentation.read(parse_query(query))
        for name, fault in faults.items():
            raise InputError(f"{wanted.label_of(name)}: {fault}")
        lecture = shipped(course, wanted.lecture)
        if not wanted.slide:
            return lecture, ""
        lesson, first = lecture.place(wanted.slide).opening(course)
        changed = parse_query(query).keys() - {"lecture", "slide"}  # then the address holds the whole scene
        return None, f"{lesson.slug}?{query if changed else urlencode(first)}"
    if source.lower().endswith(".json") and not query:
        return Lecture.read(course, _head(Path(source))), ""
    return None, source


def _export(arguments: argparse.Namespace) -> None:
    course, suffix, source = _course(arguments), arguments.output.suffix.lower(), arguments.link
    if suffix not in EXPORTS:
        raise InputError(f"The output must end in one of {', '.join(EXPORTS)}, not {quoted(arguments.output.name)}.")
    uploads = {upload.fingerprint: upload for upload in (Upload(path.name, _head(path)) for path in arguments.data)}
    reading = _reading(arguments, uploads)
    lecture, source = _lecture_or_link(course, source, arguments.story)
    if reading and (lecture or not uploads):
        raise InputError("The options on reading go with --data and one link. A lecture's scenes have their own.")
    if lecture:
        if suffix != ".html":
            raise InputError("A lecture exports as .html only.")
        links = list(lecture.links(uploads).values())
        for number, link in enumerate(links, 1):
            _check_files(link, f"Scene {number}: ")
        content = lecture_html(lecture, uploads)
    else:
        links = [_link(course, source, uploads, reading)]
        content = exported(course, links[0], suffix)
    _write({arguments.output: content}, arguments.force)
    said = (each for link in links for each in (remarks(link), link.disclosure("it")))
    print(f"Wrote {arguments.output}", *filter(None, dict.fromkeys(said)), sep="\n")


def _exercises(arguments: argparse.Namespace) -> None:
    lessons = {
        slug: each for slug, each in _course(arguments).lessons.items() if any(view.exercise for view in each.views)
    }
    if arguments.lesson not in lessons:
        raise InputError(
            f"There are no exercises for {quoted(arguments.lesson)}. These have some: {', '.join(lessons)}."
        )
    sheets = homework(lessons[arguments.lesson], arguments.students, arguments.problems, arguments.seed)
    files = {arguments.output / name: content for name, content in sheets.items()}
    # The new key would not answer the sheets that an earlier, larger class left behind.
    earlier = (path for path in arguments.output.glob("*.html") if re.fullmatch(r"sheet-\d{2,4}", path.stem))
    _write(files, arguments.force, [path for path in earlier if path not in files])
    print(f"Wrote {arguments.students} sheets and answer-key.html to {arguments.output}")


def _write(files: Mapping[Path, str], force: bool, outdated: Collection[Path] = ()) -> None:
    if not force and (existing := next((path for path in (*files, *outdated) if path.exists()), None)):
        raise InputError(f"{existing} exists already, so nothing was written. Add --force to overwrite.")
    write_all(files, outdated)


def main(words: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(words)
    try:
        with blaming_the_author(InputError, LessonError, OSError) if arguments.course else nullcontext():
            arguments.run(arguments)
    except (InputError, LessonError, OSError) as error:
        print(f"bayesviz: {error}", file=sys.stderr)
        if isinstance(error, NoSuchLesson):
            print("For a lesson of your own, add --course FILE.", file=sys.stderr)
        return 1
    return 0
