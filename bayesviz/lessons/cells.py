"""Controls whose values are cells: a table, a row, a prior for each name, a point and a painting."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from bayesviz.data.painting import Stroke
from bayesviz.errors import InputError
from bayesviz.language.messages import quoted
from bayesviz.language.reading import count, fraction
from bayesviz.lessons.controls import Control, resolve
from bayesviz.lessons.counted import counted
from bayesviz.lessons.lists import split_numbers

Cells = tuple[tuple[str, ...], ...]
Entries = tuple[str | None, ...]
MOST_FIELDS = 500


def read_cells(text: str) -> Cells:
    """Rows are joined by ~ and cells by _, which an address leaves as they are. %7E, %5F and %25 escape them."""
    unescape = {"%7E": "~", "%5F": "_", "%25": "%"}
    return tuple(
        tuple(re.sub("%7E|%5F|%25", lambda found: unescape[found[0]], cell) for cell in row.split("_"))
        for row in text.split("~")
    )


def write_cells(cells: Cells) -> str:
    escape = str.maketrans({"~": "%7E", "_": "%5F", "%": "%25"})
    return "~".join("_".join(cell.translate(escape) for cell in row) for row in cells)


@dataclass(eq=False, kw_only=True)
class Grid(Control[Cells]):
    """An editable table of text. Its first row is the header."""

    rows: tuple[int, int]
    columns: tuple[int, int]
    row_name: str = "row"
    column_name: str = "column"
    blank: str = ""  # what a new column holds
    spare_names: Sequence[str] = ()  # for new columns
    kept: int = 0  # this many first columns cannot be removed
    longest: int = 40

    def read(self, text: str) -> Cells:
        cells = read_cells(text)
        count(len(cells) - 1, f"The number of {self.row_name}s", *self.rows)
        count(len(cells[0]), f"The number of {self.column_name}s", *self.columns)
        for number, row in enumerate(cells):
            if len(row) != len(cells[0]):
                raise InputError(f"Row {number} has {len(row)} cells, but the header has {len(cells[0])}.")
            if len(longest := max(row, key=len)) > self.longest:
                raise InputError(f"The cell {quoted(longest)} is over {self.longest} characters long.")
        return cells

    def write(self, value: Cells) -> str:
        return write_cells(value)

    def spelled(self, settings: Any) -> str:
        return "the whole table"

    def details(self, settings: Any) -> dict[str, Any]:
        shape = ("rows", "columns", "row_name", "column_name", "blank", "spare_names", "kept", "longest")
        return {"kind": "grid", **{name: getattr(self, name) for name in shape}}


def read_coordinates(cells: Sequence[str]) -> tuple[float, ...]:
    values = [fraction(cell, "A coordinate") for cell in cells]
    if any(abs(value) > 1e30 for value in values):
        raise InputError("A coordinate is beyond 1e30.")
    return tuple(map(float, values))


class Point(Control[tuple[float, ...]]):
    """Where the picture was clicked: (x, y), or () for nowhere."""

    def read(self, text: str) -> tuple[float, ...]:
        if text and text.count("_") != 1:
            raise InputError("It must be two numbers, as in 0.5_-1.")
        return read_coordinates(text.split("_")) if text else ()

    def write(self, value: tuple[float, ...]) -> str:
        return "_".join(map(repr, value))

    def spelled(self, settings: Any) -> str:
        return str(getattr(settings, self.name))

    def details(self, settings: Any) -> dict[str, Any]:
        return {"kind": "point"}


@dataclass(eq=False, kw_only=True)
class Paint(Control[tuple[Stroke, ...]]):
    """Points added, moved and erased on the picture, in order. `brushes` names the classes.

    The brushes stop at half of the `most` changes, which leaves room to move and erase.
    """

    brushes: Callable[[Any], Sequence[str]]
    most: int = 500

    def read(self, text: str) -> tuple[Stroke, ...]:
        strokes = read_cells(text) if text else ()
        if len(strokes) > self.most:
            raise InputError(f"A link holds at most {self.most} painted changes. Undo or clear some.")
        for tool, *numbers in strokes:
            if not re.fullmatch("[0-7em]", tool) or len(numbers) not in {"e": (1, 2), "m": (3, 4)}.get(tool, (2,)):
                raise InputError("A painted change is class_x_y, e_row to erase, or m_row_x_y to move.")
        return tuple((tool, self._numbers(cells)) for tool, *cells in strokes)

    @staticmethod
    def _numbers(cells: Sequence[str]) -> tuple[float, ...]:
        if len(cells) % 2:
            return count(cells[0], "A row"), *read_coordinates(cells[1:])
        return read_coordinates(cells)

    def write(self, value: tuple[Stroke, ...]) -> str:
        return write_cells(tuple((tool, *map(repr, numbers)) for tool, numbers in value))

    def spelled(self, settings: Any) -> str:
        strokes = getattr(settings, self.name)
        placed = any(not tool.isdigit() and len(numbers) % 2 == 0 for tool, numbers in strokes)
        changes = counted(len(strokes), "change")
        return f"{changes}, with where the erased or moved points stood" if placed else changes

    def details(self, settings: Any) -> dict[str, Any]:
        return {"kind": "paint", "brushes": self.brushes(settings), "most": self.most}


@dataclass(eq=False, kw_only=True)
class Row(Control[Entries]):
    """A value for each of `fields`, which maps a name to its options, or to None where it is typed.

    A `private` default comes from a visitor's file. Then only the cells that were changed are kept, each after its
    position, as in ~2_45~4_yes. The others are None, and so is a last one that stands for all the rest.
    """

    fields: Callable[[Any], Mapping[str, Sequence[str] | None]]
    blank: str = "(unknown)"
    private: bool | Callable[[Any], bool] = False

    def read(self, text: str) -> Entries:
        whole, *changes = read_cells(text)
        if not text.startswith("~"):
            return whole
        if any(len(change) != 2 for change in changes):
            raise InputError("A changed cell is its position and its value, as in ~2_45.")
        changed = {count(position, "A cell’s position", 1, MOST_FIELDS): cell for position, cell in changes}
        return tuple(changed.get(position) for position in range(1, max(changed) + 2))

    def write(self, value: Entries) -> str:
        given = {str(position): cell for position, cell in enumerate(value, 1) if cell is not None}
        return write_cells((("",), *given.items()) if None in value else (tuple(given.values()),))

    def cells(self, settings: Any) -> list[str]:
        """With the default's cells where none was changed."""
        value = getattr(settings, self.name)
        default: Entries = resolve(self.default, settings) if None in value else ()
        return [(usual if cell is None else cell) or "" for cell, usual in zip_longest(value, default)]

    def spelled(self, settings: Any) -> str:
        named = zip(self.fields(settings), getattr(settings, self.name), strict=False)
        return ", ".join(f"{name} = {cell or self.blank}" for name, cell in named if cell is not None) or self.blank

    def details(self, settings: Any) -> dict[str, Any]:
        details: dict[str, Any] = {"kind": "row", "blank": self.blank, "fields": list(self.fields(settings).items())}
        if resolve(self.private, settings):
            details |= {"private": resolve(self.default, settings), "default": "~"}
        return details


class Weights(Row):
    """A box for the weight of each field. A link may also give them as a list, such as 9 1."""

    def read(self, text: str) -> Entries:
        cells = read_cells(text)[0] if "_" in text else tuple(split_numbers(text))
        return cells if "".join(cells).strip() else ()
