"""Loads a lecturer's own course from a Python file, and loads it again whenever the file is edited."""

import sys
import threading
from dataclasses import replace
from functools import cache
from pathlib import Path
from secrets import token_hex
from types import ModuleType

from bayesviz.course import COURSE
from bayesviz.engine.course import Course
from bayesviz.errors import LessonError
from bayesviz.hosts import sources
from bayesviz.kit.author_errors import is_author_code, lesson_errors
from bayesviz.kit.formulas import typeset
from bayesviz.kit.lesson import Lesson
from bayesviz.language.messages import quoted, say

_load_lock = threading.Lock()


class CourseFile:
    """A Python file of lessons, which may import other files from its folder.

    The first line of the file's docstring is the course's title. If `beside` is set, as by `bayesviz run --beside`,
    the file's lessons are served beside the built-in ones. Otherwise they are served alone.
    """

    def __init__(self, path: Path, beside: bool = False) -> None:
        self.path, self.beside = path.resolve(), beside
        self._imported: dict[str, Path] = {}  # the files of the author's modules that the last load imported, by name
        self._course: Course | None = None
        self._loaded_hashes: dict[Path, str] = {}

    def course(self) -> Course:
        """Return the current course. This raises LessonError for as long as the file has an error."""
        with _load_lock:
            before = self._file_hashes()
            if not self._course or self._loaded_hashes != before:
                self._course = self._load()
                # Keep the hashes from before the load, so that a save during it causes another. Only a module that is
                # imported for the first time has no earlier hash.
                self._loaded_hashes = {path: before.get(path, after) for path, after in self._file_hashes().items()}
            return self._course

    def _file_hashes(self) -> dict[Path, str]:
        return {path: sources.content_hash([path]) for path in (self.path, *self._imported.values())}

    def _load(self) -> Course:
        if not self.path.is_file():
            raise LessonError(say("There is no file {file}.", file=quoted(self.path.name)))
        module = self._execute()
        lessons = list(dict.fromkeys(each for each in vars(module).values() if isinstance(each, Lesson)))
        if not lessons:
            raise LessonError(
                say(
                    "{file} has no lesson. Give each one a name at the top level, as in: cookies = kit.Lesson(…)",
                    file=quoted(self.path.name),
                )
            )
        title = (module.__doc__ or "").strip().partition("\n")[0].removesuffix(".")
        title = typeset(title) or say("Your lessons")
        parts = dict(COURSE.parts) if self.beside else {}  # the slugs (names in URLs) under each heading
        parts[title] = [*parts.get(title, ()), *(lesson.slug for lesson in lessons)]
        by_slug = {lesson.slug: lesson for lesson in lessons}
        # A new build id makes browsers drop their cached pictures. It is random instead of a hash, because the file may
        # also read data files that we do not watch.
        if self.beside:
            return replace(COURSE, parts=parts, lessons={**COURSE.lessons, **by_slug}, build_id=token_hex(4))
        return Course(parts, by_slug, title, build_id=token_hex(4))

    def _execute(self) -> ModuleType:
        """Run the file as a fresh module, and note which modules it imports from its own folder."""
        sources.unload(self._imported)
        if str(self.path.parent) not in sys.path:
            sys.path.append(str(self.path.parent))
        module = ModuleType(f"course_{self.path.stem}")
        modules_before = set(sys.modules)
        module.__file__ = str(self.path)
        sys.modules[module.__name__] = module  # Defining a dataclass fails unless its module is registered.
        try:
            with lesson_errors():  # This turns the author's exceptions into LessonError.
                exec(compile(self.path.read_bytes(), self.path, "exec"), vars(module))
        finally:
            files = {name: getattr(sys.modules[name], "__file__", None) for name in sys.modules.keys() - modules_before}
            self._imported = {
                name: Path(file)
                for name, file in files.items()
                if file and Path(file).is_relative_to(self.path.parent) and is_author_code(file)
            }
        return module


_course_file = cache(CourseFile)  # All requests share one CourseFile, so the file is run again only after an edit.


def served_course(file: str | Path | None, beside: bool) -> Course:
    """Return the course that a server shows, which is the built-in one unless there is a file."""
    return _course_file(Path(file), beside).course() if file else COURSE


def with_own_lessons(file: Path | None) -> Course:
    """Return the built-in lessons and those of the file. Where two have the same slug, the file's lesson wins.

    Exports and notebooks use this to look lessons up. Unlike `served_course`, it runs the file on every call.
    """
    if not file:
        return COURSE
    lessons = {**COURSE.lessons, **CourseFile(file).course().lessons}
    return replace(COURSE, parts={"": list(lessons)}, lessons=lessons)
