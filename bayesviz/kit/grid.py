"""The control for a table that the visitor edits on the page."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from bayesviz.errors import InputError
from bayesviz.frontend import protocol
from bayesviz.kit.cells import Cells, is_users_table, read_cells, translate_cells, write_cells
from bayesviz.kit.controls import Control
from bayesviz.language.messages import plural, quoted, say
from bayesviz.language.number_parsing import whole_number


@dataclass(frozen=True)
class Lines:
    """The limits on the number of a grid's rows or of its columns, and the texts that refer to them."""

    min_count: int
    max_count: int
    name: Callable[[int | str], str]  # gives the name of the row or column with this number
    add_label: str  # the label of the button that adds one
    count_name: str  # the subject of a message on the limits, such as "The number of rows"

    def describe(self) -> protocol.GridDimension:
        return {
            "min_count": self.min_count,
            "max_count": self.max_count,
            "name": self.name("{number}"),
            "add_label": self.add_label,
        }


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
        """Make the words of a built-in example translatable. A table that the visitor typed stays as it is."""
        if callable(self.translations) or not self.translations or isinstance(value, str) or is_users_table(value):
            return value
        return translate_cells(value, self.translations)

    def is_default(self, value: Cells) -> bool:
        return value == self.default and not is_users_table(value)

    def read(self, text: str) -> Cells:
        cells = read_cells(text)
        for size, lines in (len(cells) - 1, self.rows), (len(cells[0]), self.columns):
            whole_number(size, lines.count_name, lines.min_count, lines.max_count)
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
        numbered_names = map(self.columns.name, range(next_number, next_number + self.columns.max_count))
        return {
            "kind": "grid",
            "rows": self.rows.describe(),
            "columns": self.columns.describe(),
            "blank": self.blank,
            "spare_names": list(self.spare_names or numbered_names),
            "fixed_columns": self.fixed_columns,
            "copies_rows": self.copies_rows,
            "row_name": self.row_name,
            "as_typed": list(self.as_typed),
        }


def distinct_names(cells: Sequence[str], lines: Lines) -> list[str]:
    """The names of a grid's rows or columns, without surrounding spaces. Blank or repeated names are refused."""
    names = [cell.strip() for cell in cells]
    casefolded = [name.casefold() for name in names]
    if "" in names:
        raise InputError(say("Give {line} a name.", line=lines.name(names.index("") + 1)))
    for position, name in enumerate(casefolded):
        if name in casefolded[:position]:
            raise InputError(say("The name {name} appears twice. Rename one.", name=quoted(names[position])))
    return names
