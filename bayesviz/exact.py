"""Reading and writing numbers, from 3/10 to fractions too long to print and too small for a float."""

import math
import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational
from typing import Self

from bayesviz.errors import InputError, quoted

Number = int | float | Fraction
Written = Number | str

LONGEST_NUMBER = 60
SHORT = 10_000  # a fraction with terms beyond this says less than its decimal
_DECIMAL = re.compile(r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d{1,3})?")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?")
_MONEY = "$€£¥₽₹"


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
        self.text = re.sub(r"e\+?(-?)0*", r"e\1", f"{self:,.{digits}g}".replace("-", "−", self < 0))
        return self


def readings(text: str) -> list[Fraction]:
    """What a plain number can mean. Only one such as 1,200 has two meanings, and then the decimal comes first."""
    text = text.replace("−", "-").strip().strip(_MONEY).strip()
    found = [Fraction(text.replace(",", "."))] if _DECIMAL.fullmatch(text) else []
    if grouped := _GROUPED.fullmatch(text):
        found.append(Fraction(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"))
    return found


def _meanings(text: str, what: str) -> list[Fraction]:
    if len(text) > LONGEST_NUMBER:
        return []
    if text.endswith("%"):
        return [number / 100 for number in readings(text[:-1])]
    if "/" not in text:
        return readings(text)
    # The terms of a fraction are whole more often than not, so 1/1,000 and 1/1.000 are a thousandth.
    top, bottom = (readings(term)[-1:] for term in text.split("/", 1))
    if bottom == [0]:
        raise InputError(f"{what} divides by zero: {quoted(text)}.")
    return [top[0] / bottom[0]] if top and bottom else []


def fraction(
    value: Written | Decimal, what: str = "The value", fits: Callable[[Fraction], bool] = lambda number: True
) -> Fraction:
    """Read 3/13, 0.2, 0,2, 20% or 1,250,000 exactly. The float 0.2 is 1/5, and the float 1 / 3 is 1/3.

    Of the two meanings of 1,200 or 1.200, the only one that `fits` is taken. Failing that, a point is a decimal
    point, and a comma is asked about.
    """
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if (
        isinstance(value, float)
        and 0 < abs(value) < 1e6
        and float(near := Fraction(value).limit_denominator()) == value
    ):
        return near
    text = str(value).strip()
    if not (meanings := _meanings(text, what)):
        raise InputError(f"{what} must be a number such as 3/13, 0.2 or 20%, not {quoted(text)}.")
    if isinstance(value, str) and len(fitting := list(filter(fits, meanings))) == 1:
        return fitting[0]
    if len(meanings) > 1 and "," in text:
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        raise InputError(f"{what} is {quoted(text)}, which could mean {whole} or {decimal}. Type one of those.")
    return meanings[0]


def weight(value: Written, what: str) -> Fraction:
    number = fraction(value, what)
    if number < 0:
        raise InputError(f"{what} cannot be negative, but is {brief(number)}.")
    return number


def probability(value: Written, what: str) -> Fraction:
    number = weight(fraction(value, what, lambda number: number <= 1), what)
    if number > 1:
        raise InputError(f"{what} cannot be above 1, but is {brief(number)}.")
    return number


def count(value: Written, what: str, least: int = 0, most: int | None = None) -> int:
    try:
        # Nobody writes a count with three decimals, so 1,000 is a thousand.
        number = fraction(value, fits=lambda number: number >= 1_000)
    except InputError:
        number = None
    if number is None or number.denominator != 1 or number < least or (most is not None and number > most):
        span = f"of at least {least}" if most is None else f"from {least:,} to {most:,}"
        raise InputError(f"{what} must be a whole number {span}, not {quoted(value)}.")
    return int(number)


def is_short(value: Number) -> bool:
    return isinstance(value, Fraction | Integral) and max(abs(value.numerator), value.denominator) < SHORT


def decimal(value: Number, digits: int = 3) -> str:
    """Significant digits. Only 0 shows as 0, and nothing below 1 shows as 1."""
    if not value:
        return "0"
    if isinstance(value, Measured):
        return value.text
    if value < 0:
        return "−" + decimal(-value, digits)
    if value == math.inf:
        return "∞"
    if not 1e-4 <= value < 1e9:
        return _scientific(log(value), digits)
    if value >= 10 ** (digits - 1):
        return f"{float(value):,.0f}"
    text = f"{float(value):.{digits}g}"
    return f"> 0.{'9' * digits}" if text == "1" and value < 1 - 1e-12 * isinstance(value, float) else text


def log(value: Number) -> float:
    """The natural logarithm, also of a fraction that no float can hold."""
    if not value:
        return -math.inf
    return math.log(value.numerator) - math.log(value.denominator) if isinstance(value, Fraction) else math.log(value)


def from_log(logarithm: float, digits: int = 3) -> str:
    """The decimal of a number known by its natural logarithm."""
    if abs(logarithm) < 700 or math.isinf(logarithm):
        return decimal(math.exp(logarithm), digits)
    return _scientific(logarithm, digits)


def chances(logarithms: Iterable[float], digits: int = 3) -> list[str]:
    """Decimals of a distribution in log space, where 1 is kept for an outcome with no rival left."""
    logarithms = list(logarithms)
    rivals = sum(map(math.isfinite, logarithms)) > 1
    return [from_log(min(each, -1e-9) if rivals else each, digits) for each in logarithms]


def _scientific(logarithm: float, digits: int) -> str:
    exponent, rest = divmod(logarithm / math.log(10), 1)
    mantissa = round(10**rest, digits - 1)
    return f"1e{exponent + 1:.0f}" if mantissa == 10 else f"{mantissa:.{digits}g}e{exponent:.0f}"


def brief(value: Number, digits: int = 3) -> str:
    """The fraction while it is short, else the decimal."""
    return str(value).replace("-", "−") if is_short(value) else decimal(value, digits)


def both(value: Number, digits: int = 3) -> str:
    """The fraction beside its decimal while it is short: 3/10 = 0.3, 1/3 ≈ 0.333."""
    if isinstance(value, Integral):
        return f"{value:,}"
    if isinstance(value, float) or not is_short(value) or value.denominator == 1:
        return decimal(value, digits)
    rounded = decimal(value, digits + 1 if decimal(value, digits).startswith(">") else digits)
    sign = "=" if Fraction(rounded.replace("−", "-").replace(",", "")) == value else "≈"
    return f"{brief(value)} {sign} {rounded}"


def percent(value: Number) -> str:
    if 0 < value < 0.001:
        return f"{decimal(100 * value, 2)}%"
    return "> 99.9%" if 0.9995 <= value < 1 else f"{100 * float(value):.1f}".removesuffix(".0") + "%"


def latex(value: Number, digits: int = 4) -> str:
    if isinstance(value, Fraction) and value.denominator > 1 and max(abs(value.numerator), value.denominator) < 10**7:
        return rf"\frac{{{value.numerator}}}{{{value.denominator}}}"
    return _latex_decimal(decimal(value, digits))


def latex_from_log(logarithm: float) -> str:
    return _latex_decimal(from_log(logarithm))


def _latex_decimal(text: str) -> str:
    text = text.replace("−", "-").replace(",", "{,}").replace("∞", r"\infty")
    text = re.sub(r"e(-?\d+)", r" \\cdot 10^{\1}", text)
    return rf"({text})" if text.startswith(">") else text
