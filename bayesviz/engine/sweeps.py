"""A sweep: the frames at every stop of one slider, so that the browser can show them as the slider moves."""

from collections.abc import Iterator

from bayesviz.engine.course import Course
from bayesviz.errors import InputError, LessonError
from bayesviz.frontend import protocol
from bayesviz.kit.controls import Range, resolve
from bayesviz.kit.faults import check_frame, lesson_errors
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.scene import Frame
from bayesviz.kit.settings import Settings, Uploads
from bayesviz.language.messages import quoted, say
from bayesviz.progress import checkpoint


def stops_along(settings: Settings, name: str) -> Iterator[tuple[str, Settings]]:
    """The slider's own value and its neighbours come first, as a host may not have time for all."""
    slider = settings.controls[name]
    assert isinstance(slider, Range)
    value, stops = getattr(settings, name), resolve(slider.stops, settings)
    above, below = [stop for stop in stops if stop > value], [stop for stop in reversed(stops) if stop < value]
    for stop in [value, *above[:1], *below[:1], *above[1:], *below[1:]]:
        checkpoint()
        yield slider.write(stop), settings.with_values(**{name: stop})


def frames_along(lesson: Lesson, settings: Settings, name: str) -> Iterator[tuple[str, Frame]]:
    """A stop at which the lesson's code fails is left out. The frontend asks for that one alone, and is told why."""
    checked = None
    for stop, there in stops_along(settings, name):
        try:
            with lesson_errors():
                frame = lesson.frame_at(there)
                check_frame(frame, checked)
        except LessonError:
            continue
        checked = frame
        yield stop, frame


def read(course: Course, request: protocol.SweepRequest, uploads: Uploads) -> tuple[Lesson, Settings]:
    """The settings lack the slider's own value, so that visitors at different stops share a sweep."""
    lesson, name = course.parse_link(request["lesson"])[0], request["name"]
    others = lesson.read(request["others"], uploads)[0].without(name)
    if not isinstance(others.controls.get(name), Range):
        raise InputError(say("This lesson has no setting called {names}.", names=quoted(name)))
    return lesson, others


def describe(course: Course, lesson: Lesson, others: Settings, name: str) -> protocol.Sweep:
    return {"scope": course.scope(lesson, others), "unset": others.controls[name].write(getattr(others, name))}
