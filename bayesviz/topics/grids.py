"""Helpers for the editable tables (`kit.Grid`) of several lessons. Row 0 of such a table is its header."""

from collections.abc import Callable
from typing import TypeVar

from bayesviz import kit

AnySettings = TypeVar("AnySettings", bound=kit.Settings)


def row_numbers(table: kit.Cells) -> list[str]:
    """The number of each row under the header, as a URL writes it: "1", "2" and so on."""
    return [str(number) for number in range(1, len(table))]


def with_cell(table: kit.Cells, row: int, column: int, text: str) -> kit.Cells:
    """A copy of the table with `text` at `table[row][column]`."""
    cells = [list(line) for line in table]
    cells[row][column] = text
    return tuple(map(tuple, cells))


def default_row_names(name: Callable[[int], str], rows: kit.Lines) -> dict[str, str]:
    """The names that new rows can get, in the form of a grid's `translations`, so that they are translated."""
    # A new row skips the numbers that other rows' names have taken, so its own can reach twice the number of rows.
    return {text: text for text in map(name, range(1, 2 * rows.max_count))}


def reset_unless_dragged(slider: str, settings: AnySettings, earlier: AnySettings) -> AnySettings:
    """Reset a slider that has switched to another row or cell of its table, unless the same change also moved it."""
    was_dragged = settings.non_defaults.get(slider) != earlier.non_defaults[slider]
    return settings if was_dragged else settings.without(slider)
