"""Tracing an edit of a table, so that settings which refer to its rows and columns can follow them."""

from collections.abc import Callable, Sequence
from itertools import chain, count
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


def row_origins(before: Cells, after: Cells) -> list[int | None]:
    """Of the rows under the header, where rows go by the name in their first cell."""
    return origins(*([row[0] for row in table[1:]] for table in (before, after)))


def with_own_names(table: Cells, before: Cells, name: Callable[[int], str]) -> Cells:
    """The editor adds a row as a copy of the last. This gives each new row a name of its own."""
    rows = list(table[: len(before)])
    for row in table[len(before) :]:
        taken = [each[0] for each in rows]
        spare = (each for each in chain(row[:1], map(name, count(len(rows)))) if each not in taken)
        rows.append((next(spare), *row[1:]))
    return tuple(rows)
