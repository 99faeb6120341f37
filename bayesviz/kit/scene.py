"""What a view makes of its result: a frame for each step of a slider, and a scene with the rest of the page."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from textwrap import dedent

from bayesviz.kit.marks import Panel
from bayesviz.language.messages import say
from bayesviz.language.reading import MAX_NUMBER_LENGTH, fraction
from bayesviz.language.writing import Number, both


@dataclass(frozen=True)
class Frame:
    """One step of a slider."""

    headline: str
    panels: Sequence[Panel] = ()
    note: str = ""
    reason: str = ""  # on what was touched in the picture; it stays in view, and the note gives way to it
    fault: bool = False  # the headline says why there is no result, and any panels are there to mend that on

    @property
    def is_worth_showing(self) -> bool:
        """It has a result, or else a map that waits for its points."""
        return any(panel.pointer or not self.fault for panel in self.panels)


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
class Slip:
    """A classic mistake, and the value that it gives."""

    id: str
    remark: str
    value: Number


@dataclass(frozen=True)
class Answer:
    """The number that the scene is about."""

    question: str
    value: Number
    slips: Sequence[Slip] = ()  # the commonest first
    written: str = ""  # where three digits would not do
    hint: str = ""  # for practice; otherwise the first sentence of the working

    @property
    def text(self) -> str:
        return self.written or both(self.value)

    def distinct_slips(self) -> list[Slip]:
        """The first slip to give each value but the answer's."""
        distinct: list[Slip] = []
        for slip in self.slips:
            if not any(math.isclose(slip.value, value) for value in [self.value, *(each.value for each in distinct)]):
                distinct.append(slip)
        return distinct

    def suits_practice(self) -> bool:
        """It does not if the commonest slip is right by luck."""
        return not self.slips or self.slips[0].value != self.value


class Probability(Answer):
    """An answer from 0 to 1, so that a guess of 30 can be asked for its % sign."""

    def suits_practice(self) -> bool:
        """To be worked by hand, it must be in doubt, and a fraction with small terms."""
        return super().suits_practice() and 0 < self.value < 1 and fraction(self.value).denominator <= 500


@dataclass(frozen=True)
class Scene:
    """All that stands on the page besides the frame. `script` leaves the answer's value in `answer`."""

    setup: str
    answer: Answer
    tables: Sequence[Table] = ()
    working: Sequence[Step] = ()
    script: str = ""
    given: Sequence[Table] = ()  # what a student needs, beyond `setup`, to work the answer out

    @property
    def hint(self) -> str:
        return self.answer.hint or (self.working[0].sentence if self.working else say("Take it one step at a time."))


def code(template: str, /, **fields: object) -> str:
    """Python from an indented template, without its empty lines. A user's text must enter as {field!r}."""
    lines = dedent(template).format_map(fields).split("\n")
    return "\n".join(line for line in lines if line)


def exact_argument(value: Fraction) -> str | Fraction:
    """For a script's {field!r}: text such as '1/25', or a Fraction where the library would find the text too long."""
    value = Fraction(value)
    return str(value) if len(str(value)) <= MAX_NUMBER_LENGTH else value


def keyword_arguments(values: Mapping[str, object]) -> str:
    """As the arguments of a call."""
    return ", ".join(f"{name}={value!r}" for name, value in values.items())
