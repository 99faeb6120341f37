"""Reads and checks typed likelihoods. Those of one observation are probabilities, or densities if any is above 1."""

import math
from collections.abc import Iterable, Sequence
from decimal import Context
from fractions import Fraction
from functools import lru_cache

from bayesviz import kit
from bayesviz.kit import say

MAX_DENSITY = 10**12  # A table has at most 20 observations, and the product of 20 such values still fits a float.
MAX_DIGITS = 30_000  # the most digits in the common denominator of the table's exact fractions


def _is_percentage(text: str) -> bool:
    return text.strip().endswith(("%", "％"))


def _read_likelihood(text: str, subject: str) -> Fraction:
    # An ambiguous text such as 1,000 is given the meaning that is at most 1, if it has exactly one such meaning.
    value = kit.non_negative(kit.fraction(text, subject, lambda number: number <= 1), subject)
    if _is_percentage(text) and value > 1:
        raise kit.InputError(say("{what} cannot be above 100%.", what=subject))
    if value > MAX_DENSITY:
        raise kit.InputError(say("{what} cannot be above {most:,}.", what=subject, most=MAX_DENSITY))
    return value


@lru_cache(200)  # A picture is computed for every position of the slider, and each reads the same table.
def read_likelihoods(observation: str, cells: tuple[tuple[str, str], ...]) -> tuple[Fraction, ...]:
    """Read a column of the table, given the name of each hypothesis and the text of its cell."""
    values = []
    for name, text in cells:
        subject = say(
            "The likelihood of {observation} under {name}", observation=kit.quoted(observation), name=kit.quoted(name)
        )
        values.append(_read_likelihood(text, subject))
    if are_densities(values) and any(_is_percentage(text) for _, text in cells):
        raise kit.InputError(
            say(
                "Under {observation}, some values are percentages and some are above 1. Give all a % sign, or none.",
                observation=kit.quoted(observation),
            )
        )
    return tuple(values)


def are_densities(likelihoods: Iterable[Fraction]) -> bool:
    return max(likelihoods) > 1


def check_digits(columns: Iterable[Iterable[Fraction]]) -> None:
    """Refuse a table that is so full of high powers, such as 0.3^200, that solving it exactly would take minutes."""
    denominator = 1
    for row in zip(*columns, strict=True):
        denominator = math.lcm(denominator, math.prod(value.denominator for value in row))
        if math.log10(denominator) > MAX_DIGITS:
            raise kit.InputError(
                say(
                    "The exact answer would need more than {most:,} digits. Round some of the likelihoods.",
                    most=MAX_DIGITS,
                )
            )


def round_up_to_nice(value: Fraction) -> Fraction:
    """Round up to 1, 2 or 5 times a power of ten. The value may be too small for a float."""
    power = Fraction(10) ** math.floor(kit.safe_log(value) / math.log(10))
    # The 10 and the 20 cover the top of the range, and a logarithm that was rounded down.
    return next(step * power for step in (1, 2, 5, 10, 20) if step * power >= value)


def drag_limit(likelihoods: Sequence[Fraction]) -> Fraction:
    """The highest value that one of these likelihoods can be dragged to: 1, or a little above the largest density."""
    if not are_densities(likelihoods):
        return Fraction(1)
    return min(round_up_to_nice(max(likelihoods) * Fraction(11, 10)), Fraction(MAX_DENSITY))


class CellSlider(kit.Slider):
    """A slider that accepts any value that a table cell does. A value too long for the URL is written rounded."""

    def read(self, text: str) -> Fraction:
        return _read_likelihood(text, kit.ERROR_SUBJECT)

    def write(self, value: Fraction) -> str:
        if len(text := super().write(value)) <= kit.MAX_NUMBER_LENGTH:
            return text
        twelve_digits = Context(prec=12)
        return f"{twelve_digits.divide(value.numerator, value.denominator).normalize():g}"
