"""Renders a lecturer's note, which is written in a small subset of Markdown, as HTML.

Anyone can put a note into a link, so a note may contain only emphasis, lists and LaTeX formulas.
"""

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

from bayesviz.engine.markup import mathml_row, split_at_operators
from bayesviz.frontend import protocol
from bayesviz.language.messages import quoted, say, sentences

# This matches each position where a backslash must go to turn markup into plain text. The frontend has the same
# pattern in `teaching/markdown.js`, for notes that a browser has stored.
_MARKUP = re.compile(r"(?=[\\*_$])|^[ \t]*(?:(?=[-+](?:[ \t]|$))|[0-9]+(?=[.)](?:[ \t]|$)))", re.MULTILINE)
_MULTIPLICATION_STAR = re.compile(r"(?<=[0-9A-Za-z)])\*(?=[0-9A-Za-z(])")
_STARS = re.compile(r"\*+")
_CLEARLY_MATHS = re.compile(r"\$\$?(\\[A-Za-z]|[\^_]|[A-Za-z]\$)")  # A command, ^, _ or a lone letter follows the $.
_parse_maths_beside_digits = math_inline_dollar(allow_space=False, allow_digits=True, allow_double=True)

# These commands are refused, because with them a short formula can expand until it fills the memory.
_MACROS = re.compile(r"\\(def|(re)?newcommand|newenvironment|DeclareMathOperator|sideset)")
# The converter to MathML would run the rows of any other LaTeX environment together.
_UNSUPPORTED_ENVIRONMENT = re.compile(r"\\begin\s*\{(?!(align|array|cases|split|(small|[pbBvV])?matrix)\*?\})")
_LATEX_REWRITES = {
    r"(?<!\\)%": r"\\%",  # Otherwise the rest of the formula would be dropped as a comment.
    r"\\arg(?![A-Za-z])": r"\\operatorname{arg}",
    r"(\\begin|\\end)\{aligned\}": r"\1{align*}",
}
_OPERAND_COUNTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "munder": 2, "mover": 2, "msubsup": 3, "munderover": 3}
_ALLOWED_TAGS = {
    *_OPERAND_COUNTS,
    *("mi", "mn", "mo", "mtext", "mspace", "mrow", "msqrt", "mstyle", "mpadded", "mphantom", "menclose"),
    *("mtable", "mtr", "mtd"),
}
_ALLOWED_ATTRIBUTES = {
    *("accent", "fence", "form", "largeop", "movablelimits", "separator", "stretchy", "symmetric", "minsize"),
    *("maxsize", "lspace", "rspace", "width", "height", "depth", "linethickness", "displaystyle"),
    *("scriptlevel", "mathcolor", "mathsize", "mathvariant", "columnalign", "columnlines", "columnspacing"),
    *("rowlines", "rowspacing", "notation"),
}


def escape_markdown(text: str) -> str:
    """Escape plain text, so that it looks exactly the same when it is rendered as a note."""
    return _MARKUP.sub(r"\g<0>\\", re.sub(r"\r\n?", "\n", text))


def _is_allowed(element: Element) -> bool:
    """Tell whether an element of MathML is well formed, and safe to put on a page."""
    unknown_command = element.tag == "mi" and re.match(r"\\.", element.text or "")
    has_operands = len(element) == _OPERAND_COUNTS.get(element.tag, len(element))
    # Only a box is allowed. Browsers draw no stroke for \cancel, so a cancelled term would seem to count.
    is_supported = element.get("notation", "box") == "box"
    return (
        element.tag in _ALLOWED_TAGS
        and element.attrib.keys() <= _ALLOWED_ATTRIBUTES
        and has_operands
        and is_supported
        and not unknown_command
    )


def _to_mathml(latex: str) -> Markup | None:
    """Convert a formula to MathML, or return None if it is invalid or uses anything that is not allowed."""
    for pattern, replacement in _LATEX_REWRITES.items():
        latex = re.sub(pattern, replacement, latex)
    unescaped = re.sub(r"\\.", "", latex)
    if _MACROS.search(latex) or _UNSUPPORTED_ENVIRONMENT.search(latex) or unescaped.count("{") != unescaped.count("}"):
        return None
    try:
        row = mathml_row(latex)
        return split_at_operators(row) if len(row) and all(map(_is_allowed, row.iter())) else None
    except Exception:  # The converter's errors have no common base class, and some are Python's built-in ones.
        return None


def _render_formula(_: Any, tokens: Sequence[Token], index: int, __: Any, environment: dict[str, Any]) -> str:
    token = tokens[index]
    if maths := _to_mathml(token.content):
        css_class = "formula" if token.markup == "$$" else "maths"  # on a line of its own, or within the text
        return f'<span class="{css_class}">{maths}</span>'
    environment["invalid_formulas"].append(source := token.markup + token.content + token.markup)
    return f"<code>{escape(source)}</code>"


def _render_line_break(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    """A line break next to a displayed formula is dropped, since the formula is on its own line already."""
    return "" if any(token.markup == "$$" for token in tokens[max(index - 1, 0) : index + 2]) else "<br>"


def _parse_product(state: StateInline, silent: bool) -> bool:
    """Keep the stars of a product as text. If they were read as emphasis, 2*3*4 would be shown as 234."""
    if not _MULTIPLICATION_STAR.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _parse_unspaced_emphasis(state: StateInline, silent: bool) -> bool:
    """Markdown needs a space outside **注意：**, but Chinese and Japanese are written without spaces."""
    if not (stars := _STARS.match(state.src, state.pos, state.posMax)):
        return False
    before = state.src[stars.start() - 1] if stars.start() else " "
    after = state.src[stars.end()] if stars.end() < state.posMax else " "
    if not any(east_asian_width(each) in ("W", "F", "H") for each in (before, after)):  # wide, full or half width
        return False
    if not emphasis.tokenize(state, silent):
        return False
    for star in state.delimiters[-len(stars[0]) :]:
        star.open, star.close = not after.isspace(), not before.isspace()
    return True


def _parse_clear_maths(state: StateInline, silent: bool) -> bool:
    """A dollar sign beside a digit usually means a price. This accepts the cases that clearly do not, like 10$^3$."""
    return bool(_CLEARLY_MATHS.match(state.src, state.pos)) and _parse_maths_beside_digits(state, silent)


_markdown = MarkdownIt("zero").enable(["emphasis", "escape", "newline", "list"])
_markdown.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True).disable("math_block")
_markdown.inline.ruler.before("emphasis", "product", _parse_product)
_markdown.inline.ruler.before("emphasis", "unspaced_emphasis", _parse_unspaced_emphasis)
_markdown.inline.ruler.after("math_inline", "clear_maths", _parse_clear_maths)
_markdown.add_render_rule("math_inline", _render_formula)
_markdown.add_render_rule("math_inline_double", _render_formula)
_markdown.add_render_rule("softbreak", _render_line_break)
_markdown.add_render_rule("hardbreak", _render_line_break)


def render_note(note: str) -> protocol.Note:
    invalid_formulas: list[str] = []
    html = _markdown.render(note, {"invalid_formulas": invalid_formulas}).strip()
    warnings = (
        say("{formula} is not LaTeX that a note can show, so it stands as it was typed.", formula=quoted(formula))
        for formula in invalid_formulas
    )
    return {"html": html, "warning": sentences(*warnings)}
