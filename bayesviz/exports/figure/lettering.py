"""Marks of text that have to be arranged before Plotly can write them, as simpler marks."""

import numpy as np

from bayesviz.arrays import Array
from bayesviz.exports.figure.places import EM, Place
from bayesviz.exports.figure.text import SMALLEST, length
from bayesviz.kit.marks import Boxes, Counts, Dots, Labels, Line, Mark, Words

COUNT_ROOM = 14  # With less than this many square lines of text for each count, the counts would bury the points.


def cells(mark: Labels, place: Place) -> list[Mark]:
    """All in one size, which the widest decides. A fraction is stacked where the cells are tall enough."""
    width, height = place.pixels(mark.room or (1, 1))
    terms = [text.split("/") if height > 2.4 * SMALLEST else [text] for text in mark.texts]
    widest = max((length(term, 1) for each in terms for term in each), default=1)
    size = min(mark.size * EM, width / widest, max(height / 2.4, SMALLEST))
    if size < SMALLEST - 1:
        return []
    xs, ys, texts, rules_x, rules_y = [], [], [], [], []
    for x, y, lines in zip(mark.x, mark.y, terms, strict=True):
        for number, line in enumerate(lines):
            xs.append(x)
            ys.append(y - place.up(1.15 * size * (number - (len(lines) - 1) / 2)))
            texts.append(line)
        if len(lines) > 1:
            rules_x += [x - place.along(0.6 * size), x + place.along(0.6 * size), np.nan]
            rules_y += [y, y, np.nan]
    rules = Line(rules_x, rules_y, tone=mark.tone, width=0.06)
    return [Labels(xs, ys, texts, size=size / EM, tone=mark.tone, bold=mark.bold), rules]


def counts(mark: Counts, place: Place) -> Labels:
    """The counts that can be read, chosen much as the frontend's `counts.js` chooses them."""
    panel, area = place.panel, place.area
    size = max(0.7 * EM * panel.scale, SMALLEST)

    def pixels(each: Counts | Dots) -> Array:
        return np.c_[panel.x.share(np.asarray(each.x)), panel.y.share(np.asarray(each.y))] * (area.width, area.height)

    places = pixels(mark)
    dots = np.vstack([places, *(pixels(each) for each in panel.marks if isinstance(each, Dots) and each.movable)])
    in_view = np.flatnonzero(((places >= 0) & (places <= (area.width, area.height))).all(axis=1)).tolist()
    is_crowded = len(in_view) * COUNT_ROOM * size**2 > area.width * area.height
    texts: dict[int, str] = {}
    for i in [] if is_crowded else in_view:
        right, up = (dots - places[i])[(dots != places[i]).any(axis=1)].T
        reach = length(mark.by_class[i], size, bold=True) + size
        is_blocked = ((right > -size / 2) & (right < reach) & (up > -size) & (up < 2 * size)).any()
        text = mark.by_class[i] if mark.by_class[i] and not is_blocked else mark.texts[i]
        if not any(_overlap(text, other, places[j] - places[i], size) for j, other in texts.items()):
            texts[i] = text
    xs, ys = [mark.x[i] for i in texts], [mark.y[i] for i in texts]
    nudge = 0.2 * size / EM, 0.8 * size / EM
    return Labels(xs, ys, list(texts.values()), size=size / EM, align="left", nudge=nudge, bold=True, halo=True)


def _overlap(text: str, other: str, offset: Array, size: float) -> bool:
    """Whether two bold texts overlap, if the other starts at this offset from the first."""
    right, up = offset
    return bool(abs(up) < 0.8 * size and -length(other, size, bold=True) < right < length(text, size, bold=True))


def _flow(mark: Words, size: float, width: float) -> list[tuple[float, float, float]]:
    """Each word's left, top and width."""
    left, top, spots = 0.0, 0.0, []
    for text, figure in zip(mark.texts, mark.figures, strict=True):
        wanted = min(max(length(text, size), length(figure, 0.6 * size)) + 0.6 * size, width)
        if left + wanted > width:
            left, top = 0, top + 2.5 * size
        spots.append((left, top, wanted))
        left += wanted + 0.2 * size
    return spots


def words(mark: Words, place: Place) -> list[Mark]:
    size, area = 1.9 * EM, place.area
    while mark.texts and size > SMALLEST and _flow(mark, size, area.width)[-1][1] + 2.3 * size > area.height:
        size *= 0.88
    tints: list[Mark] = []
    middles, tops = [], []
    for (left, top, width), tone, tint in zip(_flow(mark, size, area.width), mark.tones, mark.tints, strict=True):
        x, y = place.panel.x.low + place.along(left), place.panel.y.high - place.up(top)
        tints.append(Boxes([x], [x + place.along(width)], [y - place.up(1.5 * size)], [y], tone=tone, opacity=tint))
        middles.append(x + place.along(width / 2))
        tops.append(y)
    room = place.along(area.width), place.up(area.height)
    return [
        *tints,
        Labels(middles, np.subtract(tops, place.up(0.75 * size)), mark.texts, size=size / EM, room=room),
        Labels(middles, np.subtract(tops, place.up(1.95 * size)), mark.figures, size=0.6 * size / EM, tone="muted"),
    ]
