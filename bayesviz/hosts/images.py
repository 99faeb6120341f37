"""Renders Plotly figures as SVG, PNG or PDF with Kaleido, Plotly's exporter, which uses a headless browser."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import plotly.graph_objects as go

from bayesviz.errors import InputError
from bayesviz.exports.figure import SLIDE_SIZE_PX
from bayesviz.language.messages import say

PNG_WIDTH_PIXELS = 1920
SCALE_BY_SUFFIX = {".svg": 1, ".png": PNG_WIDTH_PIXELS / SLIDE_SIZE_PX[0], ".pdf": 1}


def render_images(figures: Sequence[go.Figure], suffix: str) -> list[bytes]:
    try:
        import kaleido
        from kaleido.errors import ChromeNotFoundError
    except ImportError:
        raise InputError(
            say(
                "Writing {suffix} needs Kaleido, which is Plotly’s exporter. Install it with: {command}",
                suffix=suffix,
                command='pip install "kaleido>=1.3"',
            )
        ) from None
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}{suffix}") for number in range(len(figures))]
        specs = [
            {"fig": figure, "path": path, "opts": {"format": suffix[1:], "scale": SCALE_BY_SUFFIX[suffix]}}
            for figure, path in zip(figures, paths, strict=True)
        ]
        try:
            # MathJax would be fetched from the network, and no figure of ours needs it.
            kaleido.write_fig_from_object_sync(specs, kopts={"mathjax": False}, cancel_on_error=True)
        except ChromeNotFoundError:
            raise InputError(
                say(
                    "Writing {suffix} needs Chrome or Chromium. Install one, or run: {command}",
                    suffix=suffix,
                    command="plotly_get_chrome",
                )
            ) from None
        return [path.read_bytes() for path in paths]
