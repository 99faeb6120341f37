"""Frames as bytes. A mark that several frames share is sent once, so lessons need not say what moves.

Deflated: the length of a JSON header (4 bytes, little-endian), the header, and the arrays that it points into.
Positions become whole numbers, with a panel running from 0 to UNIT. The frontend's `unpack.js` is the other half.
"""

import json
import math
from base64 import b64encode
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from isal import isal_zlib

from bayesviz.arrays import Array
from bayesviz.kit.marks import Counts, Dots, Handle, Mark, Pull, Values
from bayesviz.kit.panel import Axis, Panel
from bayesviz.kit.scene import Frame
from bayesviz.language.languages import Language
from bayesviz.language.messages import translated, untranslated

UNIT = 8192
FURTHEST = 4 * UNIT - 1
GAP = -4 * UNIT  # stands for NaN
BYTES = 6 * 2**20  # as the browser holds them; about a tenth of that is sent
SHARES = Axis(0, 16)  # on which a pull's shares are packed
FEW = 12  # up to this many positions go in the header, which is quicker than NumPy


class Packer:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._frames: dict[str, Any] = {}
        self._parts: dict[str, int] = {}
        self._arrays: dict[bytes, int] = {}
        self._previous: dict[tuple[Any, ...], int] = {}
        self._current: dict[tuple[Any, ...], int] = {}
        self._offset = self.size = 0

    def add(self, stop: str, frame: Frame) -> None:
        self._previous, self._current = self._current, {}
        panels = [self._panel(panel) for panel in frame.panels]
        self._frames[stop] = vars(frame) | {"panels": panels}

    def finish(self) -> bytes:
        header = f'{{"frames":{self._json(self._frames)},"parts":[{",".join(self._parts)}]}}'.encode()
        content = b"".join([len(header).to_bytes(4, "little"), header, *self._arrays])
        return isal_zlib.compress(content)  # zlib's format, in a fifth of its time

    def _panel(self, panel: Panel) -> dict[str, Any]:
        style = {name: value for name, value in vars(panel).items() if name not in ("x", "y", "marks", "title")}
        return {
            "title": panel.title,
            "marks": [self._mark(mark, panel.x, panel.y) for mark in panel.marks],
            "style": self._part(style),
            "x": self._axis(panel.x),
            "y": self._axis(panel.y),
        }

    def _shared(self, key: tuple[Any, ...], fields: Callable[[], dict[str, Any]]) -> int:
        """What the frame before had too is not written out again."""
        if key not in self._previous:
            self._previous[key] = self._part(fields())
        self._current[key] = self._previous[key]
        return self._current[key]

    def _axis(self, axis: Axis) -> int:
        return self._shared((axis,), lambda: _axis_fields(axis))

    def _mark(self, mark: Mark, x: Axis, y: Axis) -> int:
        return self._shared((mark, x.low, x.high, x.log, y.low, y.high, y.log), lambda: self._mark_fields(mark, x, y))

    def _mark_fields(self, mark: Mark, x: Axis, y: Axis) -> dict[str, Any]:
        fields: dict[str, Any] = {"kind": type(mark).__name__} | vars(mark)
        for name in fields.keys() & {"x", "x2", "y", "y2"}:
            fields[name] = self._positions(fields[name], x if name[0] == "x" else y)
        if x.dates and isinstance(mark, Dots | Counts):  # Rounded to a pixel, a point would tell the wrong day.
            shares = x.share(np.asarray(mark.x, float)).astype("<f8")
            fields["x"] = {"at": self._array(shares.tobytes()), "length": len(shares), "exact": True}
        if isinstance(mark, Pull):
            fields["shares"] = self._positions(mark.shares, SHARES)
            fields["point"] = x.share(mark.point[0]), y.share(mark.point[1])
        if isinstance(mark, Handle):
            fields |= {
                "id": untranslated(mark.id),
                "sets": {name: untranslated(text) for name, text in mark.sets.items()},
            }
        if room := fields.get("room"):
            fields["room"] = abs(room[0] / (x.high - x.low)), abs(room[1] / (y.high - y.low))
        for name, axis in ("across", x), ("up", y):
            if track := fields.get(name):
                fields[name] = vars(track) | {"scale": track.scale / (axis.high - axis.low)}
        if (cells := fields.get("cells")) is not None:
            fields["cells"] = self._cells(cells)
        return fields

    def _cells(self, cells: Array) -> dict[str, Any]:
        """Runs of equal cells: first all their lengths, then all their values, in a byte each.

        A map is mostly long runs, and deflating it whole takes twice the time and gives half as many bytes again.
        """
        flat = cells.ravel()
        is_edge = np.ones(len(flat) + 1, bool)
        is_edge[1:-1] = flat[1:] != flat[:-1]
        # A length must fit in a byte. Runs that also end with their row repeat more often, and so deflate better.
        is_edge[:: min(cells.shape[1], 255)] = True
        edges = np.flatnonzero(is_edge)
        lengths, values = edges[1:] - edges[:-1], flat.take(edges[:-1])
        runs = lengths.astype(np.uint8).tobytes() + values.astype(np.uint8).tobytes()
        return {"at": self._array(runs, len(flat)), "runs": len(values), "shape": cells.shape}

    def _positions(self, values: Values, axis: Axis) -> Any:
        if len(values) <= FEW:
            return [
                GAP if math.isnan(v) else round(min(max(UNIT * axis.share(v), -FURTHEST), FURTHEST)) for v in values
            ]
        places = np.rint(UNIT * axis.share(np.asarray(values, float)))
        places = np.maximum(np.minimum(places, FURTHEST), -FURTHEST)
        steps = np.fmax(places, GAP).astype("<i2")  # Unlike maximum, fmax replaces NaN.
        steps[1:] = steps[1:] - steps[:-1]  # small steps deflate better than positions
        return {"at": self._array(steps.tobytes()), "length": len(steps)}

    def _array(self, content: bytes, unpacked_size: int | None = None) -> int:
        if content not in self._arrays:
            self._arrays[content] = self._offset
            self._offset += len(content)
            self.size += unpacked_size or len(content)
        return self._arrays[content]

    def _part(self, part: dict[str, Any]) -> int:
        if (text := self._json(part)) not in self._parts:
            self._parts[text] = len(self._parts)
            self.size += len(text)
        return self._parts[text]

    def _json(self, content: Any) -> str:
        return _encoder.encode(translated(content, self._language))


def _axis_fields(axis: Axis) -> dict[str, Any]:
    ticks = None if axis.ticks is None else [(float(axis.share(at)), text) for at, text in axis.ticks.items()]
    return vars(axis) | {"low": float(axis.low), "high": float(axis.high), "ticks": ticks}


_encoder = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False, default=float)


def pack(frames: Iterable[tuple[str, Frame]], language: Language) -> bytes:
    """Each frame under its slider's stop, for as long as they fit."""
    packer = Packer(language)
    for stop, frame in frames:
        packer.add(stop, frame)
        if packer.size > BYTES:
            break
    return packer.finish()


def encoded(frame: Frame, language: Language) -> str:
    return b64encode(pack([("", frame)], language)).decode()
