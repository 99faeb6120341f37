"""Where a panel's axes stand in its box, once its title, legend and ticks have their room. All is in pixels."""

import math
from dataclasses import dataclass

from bayesviz.exports.figure.text import length
from bayesviz.kit.marks import Mark
from bayesviz.kit.panel import Axis, Panel

EM = 14
TITLE, LEGEND_ROW = 1.8 * EM, 1.4 * EM
SMALL = 0.9 * EM  # the type of ticks and legends
SWATCH = 46  # what Plotly gives a legend's entry besides its name


@dataclass(frozen=True)
class Area:
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class Place:
    panel: Panel
    area: Area  # within the axes
    heading: Area
    legend: list[list[Mark]]  # in rows

    @property
    def room_for_ticks(self) -> int:
        """How many fit along the x axis."""
        longest = max((length(text, SMALL) for text in _tick_texts(self.panel.x)), default=0)
        return max(int(self.area.width / (longest + EM)), 2)

    def along(self, pixels: float) -> float:
        """In the units of the x axis, unless that is logarithmic."""
        return pixels * (self.panel.x.high - self.panel.x.low) / self.area.width

    def up(self, pixels: float) -> float:
        return pixels * (self.panel.y.high - self.panel.y.low) / self.area.height

    def pixels(self, room: tuple[float, float]) -> tuple[float, float]:
        return abs(room[0] / self.along(1)), abs(room[1] / self.up(1))


def is_shown(axis: Axis) -> bool:
    return axis.ticks is None or bool(axis.ticks)


def _tick_texts(axis: Axis) -> list[str]:
    """Where Plotly picks them, its outermost will be about as long as these."""
    if axis.ticks is not None:
        return list(axis.ticks.values())
    decimals = min(max(math.ceil(math.log10(10 / abs(axis.high - axis.low))), 0), 12)
    return [f"{end:,.{decimals}f}" for end in (axis.low, axis.high)]


def _legend(panel: Panel, width: float) -> list[list[Mark]]:
    rows: list[list[Mark]] = []
    free = 0.0
    for mark in panel.marks:
        if panel.legend and mark.name:
            wanted = SWATCH + length(mark.name, SMALL)
            if wanted > free:
                rows.append([])
                free = width
            rows[-1].append(mark)
            free -= wanted
    return rows


def place(panel: Panel, box: Area) -> Place:
    x, y, x_ticks = panel.x, panel.y, _tick_texts(panel.x)
    left = max((length(text, SMALL) + 0.7 * EM for text in _tick_texts(y)), default=2) + (1.6 * EM if y.title else 0)
    right = min(max(length(x_ticks[-1], SMALL) / 2, EM), 3 * EM) if x_ticks else 2
    indent = min(left, 3 * EM)
    legend = _legend(panel, box.width - indent)
    top = (TITLE if panel.title else 0) + LEGEND_ROW * len(legend) + 0.2 * EM
    tick_lines = max((text.count("\n") + 1 for text in x_ticks), default=0)
    bottom = EM * (0.5 + 1.25 * tick_lines + (1.4 if x.title else 0))
    width, height = max(box.width - left - right, 10), max(box.height - top - bottom, 10)
    spare = 0.0
    if panel.square:
        shape = abs((x.high - x.low) / (y.high - y.low))
        spare = max(width - height * shape, 0) / 2
        width, height = min(width, height * shape), min(height, width / shape)
    widest = max((sum(SWATCH + length(mark.name, SMALL) for mark in row) for row in legend), default=0)
    widest = max(widest, length(panel.title, 1.1 * EM, bold=True))
    indent += min(max(box.width - indent - widest, 0), spare)
    area = Area(box.left + left + spare, box.top + top, width, height)
    return Place(panel, area, Area(box.left + indent, box.top, box.width - indent, top), legend)
