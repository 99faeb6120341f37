"""Reading a number as people type it: 3/13, 0.2, 0,2, 20%, 1,250,000 or 0.2 × 0.2."""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from numbers import Rational

from bayesviz.errors import InputError
from bayesviz.language.arithmetic import NotArithmeticError, calculate, has_arithmetic
from bayesviz.language.messages import quoted, say
from bayesviz.language.writing import Number, brief

Written = Number | str
MAX_NUMBER_LENGTH = 60
_DECIMAL = re.compile(r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d{1,3})?")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?")
# What a Chinese keyboard types. Its digits need nothing.
FULL_WIDTH = str.maketrans("。．，％／－：；", "..,%/-:;")
_MONEY = "$€£¥₽₹"


def possible_values(text: str) -> list[Fraction]:
    """What a plain number can mean. Only one such as 1,200 has two meanings, and then the decimal comes first."""
    text = text.replace("−", "-").strip().strip(_MONEY).strip()
    found = [Fraction(text.replace(",", "."))] if _DECIMAL.fullmatch(text) else []
    if grouped := _GROUPED.fullmatch(text):
        found.append(Fraction(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"))
    return found


def _meanings(text: str, what: str) -> list[Fraction]:
    if len(text) > MAX_NUMBER_LENGTH:
        return []
    if text.endswith("%"):
        return [number / 100 for number in possible_values(text[:-1])]
    if "/" not in text:
        return possible_values(text)
    # The terms of a fraction are whole more often than not, so 1/1,000 and 1/1.000 are a thousandth.
    top, bottom = (possible_values(term)[-1:] for term in text.split("/", 1))
    if bottom == [0]:
        raise InputError(say("{what} divides by zero: {text}.", what=what, text=quoted(text)))
    return [top[0] / bottom[0]] if top and bottom else []


def _ambiguous(text: str, what: str) -> InputError:
    meant = {"whole": text.replace(",", ""), "decimal": text.replace(",", ".")}
    return InputError(
        say(
            "{what} is {text}, which could mean {whole} or {decimal}. Type one of those.",
            what=what,
            text=quoted(text),
            **meant,
        )
    )


def _calculated(text: str, what: str) -> Fraction:
    def read_number(term: str) -> Fraction:
        if not (meanings := _meanings(term, what)):
            raise NotArithmeticError
        if len(meanings) > 1 and "," in term:
            raise _ambiguous(term, say("One of the numbers in {text}", text=quoted(text)))
        return meanings[0]

    if len(text) > MAX_NUMBER_LENGTH:
        raise InputError(say("{what} may have at most {most} characters.", what=what, most=MAX_NUMBER_LENGTH))
    try:
        return calculate(text, what, read_number)
    except NotArithmeticError:
        raise InputError(
            say(
                "{what} must be a number, or arithmetic such as 0.2*0.3, (1/2)^3 or 1 - 0.99, not {text}.",
                what=what,
                text=quoted(text),
            )
        ) from None


def fraction(
    value: Written | Decimal, what: str = say("The value"), fits: Callable[[Fraction], bool] = lambda number: True
) -> Fraction:
    """Read 3/13, 0.2, 0,2, 20% or 1,250,000 exactly. The float 0.2 is 1/5, and the float 1 / 3 is 1/3.

    Of the two meanings of 1,200 or 1.200, the only one that `fits` is taken. Failing that, a point is a decimal
    point, and a comma is asked about. Products, powers and complements are worked out: 0.2*0.2, (1/2)^3, 1 - 0.99.
    """
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if (
        isinstance(value, float)
        and 0 < abs(value) < 1e6
        and float(near := Fraction(value).limit_denominator()) == value
    ):
        return near
    text = str(value).translate(FULL_WIDTH).strip()
    if has_arithmetic(text):
        return _calculated(text, what)
    if not (meanings := _meanings(text, what)):
        raise InputError(
            say("{what} must be a number such as 3/13, 0.2 or 20%, not {text}.", what=what, text=quoted(text))
        )
    if isinstance(value, str) and len(fitting := list(filter(fits, meanings))) == 1:
        return fitting[0]
    if len(meanings) > 1 and "," in text:
        raise _ambiguous(text, what)
    return meanings[0]


def non_negative(value: Written, what: str) -> Fraction:
    number = fraction(value, what)
    if number < 0:
        raise InputError(say("{what} cannot be negative, but is {value}.", what=what, value=brief(number)))
    return number


def probability(value: Written, what: str) -> Fraction:
    number = non_negative(fraction(value, what, lambda number: number <= 1), what)
    if number > 1:
        raise InputError(say("{what} cannot be above 1, but is {value}.", what=what, value=brief(number)))
    return number


def whole_number(value: Written, what: str, least: int = 0, most: int | None = None) -> int:
    try:
        # Nobody writes a count with three decimals, so 1,000 is a thousand.
        number = fraction(value, fits=lambda number: number >= 1_000)
    except InputError:
        number = None
    if number is None or number.denominator != 1 or number < least or (most is not None and number > most):
        fields = {"what": what, "least": least, "most": most, "text": quoted(value)}
        if most is None:
            raise InputError(say("{what} must be a whole number of at least {least}, not {text}.", **fields))
        raise InputError(say("{what} must be a whole number from {least:,} to {most:,}, not {text}.", **fields))
    return int(number)


def positive(value: Written, what: str) -> float:
    """A size such as a standard deviation, within what floats can square."""
    number = fraction(value, what)
    if not 1e-100 <= number <= 1e100:
        raise InputError(say("{what} must be above 0, from 1e-100 to 1e100.", what=what))
    return float(number)
