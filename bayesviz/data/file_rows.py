"""A row of a file, and the tests of what its cells look like: numbers, sentences, or the names of columns."""

import re

from bayesviz.data.limits import MAX_COLUMNS
from bayesviz.data.missing import MISSING_CELLS, MISSING_NUMBER_PATTERN
from bayesviz.errors import InputError
from bayesviz.language.messages import plural, say

COMMENT_PREFIXES = "#", "%", "//"
NUMBER_CELL = re.compile(r"[(+−－-]?[$€£¥₽₹]?[.,]?\d[\d.,．。' ]*(e[+-]?\d+)? ?[%$€£¥₽₹]?[)*#-]?", re.IGNORECASE)
MISSING_CELL = re.compile("|".join([MISSING_NUMBER_PATTERN, *map(re.escape, MISSING_CELLS)]))
_YEAR = re.compile(r"(19|20)\d\d")


class FileRow(list[str]):
    """The cells of a row, up to the last non-empty one. `width` also counts the empty cells after that one."""

    __slots__ = "is_space_separated", "number", "width"

    def __init__(self, cells: list[str], number: int, separator: str) -> None:
        super().__init__(map(str.strip, cells))
        self.number = number  # The file's first row is number 1.
        self.width = min(len(cells), MAX_COLUMNS)
        self.is_space_separated = separator == " "
        while self and not self[-1]:
            self.pop()
        if len(self) > MAX_COLUMNS:
            fields = {"row": number, "columns": plural("{n:,} column", "{n:,} columns", len(self))}
            raise InputError(say("Row {row:,} has {columns}, and the limit is {most}.", most=MAX_COLUMNS, **fields))

    def count_filled(self) -> int:
        """Count the non-empty cells.

        If there are two or more, an empty first cell counts too, because pandas leaves its index column unnamed.
        """
        filled = sum(map(bool, self))
        return filled + 1 if filled > 1 and not self[0] else filled

    def is_comment(self) -> bool:
        # A first cell such as #ff0000 or #1 is data.
        return self[0].startswith(COMMENT_PREFIXES) and (" " in self[0] or len(self) == 1 or self.is_space_separated)

    def is_caption(self, table_width: int) -> bool:
        """Return whether the row is a lone cell, or a label with its value, as in “Exported:, 2020”."""
        return self.count_filled() == 1 < table_width or (self[0].endswith(":") and len(self) <= 2)

    def as_header(self) -> list[str]:
        """Return the cells without a prefix that headers can have: NumPy writes “#”, and NIST's files “Data:”."""
        has_prefix = self.is_space_separated and len(self) > 1 and self[0] in (*COMMENT_PREFIXES, "Data:")
        return self[1:] if has_prefix else self


def column_values(rows: list[FileRow], position: int) -> list[str]:
    return [row[position] for row in rows if position < len(row) and not MISSING_CELL.fullmatch(row[position])]


def _share_matching(pattern: re.Pattern[str], column: list[str]) -> float:
    return sum(bool(pattern.fullmatch(cell)) for cell in column) / len(column)


def is_numeric_column(column: list[str]) -> bool:
    return bool(column) and _share_matching(NUMBER_CELL, column) >= 0.5


def is_prose_column(column: list[str]) -> bool:
    half = len(column) / 2
    return sum(" " in cell for cell in column) > half and len(set(column)) > half and not is_numeric_column(column)


def count_names_and_values(row: FileRow, below: list[FileRow]) -> tuple[int, int]:
    """Count the cells of a row that look like the name of their column, and those that look like one of its values."""
    n_names = n_values = 0
    below = [other for other in below if other != row.as_header()]
    for position, cell in enumerate(row.as_header()):
        if MISSING_CELL.fullmatch(cell) or not (column := column_values(below, position)):
            continue
        if is_numeric_column(column):
            # A year above numbers that are mostly not years is the name of the column.
            is_year = _YEAR.fullmatch(cell) and _share_matching(_YEAR, column) < 0.5
            if NUMBER_CELL.fullmatch(cell) and not is_year:
                n_values += 1
            else:
                n_names += 1
        # A value of a text column occurs again below, or is a sentence among sentences.
        elif cell in column or (is_prose_column(column) and cell.count(" ") > 3):
            n_values += 1
        # A name is absent from a column whose values repeat, or is a single word above sentences.
        elif len(set(column)) <= (len(column) + 1) / 2 or (is_prose_column(column) and " " not in cell):
            n_names += 1
    return n_names, n_values


def is_remark(row: FileRow, data_rows: list[FileRow]) -> bool:
    """Return whether a row's last cell is clearly a note, and not a value such as “Los Angeles” of its column."""
    column, phrase = column_values(data_rows, len(row) - 1), row[-1]
    is_sentence = ": " in phrase or phrase.count(" ") > 7 or phrase.startswith("*")
    return is_numeric_column(column) or (
        is_sentence and not is_prose_column([cell for cell in column if cell != phrase])
    )
