r"""Formulas between dollar signs in a lesson's text, such as $\lambda$ or $\sigma^2$, become Unicode: λ, σ².

Plain Unicode text can be drawn everywhere: on a canvas, by Plotly, in a table and in every export.
"""

import re
import unicodedata
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from functools import lru_cache
from html import unescape
from itertools import chain, pairwise
from typing import Any, TypeVar
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from bayesviz.cache import remember
from bayesviz.errors import InputError

T = TypeVar("T")

# As in Pandoc, a formula has no space just inside its dollar signs and no digit just after them. That leaves prices
# alone, as in "$5 or $10". Nor may a closing bracket follow the first $, as in "cost ($) and price ($)".
FORMULA = re.compile(r"(?<!\\)\$(?![\s$)\],])([^$]*[^\s$\\])\$(?!\d)")
SUPERSCRIPTS = dict(zip("0123456789+−=()inkTx′*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿᵏᵀˣ′*", strict=True))
SUBSCRIPTS = dict(zip("0123456789+−=()ijkmntx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₘₙₜₓ", strict=True))
COMBINING_ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303", "→": "\u20d7", "˙": "\u0307"}
SPACED_OPERATORS = set("=<>≤≥≈≠∼~∝∣∈→±×·⋅+−")
FUNCTIONS = ("log", "ln", "exp", "sin", "cos", "max", "min")
# These fields hold code, identifiers or the values of URL parameters, where a dollar sign must stay.
NOT_PROSE = {"latex", "script", "id", "sets", "changes_on_click", "query", "stops"}


def typeset_for(settings: Any, content: T) -> T:
    """As `typeset`, for content that may quote the visitor, whose own text must stay as it was written.

    A finished string does not tell who wrote which part. So nothing is changed if the visitor has used a dollar sign,
    either in the settings or in an uploaded file.
    """
    result = typeset(content)
    return content if result is not content and _has_dollar_sign(settings) else result


def _has_dollar_sign(settings: Any) -> bool:
    if any("$" in text for text in settings.query.values()):
        return True
    return bool(settings.upload) and _file_has_dollar_sign(settings.data)


@remember
def _file_has_dollar_sign(data: Any) -> bool:
    """Cached, because this is asked for each position of a slider, and the file may have 100,000 rows."""
    with suppress(InputError):
        table = data.table
        words = table.select_dtypes(exclude=["number", "datetime"])
        return any("$" in str(word) for word in chain(table.columns, *(words[name].unique() for name in words)))
    return True  # The message about an unreadable file may quote it.


def typeset(content: T) -> T:
    """Turn each formula into Unicode, in a string or in nested lists, dicts and dataclasses.

    Whatever has no formula is returned as the same object.
    """
    result: Any = content
    if isinstance(content, str):
        if "$" in content and FORMULA.search(content):
            result = FORMULA.sub(lambda found: as_unicode(found[1]) or found[0], content)
    elif isinstance(content, list | tuple):
        items = [typeset(item) for item in content]
        if any(new is not old for new, old in zip(items, content, strict=True)):
            result = items
    elif isinstance(content, dict):
        if (values := typeset(old := list(content.values()))) is not old:
            result = dict(zip(content, values, strict=True))
    elif is_dataclass(content) and not isinstance(content, type):
        prose = {each.name: getattr(content, each.name) for each in fields(content) if each.name not in NOT_PROSE}
        if (changes := typeset(prose)) is not prose:
            result = replace(content, **changes)
    return result


@lru_cache(2_000)
def as_unicode(latex: str) -> str | None:
    """The formula on one line of plain text, or None if it is not valid LaTeX."""
    # LaTeX ignores spaces, and would read the minus in 1.2e-5 as a subtraction.
    latex = re.sub(r"\d(?:\.\d+)?e-\d+", r"\\text{\g<0>}", latex.replace(", ", r",\ "))
    try:
        text = " ".join(_text(convert_to_element(latex)).split())
    except Exception:  # latex2mathml's errors have no common base class.
        return None
    return None if "\\" in text else text  # An unknown command keeps its backslash.


def _text(element: Element) -> str:
    """One element of MathML as text."""
    parts = [_text(child) for child in element]
    if (  # A compound base of a power needs brackets, unless it has them already.
        element.tag == "msup"
        and element[0].tag in ("mfrac", "mrow", "msqrt")
        and not re.fullmatch(r"\([^()]*\)", parts[0])
    ):
        parts[0] = _bracketed(parts[0])
    match element.tag, parts:
        case "mfrac", [top, bottom] if element.get("linethickness") == "0":  # the inside of \binom
            return f"{top} choose {bottom}"
        case "mfrac", [top, bottom]:
            return f"{_bracketed(top)}/{_bracketed(bottom)}"
        case "msqrt", _:
            return "√" + _bracketed("".join(parts))
        case "mroot", [base, degree]:
            return f"{_bracketed(base)}^(1/{_bracketed(degree)})"
        case "mover", [base, accent] if accent.strip() in COMBINING_ACCENTS:
            return unicodedata.normalize("NFC", base + COMBINING_ACCENTS[accent.strip()])
        case "msup" | "mover", [base, above]:
            return base + _sub_or_superscript(above, SUPERSCRIPTS, "^")
        case "msub" | "munder", [base, below]:
            return base + _sub_or_superscript(below, SUBSCRIPTS, "_")
        case "msubsup" | "munderover", [base, below, above]:
            return base + _sub_or_superscript(below, SUBSCRIPTS, "_") + _sub_or_superscript(above, SUPERSCRIPTS, "^")
        case "mspace", _:
            return " "
        case _, []:
            text = unescape(element.text or "").replace("\xa0", " ")
            # Few fonts have the styled letters of \mathcal and \mathbf, so these become plain letters.
            return unicodedata.normalize("NFKC", text) if element.tag == "mi" else text
    return _row(list(element), parts)


def _row(elements: list[Element], parts: list[str]) -> str:
    """Join symbols that stand side by side, with the spaces and brackets that one line of text needs."""
    text = ""
    for element, (part, following) in zip(elements, pairwise([*parts, ""]), strict=True):
        starts_term = not text or text[-1] in " ([|,−"
        ends_term = following in ("", ",", ")", "]") or following in SPACED_OPERATORS
        if part in SPACED_OPERATORS and not starts_term and following not in ("", ",", ")", "]"):
            part = f" {part} "
        elif part in FUNCTIONS:
            part = " " * text[-1:].isalnum() + part + " " * (following != "(")
        elif element.tag == "mfrac" and "/" in part and not (starts_term and ends_term):
            part = f"({part})"  # One half of x must not read as 1/(2x).
        text += part
    return text


def _bracketed(text: str) -> str:
    """Put brackets round the text, unless it is a number, or one letter with any accents, indices or factorial."""
    text = text.strip()
    return text if re.fullmatch(r"[\d.]+|[^\W\d_][\u0300-\u036f²³ᵢⱼ\u2070-\u209c]*!?", text) else f"({text})"


def _sub_or_superscript(text: str, small_letters: dict[str, str], sign: str) -> str:
    """A superscript or subscript. If Unicode lacks a small form of any character, the text follows ^ or _."""
    text = text.replace(" ", "")
    if set(text) <= small_letters.keys():
        return "".join(small_letters[letter] for letter in text)
    return sign + (text if sign == "_" and text.isalnum() else _bracketed(text))
