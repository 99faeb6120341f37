"""Escapes text for Plotly, and measures it so that it can be shortened or wrapped."""

from bisect import bisect
from contextlib import suppress
from functools import cache, lru_cache
from unicodedata import east_asian_width

from PIL import ImageFont

from bayesviz.exports.figure.dimensions import SIZES

FONT_FAMILY = "Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
REGULAR_FONT_FILES = "Arial.ttf", "arial.ttf", "LiberationSans-Regular.ttf", "DejaVuSans.ttf"
BOLD_FONT_FILES = "Arial Bold.ttf", "arialbd.ttf", "LiberationSans-Bold.ttf", "DejaVuSans-Bold.ttf"
MEASURING_FONT_PX = 100
WIDTH_SAFETY_FACTOR = 1.04  # A browser may draw a text slightly wider than it is measured here.
CHINESE_CLOSING_PUNCTUATION = "，。、；：！？）"
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "$": "&#36;"})


def escape(text: str) -> str:
    """Keep Plotly from reading HTML tags, entities, $…$ or %{…} in the text."""
    lines = ("".join(c if c.isprintable() else " " for c in line) for line in text.split("\n"))
    return "<br>".join(line.translate(_ENTITIES).replace("%{", "&#37;{") for line in lines)


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for file in BOLD_FONT_FILES if bold else REGULAR_FONT_FILES:
        with suppress(OSError):
            return ImageFont.truetype(file, MEASURING_FONT_PX)
    return ImageFont.load_default(MEASURING_FONT_PX)


@lru_cache(4_000)
def _width_in_ems(character: str, bold: bool) -> float:
    if east_asian_width(character) in ("W", "F"):  # wide or full-width
        return 1  # Chinese is drawn in another font, in which every character is square.
    return _font(bold).getlength(character) / MEASURING_FONT_PX


def text_width(text: str, font_size: float, bold: bool = False) -> float:
    """Return the width in pixels, in the font that a browser on this computer would use."""
    ems = max(sum(_width_in_ems(character, bold) for character in line) for line in text.split("\n"))
    return WIDTH_SAFETY_FACTOR * font_size * ems


def fit_text(text: str, font_size: float, width: float, bold: bool = False) -> tuple[str, float]:
    """Return the text and font size that fit the width. The font shrinks first, and then the text is cut short."""
    if (full_width := text_width(text, font_size, bold)) <= width:
        return text, font_size
    font_size = max(font_size * width / full_width, min(font_size, SIZES.MIN_FONT_PX))
    if text_width(text, font_size, bold) <= width + 1:
        return text, font_size
    # Find by bisection the longest start of the text that fits together with an ellipsis.
    length = bisect(range(1, len(text)), width, key=lambda end: text_width(f"{text[:end]}…", font_size, bold))
    return f"{text[: max(length, 1)]}…", font_size


def wrap_text(text: str, font_size: float, width: float) -> list[str]:
    """Break lines at spaces. Chinese may break between any two characters, except before closing punctuation."""
    lines = [""]
    for character in " ".join(text.split()):
        line = lines.pop()
        before, space, after = (line + character).rpartition(" ")
        if text_width(line + character, font_size) <= width:
            lines.append(line + character)
        elif character in CHINESE_CLOSING_PUNCTUATION:
            lines += [line[:-1], line[-1:] + character]
        elif space and east_asian_width(character) != "W":
            lines += [before, after]
        else:
            lines += [line, character]
    return [line for line in lines if line]
