"""What a view shows of its result: a frame, which is the picture, and a scene, which is the worked solution."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from textwrap import dedent
from typing import Any

from bayesviz.kit.panel import Panel, laid_out
from bayesviz.language.messages import say
from bayesviz.language.number_formatting import Number, both
from bayesviz.language.number_parsing import MAX_NUMBER_LENGTH, fraction

MAX_PRACTICE_DENOMINATOR = 500  # A fraction with a larger denominator is too tedious to work out by hand.
# The fields of a frame, panel, axis or mark that hold text for people to read.
TEXT_FIELDS = {"headline", "note", "reason", "title", "ticks", "name", "texts", "captions", "values", "letter", "says"}
FIELD = re.compile(r"(?<!{){[^{}]+}")  # a {field} of a template, and not an escaped {{brace}}


@dataclass(frozen=True)
class Frame:
    """The picture for one set of settings: a headline, the panels, and a note under them."""

    headline: str
    panels: Sequence[Panel] = ()
    note: str = ""
    reason: str = ""  # explains what was clicked in the picture; where space is short, it replaces the note
    is_error: bool = False  # There is no result, and the headline says why. Any panels are there to be edited.

    def __post_init__(self) -> None:
        with suppress(AttributeError, TypeError):  # `check_frame` has a clearer message for malformed panels.
            object.__setattr__(self, "panels", laid_out(self.panels))

    @property
    def is_worth_showing(self) -> bool:
        """Whether it shows a result, or at least a panel on which points can be painted."""
        return any(panel.clickable or not self.is_error for panel in self.panels)

    def texts(self) -> list[Any]:
        """The value of each text field of the frame, and of its panels, axes and marks."""
        parts = [self, *(part for panel in self.panels for part in (panel, panel.x, panel.y, *panel.marks))]
        return [value for part in parts for name, value in vars(part).items() if name in TEXT_FIELDS]


@dataclass(frozen=True)
class Table:
    """A table of results. `marked` holds the numbers, from 0, of the rows to highlight."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | Number]]
    marked: Collection[int] = ()


@dataclass(frozen=True)
class Step:
    """A line of the worked solution. A visitor's own words belong in the sentence, and never in the LaTeX."""

    sentence: str
    latex: str = ""


@dataclass(frozen=True)
class Slip:
    """A classic mistake: the wrong value that it gives, and the remark for a student who answers with that value."""

    id: str
    remark: str
    value: Number


@dataclass(frozen=True)
class Answer:
    """The question of a scene, and the number that answers it."""

    question: str
    value: Number
    slips: Sequence[Slip] = ()  # the commonest first
    written: str = ""  # the answer as text, if the usual three digits are not enough
    hint: str = ""  # shown in practice; by default the first sentence of the worked solution

    @property
    def text(self) -> str:
        return self.written or both(self.value)

    def distinct_slips(self) -> list[Slip]:
        """The slips, without those whose value equals the answer or an earlier slip."""
        distinct: list[Slip] = []
        for slip in self.slips:
            if not any(math.isclose(slip.value, value) for value in [self.value, *(each.value for each in distinct)]):
                distinct.append(slip)
        return distinct

    def suits_practice(self) -> bool:
        """A problem is no good for practice if the commonest mistake happens to give the right answer."""
        return not self.slips or self.slips[0].value != self.value


class Probability(Answer):
    """An answer from 0 to 1. A student who guesses 30 is asked to add a % sign."""

    def suits_practice(self) -> bool:
        """A probability to work out by hand must be a simple fraction, and neither 0 nor 1."""
        is_simple = 0 < self.value < 1 and fraction(self.value).denominator <= MAX_PRACTICE_DENOMINATOR
        return is_simple and super().suits_practice()


@dataclass(frozen=True)
class Scene:
    """The worked solution under the picture: the problem, its answer, tables, and the steps of the working.

    `script` is Python that the visitor can download. It must leave the answer's value in the variable `answer`.
    """

    setup: str
    answer: Answer
    tables: Sequence[Table] = ()
    working: Sequence[Step] = ()
    script: str = ""
    given: Sequence[Table] = ()  # the tables that a student needs, besides `setup`, to solve the problem

    @property
    def hint(self) -> str:
        return self.answer.hint or (self.working[0].sentence if self.working else say("Take it one step at a time."))


def code(template: str, /, **fields: object) -> str:
    """Fill in an indented template of Python code. Insert a visitor's text only as {field!r}, which quotes it."""
    # Without brackets, the fraction 6/5 would make {ratio}**2 into 6/5**2, and 1/{ratio} into 1/6/5.
    template = FIELD.sub(lambda found: _bracketed(found, fields), dedent(template))
    lines = template.format_map(fields).split("\n")
    return "\n".join(line for line in lines if line)


def _bracketed(field: re.Match[str], values: Mapping[str, object]) -> str:
    """Put brackets round a field that holds a fraction or a negative number, where an operator would split that."""
    before = field.string[: field.start()].rstrip(" ")
    after = field.string[field.end() :].lstrip(" ")
    if before.endswith(("/", "**", "%")) or after.startswith("**"):
        value = field[0].format_map(values)
        if re.fullmatch(r"-?\d+/\d+|-[\d.]+(e[+-]?\d+)?", value):
            return f"({field[0]})"
    return field[0]


def exact_argument(value: Fraction) -> str | Fraction:
    """A fraction to insert in a script as {field!r}: text such as '1/25', unless bayesviz refuses so long a text."""
    value = Fraction(value)
    return str(value) if len(str(value)) <= MAX_NUMBER_LENGTH else value


def keyword_arguments(values: Mapping[str, object]) -> str:
    """The values as the keyword arguments of a call in a script, such as `k=5, metric='manhattan'`."""
    return ", ".join(f"{name}={value!r}" for name, value in values.items())
