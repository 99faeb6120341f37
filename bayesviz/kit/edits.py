"""Tracing an edit of a table, so that settings which refer to its rows and columns can follow them."""

from collections.abc import Sequence
from typing import Any


def origins(before: Sequence[Any], after: Sequence[Any]) -> list[int | None]:
    """Where each row or column stood before, and None for a new one. The editor adds only at the end."""
    places: list[int | None] = []
    removed = 0
    for position, item in enumerate(after):
        while removed < len(before) - len(after) and item != before[position + removed]:
            removed += 1
        places.append(position + removed if position < len(before) else None)
    return places
