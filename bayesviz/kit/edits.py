"""Tracing an edit of a table, so that settings which refer to its rows and columns can follow them."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from bayesviz.kit.cells import Cells


def origins(before: Sequence[Any], after: Sequence[Any]) -> list[int | None]:
    """Where each row or column stood before, and None for a new one. The editor adds only at the end."""
    places: list[int | None] = []
    removed = 0
    for position, item in enumerate(after):
        while removed < len(before) - len(after) and item != before[position + removed]:
            removed += 1
        places.append(position + removed if position < len(before) else None)
    return places


def with_own_name(table: Cells, before: Cells, name: Callable[[int], str]) -> Cells:
    """The editor adds a row as a copy of the last. Where rows go by their first cell, this gives it another."""
    *rows, last = table
    taken = [row[0] for row in rows]
    if len(table) <= len(before) or last[0] not in taken:
        return table
    spare = next(each for number in count(len(rows)) if (each := name(number)) not in taken)
    return *rows, (spare, *last[1:])
