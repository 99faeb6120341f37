"""What a lesson is: settings → `compute` → a result, from which come a `frame` and a `scene`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from types import ModuleType
from typing import Any, Generic, TypeVar

from numpy.random import RandomState

from bayesviz.errors import InputError
from bayesviz.figures.marks import Panel
from bayesviz.language.writing import Number, both
from bayesviz.lessons.controls import resolve
from bayesviz.lessons.settings import Changes, Settings, parse_query

Chosen = TypeVar("Chosen", bound=Settings)
Result = TypeVar("Result")


@dataclass(frozen=True)
class Frame:
    """One step of a slider. Without panels, the headline says why there is no picture."""

    headline: str
    panels: Sequence[Panel] = ()
    note: str = ""


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | Number]]
    marked: Collection[int] = ()


@dataclass(frozen=True)
class Step:
    """A line of the working. Users' words go in the sentence, which is plain text, and never in the LaTeX."""

    sentence: str
    latex: str = ""


@dataclass(frozen=True)
class Answer:
    """The number that the scene is about. `slips` maps each classic mistake to the value that it gives."""

    question: str
    value: Number
    slips: Mapping[str, Number] = field(default_factory=dict)
    written: str = ""  # where three digits would not do

    @property
    def text(self) -> str:
        return self.written or both(self.value)


@dataclass(frozen=True, kw_only=True)
class Scene:
    """All that stands on the page besides the frame. `script` leaves the answer's value in `answer`."""

    setup: str
    answer: Answer
    tables: Sequence[Table]
    working: Sequence[Step]
    script: str
    given: Sequence[Table] = ()  # what a student needs, beyond `setup`, to work the answer out


def by_view(**views: ModuleType) -> dict[str, Any]:
    """The three functions of a lesson whose `view` setting picks among modules that each have their own."""
    return {
        "compute": lambda settings: (views[settings.view], views[settings.view].compute(settings)),
        "frame": lambda opened: opened[0].frame(opened[1]),
        "scene": lambda opened: opened[0].scene(opened[1]),
    }


@dataclass(frozen=True, eq=False)
class Lesson(Generic[Chosen, Result]):
    slug: str
    name: str
    question: str
    _: KW_ONLY
    settings: type[Chosen]
    compute: Callable[[Chosen], Result]
    frame: Callable[[Result], Frame]
    scene: Callable[[Result], Scene]
    picture: str  # the figure in words, for those who cannot see it
    idea: str
    mistake: str
    prompts: Mapping[str, str] | Callable[[Chosen], Mapping[str, str]]  # "try this": label → query of what it changes
    examples: Mapping[str, str]  # label → whole query
    sketch: Callable[[Result], Sequence[Panel]] = lambda result: ()  # what to look at while the answer is hidden
    actions: Callable[[Chosen], Mapping[str, Mapping[str, Any]]] = lambda settings: {}  # button → changes
    exercise: Callable[[RandomState], Mapping[str, Any]] | None = None  # the settings of a problem to do by hand
    unfitted: Callable[[Chosen], Sequence[Panel]] = lambda settings: ()  # what to look at when there is no result
    shares: type[Settings] | None = None  # settings that follow a visitor among the lessons that name this class
    cover: int = 0  # the panel on the home page's card

    @property
    def key(self) -> str:
        return self.slug

    def frame_at(self, settings: Chosen) -> Frame:
        try:
            return self.frame(self.compute(settings))
        except InputError as error:
            panels: Sequence[Panel] = ()
            with suppress(InputError):
                panels = self.unfitted(settings)
            return Frame(str(error), panels)

    def prompts_at(self, settings: Chosen) -> dict[str, Changes]:
        prompts = {}
        with suppress(InputError):
            for label, query in resolve(self.prompts, settings).items():
                with suppress(InputError):  # it would go past a limit
                    prompts[label] = settings.changes(parse_query(query))
        return prompts

    def actions_at(self, settings: Chosen) -> dict[str, Changes]:
        with suppress(InputError):
            return {
                label: {name: settings.controls[name].write(value) for name, value in values.items()}
                for label, values in self.actions(settings).items()
            }
        return {}

    def scene_at(self, settings: Chosen) -> Scene:
        return self.scene(self.compute(settings))
