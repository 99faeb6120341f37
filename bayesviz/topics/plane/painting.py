"""A sample with the points that a visitor has added, moved and erased."""

from dataclasses import replace
from typing import Self

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.scaling import Scale
from bayesviz.data.painting import ADDED, Stroke, apply_strokes, by_row
from bayesviz.data.roles import respelt
from bayesviz.kit import plural, say
from bayesviz.topics.plane.dataset import Dataset
from bayesviz.topics.plane.sample import Sample, sampled
from bayesviz.topics.plane.world import generated


class Paintable(kit.Tabular):
    """Keeps a painting's meaning while the sample under it changes. A subclass declares `paint`."""

    paint: kit.Paint

    def unpainted(self) -> Dataset:
        raise NotImplementedError

    def columns(self) -> list[str]:
        """Those of a table that are in the picture."""
        raise NotImplementedError

    def seeds(self) -> tuple[int, ...]:
        """With other seeds, generated points are others."""
        raise NotImplementedError

    def after_change(self, earlier: Self) -> Self:
        """The pointer names a point by its place, which would tell of a file and miss once the sample moves."""
        if not self.paint or (self.paint == earlier.paint and self.unpainted() is earlier.unpainted()):
            return self
        data = earlier.unpainted()
        strokes = by_row(data.points, data.labels, self.paint, data.reach, data.numbering())
        if self.seeds() != earlier.seeds():
            strokes = [(tool, place) for tool, place in strokes if tool.isdigit()]  # the other points are gone
        if self.upload and self.reading != earlier.reading:
            strokes = self._reread(earlier, strokes)
        elif not self.upload:
            strokes = _keeping_classes(strokes, data, self.unpainted())
        return self.with_values(paint=tuple(strokes))

    def change_notice(self, requested: Self) -> str:
        """An edit is dropped if a new reading of the file leaves its row out, or holds it out for testing."""
        # The pointer names a point by its place, and may mean to take an earlier edit back.
        by_pointer = any(not tool.isdigit() and len(numbers) % 2 == 0 for tool, numbers in requested.paint)
        dropped = _edited_points(requested.paint) - _edited_points(self.paint)
        if not self.upload or by_pointer or dropped <= 0:
            return ""
        return plural(
            "{n} of your edits of points no longer fits the training data, and was dropped. Undo brings it back.",
            "{n} of your edits of points no longer fit the training data, and were dropped. Undo brings them back.",
            dropped,
        )

    def _reread(self, earlier: Self, strokes: list[Stroke]) -> list[Stroke]:
        """Read in another way, a file numbers its rows anew, and may put other columns on the map."""
        now, then = ([list(each.uploaded()).index(name) for name in each.columns()] for each in (self, earlier))
        old, new = earlier.unpainted(), self.unpainted()
        if now != then:
            return []
        places = dict(zip(old.numbering().tolist(), old.points.tolist(), strict=True))
        classes = (respelt(name, new.names) for name in old.names)
        brushes = {str(i): str(new.names.index(name)) for i, name in enumerate(classes) if name is not None}
        by_place = [
            (brushes[tool], numbers) if tool in brushes else (tool, (*places[numbers[0]], *numbers[1:]))
            for tool, numbers in strokes
            if tool in brushes or (not tool.isdigit() and numbers[0] in places)
        ]
        if old.plane.timeline and new.plane.timeline:
            by_place = [(tool, _redated(place, old.plane.timeline, new.plane.timeline)) for tool, place in by_place]
        return by_row(
            new.points, new.labels, tuple(by_place), (new.reach[0] / 1e9, new.reach[1] / 1e9), new.numbering()
        )


def _edited_points(strokes: tuple[Stroke, ...]) -> int:
    rows = {numbers[0] for tool, numbers in strokes if not tool.isdigit()}
    return len(rows) + sum(tool.isdigit() for tool, _ in strokes)


def _redated(places: tuple[float, ...], old: kit.Timeline, new: kit.Timeline) -> tuple[float, ...]:
    """Pairs of x and y keep their dates when the first date, from which x counts, has become another."""
    return tuple(value if i % 2 else float(new.x(old.moment(value))) for i, value in enumerate(places))


def _keeping_classes(strokes: list[Stroke], old: Dataset, new: Dataset) -> list[Stroke]:
    """A moved point whose row now has another class becomes an added point of the class that it had."""
    before, now = (dict(zip(data.numbering().tolist(), data.labels.tolist(), strict=True)) for data in (old, new))
    changed = {row for row in before.keys() & now.keys() if before[row] != now[row]}
    kept: list[Stroke] = []
    for tool, numbers in strokes:
        if tool == "m" and numbers[0] in changed:
            kept += [("e", numbers[:1]), (str(before[numbers[0]]), numbers[1:])]
        else:
            kept.append((tool, numbers))
    # A link with more strokes could not be read, and the whole painting would be lost.
    return kept if len(kept) <= kit.MAX_STROKES else strokes


class Painted(Sample, Paintable):
    paint = kit.Paint(say("Paint"), (), brushes=lambda s: s.unpainted().names)

    def unpainted(self) -> Dataset:
        return sampled(self.only(Sample))

    def after_change(self, earlier: Self) -> Self:
        """A default that grows with the points, as k's does, would jump under the brush."""
        settings = Paintable.after_change(self.relabelled(earlier), earlier)
        if self.without("paint").key != earlier.without("paint").key:
            return settings
        counts = [name for name, control in self.controls.items() if isinstance(control, kit.Count)]
        return settings.with_values(
            **{name: getattr(earlier, name) for name in counts if getattr(settings, name) > getattr(earlier, name)}
        )

    def columns(self) -> list[str]:
        return [self.x, self.y, self.label]

    def seeds(self) -> tuple[int, ...]:
        return (self.seed, self.population) if generated(self) else ()


def dataset(settings: Painted) -> Dataset:
    return _painted(settings) if settings.paint else settings.unpainted()


@kit.remember
def _painted(settings: Painted) -> Dataset:
    data, strokes = settings.unpainted(), settings.paint
    if any(tool.isdigit() and int(tool) >= len(data.names) for tool, _ in strokes):
        raise kit.InputError(say("A painted point has a class that this data lacks. Undo it, or clear the painting."))
    points, labels, numbers = apply_strokes(data.points, data.labels, data.numbering(), strokes, data.reach)
    is_drawn = np.isin(numbers, data.numbering()[data.shown]) | (numbers == ADDED)
    rows = "" if data.held is None else ", rows=np.flatnonzero(~held)"
    size = plural("With the painting, {n:,} point trains.", "With the painting, {n:,} points train.", len(points))
    return replace(
        data,
        points=points,
        labels=labels,
        drawn=np.flatnonzero(is_drawn),
        note=kit.sentences(data.note, size) if data.note else "",
        scale=Scale.of(points) if data.scale and len(points) else None,
        script=f"{data.script}\nX, y = bv.paint(X, y, {list(strokes)!r}, reach={data.reach!r}{rows})",
    )
