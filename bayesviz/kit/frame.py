"""A frame is a lesson's picture at one choice of settings. It is made of panels, each of which is one chart."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from bayesviz.kit.panel import Panel, laid_out

# The fields of a frame, panel, axis or mark (a line, dots and so on) that hold text for people to read.
TEXT_FIELDS = {
    "headline",
    "note",
    "reason",
    "title",
    "ticks",
    "name",
    "texts",
    "captions",
    "tooltips",
    "letter",
    "says",
}


@dataclass(frozen=True)
class Frame:
    """The picture for one set of settings: a headline, the panels, and a note under them."""

    headline: str
    panels: Sequence[Panel] = ()
    note: str = ""
    reason: str = ""  # explains what was clicked in the picture; where space is short, it replaces the note
    is_error: bool = False  # There is no result, and the headline says why. Any panels are there to be edited.

    def __post_init__(self) -> None:
        with suppress(AttributeError, TypeError):  # `check_frame` has a clearer message for malformed panels.
            object.__setattr__(self, "panels", laid_out(self.panels))

    @property
    def is_worth_showing(self) -> bool:
        """Whether it shows a result, or at least a panel on which the visitor can add points."""
        return any(panel.clickable or not self.is_error for panel in self.panels)

    def texts(self) -> list[Any]:
        """The value of each text field of the frame, and of its panels, axes and marks."""
        parts = [self, *(part for panel in self.panels for part in (panel, panel.x, panel.y, *panel.marks))]
        return [value for part in parts for name, value in vars(part).items() if name in TEXT_FIELDS]
