"""Painting: the visitor adds, moves and erases points on the picture, and the URL records each edit as a stroke.

A stroke is a tool with its numbers. The tool is a class number that adds a point, "m" to move one, or "e" to erase one.
The browser names the point to move or erase by its coordinates. The server rewrites such a stroke to name the point's
row, because coordinates would put a file's values into the URL, and would match no point in a new sample.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from bayesviz.arrays import Array
from bayesviz.data.categories import find_class
from bayesviz.data.painting import (
    ADDED_ROW,
    ERASE,
    MOVE,
    Stroke,
    allowed_lengths,
    apply_strokes,
    selects_by_row,
    simplify_strokes,
)
from bayesviz.errors import InputError, LessonError
from bayesviz.frontend import protocol
from bayesviz.kit.cells import read_cells, write_cells
from bayesviz.kit.columns import column_controls, read_columns
from bayesviz.kit.controls import Control
from bayesviz.kit.data_source import data_of
from bayesviz.kit.list_controls import read_coordinates
from bayesviz.kit.marks import Dots
from bayesviz.kit.palette import SHAPES, class_tone
from bayesviz.kit.panel import Axis
from bayesviz.kit.settings import Settings
from bayesviz.kit.timeline import Timeline
from bayesviz.language.messages import plural, say
from bayesviz.language.number_parsing import whole_number

Strokes = tuple[Stroke, ...]
MAX_STROKES = 500  # At most half of the strokes may add points, which leaves room to move and erase.
MARGIN = 0.15  # The axes of a table's points leave this share of their range free at each end, to paint on.


@dataclass(frozen=True, eq=False)
class PointSet:
    """Points in the plane that can be painted on. Each label is a position in `classes`."""

    xy: Array
    labels: Array
    classes: tuple[str, ...]
    limits: tuple[tuple[float, float], tuple[float, float]]  # the ends of the x axis and of the y axis
    rows: Array  # Strokes name the points by these numbers. An added point has ADDED_ROW.
    columns: tuple[str, ...] = ()  # the table's columns for x, y and any label
    timeline: Timeline | None = None  # given if x stands for dates
    note: str = ""

    @property
    def x(self) -> Array:
        return self.xy[:, 0]

    @property
    def y(self) -> Array:
        return self.xy[:, 1]

    @property
    def is_added(self) -> Array:
        return self.rows == ADDED_ROW

    @property
    def tolerance(self) -> tuple[float, float]:
        """How near a stroke must come to a point, along x and along y, in order to move or erase it."""
        (left, right), (bottom, top) = self.limits
        return (right - left) / 100, (top - bottom) / 100

    def painted(self, strokes: Strokes) -> Self:
        """Return the points after the strokes. The limits stay, so that the axes hold still under the brush."""
        has_classes = len(self.classes) > 1
        if has_classes and any(tool.isdigit() and int(tool) >= len(self.classes) for tool, _ in strokes):
            raise InputError(say("A painted point has a class that this data lacks. Undo it, or clear the painting."))
        xy, labels, rows = apply_strokes(self.xy, self.labels, self.rows, strokes, self.tolerance)
        return replace(self, xy=xy, labels=labels if has_classes else np.zeros_like(labels), rows=rows)

    def axes(self) -> tuple[Axis, Axis]:
        x_title, y_title, *_ = *self.columns, "x", "y"
        return Axis(*self.limits[0], x_title), Axis(*self.limits[1], y_title)

    def dots(self) -> list[Dots]:
        """Return a mark for each class, with dots that the visitor can drag."""
        return [
            Dots(*self.xy[self.labels == label].T, tone=class_tone(label), shape=SHAPES[label], name=name, movable=True)
            for label, name in enumerate(self.classes)
        ]


def _table_points(settings: Settings) -> PointSet:
    """Return a table's points. The first two chosen number columns are x and y, and a label column the class."""
    table, note = read_columns(settings)
    # The table's columns are named after the controls that choose them.
    labels = [name for name in table if column_controls(settings)[name].is_label][:1]
    axes = [name for name in table if not column_controls(settings)[name].is_label][:2]
    if len(axes) < 2:
        raise LessonError(say("To paint on a table, declare two of kit.number_column, or give kit.Paint its points."))
    xy = table[axes].to_numpy()
    codes, names = pd.factorize(table[labels[0]], sort=True) if labels else (np.zeros(len(xy), int), [say("points")])
    low, high = xy.min(axis=0), xy.max(axis=0)
    # A constant column gets a margin of 1. Huge values get enough margin for the two ends to differ as floats.
    margin = np.maximum(np.where(high > low, MARGIN * (high - low), 1), 1e-9 * np.abs(high))
    x_limits, y_limits = zip((low - margin).tolist(), (high + margin).tolist(), strict=True)
    classes = tuple(map(data_of(settings).display_name, names))
    columns = tuple(map(settings.value_of, axes + labels))
    return PointSet(xy, codes, classes, (x_limits, y_limits), np.arange(len(xy)), columns, note=note)


@dataclass(eq=False)
class Paint(Control[Strokes]):
    """The strokes that the visitor has made on a panel with `clickable=True`, in order.

    `points` gives the unpainted points, by default from the data source. There is a brush for each of their classes,
    unless `brushes` names others. Without brushes, one tool both adds and drags points. `seeds` gives the values, such
    as a random seed, whose change replaces generated points with unrelated ones.
    """

    default: Strokes = ()
    _: KW_ONLY
    points: Callable[[Any], PointSet] = _table_points
    brushes: Callable[[Any], Sequence[str]] | None = None
    seeds: Callable[[Any], object] = lambda settings: ()

    def read(self, text: str) -> Strokes:
        strokes = read_cells(text) if text else ()
        if len(strokes) > MAX_STROKES:
            raise InputError(say("A link holds at most {most} painted changes. Undo or clear some.", most=MAX_STROKES))
        for tool, *numbers in strokes:
            if not re.fullmatch("[0-7em]", tool) or len(numbers) not in allowed_lengths(tool):
                raise InputError(say("A painted change is class_x_y, e_row to erase, or m_row_x_y to move."))
        return tuple((tool, _read_numbers(cells)) for tool, *cells in strokes)

    def write(self, value: Strokes) -> str:
        return write_cells(tuple((tool, *map(repr, numbers)) for tool, numbers in value))

    def in_words(self, settings: Any) -> str:
        strokes = getattr(settings, self.name)
        if _selects_by_coordinates(strokes):
            return plural(
                "{n:,} change, with where the erased or moved points stood",
                "{n:,} changes, with where the erased or moved points stood",
                len(strokes),
            )
        return plural("{n:,} change", "{n:,} changes", len(strokes))

    def widget(self, settings: Any) -> protocol.Widget:
        classes = self.brushes(settings) if self.brushes else self.points(settings).classes
        return {
            "kind": "paint",
            "brushes": list(classes) if len(classes) > 1 else [],
            "max_edits": MAX_STROKES,
            "max_edits_message": say("A painting holds {most} changes. Undo or clear some.", most=MAX_STROKES),
            "max_points_message": say("A painting holds {most} points. Erase some first.", most=MAX_STROKES // 2),
        }

    def after_change(self, settings: Settings, earlier: Settings) -> Settings:
        """Rewrite the strokes to name points by row, and adapt them if the unpainted points have changed."""
        painting = settings.value_of(self.name)
        if not painting or (painting == earlier.value_of(self.name) and self.points(settings) is self.points(earlier)):
            return settings
        old = self.points(earlier)
        strokes = simplify_strokes(old.xy, old.labels, old.rows, painting, old.tolerance)
        if self.seeds(settings) != self.seeds(earlier):  # The points that were moved or erased are gone.
            strokes = [(tool, numbers) for tool, numbers in strokes if tool.isdigit()]
        if not settings.upload:  # The data is built in.
            strokes = _keep_classes(strokes, old, self.points(settings))
        elif (file := data_of(settings).file).options != (old_file := data_of(earlier).file).options:
            old_names = list(old_file.table)
            names = list(file.table)
            new = self.points(settings)
            has_same_columns = list(map(old_names.index, old.columns)) == list(map(names.index, new.columns))
            strokes = _renumber(strokes, old, new) if has_same_columns else []
        return settings.with_values(**{self.name: tuple(strokes)})

    def change_notice(self, settings: Settings, requested: Settings) -> str:
        """Tell of edits that were dropped because the file, as it is read now, has no training rows for them."""
        wanted = requested.value_of(self.name)
        dropped = _count_edited_points(wanted) - _count_edited_points(settings.value_of(self.name))
        # A stroke that has just come from the browser may be meant to take an earlier edit back.
        if not settings.upload or _selects_by_coordinates(wanted) or dropped <= 0:
            return ""
        return plural(
            "{n} of your edits of points no longer fits the training data, and was dropped. Undo brings it back.",
            "{n} of your edits of points no longer fit the training data, and were dropped. Undo brings them back.",
            dropped,
        )


def paint_controls(settings: Settings) -> list[Paint]:
    return [control for control in settings.controls.values() if isinstance(control, Paint)]


def painted_points(settings: Settings) -> PointSet:
    """Return the points of the settings' `Paint` control, as the visitor has left them."""
    (control,) = paint_controls(settings)
    return control.points(settings).painted(settings.value_of(control.name))


def _read_numbers(cells: Sequence[str]) -> tuple[float, ...]:
    """Read the numbers of a stroke. Coordinates come in pairs, so an odd count begins with a row."""
    if len(cells) % 2:
        return whole_number(cells[0], say("A row")), *read_coordinates(cells[1:])
    return read_coordinates(cells)


def _selects_by_coordinates(strokes: Strokes) -> bool:
    """Tell whether any stroke names the point that it moves or erases by coordinates, and not by row."""
    return any(not tool.isdigit() and not selects_by_row(tool, numbers) for tool, numbers in strokes)


def _count_edited_points(strokes: Strokes) -> int:
    rows = {numbers[0] for tool, numbers in strokes if not tool.isdigit()}
    return len(rows) + sum(tool.isdigit() for tool, _ in strokes)


def _renumber(strokes: list[Stroke], old: PointSet, new: PointSet) -> list[Stroke]:
    """Find the edited points again by their coordinates, as a file that is read differently has other row numbers."""
    coordinates = dict(zip(old.rows.tolist(), old.xy.tolist(), strict=True))
    classes = (find_class(name, new.classes) for name in old.classes)
    new_tools = {str(label): str(new.classes.index(name)) for label, name in enumerate(classes) if name is not None}
    located = [
        (new_tools[tool], numbers) if tool in new_tools else (tool, (*coordinates[numbers[0]], *numbers[1:]))
        for tool, numbers in strokes
        if tool in new_tools or (not tool.isdigit() and numbers[0] in coordinates)
    ]
    if old.timeline and new.timeline:
        located = [(tool, _keep_dates(numbers, old.timeline, new.timeline)) for tool, numbers in located]
    tolerance = new.tolerance[0] / 1e9, new.tolerance[1] / 1e9  # Only the very same point may match, not a neighbour.
    return simplify_strokes(new.xy, new.labels, new.rows, tuple(located), tolerance)


def _keep_dates(pairs: tuple[float, ...], old: Timeline, new: Timeline) -> tuple[float, ...]:
    """Convert the x in pairs of x and y to a timeline that may count from another first date."""
    return tuple(value if i % 2 else float(new.x(old.moment(value))) for i, value in enumerate(pairs))


def _keep_classes(strokes: list[Stroke], old: PointSet, new: PointSet) -> list[Stroke]:
    """Replace a moved point whose row now has another class with an added point of the class that it had."""
    before, now = (dict(zip(points.rows.tolist(), points.labels.tolist(), strict=True)) for points in (old, new))
    changed = {row for row in before.keys() & now.keys() if before[row] != now[row]}
    kept: list[Stroke] = []
    for tool, numbers in strokes:
        if tool == MOVE and numbers[0] in changed:
            kept += [(ERASE, numbers[:1]), (str(before[numbers[0]]), numbers[1:])]
        else:
            kept.append((tool, numbers))
    # A URL with more strokes could not be read, and the whole painting would be lost.
    return kept if len(kept) <= MAX_STROKES else strokes
