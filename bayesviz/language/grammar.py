"""The grammar of a typed number, as data.

Python reads numbers by these rules in `reading.py`. The browser must grade a guess where there is no Python, as in an
offline page, so it is sent the same rules and applies them in `frontend/web/read-number.js`.

The patterns must mean the same in Python and JavaScript. So their groups have no names, and whitespace is matched only
inside a character class. This file imports nothing of ours, so that the JavaScript tests can run it by itself.
"""

from typing import TypedDict


class NumberGrammar(TypedDict):
    """The rules for reading one number, which may also be a percentage or a fraction of two such numbers."""

    max_length: int  # A number may have this many characters.
    full_width: dict[str, str]  # This maps the punctuation that a Chinese keyboard types to ASCII.
    currencies: str  # These signs are ignored before and after a number.
    decimal: str  # This matches -1.5e3, and captures the sign, the whole part, the decimals and the exponent.
    grouped: str  # This matches -1,250.5, and captures the whole part, the thousands separator and the decimals.
    operators: dict[str, str]  # This maps the other ways to write an operator or bracket to the plain one.
    arithmetic: str  # This finds a product, a power or a difference, once the operators are plain.


NUMBER_GRAMMAR: NumberGrammar = {
    "max_length": 60,
    "full_width": dict(zip("。．，％／－：；", "..,%/-:;", strict=True)),
    "currencies": "$€£¥₽₹",
    "decimal": r"([+-]?)(?=[.,]?\d)(\d*)(?:[.,](\d*))?(?:[eE]([+-]?\d{1,3}))?",
    "grouped": r"([+-]?[1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?",
    "operators": dict(zip("×＊∗✕⋅∙・＾（）−–", "****···^()--", strict=True)),
    "arithmetic": r"[*·^⁰¹²³⁴-⁹⁻]| x |\)[\s]*[(/]|/[\s]*\(|[\d)][\s]*-",
}
