"""A view is one picture with its question: settings → `compute` → a result, from which come a `frame` and a `scene`."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, TypeVar

from numpy.random import RandomState

from bayesviz.errors import InputError, LessonError
from bayesviz.frontend import protocol
from bayesviz.kit.controls import resolve
from bayesviz.kit.marks import Panel
from bayesviz.kit.scene import Frame, Scene
from bayesviz.kit.settings import Settings
from bayesviz.language.messages import listed, quoted, say, untranslated

Chosen = TypeVar("Chosen", bound=Settings)
Result = TypeVar("Result")


class Action:
    """A button that gives settings these values. Each is a value, or its text as a link has it.

    The label may follow the settings, but the `id` stays, so a second click finds the button again.
    """

    def __init__(self, id: str, label: str, /, **values: Any) -> None:
        self.id, self.label, self.values = id, label, values

    def query(self, settings: Settings) -> dict[str, str]:
        if unknown := self.values.keys() - settings.controls.keys():
            raise LessonError(
                say(
                    "The button {label} sets {names}, which no control has as its name.",
                    label=quoted(self.label),
                    names=listed(unknown),
                )
            )
        return {
            name: untranslated(value) if isinstance(value, str) else settings.controls[name].write(value)
            for name, value in self.values.items()
        }


@dataclass(frozen=True, eq=False)
class View(Generic[Chosen, Result]):
    question: str
    settings: type[Chosen]
    compute: Callable[[Chosen], Result]
    frame: Callable[[Result], Frame]
    scene: Callable[[Result], Scene]
    _: KW_ONLY
    slug: str = ""  # among several views: its name in links,
    name: str = ""  # and on its tab
    problem: str | Callable[[Chosen], str] = ""  # two sentences of story, above the picture
    title: Callable[[Chosen], str] | None = None  # in the question's place, where the visitor can word it
    picture: str = ""  # the figure in words, for those who cannot see it
    idea: str = ""
    mistake: str = ""
    prompts: Sequence[Action] | Callable[[Chosen], Sequence[Action]] = ()  # under “Try this”
    actions: Sequence[Action] | Callable[[Chosen], Sequence[Action]] = ()  # above the controls
    exercise: Callable[[RandomState], Mapping[str, Any]] | None = None  # the settings of a problem to do by hand
    sketch: Callable[[Result], Sequence[Panel]] = lambda result: ()  # what to look at while the answer is hidden
    unfitted: Callable[[Chosen], Sequence[Panel]] = lambda settings: ()  # what to look at when there is no result

    def __post_init__(self) -> None:
        if not (isinstance(self.settings, type) and issubclass(self.settings, Settings)):
            raise LessonError(
                say(
                    "A view takes its question, and then a subclass of kit.Settings: the class itself, without "
                    "brackets."
                )
            )

    def frame_at(self, settings: Chosen) -> Frame:
        try:
            return self.frame(self.compute(settings))
        except InputError as error:
            panels: Sequence[Panel] = ()
            with suppress(InputError):
                panels = self.unfitted(settings)
            return Frame(str(error), panels, fault=True)

    def scene_at(self, settings: Chosen) -> Scene:
        return self.scene(self.compute(settings))

    def prompts_at(self, settings: Chosen) -> list[protocol.Button]:
        """Each does what setting its values by hand would do."""
        buttons: list[protocol.Button] = []
        with suppress(InputError):
            for prompt in resolve(self.prompts, settings):
                with suppress(InputError):  # it would go past a limit
                    changes = settings.changes(prompt.query(settings))
                    buttons.append({"id": prompt.id, "label": prompt.label, "changes": changes})
        return buttons

    def actions_at(self, settings: Chosen) -> list[protocol.Button]:
        """One that goes past a limit stays, and a click on it is told the limit."""
        with suppress(InputError):
            return [
                {"id": action.id, "label": action.label, "changes": {**action.query(settings)}}
                for action in resolve(self.actions, settings)
            ]
        return []
