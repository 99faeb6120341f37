"""The likelihoods of one observation. They are probabilities, or probability densities if any is above 1."""

import math
from collections.abc import Iterable, Sequence
from decimal import Context
from fractions import Fraction
from functools import lru_cache

from bayesviz import kit
from bayesviz.kit import say

HIGHEST_DENSITY = 10**12  # The product of twenty such values still fits a float.
MAX_DIGITS = 30_000  # of the whole table's common denominator, which exact arithmetic has to carry


def _is_percentage(text: str) -> bool:
    return text.strip().endswith(("%", "％"))


def _read_likelihood(text: str, what: str) -> Fraction:
    value = kit.non_negative(kit.fraction(text, what, lambda number: number <= 1), what)
    if _is_percentage(text) and value > 1:
        raise kit.InputError(say("{what} cannot be above 100%.", what=what))
    if value > HIGHEST_DENSITY:
        raise kit.InputError(say("{what} cannot be above {most:,}.", what=what, most=HIGHEST_DENSITY))
    return value


@lru_cache(200)  # Every stop of a slider reads the same table.
def read_likelihoods(observation: str, cells: tuple[tuple[str, str], ...]) -> tuple[Fraction, ...]:
    """Read a column of the table, given the name of each hypothesis and the text of its cell."""
    values, has_percentage = [], False
    for name, text in cells:
        what = say(
            "The likelihood of {observation} under {name}", observation=kit.quoted(observation), name=kit.quoted(name)
        )
        values.append(_read_likelihood(text, what))
        has_percentage |= _is_percentage(text)
    if has_percentage and are_densities(values):
        raise kit.InputError(
            say(
                "Under {observation}, some values are percentages and some are above 1. Give all a % sign, or none.",
                observation=kit.quoted(observation),
            )
        )
    return tuple(values)


def are_densities(likelihoods: Iterable[Fraction]) -> bool:
    return max(likelihoods) > 1


def check_digits(columns: Iterable[Sequence[Fraction]]) -> None:
    """A table that is full of high powers would take minutes to solve exactly."""
    products = (math.prod(value.denominator for value in row) for row in zip(*columns, strict=True))
    common = 1
    for denominator in products:
        common = math.lcm(common, denominator)
        if math.log10(common) > MAX_DIGITS:
            raise kit.InputError(
                say(
                    "The exact answer would need more than {most:,} digits. Round some of the likelihoods.",
                    most=MAX_DIGITS,
                )
            )


def rounded_up(value: Fraction) -> Fraction:
    """To 1, 2 or 5 times a power of ten."""
    power = Fraction(10) ** math.floor(kit.safe_log(value) / math.log(10))
    return next(step * power for step in (1, 2, 5, 10, 20) if step * power >= value)


def slider_end(likelihoods: Sequence[Fraction]) -> Fraction:
    """How far a slider or a handle takes one of these. Densities have no bound, so it is a little above them all."""
    if not are_densities(likelihoods):
        return Fraction(1)
    return min(rounded_up(max(likelihoods) * Fraction(11, 10)), Fraction(HIGHEST_DENSITY))


class CellSlider(kit.Slider):
    """It takes what a cell takes, and so may have a stop at a power with hundreds of digits."""

    def read(self, text: str) -> Fraction:
        return _read_likelihood(text, kit.THE_VALUE)

    def write(self, value: Fraction) -> str:
        if len(text := super().write(value)) <= kit.MAX_NUMBER_LENGTH:
            return text
        twelve_digits = Context(prec=12)
        return f"{twelve_digits.divide(value.numerator, value.denominator).normalize():g}"
