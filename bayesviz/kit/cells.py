"""Writes a table of text as one value in a link (a lesson's URL), and reads it back."""

import re
from collections.abc import Mapping
from contextlib import suppress

from bayesviz.kit.controls import TYPED, Typed

Cells = tuple[tuple[str, ...], ...]
LONG_TABLE_ROWS = 30  # In a table with more rows, a link writes a repeated non-ASCII word only once.


class _Placeholder(str):
    """A cell that is written without escaping. A visitor's text is never one of these, so its braces are escaped."""


DRAGGED_VALUE = _Placeholder("{x}")  # The browser replaces this cell with the value of a point that is dragged.
ESCAPES = {"~": "%7E", "_": "%5F", "%": "%25", "{": "%7B"}
_ESCAPED = {escape: character for character, escape in ESCAPES.items()}


def read_cells(text: str) -> Cells:
    """Parse a table from a link. Rows are joined by ~ and cells by _, since a URL need not escape those.

    The prefix TYPED marks the table as the visitor's own. In the result, the first cell's type carries that mark.
    """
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


def translate_cells(cells: Cells, translations: Mapping[str, str]) -> Cells:
    """Replace each cell that is among the `translations` by its translation."""
    return tuple(tuple(translations.get(cell, cell) for cell in row) for row in cells)
