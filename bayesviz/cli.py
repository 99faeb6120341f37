"""The `bayesviz` command: start the app, export a link, or write homework."""

import argparse
import re
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

from bayesviz import __version__
from bayesviz.data.reading import MOST_BYTES
from bayesviz.data.upload import Upload, sheets
from bayesviz.errors import InputError
from bayesviz.exports import FORMATS
from bayesviz.exports.data import remarks
from bayesviz.exports.disk import write_all
from bayesviz.exports.page import check, lecture_html
from bayesviz.exports.sheets import homework
from bayesviz.language.messages import quoted
from bayesviz.language.reading import count
from bayesviz.lessons.cells import write_cells
from bayesviz.lessons.controls import LAST_SEED
from bayesviz.lessons.course import LESSONS, parse_link
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lecture import Lecture, shipped
from bayesviz.lessons.settings import Query, Uploads
from bayesviz.lessons.uploaded import DECIMALS, HEADERS, SEPARATORS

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
    parser.add_argument("--port", type=_whole(1, 65_535), help="default: the first free one from 8501")
    parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1; 0.0.0.0 lets other devices in")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="commands")

    export = commands.add_parser("export", help="write a link or a lecture to a file")
    export.add_argument(
        "link",
        metavar="LINK",
        help="an address, a bare 'urns?draws=rr', a saved lecture, or 'lecture' for the shipped one",
    )
    export.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help=f"ends in {', '.join(FORMATS)}"
    )
    export.add_argument(
        "--data", type=Path, action="append", default=[], metavar="FILE", help="a table for the link to work on"
    )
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
    exercises.add_argument("lesson", choices=[slug for slug, lesson in LESSONS.items() if lesson.exercise])
    exercises.add_argument("--students", type=_whole(1, 1_000), default=30)
    exercises.add_argument("--problems", type=_whole(1, 10), default=3, help="on each sheet; default: 3")
    exercises.add_argument("--seed", type=_whole(0, LAST_SEED), default=1)
    exercises.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    exercises.set_defaults(run=_exercises)
    for command in export, exercises:
        command.add_argument("--force", action="store_true", help="overwrite existing files")
    return parser


def _serve(arguments: argparse.Namespace) -> None:
    from bayesviz.ui.serve import serve  # the other commands need no Streamlit

    serve(arguments.host, arguments.port, browser=not arguments.no_browser)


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


def _link(text: str, uploads: Uploads, reading: Query) -> Link:
    lesson, query = parse_link(text)
    if uploads and "file" in lesson.settings.controls:
        query = {"file": next(iter(uploads))} | query | {"data": "file", **reading}
    link = Link.read(lesson, query, uploads)
    if uploads and not link.settings.fingerprint():
        raise InputError(f"The link {quoted(text)} reads no file. Leave out --data.")
    _check_files(link)
    check(link)
    link.scene()  # impossible settings stop here, whatever the format
    return link


def _export(arguments: argparse.Namespace) -> None:
    suffix, source = arguments.output.suffix.lower(), arguments.link
    if suffix not in FORMATS:
        raise InputError(f"The output must end in one of {', '.join(FORMATS)}, not {quoted(arguments.output.name)}.")
    uploads = {upload.fingerprint: upload for upload in (Upload(path.name, _head(path)) for path in arguments.data)}
    reading, is_lecture = (
        _reading(arguments, uploads),
        source == "lecture" or (source.lower().endswith(".json") and "?" not in source),
    )
    if reading and (is_lecture or not uploads):
        raise InputError("The options on reading go with --data and one link. A lecture's scenes have their own.")
    if is_lecture:
        lecture = shipped() if source == "lecture" else Lecture.read(_head(Path(source)))
        if suffix != ".html":
            raise InputError("A lecture exports as .html only.")
        links = list(lecture.links(uploads).values())
        for number, link in enumerate(links, 1):
            _check_files(link, f"Scene {number}: ")
        content = lecture_html(lecture, uploads)
    else:
        links = [_link(source, uploads, reading)]
        content = FORMATS[suffix](links[0])
    _write({arguments.output: content}, arguments.force)
    said = (each for link in links for each in (remarks(link), link.disclosure("it")))
    print(f"Wrote {arguments.output}", *filter(None, dict.fromkeys(said)), sep="\n")


def _exercises(arguments: argparse.Namespace) -> None:
    sheets = homework(LESSONS[arguments.lesson], arguments.students, arguments.problems, arguments.seed)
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
        arguments.run(arguments)
    except (InputError, OSError) as error:
        print(f"bayesviz: {error}", file=sys.stderr)
        return 1
    return 0
