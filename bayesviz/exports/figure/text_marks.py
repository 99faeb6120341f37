"""Turns heatmap numbers, point counts and running text, which Plotly cannot arrange, into labels, lines and boxes.

The arrangement depends on the font and on the size in pixels, so the browser works it out for itself, in
web/figure/text-layout.js. A test checks that the two agree.
"""

from collections.abc import Sequence

import numpy as np

from bayesviz.exports.figure.dimensions import EM_PX, SIZES
from bayesviz.exports.figure.layout import Area, PanelLayout
from bayesviz.exports.figure.text import text_width
from bayesviz.kit.marks import Boxes, Counts, Dots, Labels, Line, Mark, Words


def fit_cells(texts: Sequence[str], max_size: float, width: float, height: float) -> tuple[list[list[str]], float]:
    """Return each cell's lines, and one font size for all cells. A fraction takes two lines if the cells are tall."""
    two_line_size = height / SIZES.FRACTION_HEIGHT_EM
    cells = [text.split("/") if two_line_size > SIZES.MIN_FONT_PX else [text] for text in texts]
    widest = max((text_width(line, 1) for lines in cells for line in lines), default=1)
    return cells, min(max_size, width / widest, max(two_line_size, SIZES.MIN_FONT_PX))


def cell_marks(mark: Labels, layout: PanelLayout) -> list[Mark]:
    """Return the numbers of a heatmap and the bars of its fractions, or nothing if they would be too small to read."""
    cells, size = fit_cells(mark.texts, mark.size * EM_PX, *layout.size_in_pixels(mark.fit_within or (1, 1)))
    if size < SIZES.MIN_CELL_FONT_PX or not cells:
        return []
    labels, bar_points = [], []
    half_bar = SIZES.FRACTION_BAR_EM * size / 2
    for (x, y), lines in zip(layout.to_pixels(mark.x, mark.y), cells, strict=True):
        for row, line in enumerate(lines):
            labels.append((x, y + SIZES.FRACTION_LINE_HEIGHT_EM * size * (row - (len(lines) - 1) / 2), line))
        if len(lines) > 1:
            bar_points += [(x - half_bar, y), (x + half_bar, y), (np.nan, np.nan)]
    xs, ys, texts = zip(*labels, strict=True)
    return [
        Labels(*layout.from_pixels(xs, ys), texts, size=size / EM_PX, tone=mark.tone, bold=mark.bold),
        Line(*layout.from_pixels(*np.reshape(bar_points, (-1, 2)).T), tone=mark.tone, width=0.06),
    ]


def count_labels(mark: Counts, layout: PanelLayout) -> Labels:
    """Label each place where several points coincide with their number, unless it would overlap an earlier label.

    The label stands at the upper right. It counts each class separately if that longer text covers no other dot.
    """
    panel, area = layout.panel, layout.area
    size = max(SIZES.COUNT_FONT_EM * EM_PX * panel.scale, SIZES.MIN_FONT_PX)
    height = SIZES.COUNT_HEIGHT_EM * size
    clearance = SIZES.COUNT_CLEARANCE_PX
    points = layout.to_pixels(mark.x, mark.y)
    movable = [each for each in panel.marks if isinstance(each, Dots) and each.movable]
    dots = np.vstack([points, *(layout.to_pixels(each.x, each.y) for each in movable)])
    visible = np.flatnonzero(((points >= 0) & (points <= (area.width, area.height))).all(axis=1)).tolist()
    is_crowded = len(visible) * SIZES.MIN_COUNT_AREA_SQUARE_EM * size**2 > area.width * area.height
    labels: list[tuple[float, float, float, str]] = []  # Each has its left edge, right edge, vertical middle and text.
    for i in [] if is_crowded else visible:
        x, y = dots[(dots != points[i]).any(axis=1)].T  # all the dots that stand elsewhere
        total = mark.texts[i]
        for text in filter(None, (mark.by_class[i], total)):
            width = text_width(text, size, bold=True)
            left = min(points[i, 0] + SIZES.COUNT_OFFSET_EM * size, area.width - width)
            right = left + width
            middle = max(points[i, 1] - height, size / 2)
            covers_dot = ((x > left - clearance) & (x < right + clearance) & (abs(y - middle) < size)).any()
            overlaps = any(left < end and start < right and abs(middle - at) < height for start, end, at, _ in labels)
            if not overlaps and (text == total or not covers_dot):
                labels.append((left, right, middle, text))
                break
    lefts, _, middles, texts = zip(*labels, strict=True) if labels else [()] * 4
    return Labels(*layout.from_pixels(lefts, middles), texts, size=size / EM_PX, align="left", bold=True, halo=True)


def flow_words(mark: Words, size: float, area: Area) -> tuple[list[tuple[float, float, float]], float]:
    """Return the left edge, top edge and width of each word's box, and the font size, which shrinks until all fit."""
    left, top, boxes = 0.0, 0.0, []
    for text, caption in zip(mark.texts, mark.captions, strict=True):
        content_width = max(text_width(text, size), text_width(caption, SIZES.WORD_CAPTION_FONT_EM * size))
        width = min(content_width + SIZES.WORD_PADDING_EM * size, area.width)
        if left + width > area.width:
            left = 0
            top = top + (SIZES.WORD_ROW_HEIGHT_EM + SIZES.WORD_GAP_EM) * size
        boxes.append((left, top, width))
        left += width + SIZES.WORD_GAP_EM * size
    if size > SIZES.MIN_FONT_PX and top + SIZES.WORD_ROW_HEIGHT_EM * size > area.height:
        return flow_words(mark, SIZES.WORD_SHRINK_FACTOR * size, area)
    return boxes, size


def word_marks(mark: Words, layout: PanelLayout) -> list[Mark]:
    """Return running text as a coloured box for each word, the words, and the numbers under them."""
    boxes, size = flow_words(mark, SIZES.MAX_WORD_FONT_EM * EM_PX, layout.area)
    left, top, width = np.reshape(boxes, (-1, 3)).T
    centre = left + width / 2
    height = SIZES.WORD_BOX_HEIGHT_EM * size
    corners = zip(*layout.from_pixels(left, top + height), *layout.from_pixels(left + width, top), strict=True)
    backgrounds = [
        Boxes([x], [x2], [y], [y2], tone=tone, opacity=opacity)
        for (x, y, x2, y2), tone, opacity in zip(corners, mark.tones, mark.opacities, strict=True)
    ]
    x_axis, y_axis = layout.panel.x, layout.panel.y
    whole_panel = x_axis.high - x_axis.low, y_axis.high - y_axis.low
    caption_positions = layout.from_pixels(centre, top + SIZES.WORD_CAPTION_OFFSET_EM * size)
    return [
        *backgrounds,
        Labels(*layout.from_pixels(centre, top + height / 2), mark.texts, size=size / EM_PX, fit_within=whole_panel),
        Labels(*caption_positions, mark.captions, size=SIZES.WORD_CAPTION_FONT_EM * size / EM_PX, tone="muted"),
    ]
