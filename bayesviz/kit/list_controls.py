"""Controls whose value is a short list: a point, a row of boxes and a checklist. A URL joins its items with _."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from bayesviz.errors import InputError
from bayesviz.frontend import protocol
from bayesviz.kit.cells import read_cells, write_cells
from bayesviz.kit.controls import Control, HiddenControl, option_pairs, resolve
from bayesviz.language.messages import Numeral, joined, say
from bayesviz.language.number_lists import split_numbers
from bayesviz.language.number_parsing import fraction, whole_number

RowValues = tuple[str | None, ...]
REST_UNCHANGED = None  # As the last of a row's values, this says that all further cells keep their defaults.
MAX_FIELDS = 500


def format_pair(first: object, second: object) -> str:
    """Write a point as "(x, y)", in a form that each language can adapt to its decimal mark."""
    return say("({first}, {second})", first=first, second=second)


def read_coordinates(cells: Sequence[str]) -> tuple[float, ...]:
    """Read typed coordinates as floats."""
    values = [fraction(cell, say("A coordinate")) for cell in cells]
    if any(abs(value) > 1e30 for value in values):
        raise InputError(say("A coordinate is beyond 1e30."))
    return tuple(map(float, values))


class Point(HiddenControl[tuple[float, ...]]):
    """The place where the picture was clicked. The value is (x, y), or () before any click."""

    def read(self, text: str) -> tuple[float, ...]:
        if text and text.count("_") != 1:
            raise InputError(say("It must be two numbers, as in 0.5_-1."))
        return read_coordinates(text.split("_")) if text else ()

    def write(self, value: tuple[float, ...]) -> str:
        return "_".join(map(repr, value))

    def in_words(self, settings: Any) -> str:
        return format_pair(*(Numeral(each) for each in getattr(settings, self.name)))


@dataclass(eq=False, kw_only=True)
class Row(Control[RowValues]):
    """A row of boxes. `fields` maps the name of each box to its options, or to None if its value is typed.

    A `private` default comes from a visitor's file, and must stay out of links. A link then has only the changed
    cells, each after its position, as in ~2_45~4_yes. In the value, an unchanged cell is None, and the value ends in
    REST_UNCHANGED, which is None too.
    """

    fields: Callable[[Any], Mapping[str, Mapping[str, str] | None]]
    blank: str = say("(unknown)")  # the words for an empty box
    private: bool | Callable[[Any], bool] = False
    as_typed: bool = False  # The boxes hold names, so a comma in them is never a decimal mark.

    def read(self, text: str) -> RowValues:
        full_row, *changes = read_cells(text)
        if not text.startswith("~"):
            return full_row
        if any(len(change) != 2 for change in changes):
            raise InputError(say("A changed cell is its position and its value, as in ~2_45."))
        changed = {whole_number(position, say("A cell’s position"), 1, MAX_FIELDS): cell for position, cell in changes}
        return *(changed.get(position) for position in range(1, max(changed) + 1)), REST_UNCHANGED

    def write(self, value: RowValues) -> str:
        given = {str(position): cell for position, cell in enumerate(value, 1) if cell is not None}
        if None in value:  # An empty first row gives the leading ~, and each changed cell follows as a row of its own.
            return write_cells((("",), *given.items()))
        return write_cells((tuple(given.values()),))

    def cells(self, settings: Any) -> list[str]:
        """Return the cells of the value, with those of the default where they were not changed."""
        value = getattr(settings, self.name)
        default: RowValues = resolve(self.default, settings) if None in value else ()
        return [(fallback if cell is None else cell) or "" for cell, fallback in zip_longest(value, default)]

    def in_words(self, settings: Any) -> str:
        named = zip(self.fields(settings), getattr(settings, self.name), strict=False)
        cells = (
            say("{name} = {value}", name=name, value=cell or self.blank) for name, cell in named if cell is not None
        )
        return joined(cells) or self.blank

    def default_text(self, settings: Any) -> str | None:
        # A lone ~ is a row in which no cell is changed.
        return "~" if resolve(self.private, settings) else super().default_text(settings)

    def widget(self, settings: Any) -> protocol.Widget:
        fields = self.fields(settings).items()
        private = [cell or "" for cell in resolve(self.default, settings)] if resolve(self.private, settings) else None
        return {
            "kind": "row",
            "blank": self.blank,
            "fields": [(name, None if options is None else option_pairs(options)) for name, options in fields],
            "private": private,
            "as_typed": self.as_typed,
        }


class Weights(Row):
    """A box for the weight of each field. A link may also give them as a list, such as 9 1."""

    def read(self, text: str) -> RowValues:
        cells = read_cells(text)[0] if "_" in text else tuple(split_numbers(text))
        return cells if "".join(cells).strip() else ()


@dataclass(eq=False, kw_only=True)
class Checklist(Control[tuple[int, ...]]):
    """Items to switch on and off and put in order. The value has their numbers from 1, negative where they are off."""

    items: Callable[[Any], Sequence[str]]

    def read(self, text: str) -> tuple[int, ...]:
        if not re.fullmatch(r"(-?[1-9]\d{0,2}(_-?[1-9]\d{0,2})*)?", text, re.ASCII):
            raise InputError(say("It must list the items by number, with a minus for each that is off, as in 2_-1."))
        return tuple(map(int, text.split("_"))) if text else ()

    def write(self, value: tuple[int, ...]) -> str:
        return "_".join(map(str, value))

    def order(self, settings: Any) -> list[int]:
        """Return the signed number of each item once. Items that the value lacks are on, and come last."""
        numbers = range(1, len(self.items(settings)) + 1)
        given = {abs(number): number for number in getattr(settings, self.name) if abs(number) in numbers}
        return [*given.values(), *(number for number in numbers if number not in given)]

    def widget(self, settings: Any) -> protocol.Widget:
        return {"kind": "checklist", "items": list(self.items(settings))}
