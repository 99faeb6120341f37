"""Controls whose values have several cells: an editable table, a row of boxes, a point and a checklist."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from bayesviz.errors import InputError
from bayesviz.frontend import protocol
from bayesviz.kit.controls import TYPED, Control, T, Typed, option_pairs, resolve
from bayesviz.language.messages import Numeral, joined, plural, quoted, say
from bayesviz.language.number_lists import split_numbers
from bayesviz.language.number_parsing import fraction, whole_number

Cells = tuple[tuple[str, ...], ...]
RowValues = tuple[str | None, ...]
REST_UNCHANGED = None  # As the last of a row's values, this says that all further cells keep their defaults.
MAX_FIELDS = 500
LONG_TABLE_ROWS = 30  # In a table with more rows, a link writes a repeated non-ASCII word only once.


class _Placeholder(str):
    """A cell that is written without escaping. A visitor's text is never one of these, so its braces are escaped."""


DRAGGED_VALUE = _Placeholder("{x}")  # The browser replaces this cell with the number that a handle is dragged to.
ESCAPES = {"~": "%7E", "_": "%5F", "%": "%25", "{": "%7B"}
_ESCAPED = {escape: character for character, escape in ESCAPES.items()}


def read_cells(text: str) -> Cells:
    """Parse a table from a link. Rows are joined by ~ and cells by _, since a URL need not escape those."""
    rows: list[list[str]] = []
    for row in text.removeprefix(TYPED).split("~"):
        rows.append([_read_cell(cell, column, rows) for column, cell in enumerate(row.split("_"))])
    if text.startswith(TYPED):
        rows[0][0] = Typed(rows[0][0])
    return tuple(map(tuple, rows))


def _read_cell(text: str, column: int, above: list[list[str]]) -> str:
    """Unescape a cell. The text {3} stands for the cell that row 3 has in the same column."""
    if reference := re.fullmatch(r"\{([0-9]{1,3})\}", text):
        with suppress(IndexError):
            return above[int(reference[1])][column]
    return re.sub("|".join(_ESCAPED), lambda found: _ESCAPED[found[0]], text)


def write_cells(cells: Cells) -> str:
    """Write a table for a link.

    A Russian or Chinese letter takes 6 to 9 bytes in a URL. So a long table writes such a word once, and repeats it
    as {3}, meaning "as in row 3".
    """
    escape = str.maketrans(ESCAPES)
    first_rows: dict[tuple[int, str], int] = {}

    def write_cell(cell: str, row: int, column: int) -> str:
        if len(cells) > LONG_TABLE_ROWS and not cell.isascii():
            first = first_rows.setdefault((column, cell), row)
            if first < row:
                return f"{{{first}}}"
        return cell if cell is DRAGGED_VALUE else cell.translate(escape)

    text = "~".join("_".join(write_cell(cell, r, c) for c, cell in enumerate(row)) for r, row in enumerate(cells))
    return TYPED + text if is_users_table(cells) else text


def is_users_table(cells: Cells) -> bool:
    """Tell whether the table is marked as the visitor's own, so that none of its words is translated."""
    return bool(cells and cells[0]) and isinstance(cells[0][0], Typed)


def translate_cells(cells: Cells, words: Mapping[str, str]) -> Cells:
    """Replace each cell that is among the `words` by its translation."""
    return tuple(tuple(words.get(cell, cell) for cell in row) for row in cells)


@dataclass(frozen=True)
class Lines:
    """The limits on the number of a grid's rows or of its columns, and the texts that refer to them."""

    least: int
    most: int
    name: Callable[[int | str], str]  # gives the name of the row or column with this number
    add: str  # the label of the button that adds one
    number: str  # the subject of a message on the limits, such as "The number of rows"

    def describe(self) -> protocol.GridDimension:
        return {"min_count": self.least, "max_count": self.most, "name": self.name("{number}"), "add_label": self.add}


ROWS = Lines(1, 200, lambda number: say("row {number}", number=number), say("Add row"), say("The number of rows"))
COLUMNS = Lines(
    1, 12, lambda number: say("column {number}", number=number), say("Add column"), say("The number of columns")
)


@dataclass(eq=False, kw_only=True)
class Grid(Control[Cells]):
    """An editable table of text. Its first row is the header."""

    rows: Lines = ROWS
    columns: Lines = COLUMNS
    blank: str = ""  # The cells of a new column hold this text.
    spare_names: Sequence[str] = ()  # New columns get these names.
    fixed_columns: int = 0  # the number of leading columns that cannot be removed
    copies_rows: bool = False  # A new row copies the last. Leave this off where that would invent data.
    row_name: str = ""  # the first cell of a new row, in which {number} stands for the row's number
    as_typed: Sequence[int] = ()  # In these columns, counted from 0, a comma is never a decimal mark.
    longest: int = 80  # the most characters that a cell may have
    # The cells to show in place of the value, if another control, such as a slider, overrides some.
    overridden: Callable[[Any], Cells | None] = lambda settings: None

    def __post_init__(self) -> None:
        """Convert the default, so that an author may give lists with numbers in them."""
        if not callable(self.default):
            self.default = self.with_messages(tuple(tuple(map(str, row)) for row in self.default))

    def with_messages(self, value: Cells) -> Cells:
        if callable(self.words) or not self.words or isinstance(value, str) or is_users_table(value):
            return value
        return translate_cells(value, self.words)

    def is_default(self, value: Cells) -> bool:
        return value == self.default and not is_users_table(value)

    def read(self, text: str) -> Cells:
        cells = read_cells(text)
        for size, lines in (len(cells) - 1, self.rows), (len(cells[0]), self.columns):
            whole_number(size, lines.number, lines.least, lines.most)
        for number, row in enumerate(cells):
            if len(row) != len(cells[0]):
                raise InputError(
                    plural(
                        "Row {row} has {n} cell, but the header has {wanted}.",
                        "Row {row} has {n} cells, but the header has {wanted}.",
                        len(row),
                        row=number,
                        wanted=len(cells[0]),
                    )
                )
            if len(longest := max(row, key=len)) > self.longest:
                raise InputError(
                    plural(
                        "The cell {cell} is over {n} character long.",
                        "The cell {cell} is over {n} characters long.",
                        self.longest,
                        cell=quoted(longest),
                    )
                )
        return cells

    def write(self, value: Cells) -> str:
        return write_cells(value)

    def overridden_text(self, settings: Any) -> str:
        with suppress(InputError):
            return write_cells(self.overridden(settings) or ())
        return ""

    def in_words(self, settings: Any) -> str:
        return say("the whole table")

    def widget(self, settings: Any) -> protocol.Widget:
        next_number = len(getattr(settings, self.name)[0]) + 1 - self.fixed_columns
        numbered = map(self.columns.name, range(next_number, next_number + self.columns.most))
        return {
            "kind": "grid",
            "rows": self.rows.describe(),
            "columns": self.columns.describe(),
            "blank": self.blank,
            "spare_names": list(self.spare_names or numbered),
            "fixed_columns": self.fixed_columns,
            "copies_rows": self.copies_rows,
            "row_name": self.row_name,
            "as_typed": list(self.as_typed),
        }


def format_pair(first: object, second: object) -> str:
    """Write a point as "(x, y)", in a form that each language can adapt to its decimal mark."""
    return say("({first}, {second})", first=first, second=second)


def read_coordinates(cells: Sequence[str]) -> tuple[float, ...]:
    """Read typed coordinates as floats."""
    values = [fraction(cell, say("A coordinate")) for cell in cells]
    if any(abs(value) > 1e30 for value in values):
        raise InputError(say("A coordinate is beyond 1e30."))
    return tuple(map(float, values))


class HiddenControl(Control[T]):
    """The base class of controls that have no box of their own, such as those that are set on the picture."""

    def widget(self, settings: Any) -> protocol.Widget:
        return {"kind": "point"}  # The frontend builds no widget for this kind.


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
    blank: str = say("(unknown)")
    private: bool | Callable[[Any], bool] = False
    as_typed: bool = False  # The boxes hold names, so a comma in them is never a decimal mark.

    def read(self, text: str) -> RowValues:
        whole, *changes = read_cells(text)
        if not text.startswith("~"):
            return whole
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
        return [(usual if cell is None else cell) or "" for cell, usual in zip_longest(value, default)]

    def in_words(self, settings: Any) -> str:
        named = zip(self.fields(settings), getattr(settings, self.name), strict=False)
        cells = (
            say("{name} = {value}", name=name, value=cell or self.blank) for name, cell in named if cell is not None
        )
        return joined(cells) or self.blank

    def default_text(self, settings: Any) -> str | None:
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
