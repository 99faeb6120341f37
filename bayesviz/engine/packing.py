"""Serialises frames (a headline and its panels of marks) to bytes, which web/figure/unpack.js reads in the browser.

The bytes are compressed in zlib's format. They hold the length of a JSON header (4 bytes, little-endian), the header,
and the binary arrays that the header points into. A position is stored as a 16-bit integer, on a scale where an axis
runs from 0 to UNIT. A mark or axis that several frames share is stored once, so lessons need not say what changes.
"""

import json
import math
from base64 import b64encode
from collections.abc import Callable, Hashable, Iterable
from typing import Any

import numpy as np
from isal import isal_zlib

from bayesviz.arrays import Array
from bayesviz.engine.axis_layout import bottom_margin_em, end_labels, exponent_format, left_margin_em, tooltip_decimals
from bayesviz.kit.frame import Frame
from bayesviz.kit.marks import Counts, Dots, Handle, Influence, Mark, Values
from bayesviz.kit.panel import Axis, Panel
from bayesviz.language.languages import Language
from bayesviz.language.messages import translated, untranslated

UNIT = 8192  # With this scale, 16 bits reach four axis lengths either way, so a mark can run off the panel.
MAX_POSITION = 4 * UNIT - 1
NAN_POSITION = -4 * UNIT  # The lowest 16-bit integer stands for NaN.
MAX_UNPACKED_BYTES = 6 * 2**20  # This limits the browser's memory. Compressed, the frames are about a tenth as large.
MAX_INLINE_POSITIONS = 12  # Shorter arrays go into the header, because plain Python converts them faster than NumPy.
INFLUENCE_SCALE = Axis(0, 16)  # An Influence mark's `rises` (one point's influence on a curve) are packed on this axis.


class Packer:
    """Collects frames. The header lists each distinct mark, axis and panel style once, in `parts`."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._frames: dict[str, Any] = {}
        self._parts: dict[str, int] = {}  # the index of each part, by its JSON
        self._arrays: dict[bytes, int] = {}  # the offset of each array, by its bytes
        self._previous_parts: dict[Hashable, int] = {}
        self._current_parts: dict[Hashable, int] = {}
        self._offset = 0
        self.unpacked_bytes = 0  # an estimate of what the browser will hold

    def add(self, slider_value: str, frame: Frame) -> None:
        """Add the frame for one value of a slider. The value is given as a URL writes it."""
        self._previous_parts, self._current_parts = self._current_parts, {}
        panels = [self._pack_panel(panel) for panel in frame.panels]
        self._frames[slider_value] = vars(frame) | {"panels": panels}

    def finish(self) -> bytes:
        header = f'{{"frames":{self._to_json(self._frames)},"parts":[{",".join(self._parts)}]}}'.encode()
        content = b"".join([len(header).to_bytes(4, "little"), header, *self._arrays])
        return isal_zlib.compress(content)  # This takes a fifth of the time that zlib would.

    def _pack_panel(self, panel: Panel) -> dict[str, Any]:
        x, y = panel.x, panel.y
        scale = x.low, x.high, x.log, y.low, y.high, y.log
        style = {name: value for name, value in vars(panel).items() if name not in ("x", "y", "marks", "title")}
        return {
            "title": panel.title,
            "marks": [self._reuse_part((mark, *scale), self._mark_fields, mark, x, y) for mark in panel.marks],
            "style": self._add_part(style),
            "x": self._reuse_part(x, _axis_fields, x),
            "y": self._reuse_part(y, _axis_fields, y),
        }

    def _reuse_part(self, key: Hashable, get_fields: Callable[..., dict[str, Any]], *arguments: Any) -> int:
        """Return the index of a part, without serialising it again if the previous frame had the same object."""
        if key not in self._previous_parts:
            self._previous_parts[key] = self._add_part(get_fields(*arguments))
        self._current_parts[key] = self._previous_parts[key]
        return self._current_parts[key]

    def _mark_fields(self, mark: Mark, x: Axis, y: Axis) -> dict[str, Any]:
        fields: dict[str, Any] = {"kind": type(mark).__name__} | vars(mark)
        for name in fields.keys() & {"x", "x2", "y", "y2"}:
            fields[name] = self._pack_positions(fields[name], x if name[0] == "x" else y)
        if x.dates and isinstance(mark, Dots | Counts):  # A rounded position could give the wrong day.
            fractions = x.share(np.asarray(mark.x, float)).astype("<f8")
            fields["x"] = {"at": self._add_array(fractions.tobytes()), "length": len(fractions), "exact": True}
        if isinstance(mark, Influence):
            fields["rises"] = self._pack_positions(mark.rises, INFLUENCE_SCALE)
            fields["point"] = x.share(mark.point[0]), y.share(mark.point[1])
        if isinstance(mark, Handle):  # This is a place to click or drag. Its id and URL values stay untranslated.
            fields |= {
                "id": untranslated(mark.id),
                "sets": {name: untranslated(text) for name, text in mark.sets.items()},
            }
        if fields.get("fit_within"):  # the box into which a dot or a label shrinks
            max_width, max_height = fields["fit_within"]
            fields["fit_within"] = abs(max_width / (x.high - x.low)), abs(max_height / (y.high - y.low))
        for name, axis in ("across", x), ("up", y):  # the two directions in which a handle can be dragged
            if drag_range := fields.get(name):
                fields[name] = vars(drag_range) | {"scale": drag_range.scale / (axis.high - axis.low)}
        if (cells := fields.get("cells")) is not None:
            fields["cells"] = self._pack_cells(cells)
        return fields

    def _pack_cells(self, cells: Array) -> dict[str, Any]:
        """Run-length encode a raster: first the lengths of all runs, and then their values, in one byte each.

        A map of decision regions is mostly long runs. Compressing the raw cells would take twice as long and give
        50% more bytes.
        """
        flat = cells.ravel()
        is_edge = np.ones(len(flat) + 1, bool)
        is_edge[1:-1] = flat[1:] != flat[:-1]
        # A length must fit in a byte. Runs that also end with their row repeat more often, and so compress better.
        is_edge[:: min(cells.shape[1], 255)] = True
        edges = np.flatnonzero(is_edge)
        lengths = edges[1:] - edges[:-1]
        values = flat.take(edges[:-1])
        runs = lengths.astype(np.uint8).tobytes() + values.astype(np.uint8).tobytes()
        return {"at": self._add_array(runs, len(flat)), "runs": len(values), "shape": cells.shape}

    def _pack_positions(self, values: Values, axis: Axis) -> Any:
        if len(values) <= MAX_INLINE_POSITIONS:
            return [
                NAN_POSITION if math.isnan(v) else round(min(max(UNIT * axis.share(v), -MAX_POSITION), MAX_POSITION))
                for v in values
            ]
        positions = np.rint(UNIT * axis.share(np.asarray(values, float)))
        positions = np.maximum(np.minimum(positions, MAX_POSITION), -MAX_POSITION)
        deltas = np.fmax(positions, NAN_POSITION).astype("<i2")  # Unlike maximum, fmax replaces NaN.
        deltas[1:] = deltas[1:] - deltas[:-1]  # Small differences compress better than the positions themselves.
        return {"at": self._add_array(deltas.tobytes()), "length": len(deltas)}

    def _add_array(self, content: bytes, unpacked_size: int | None = None) -> int:
        if content not in self._arrays:
            self._arrays[content] = self._offset
            self._offset += len(content)
            self.unpacked_bytes += unpacked_size or len(content)
        return self._arrays[content]

    def _add_part(self, part: dict[str, Any]) -> int:
        if (text := self._to_json(part)) not in self._parts:
            self._parts[text] = len(self._parts)
            self.unpacked_bytes += len(text)
        return self._parts[text]

    def _to_json(self, content: Any) -> str:
        return _encoder.encode(translated(content, self._language))


def _axis_fields(axis: Axis) -> dict[str, Any]:
    ticks = None if axis.ticks is None else [(float(axis.share(value)), text) for value, text in axis.ticks.items()]
    return vars(axis) | {
        "low": float(axis.low),
        "high": float(axis.high),
        "ticks": ticks,
        "scale_id": axis.scale_id,
        "exponent_format": exponent_format(axis),
        "end_labels": end_labels(axis),
        "left_margin_em": left_margin_em(axis),
        "bottom_margin_em": bottom_margin_em(axis),
        "tooltip_decimals": tooltip_decimals(axis),
    }


_encoder = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False, default=float)


def pack(frames: Iterable[tuple[str, Frame]], language: Language) -> bytes:
    """Pack frames until the size limit is reached. Each comes with the slider value that it belongs to."""
    packer = Packer(language)
    for slider_value, frame in frames:
        packer.add(slider_value, frame)
        if packer.unpacked_bytes > MAX_UNPACKED_BYTES:
            break
    return packer.finish()


def pack_base64(frame: Frame, language: Language) -> str:
    return b64encode(pack([("", frame)], language)).decode()
