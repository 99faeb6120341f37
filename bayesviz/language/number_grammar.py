"""The grammar of a typed number, as data.

Python reads numbers by these rules in `number_parsing.py`. The browser must check a typed answer even without
Python, as in an offline page, so it is sent the same rules and applies them in `frontend/web/read-number.js`.

The patterns must mean the same in Python and JavaScript. So their groups have no names, and whitespace is matched only
inside a character class. This file imports nothing of ours, so that the JavaScript tests can run it by itself.
"""

from typing import TypedDict


class NumberGrammar(TypedDict):
    """The rules for reading one number, which may also be a percentage or a fraction of two such numbers."""

    max_length: int  # in characters
    full_width: dict[str, str]  # the ASCII form of each punctuation mark that a Chinese keyboard types
    currencies: str  # the signs that are ignored before and after a number
    decimal: str  # a pattern for -1.5e3, which captures the sign, the whole part, the decimals and the exponent
    grouped: str  # a pattern for -1,250.5, which captures the whole part, the thousands separator and the decimals
    operators: dict[str, str]  # the plain form of each other way to write an operator or a bracket
    arithmetic: str  # a pattern that finds a product, a power or a difference, once the operators are plain


NUMBER_GRAMMAR: NumberGrammar = {
    "max_length": 60,
    "full_width": dict(zip("。．，％／－：；", "..,%/-:;", strict=True)),
    "currencies": "$€£¥₽₹",
    "decimal": r"([+-]?)(?=[.,]?\d)(\d*)(?:[.,](\d*))?(?:[eE]([+-]?\d{1,3}))?",
    "grouped": r"([+-]?[1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?",
    "operators": dict(zip("×＊∗✕⋅∙・＾（）−–", "****···^()--", strict=True)),
    "arithmetic": r"[*·^⁰¹²³⁴-⁹⁻]| x |\)[\s]*[(/]|/[\s]*\(|[\d)][\s]*-",
}
