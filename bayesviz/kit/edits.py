"""Tracing an edit of a grid (an editable table), so that settings which name its rows and columns can follow them."""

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
    """The position from 0 that each data row and each column had before an edit, or None if it is new."""

    rows: list[int | None]
    columns: list[int | None]


def trace_edit(grid: str, earlier: Settings, later: Settings) -> Origins:
    """Trace the grid with this name from the earlier settings to the later ones.

    The browser reports what was done in the grid itself. A table that was set by a button, or by a click or drag in the
    picture, comes without a report, and is compared with the earlier one.
    """
    (old_header, *old_rows), (header, *rows) = getattr(earlier, grid), getattr(later, grid)
    report = earlier.grid_edits.get(grid)
    if report and (len(report["rows"]), len(report["columns"])) == (len(rows), len(header)):
        return Origins(
            _known_positions(report["rows"], len(old_rows)), _known_positions(report["columns"], len(old_header))
        )
    if len({row[0] for row in old_rows}) == len(old_rows):  # The first cells are enough to tell the rows apart.
        old_rows, rows = [row[0] for row in old_rows], [row[0] for row in rows]
    return Origins(_guess_origins(old_rows, rows), _guess_origins(old_header, header))


def changed_after_edit(setting: str, grid: str, earlier: Settings) -> bool:
    """Tell whether a setting was changed after the last edit of a grid, if one request brings both changes."""
    report = earlier.grid_edits.get(grid)
    return report is not None and setting in report.get("changed_after", ())


def adopt_translation(
    grid: str, translations: Mapping[str, str], earlier: Settings, later: Settings
) -> tuple[Settings, Settings]:
    """Rewrite both settings as if the grid's example had always had the `translations` in which the visitor saw it.

    The first edit of a translated example makes those words the table's own. That renames all its rows and
    columns at once, so other settings are adjusted to the renaming first, and to the edit itself afterwards.
    """
    if grid not in earlier.controls or not resolve(earlier.controls[grid].when, earlier):
        return earlier, later
    # The same request may change other settings too, and those still name rows and columns by the untranslated words.
    unedited = type(earlier)(later.non_defaults, later.upload).without(grid)
    if grid in earlier.non_defaults:
        unedited = unedited.with_values(**{grid: earlier.non_defaults[grid]})
    later_values = _translate_grid(grid, translations, unedited).non_defaults | {grid: getattr(later, grid)}
    return _translate_grid(grid, translations, earlier), type(later)(later_values, later.upload)


def _translate_grid(grid: str, translations: Mapping[str, str], settings: Settings) -> Settings:
    renamed = settings.with_values(**{grid: translate_cells(getattr(settings, grid), translations)})
    with suppress(InputError):  # Nothing can be adjusted to a table that cannot be read.
        renamed = (
            settings.with_translated_names(translations)
            .with_values(**{grid: getattr(renamed, grid)})
            .after_change(settings)
        )
    return renamed


def _known_positions(positions: Sequence[int | None], size: int) -> list[int | None]:
    """Mark positions past the end as new. They belong to rows that a button added just before the edit."""
    return [position if position in range(size) else None for position in positions]


def _guess_origins(before: Sequence[Any], after: Sequence[Any]) -> list[int | None]:
    """Guess the origins from the contents, assuming that items are added only at the end."""
    positions: list[int | None] = []
    removed = 0
    for position, item in enumerate(after):
        # An old item that differs counts as removed, until that accounts for the shorter list, and then as edited.
        while removed < len(before) - len(after) and item != before[position + removed]:
            removed += 1
        positions.append(position + removed if position < len(before) else None)
    return positions


def name_new_rows(table: Cells, before: Cells, name: Callable[[int], str]) -> Cells:
    """Give each new row a name of its own, if its name is blank, or is taken in any of the app's languages."""
    rows = list(table[: len(before)])
    for row in table[len(before) :]:
        taken = {"", *(each[0] for each in rows)}
        names = chain(row[:1], map(name, count(len(rows))))
        free_names = (each for each in names if taken.isdisjoint(in_every_language(each)))
        rows.append((next(free_names), *row[1:]))
    return tuple(rows)
