"""A lecturer's own course: the lessons of one Python file, read again after each edit."""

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
from bayesviz.kit.faults import is_the_authors, lesson_errors
from bayesviz.kit.lesson import Lesson
from bayesviz.language.messages import quoted, say

_reading = threading.Lock()


class CourseFile:
    """The first line of the file's docstring heads its lessons. It may import other files from its folder."""

    def __init__(self, path: Path, beside: bool = False) -> None:
        self.path, self.beside = path.resolve(), beside
        self._imported: dict[str, Path] = {}
        self._course: Course | None = None
        self._read_from = ""  # the edition of its files

    def course(self) -> Course:
        """Raises LessonError until the file is mended."""
        with _reading:
            if not self._course or self._read_from != self._edition():
                self._course = self._read()
                self._read_from = self._edition()
            return self._course

    def _edition(self) -> str:
        return sources.edition([self.path, *self._imported.values()])

    def _read(self) -> Course:
        if not self.path.is_file():
            raise LessonError(say("There is no file {file}.", file=quoted(self.path.name)))
        module = self._run()
        lessons = list(dict.fromkeys(each for each in vars(module).values() if isinstance(each, Lesson)))
        if not lessons:
            raise LessonError(
                say(
                    "{file} has no lesson. Give each one a name at the top level, as in: cookies = kit.Lesson(…)",
                    file=quoted(self.path.name),
                )
            )
        title = (module.__doc__ or "").strip().partition("\n")[0].removesuffix(".") or say("Your lessons")
        parts = dict(COURSE.parts) if self.beside else {}
        parts[title] = [*parts.get(title, ()), *(lesson.slug for lesson in lessons)]
        own = {lesson.slug: lesson for lesson in lessons}
        # Each reading is a new edition, since the file may also read data that we do not watch.
        if self.beside:
            return replace(COURSE, parts=parts, lessons={**COURSE.lessons, **own}, edition=token_hex(4))
        return Course(parts, own, title, edition=token_hex(4))

    def _run(self) -> ModuleType:
        sources.forget(self._imported)
        if str(self.path.parent) not in sys.path:
            sys.path.append(str(self.path.parent))
        module, before = ModuleType(f"course_{self.path.stem}"), set(sys.modules)
        module.__file__, sys.modules[module.__name__] = str(self.path), module  # dataclasses look their module up
        try:
            with lesson_errors():
                exec(compile(self.path.read_bytes(), self.path, "exec"), vars(module))
        finally:
            files = {name: getattr(sys.modules[name], "__file__", None) for name in sys.modules.keys() - before}
            self._imported = {
                name: Path(file)
                for name, file in files.items()
                if file and Path(file).is_relative_to(self.path.parent) and is_the_authors(file)
            }
        return module


_course_file = cache(CourseFile)


def course_of(file: str | Path | None, beside: bool) -> Course:
    return _course_file(Path(file), beside).course() if file else COURSE


def with_own_lessons(file: Path | None) -> Course:
    """Our lessons and those of the file, which win where both have an address."""
    if not file:
        return COURSE
    lessons = {**COURSE.lessons, **CourseFile(file).course().lessons}
    return replace(COURSE, parts={"": list(lessons)}, lessons=lessons)
