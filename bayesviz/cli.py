"""The `bayesviz` command: start the app, export a link, or write homework."""

import argparse
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from bayesviz import __version__
from bayesviz.data.cells import MOST_BYTES
from bayesviz.data.upload import Upload
from bayesviz.errors import InputError, quoted
from bayesviz.exact import count
from bayesviz.exports import FORMATS
from bayesviz.exports.page import lecture_html
from bayesviz.exports.sheets import homework
from bayesviz.lessons.controls import LAST_SEED
from bayesviz.lessons.course import LESSONS, parse_link
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lecture import Lecture, shipped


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


def _checked(link: Link, where: str = "") -> Link:
    if link.notices:
        raise InputError(where + " ".join(link.notices.values()))
    if link.query.get("data") == "file" and not link.settings.upload:
        raise InputError(f"{where}The link was made from a file. Give that same file with --data.")
    return link


def _export(arguments: argparse.Namespace) -> None:
    suffix, source = arguments.output.suffix.lower(), arguments.link
    if suffix not in FORMATS:
        raise InputError(f"The output must end in one of {', '.join(FORMATS)}, not {quoted(arguments.output.name)}.")
    uploads = {upload.fingerprint: upload for upload in (Upload(path.name, _head(path)) for path in arguments.data)}
    if source == "lecture" or (source.lower().endswith(".json") and "?" not in source):
        lecture = shipped() if source == "lecture" else Lecture.read(_head(Path(source)))
        if suffix != ".html" or not lecture.slides:
            raise InputError("A lecture needs at least one scene, and exports as .html only.")
        for number in range(1, len(lecture.slides) + 1):
            _checked(lecture.link(number, uploads), f"Scene {number}: ")
        content = lecture_html(lecture, uploads)
    else:
        lesson, query = parse_link(source)
        if uploads and "file" not in lesson.settings.controls:
            raise InputError(f"The lesson {lesson.slug} reads no file. Leave out --data.")
        if uploads:
            query = {"file": next(iter(uploads))} | query | {"data": "file"}
        link = _checked(Link.read(lesson, query, uploads.get(query.get("file", ""))))
        link.scene()  # impossible settings stop here, whatever the format
        content = FORMATS[suffix](link)
    _write({arguments.output: content}, arguments.force)
    print(f"Wrote {arguments.output}")


def _exercises(arguments: argparse.Namespace) -> None:
    files = homework(LESSONS[arguments.lesson], arguments.students, arguments.problems, arguments.seed)
    _write({arguments.output / name: content for name, content in files.items()}, arguments.force)
    print(f"Wrote {arguments.students} sheets and answer-key.html to {arguments.output}")


def _write(files: Mapping[Path, str], force: bool) -> None:
    if not force and (existing := next((path for path in files if path.exists()), None)):
        raise InputError(f"{existing} exists already, so nothing was written. Add --force to overwrite.")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode(errors="replace"))


def main(words: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(words)
    try:
        arguments.run(arguments)
    except (InputError, OSError) as error:
        print(f"bayesviz: {error}", file=sys.stderr)
        return 1
    return 0
