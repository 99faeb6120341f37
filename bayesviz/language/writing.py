"""Writing numbers, from 3/10 to fractions too long to print and too small for a float."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from numbers import Integral
from typing import Self

from bayesviz.language.languages import Language
from bayesviz.language.messages import Numeral, translated

Number = int | float | Fraction

SHORT = 10_000  # a fraction with terms beyond this says less than its decimal


class Exact(Fraction):
    """A Fraction that can always be printed. Python refuses integers of over 4,300 digits."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(Fraction(self)) if max(abs(self.numerator), self.denominator) < 10**12 else decimal(self, 6)

    __str__ = __repr__


class Measured(float):
    """A place on a scale, such as 100.18. It is written to two digits of `step`, the least difference that matters."""

    text: str

    def __new__(cls, value: Number, step: Number) -> Self:
        self = super().__new__(cls, value)
        first = math.floor(math.log10(abs(self))) if self else 0
        needed = first - math.floor(math.log10(step)) + 2 if step else 0
        digits = min(max(needed, first + 1 if first < 12 else 0, 3), 15)
        self.text = Numeral(re.sub(r"e\+?(-?)0*", r"e\1", f"{self:,.{digits}g}".replace("-", "−", self < 0)))
        return self


def is_short_fraction(value: Number) -> bool:
    return isinstance(value, Fraction | Integral) and max(abs(value.numerator), value.denominator) < SHORT


def decimal(value: Number, digits: int = 3) -> str:
    """Significant digits. Only 0 shows as 0, and nothing below 1 shows as 1."""
    if not value:
        return "0"
    if isinstance(value, Measured):
        return value.text
    if value < 0:
        return Numeral("−" + decimal(-value, digits))
    if value == math.inf:
        return "∞"
    if not 1e-4 <= value < 1e9:
        return _scientific(safe_log(value), digits)
    if value >= 10 ** (digits - 1):
        return thousands(float(value))
    return Numeral(f"> 0.{'9' * digits}" if rounds_to_one(value, digits) else f"{float(value):.{digits}g}")


def thousands(count: float) -> str:
    return Numeral(f"{count:,.0f}")


def rounds_to_one(value: Number, digits: int = 3) -> bool:
    """Whether it would round up to 1, and so is written as a bound."""
    below = value < (1 - 1e-12 if isinstance(value, float) else 1)
    return below and value > 0 and round(float(value), digits) == 1


def safe_log(value: Number) -> float:
    """The natural logarithm, also of a fraction that no float can hold."""
    if not value:
        return -math.inf
    return math.log(value.numerator) - math.log(value.denominator) if isinstance(value, Fraction) else math.log(value)


def decimal_from_log(logarithm: float, digits: int = 3) -> str:
    """The decimal of a number known by its natural logarithm."""
    if abs(logarithm) < 700 or math.isinf(logarithm):
        return decimal(math.exp(logarithm), digits)
    return _scientific(logarithm, digits)


def decimals_from_logs(logarithms: Iterable[float], digits: int = 3) -> list[str]:
    """Decimals of a distribution in log space, where 1 is kept for an outcome with no rival left."""
    logarithms = list(logarithms)
    rivals = sum(map(math.isfinite, logarithms)) > 1
    return [decimal_from_log(min(each, -1e-9) if rivals else each, digits) for each in logarithms]


def _scientific(logarithm: float, digits: int) -> str:
    exponent, rest = divmod(logarithm / math.log(10), 1)
    mantissa = round(10**rest, digits - 1)
    return Numeral(f"1e{exponent + 1:.0f}" if mantissa == 10 else f"{mantissa:.{digits}g}e{exponent:.0f}")


def brief(value: Number, digits: int = 3) -> str:
    """The fraction while it is short, else the decimal."""
    return str(value).replace("-", "−") if is_short_fraction(value) else decimal(value, digits)


def both(value: Number, digits: int = 3) -> str:
    """The fraction beside its decimal while it is short: 3/10 = 0.3, 1/3 ≈ 0.333."""
    if isinstance(value, Integral):
        return Numeral(f"{value:,}")
    if isinstance(value, Fraction) and 10 ** (digits - 1) <= abs(value) < 1e9 and value.denominator in (2, 4, 5, 10):
        return Numeral(f"{float(value):,}".replace("-", "−"))  # rounded to a whole number, it would pass for one
    if isinstance(value, float) or not is_short_fraction(value) or value.denominator == 1:
        return decimal(value, digits)
    digits += rounds_to_one(value, digits)
    if abs(value) >= 10 ** (digits - 1):
        return Numeral(f"{brief(value)} ≈ {decimal(value, digits)}")
    rounded = f"{float(value):#.{digits}g}".removesuffix(".")
    if Fraction(rounded) == value:
        return Numeral(f"{brief(value)} = {decimal(value, digits)}")
    return Numeral(f"{brief(value)} ≈ {rounded.replace('-', '−')}")


def percent(value: Number) -> str:
    if 0 < value < 0.001:
        return Numeral(f"{decimal(100 * value, 2)}%")
    return Numeral("> 99.9%" if 0.9995 <= value < 1 else f"{100 * float(value):.1f}".removesuffix(".0") + "%")


def latex(value: Number, digits: int = 4) -> str:
    if isinstance(value, Fraction) and value.denominator > 1 and max(abs(value.numerator), value.denominator) < 10**7:
        return rf"\frac{{{value.numerator}}}{{{value.denominator}}}"
    text = _latex_decimal(decimal(value, digits))
    return f"({text})" if rounds_to_one(value, digits) and not isinstance(value, Measured) else text


def latex_from_log(logarithm: float) -> str:
    return latex(math.exp(logarithm), 3) if abs(logarithm) < 700 else _latex_decimal(decimal_from_log(logarithm))


def _latex_decimal(text: str) -> str:
    text = text.replace("−", "-").replace(",", "{,}").replace("∞", r"\infty")
    return re.sub(r"e(-?\d+)", r" \\cdot 10^{\1}", text)


def latex_in(formula: str, language: Language) -> str:
    """A formula holds no words of a user's, so its numbers can be told by their look."""
    formula = translated(formula, language)
    if language.decimal_mark != ",":
        return formula
    formula = re.sub(r"(?<=[\d}]), (?=[-\d])", "; ", formula.replace("{,}", r"\,"))
    return re.sub(r"(?<=\d)[.,](?=\d)", "{,}", formula)
