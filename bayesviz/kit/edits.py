"""Tracing an edit of a table, so that settings which refer to its rows and columns can follow them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

from bayesviz.errors import InputError
from bayesviz.kit.cells import Cells, translate_cells
from bayesviz.kit.controls import resolve
from bayesviz.kit.settings import Settings
from bayesviz.language.messages import in_every_language


@dataclass(frozen=True)
class Origins:
    """Where each row under the header, and each column, stood before an edit: from 0, or None if it is new."""

    rows: list[int | None]
    columns: list[int | None]


def trace_edit(grid: str, earlier: Settings, later: Settings) -> Origins:
    """Trace the grid with this name from the earlier settings to the later ones.

    The browser reports what was done in the grid itself. A table that a button or a handle has set comes without a
    report, and is compared with the earlier one.
    """
    (old_header, *old_rows), (header, *rows) = getattr(earlier, grid), getattr(later, grid)
    edit = earlier.grid_edits.get(grid)
    if edit and (len(edit["rows"]), len(edit["columns"])) == (len(rows), len(header)):
        return Origins(_within(edit["rows"], len(old_rows)), _within(edit["columns"], len(old_header)))
    if len({row[0] for row in old_rows}) == len(old_rows):  # the first cells tell the rows apart
        old_rows, rows = [row[0] for row in old_rows], [row[0] for row in rows]
    return Origins(_compared(old_rows, rows), _compared(old_header, header))


def changed_after_edit(setting: str, grid: str, earlier: Settings) -> bool:
    """Whether the visitor changed this setting after their last edit of the grid, where one request brings both."""
    edit = earlier.grid_edits.get(grid)
    return edit is not None and setting in edit.get("changed_after", ())


def in_shown_words(
    grid: str, words: Mapping[str, str], earlier: Settings, later: Settings
) -> tuple[Settings, Settings]:
    """Both settings as if the example in this grid had always had the `words` in which the visitor saw it.

    The first edit of a translated example makes those words the table's own. That renames all of them at once, and
    is followed apart from the edit itself.
    """
    if grid not in earlier.controls or not resolve(earlier.controls[grid].when, earlier):
        return earlier, later
    # The later settings may hold other changes, made before the reply and so still in the example's words.
    unedited = type(earlier)(later.chosen, later.upload).without(grid)
    if grid in earlier.chosen:
        unedited = unedited.with_values(**{grid: earlier.chosen[grid]})
    chosen = _renamed(grid, words, unedited).chosen | {grid: getattr(later, grid)}
    return _renamed(grid, words, earlier), type(later)(chosen, later.upload)


def _renamed(grid: str, words: Mapping[str, str], settings: Settings) -> Settings:
    renamed = settings.with_values(**{grid: translate_cells(getattr(settings, grid), words)})
    with suppress(InputError):  # a table that cannot be read has nothing to follow
        renamed = (
            settings.with_translated_names(words).with_values(**{grid: getattr(renamed, grid)}).after_change(settings)
        )
    return renamed


def _within(places: Sequence[int | None], size: int) -> list[int | None]:
    """A place past the end is that of a row which a button added just before the edit."""
    return [place if place in range(size) else None for place in places]


def _compared(before: Sequence[Any], after: Sequence[Any]) -> list[int | None]:
    """Guess the origins from the contents, taking it that items are added only at the end."""
    places: list[int | None] = []
    removed = 0
    for position, item in enumerate(after):
        while removed < len(before) - len(after) and item != before[position + removed]:
            removed += 1
        places.append(position + removed if position < len(before) else None)
    return places


def name_new_rows(table: Cells, before: Cells, name: Callable[[int], str]) -> Cells:
    """Give each new row a name of its own, if its name is blank or taken."""
    rows = list(table[: len(before)])
    for row in table[len(before) :]:
        taken = {"", *(each[0] for each in rows)}
        names = chain(row[:1], map(name, count(len(rows))))
        spare = (each for each in names if taken.isdisjoint(in_every_language(each)))
        rows.append((next(spare), *row[1:]))
    return tuple(rows)
