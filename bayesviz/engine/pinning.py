"""Decides how a pinned result is drawn. The Pin button keeps a result in the picture, to compare later ones with."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bayesviz.kit.frame import Frame
from bayesviz.kit.marks import Boxes, Dots, Line, Mark
from bayesviz.kit.output_checks import check_frame

OPACITY = 0.6
MAX_LINE_WIDTH_EM = 0.12


def pinned_outlines(frame: Frame) -> Frame:
    """Return the frame with only the outlines of its marks, ready to be drawn over another frame."""
    check_frame(frame)
    return Frame(frame.headline, [replace(panel, marks=list(_outlines(panel.marks))) for panel in frame.panels])


def _outlines(marks: Sequence[Mark]) -> Iterator[Mark]:
    """Lines and bars become dashed, and a single dot becomes hollow. Other marks would only clutter the picture."""
    for mark in marks:
        if isinstance(mark, Line) and mark.width:
            yield replace(mark, name="", dashed=True, opacity=OPACITY, fill=0, width=min(mark.width, MAX_LINE_WIDTH_EM))
        elif isinstance(mark, Dots) and len(mark.x) == 1:
            yield replace(mark, name="", hollow=True, opacity=1)
        elif isinstance(mark, Boxes) and mark.tone != "faint":  # A box in the faint colour is a bar's background.
            part = mark.part or mark.tone  # A slide hides marks by this name, so the outline keeps that of its bar.
            yield replace(mark, name="", dashed=True, opacity=OPACITY, hollow=True, tone="muted", part=part)
