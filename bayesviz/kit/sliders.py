"""Sliders for whole numbers and for fractions. A stop is a value that a slider snaps to.

A slider writes its value into the query of the page's URL, and reads it from there or from typed text.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

from bayesviz.errors import InputError, LessonError
from bayesviz.frontend import protocol
from bayesviz.kit.controls import ERROR_SUBJECT, Control, resolve
from bayesviz.kit.slider_value import SliderValue
from bayesviz.language.messages import Numeral, quoted, say
from bayesviz.language.number_formatting import brief
from bayesviz.language.number_parsing import NumberLike, fraction, whole_number

MAX_DENOMINATOR = 10**12  # Settings have at most 12 decimals.


def is_exact_decimal(value: Fraction) -> bool:
    """Tell whether 12 decimals are enough to write the value exactly, as they are for 1/8 and not for 1/3."""
    return MAX_DENOMINATOR % value.denominator == 0


Amount = TypeVar("Amount", bound=int | Fraction)


@dataclass(eq=False)
class Range(Control[Amount]):
    """The base class of sliders. Dragging moves between `stops`, but a typed value may be anywhere within `limits`."""

    stops: Sequence[Amount] | Callable[[Any], Sequence[Amount]]
    _: KW_ONLY
    limits: tuple[NumberLike, NumberLike] | None = None
    lead: bool | Callable[[Any], bool] = False  # the main slider, above the picture, whose results are preloaded
    play: bool = False  # adds a button that steps through the stops
    show: Callable[[Amount], str] | None = None  # writes a value for display, as `as_percent` does

    def __post_init__(self) -> None:
        if callable(self.stops) and not self.limits:
            raise LessonError(
                say("The stops of {label} are a function, so give it limits=(low, high).", label=quoted(self.label))
            )
        if not callable(self.stops) and not len(self.stops):
            raise LessonError(
                say("{label} has no stops. Give some, as with kit.steps(0, 1, 0.1).", label=quoted(self.label))
            )

    def is_lead(self, settings: Any) -> bool:
        return resolve(self.lead, settings)

    def bounds(self) -> tuple[Fraction, Fraction]:
        ends: Any = self.limits or self.stops
        return fraction(ends[0]), fraction(ends[-1])

    def display_text(self, value: Amount) -> str:
        return self.show(value) if self.show else Numeral(self.write(value))

    def in_words(self, settings: Any) -> str:
        return self.display_text(getattr(settings, self.name))

    def widget(self, settings: Any) -> protocol.Widget:
        value = getattr(settings, self.name)
        if callable(self.stops) or value not in self.stops:
            stops = self._labelled([*resolve(self.stops, settings), value])
        else:
            stops = self._fixed_stops
        return {"kind": "slider", "stops": stops, "unit": "%" if self.show is as_percent else "", "play": self.play}

    def _labelled(self, stops: Iterable[Amount]) -> list[tuple[str, str]]:
        """For each stop, its text in a URL and its text on the page."""
        return [(self.write(stop), self.display_text(stop)) for stop in sorted(dict.fromkeys(stops))]

    @cached_property
    def _fixed_stops(self) -> list[tuple[str, str]]:
        assert not callable(self.stops)
        return self._labelled(self.stops)


class Count(Range[int]):
    """A slider for a whole number."""

    def write(self, value: int) -> str:
        return f"{value:.15g}"  # This format also writes NumPy's numbers and 4.0 as plain integers.

    def read(self, text: str) -> int:
        return whole_number(text, ERROR_SUBJECT, *map(int, self.bounds()))


@dataclass(eq=False)
class Slider(Range[Fraction]):
    """A slider for any number. Its value is an exact Fraction that NumPy and SciPy accept as a float."""

    max_label: str = field(default="", kw_only=True)  # a word that stands for the highest value, such as "flat"
    decimals: int = field(default=12, kw_only=True)  # the most decimals to accept; more slow down exact arithmetic

    def __post_init__(self) -> None:
        """Convert the default and the stops, so that an author may write 0.75 or "3/4"."""
        super().__post_init__()
        if not callable(self.default):
            self.default = fraction(self.default)
        if not callable(self.stops):
            self.stops = sorted(fraction(f"{stop:.12g}" if isinstance(stop, float) else stop) for stop in self.stops)

    def value_in(self, settings: Any) -> Fraction:
        value = super().value_in(settings)
        return SliderValue(value) if type(value) is Fraction else value

    def read(self, text: str) -> Fraction:
        low, high = self.bounds()
        if self.max_label and text.strip().casefold() == self.max_label:
            return high
        value = fraction(text, ERROR_SUBJECT, prefer=lambda number: low <= number <= high)
        if not low <= value <= high:
            ends = {"low": self.display_text(low), "high": self.display_text(high)}
            if self.show:  # The limits may be shown in another unit than was typed, so the value is repeated in it.
                raise InputError(
                    say("It must be from {low} to {high}, not {value}.", value=self.display_text(value), **ends)
                )
            raise InputError(say("It must be from {low} to {high}.", **ends))
        if value.denominator > 10**self.decimals:
            raise InputError(
                say("It may be no finer than {step}.", step=self.display_text(Fraction(1, 10**self.decimals)))
            )
        return value

    def write(self, value: Fraction) -> str:
        value = value if isinstance(value, Fraction) else fraction(value)
        if self.max_label and value == self.bounds()[1]:
            return self.max_label
        if not is_exact_decimal(value):
            return str(value)
        return f"{Decimal(value.numerator) / value.denominator:f}"


def steps(low: NumberLike, high: NumberLike, step: NumberLike, *also: NumberLike) -> list[Fraction]:
    """Evenly spaced stops for a slider, and any further values that are listed after the step."""
    low, high, step = map(fraction, (low, high, step))
    return sorted({*(low + i * step for i in range(math.floor((high - low) / step) + 1)), *map(fraction, also)})


def fractions(text: str) -> list[Fraction]:
    """Unevenly spaced stops for a slider, from text such as "0.1 0.2 0.5 1"."""
    return [fraction(each) for each in text.split()]


def as_percent(value: Fraction) -> str:
    """A value in per cent, or as a fraction if it has no exact decimal. Give it to a slider as `show`."""
    if not is_exact_decimal(value):
        return brief(value)
    return Numeral(f"{Decimal(100 * value.numerator) / value.denominator:f}%")
