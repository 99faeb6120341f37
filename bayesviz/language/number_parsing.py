"""Reads a number as people type it: 3/13, 0.2, 0,2, 20%, 1,250,000 or 0.2 × 0.2.

The rules are in `number_grammar.py`. The parameter `what` is the name by which an error message calls the number.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from numbers import Rational

from bayesviz.errors import InputError
from bayesviz.language.arithmetic import NotArithmeticError, calculate, has_arithmetic
from bayesviz.language.messages import quoted, say
from bayesviz.language.number_formatting import Number, brief
from bayesviz.language.number_grammar import NUMBER_GRAMMAR

NumberLike = Number | str
MAX_NUMBER_LENGTH = NUMBER_GRAMMAR["max_length"]
FULL_WIDTH = str.maketrans(NUMBER_GRAMMAR["full_width"])
"""A table for `str.translate` that turns the punctuation of a Chinese keyboard into ASCII."""
_DECIMAL = re.compile(NUMBER_GRAMMAR["decimal"])
_GROUPED = re.compile(NUMBER_GRAMMAR["grouped"])


def possible_values(text: str) -> list[Fraction]:
    """Return the values that a plain number can have, or an empty list if the text is not a number.

    Only a text such as 1,200 has two values, and then the decimal one (1.2) comes first.
    """
    text = text.replace("−", "-").strip().strip(NUMBER_GRAMMAR["currencies"]).strip()
    found = [Fraction(text.replace(",", "."))] if _DECIMAL.fullmatch(text) else []
    if grouped := _GROUPED.fullmatch(text):
        whole, separator, decimals = grouped.groups()
        found.append(Fraction(f"{whole.replace(separator, '')}.{decimals or 0}"))
    return found


def _meanings(text: str, what: str) -> list[Fraction]:
    """Return the values that a plain number, a percentage or a fraction can have."""
    if len(text) > MAX_NUMBER_LENGTH:
        return []
    if text.endswith("%"):
        return [number / 100 for number in possible_values(text[:-1])]
    if "/" not in text:
        return possible_values(text)
    # The terms of a fraction are usually whole, so each takes its last value: 1/1,000 and 1/1.000 are a thousandth.
    numerator, denominator = (possible_values(term)[-1:] for term in text.split("/", 1))
    if denominator == [0]:
        raise InputError(say("{what} divides by zero: {text}.", what=what, text=quoted(text)))
    return [numerator[0] / denominator[0]] if numerator and denominator else []


def _ambiguity_error(text: str, what: str) -> InputError:
    return InputError(
        say(
            "{what} is {text}, which could mean {whole} or {decimal}. Type one of those.",
            what=what,
            text=quoted(text),
            whole=text.replace(",", ""),
            decimal=text.replace(",", "."),
        )
    )


def _read_arithmetic(text: str, what: str) -> Fraction:
    def read_number(term: str) -> Fraction:
        if not (meanings := _meanings(term, what)):
            raise NotArithmeticError
        if len(meanings) > 1 and "," in term:
            raise _ambiguity_error(term, say("One of the numbers in {text}", text=quoted(text)))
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
    value: NumberLike | Decimal, what: str = say("The value"), prefer: Callable[[Fraction], bool] = lambda _: True
) -> Fraction:
    """Read 3/13, 0.2, 0,2, 20% or 1,250,000 exactly. The float 0.2 is 1/5, and the float 1 / 3 is 1/3.

    Products, powers and complements are worked out: 0.2*0.2, (1/2)^3, 1 - 0.99. Any other text raises an `InputError`,
    whose message calls the value `what`.

    A text such as 1,200 or 1.200 has two meanings. If `prefer` is true for only one of them, that one is taken.
    Otherwise a point is read as a decimal point, and a comma raises an error that asks which was meant.
    """
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    # A float is read as the simple fraction that rounds to it, if there is one.
    is_moderate_float = isinstance(value, float) and 0 < abs(value) < 1e6
    if is_moderate_float and float(simplest := Fraction(value).limit_denominator()) == value:
        return simplest
    text = str(value).translate(FULL_WIDTH).strip()
    if has_arithmetic(text):
        return _read_arithmetic(text, what)
    if not (meanings := _meanings(text, what)):
        raise InputError(
            say("{what} must be a number such as 3/13, 0.2 or 20%, not {text}.", what=what, text=quoted(text))
        )
    if isinstance(value, str) and len(preferred := list(filter(prefer, meanings))) == 1:
        return preferred[0]
    if len(meanings) > 1 and "," in text:
        raise _ambiguity_error(text, what)
    return meanings[0]


def non_negative(value: NumberLike, what: str) -> Fraction:
    """Read a number as `fraction` does, and raise an `InputError` that calls it `what` if it is negative."""
    number = fraction(value, what)
    if number < 0:
        raise InputError(say("{what} cannot be negative, but is {value}.", what=what, value=brief(number)))
    return number


def probability(value: NumberLike, what: str) -> Fraction:
    """Read a number as `fraction` does, and raise an `InputError` that calls it `what` unless it is from 0 to 1."""
    number = non_negative(fraction(value, what, prefer=lambda number: number <= 1), what)
    if number > 1:
        raise InputError(say("{what} cannot be above 1, but is {value}.", what=what, value=brief(number)))
    return number


def whole_number(value: NumberLike, what: str, minimum: int = 0, maximum: int | None = None) -> int:
    """Read a whole number from `minimum` to `maximum`, or raise an `InputError` that calls it `what`."""
    try:
        # Nobody writes a count with three decimals, so 1,000 is a thousand.
        number = fraction(value, prefer=lambda number: number >= 1_000)
    except InputError:
        number = None
    if number is None or number.denominator != 1 or number < minimum or (maximum is not None and number > maximum):
        fields = {"what": what, "least": minimum, "most": maximum, "text": quoted(value)}
        if maximum is None:
            raise InputError(say("{what} must be a whole number of at least {least}, not {text}.", **fields))
        raise InputError(say("{what} must be a whole number from {least:,} to {most:,}, not {text}.", **fields))
    return int(number)


def positive(value: NumberLike, what: str) -> float:
    """Read a positive number, such as a standard deviation, whose square a float can hold."""
    number = fraction(value, what)
    if not 1e-100 <= number <= 1e100:
        raise InputError(say("{what} must be above 0, from 1e-100 to 1e100.", what=what))
    return float(number)
