"""A lecturer's note as HTML: emphasis, lists and maths. Anyone can write one into a link, so it can do no more."""

import re
from collections.abc import Sequence
from typing import Any
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.dollarmath.index import math_inline_dollar

from bayesviz.engine.markup import in_pieces, mathml_row
from bayesviz.frontend import protocol
from bayesviz.language.messages import quoted, say, sentences

# Where a backslash turns markup into plain text. The frontend's `link/plain.js` has the same, for what browsers keep.
_MARKUP = re.compile(r"(?=[\\*_$])|^[ \t]*(?:(?=[-+](?:[ \t]|$))|[0-9]+(?=[.)](?:[ \t]|$)))", re.MULTILINE)
_PRODUCT = re.compile(r"(?<=[0-9A-Za-z)])\*(?=[0-9A-Za-z(])")
_STARS = re.compile(r"\*+")
_NO_PRICE = re.compile(r"\$\$?(\\[A-Za-z]|[\^_]|[A-Za-z]\$)")  # a command, a script or a lone letter
_maths_among_digits = math_inline_dollar(allow_space=False, allow_digits=True, allow_double=True)

# With these, a short formula can grow beyond any memory.
_EXPANDING = re.compile(r"\\(def|(re)?newcommand|newenvironment|DeclareMathOperator|sideset)")
# Of any other environment, the converter would run the rows together.
_ENVIRONMENT = re.compile(r"\\begin\s*\{(?!(align|array|cases|split|(small|[pbBvV])?matrix)\*?\})")
_RESPELLED = {
    r"(?<!\\)%": r"\\%",  # or else the rest would be dropped as a comment
    r"\\arg(?![A-Za-z])": r"\\operatorname{arg}",
    r"(\\begin|\\end)\{aligned\}": r"\1{align*}",
}
_OPERANDS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "munder": 2, "mover": 2, "msubsup": 3, "munderover": 3}
_TAGS = {
    *_OPERANDS,
    *("mi", "mn", "mo", "mtext", "mspace", "mrow", "msqrt", "mstyle", "mpadded", "mphantom", "menclose"),
    *("mtable", "mtr", "mtd"),
}
_ATTRIBUTES = {
    *("accent", "fence", "form", "largeop", "movablelimits", "separator", "stretchy", "symmetric", "minsize"),
    *("maxsize", "lspace", "rspace", "width", "height", "depth", "linethickness", "displaystyle"),
    *("scriptlevel", "mathcolor", "mathsize", "mathvariant", "columnalign", "columnlines", "columnspacing"),
    *("rowlines", "rowspacing", "notation"),
}


def escaped(text: str) -> str:
    """A note that reads exactly as this plain text does."""
    return _MARKUP.sub(r"\g<0>\\", re.sub(r"\r\n?", "\n", text))


def _is_sound(element: Element) -> bool:
    unknown_command = element.tag == "mi" and re.match(r"\\.", element.text or "")
    whole = len(element) == _OPERANDS.get(element.tag, len(element))
    # A browser shows no stroke through a cancelled term, which would then read as if it counted.
    shown = element.get("notation", "box") == "box"
    return element.tag in _TAGS and element.attrib.keys() <= _ATTRIBUTES and whole and shown and not unknown_command


def _maths(latex: str) -> Markup | None:
    for pattern, spelling in _RESPELLED.items():
        latex = re.sub(pattern, spelling, latex)
    bare = re.sub(r"\\.", "", latex)
    if _EXPANDING.search(latex) or _ENVIRONMENT.search(latex) or bare.count("{") != bare.count("}"):
        return None
    try:
        row = mathml_row(latex)
        return in_pieces(row) if len(row) and all(map(_is_sound, row.iter())) else None
    except Exception:  # the converter's errors share no base class, and some are Python's own
        return None


def _formula(_: Any, tokens: Sequence[Token], at: int, __: Any, found: dict[str, Any]) -> str:
    token = tokens[at]
    if maths := _maths(token.content):
        kind = "formula" if token.markup == "$$" else "maths"
        return f'<span class="{kind}">{maths}</span>'
    found["unread"].append(typed := token.markup + token.content + token.markup)
    return f"<code>{escape(typed)}</code>"


def _line_break(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    """A displayed formula has a line of its own already."""
    return "" if any(token.markup == "$$" for token in tokens[max(at - 1, 0) : at + 2]) else "<br>"


def _product(state: StateInline, silent: bool) -> bool:
    """As emphasis, 2*3*4 would read 234."""
    if not _PRODUCT.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _unspaced_emphasis(state: StateInline, silent: bool) -> bool:
    """Markdown wants a space outside **注意：**, but Chinese and Japanese are written without any."""
    if not (stars := _STARS.match(state.src, state.pos, state.posMax)):
        return False
    before = state.src[stars.start() - 1] if stars.start() else " "
    after = state.src[stars.end()] if stars.end() < state.posMax else " "
    if not any(east_asian_width(each) in ("W", "F", "H") for each in (before, after)):
        return False
    if not emphasis.tokenize(state, silent):
        return False
    for star in state.delimiters[-len(stars[0]) :]:
        star.open, star.close = not after.isspace(), not before.isspace()
    return True


def _evident_maths(state: StateInline, silent: bool) -> bool:
    """A digit beside a dollar sign mostly makes a price, but not in 10$^3$."""
    return bool(_NO_PRICE.match(state.src, state.pos)) and _maths_among_digits(state, silent)


_reader = MarkdownIt("zero").enable(["emphasis", "escape", "newline", "list"])
_reader.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True).disable("math_block")
_reader.inline.ruler.before("emphasis", "product", _product)
_reader.inline.ruler.before("emphasis", "unspaced_emphasis", _unspaced_emphasis)
_reader.inline.ruler.after("math_inline", "evident_maths", _evident_maths)
_reader.add_render_rule("math_inline", _formula)
_reader.add_render_rule("math_inline_double", _formula)
_reader.add_render_rule("softbreak", _line_break)
_reader.add_render_rule("hardbreak", _line_break)


def rendered(note: str) -> protocol.Note:
    unread: list[str] = []
    html = _reader.render(note, {"unread": unread}).strip()
    faults = (
        say("{formula} is not LaTeX that a note can show, so it stands as it was typed.", formula=quoted(formula))
        for formula in unread
    )
    return {"html": html, "fault": sentences(*faults)}
