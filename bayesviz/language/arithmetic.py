"""Evaluates arithmetic exactly, as a textbook prints it: 0.2 × 0.2, (1/2)^3, 3×10⁻⁵ or 1 − 0.99.

    difference = product, { "-", product }
    product    = ratio, { "*", ratio }     The * may be left out between two brackets, as in (1/2)(1/3).
    ratio      = power, [ "/", power ]
    power      = [ "-" ], operand, [ "^", [ "-" ], operand ]
    operand    = number | "(", difference, ")"

The grammar is narrow on purpose, so that a range such as 10-19 or a date such as 1/2/3 never becomes a number. Nor does
(500), which an accountant reads as a loss: only text that passes `has_arithmetic` is calculated.
"""

import math
import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from bayesviz.errors import InputError
from bayesviz.language.messages import quoted, say
from bayesviz.language.number_formatting import largest_term
from bayesviz.language.number_grammar import NUMBER_GRAMMAR

MAX_DIGITS = 1_000  # No numerator or denominator may be longer, at any step of a calculation.
_TO_PLAIN_OPERATORS = str.maketrans(NUMBER_GRAMMAR["operators"])
_ARITHMETIC = re.compile(NUMBER_GRAMMAR["arithmetic"])
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_OPERATOR = re.compile(r"([*/^()]|(?<![eE])-)")
# Older British books print 0.95 as 0·95, so a raised dot between whole numbers, with no spaces, is ambiguous.
_AMBIGUOUS_DOT = re.compile(r"(?<![\d.,/^])(?:0·\d+|\d+·\d+(?![\d.,/^]))")


class NotArithmeticError(Exception):
    """The text does not follow the grammar."""


def _with_plain_operators(text: str) -> str:
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda raised: f"^({raised[0].translate(_SUPERSCRIPTS)})", text)
    # The letter x means multiplication only where it cannot be part of a size or a code, such as 3x4 or 0x10.
    return re.sub(r" x |x(?=10\^)", "*", text.replace("**", "^").translate(_TO_PLAIN_OPERATORS))


def has_arithmetic(text: str) -> bool:
    """Return whether the text contains a product, a power or a difference."""
    return bool(_ARITHMETIC.search(text.translate(_TO_PLAIN_OPERATORS)))


def remove_spaces_around_operators(text: str) -> str:
    """Prepare a list for splitting at its spaces. In 1 -2 the dash is a minus sign, so the space before it stays."""
    variants = "".join(variant for variant, plain in NUMBER_GRAMMAR["operators"].items() if plain in "*·^")
    return re.sub(rf"\s*([*·^{variants}])\s*|\s+([-−–])\s+", lambda found: found[1] or found[2], text)


def calculate(text: str, what: str, read_number: Callable[[str], Fraction]) -> Fraction:
    """Return the exact value. Error messages call the text `what`, and `read_number` reads each number in it."""
    plain = _with_plain_operators(text)
    if dot := _AMBIGUOUS_DOT.search(plain):
        raise InputError(
            say(
                "{what} has {text}, which could mean {product} or {decimal}. Type one of those.",
                what=what,
                text=quoted(dot[0]),
                product=dot[0].replace("·", "*"),
                decimal=dot[0].replace("·", "."),
            )
        )
    plain = re.sub(r"·|(?<=\))\s*(?=\()", "*", plain)  # A dot, or a gap between brackets, is a product.
    tokens = deque(token.strip() for token in _OPERATOR.split(plain) if token.strip())
    try:
        return _Parser(tokens, what, read_number).parse()
    except ZeroDivisionError:
        raise InputError(say("{what} divides by zero: {text}.", what=what, text=quoted(text))) from None


@dataclass
class _Parser:
    """A recursive descent parser, with a method for each rule of the grammar."""

    tokens: deque[str]
    what: str
    read_number: Callable[[str], Fraction]

    def parse(self) -> Fraction:
        value = self.difference()
        if self.tokens:
            raise NotArithmeticError
        return value

    def difference(self) -> Fraction:
        """Allow only probabilities subtracted from 1, because any other text with a dash may be a range or a date."""
        in_percent = any("%" in token for token in self.tokens)  # 1-5% is a range too.
        first, subtracted = self.product(), []
        while self._accept("-"):
            subtracted.append(self.product())
        if subtracted and (first != 1 or in_percent or not all(0 < term < 1 for term in subtracted)):
            raise NotArithmeticError
        return self._check_size(first - sum(subtracted))

    def product(self) -> Fraction:
        value = self.ratio()
        while self._accept("*"):
            value = self._check_size(value * self.ratio())
        return value

    def ratio(self) -> Fraction:
        value = self.power()
        return self._check_size(value / self.power()) if self._accept("/") else value

    def power(self) -> Fraction:
        sign = -1 if self._accept("-") else 1
        base = self.operand()
        if not self._accept("^"):
            return sign * base
        exponent = -self.operand() if self._accept("-") else self.operand()
        if exponent.denominator != 1:
            raise InputError(say("{what} has a power that is not a whole number.", what=self.what))
        # The size is estimated first, because a power such as 9^999999999 would take hours to compute.
        digits_of_base = math.log10(largest_term(base))
        if digits_of_base and abs(exponent) > MAX_DIGITS / digits_of_base:
            raise self._too_long_error()
        return self._check_size(sign * base ** int(exponent))

    def operand(self) -> Fraction:
        if self._accept("("):
            value = self.difference()
            if not self._accept(")"):
                raise NotArithmeticError
            return value
        if not self.tokens:
            raise NotArithmeticError
        return self.read_number(self.tokens.popleft())

    def _accept(self, token: str) -> bool:
        if found := bool(self.tokens) and self.tokens[0] == token:
            self.tokens.popleft()
        return found

    def _check_size(self, value: Fraction) -> Fraction:
        if largest_term(value) >= 10**MAX_DIGITS:
            raise self._too_long_error()
        return value

    def _too_long_error(self) -> InputError:
        return InputError(
            say(
                "{what} would need more than {most:,} digits as an exact fraction. Use a smaller power, or type a "
                "rounded value such as 3e-500.",
                what=self.what,
                most=MAX_DIGITS,
            )
        )
