"""Word problems: a lesson's exercises that stand apart from its controls, so they can tell any story."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import TypeVar

from numpy.random import RandomState

from bayesviz.errors import LessonError
from bayesviz.kit.charts import horizontal_bars, name_axis
from bayesviz.kit.controls import MAX_SEED, Count, Text
from bayesviz.kit.faults import check_scene
from bayesviz.kit.marks import Axis, Panel
from bayesviz.kit.scene import Answer, Frame, Probability, Scene, Slip, Table
from bayesviz.kit.settings import Settings
from bayesviz.kit.view import View
from bayesviz.language.messages import quoted, say, sentences
from bayesviz.language.writing import both

Option = TypeVar("Option")
MAX_TRIES = 1_000  # at a practice problem


def pick(rng: RandomState, options: Sequence[Option]) -> Option:
    """As it is, where `stream.choice` would make a NumPy number or string of it."""
    return options[rng.randint(len(options))]


def picks(rng: RandomState, options: Sequence[Option], n: int) -> list[Option]:
    """Without replacement."""
    return [options[index] for index in rng.permutation(len(options))[:n]]


def no_problem(slug: str) -> LessonError:
    return LessonError(
        say(
            "The exercise of {slug} gave no problem to work by hand. The first slip must not give the answer. A view’s "
            "probability must lie strictly between 0 and 1, as a fraction with a denominator up to 500.",
            slug=quoted(slug),
        )
    )


class ExerciseSettings(Settings):
    """The link of a word problem. It names its exercise, so a lesson can gain more and keep its links."""

    exercise = Text(say("Exercise"), "", when=False)
    practice = Count(say("The number of a practice problem"), 0, (0, MAX_SEED), when=False)


@dataclass(frozen=True, eq=False)
class Exercise:
    """One question, in any number of stories. Where `pose` returns None, as for a tie, it is asked again."""

    slug: str
    name: str
    pose: Callable[[RandomState], Scene | None]
    _: KW_ONLY
    tab: str = ""  # the slug of the view that it belongs with; by default the first

    def problem(self, number: int) -> Scene:
        rng = RandomState(number)
        for _ in range(MAX_TRIES):
            if (scene := self.pose(rng)) is not None:
                check_scene(scene)
                if self.suits(scene.answer):
                    return scene
        raise no_problem(self.slug)

    def suits(self, answer: Answer) -> bool:
        """Any size of fraction does: what is worth asking is for the author to say."""
        return Answer.suits_practice(answer)

    @cached_property
    def view(self) -> View[ExerciseSettings, Scene]:
        """As a view, a problem has all that a scene has: its page, link, exports and place in a lecture."""
        return View(
            self.name,
            ExerciseSettings,
            lambda posed: self.problem(posed.practice),
            _frame,
            _with_tables,
            slug=self.slug,
            problem=lambda posed: self.problem(posed.practice).setup,
            picture=say("A bar for the answer, and one for each classic slip."),
        )


def _named_slips(answer: Answer) -> dict[str, Slip]:
    return {say("slip {number}", number=number): slip for number, slip in enumerate(answer.distinct_slips(), 1)}


def _frame(scene: Scene) -> Frame:
    answer, slips = scene.answer, _named_slips(scene.answer)
    values = [float(answer.value), *(float(slip.value) for slip in slips.values())]
    low, high = min(0, *values), max(isinstance(answer, Probability), *values) or 1
    texts = [answer.text, *(both(slip.value) for slip in slips.values())]
    panel = Panel(
        say("The answer, and where the classic slips lead"),
        Axis(low, high, grid=True),
        name_axis([say("answer"), *slips]),
        horizontal_bars(values, texts, ["posterior", *["muted"] * len(slips)], high),
        box=(0, 0, 1, 0.25 + 0.12 * len(slips)),
        aspect=0.2 + 0.09 * len(values),
    )
    remarks = (say("({slip}) {remark}", slip=name, remark=slip.remark) for name, slip in slips.items())
    headline = sentences(answer.question, say("The answer is {answer}.", answer=answer.text))
    return Frame(headline, [panel], sentences(*remarks))


def _with_tables(scene: Scene) -> Scene:
    """There are no controls to show what was given, so it stays among the tables."""
    rows = [(name, slip.value, slip.remark) for name, slip in _named_slips(scene.answer).items()]
    slips = [Table(say("Classic slips"), ["", say("value"), say("what went wrong")], rows)] if rows else []
    return replace(scene, tables=[*scene.given, *scene.tables, *slips])
