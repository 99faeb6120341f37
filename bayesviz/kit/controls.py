"""The simple controls: sliders, menus, switches, seeds and text boxes.

A control is a descriptor on a Settings class. It reads and writes its value in a link, and tells the frontend which
widget to show. A link is a lesson's URL, with the settings as its query. A stop is a value that a slider snaps to.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, Literal, Self, TypeVar, overload

from bayesviz.errors import InputError, LessonError
from bayesviz.frontend import protocol
from bayesviz.kit.formulas import typeset, typeset_for
from bayesviz.kit.slider_value import SliderValue
from bayesviz.language.messages import Numeral, joined, plural, quoted, say, untranslated
from bayesviz.language.number_formatting import brief
from bayesviz.language.number_parsing import NumberLike, fraction, whole_number

T = TypeVar("T")
MAX_SEED = 2**32 - 1
THE_VALUE = say("It")  # An error message is shown after the control's label, so "It" is enough for its subject.
MAX_DENOMINATOR = 10**12  # Settings have at most 12 decimals.
TYPED = "{typed}"  # In a link, this prefix marks a visitor's text that is the same as a built-in example's.


class Typed(str):
    """Text that a visitor typed. It is never translated, even if a built-in example has the same words.

    A whole table is marked as typed by making its first cell one of these.
    """


def is_exact_decimal(value: Fraction) -> bool:
    """Tell whether 12 decimals are enough to write the value exactly, as they are for 1/8 and not for 1/3."""
    return MAX_DENOMINATOR % value.denominator == 0


def resolve(value: T | Callable[[Any], T], settings: Any) -> T:
    """A label, default, list of stops or the like, which may be declared as a function of the other settings."""
    return value(settings) if callable(value) else value


@dataclass(eq=False)
class Control(ABC, Generic[T]):
    """The base class of controls. A new kind needs `read`, `widget` and usually `write`."""

    label: str | Callable[[Any], str]
    default: T | Callable[[Any], T]
    _: KW_ONLY
    help: str = ""  # a tooltip
    note: str | Callable[[Any], str] = ""  # a sentence under the control, on how its value is used
    when: bool | Callable[[Any], bool] = True  # whether the control is shown
    rare: bool = False  # It is shown under "More settings".
    resets: tuple[str, ...] = ()  # the controls that go back to their defaults when this one changes
    # This is given the settings when the visitor changes the control, and raises InputError to refuse the change.
    check: Callable[[Any], object] | None = None
    # The words of built-in examples that the value may hold, each with its translatable message.
    # `language.messages.vocabulary` builds such a mapping.
    words: Mapping[str, str] | Callable[[Any], Mapping[str, str]] = field(default_factory=dict)
    name: str = field(init=False, default="")

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, settings: None, owner: type) -> Self: ...
    @overload
    def __get__(self, settings: object, owner: type) -> T: ...
    def __get__(self, settings: Any, owner: type) -> Any:
        return self if settings is None else self.value_in(settings)

    def value_in(self, settings: Any) -> T:
        return settings.chosen[self.name] if self.name in settings.chosen else resolve(self.default, settings)

    @abstractmethod
    def read(self, text: str) -> T:
        """The value that this text in a link stands for. Raises InputError if there is none."""

    def write(self, value: T) -> str:
        return untranslated(str(value))

    def with_messages(self, value: T) -> T:
        """The value, with each word of a built-in example replaced by its translatable message."""
        return value

    def is_default(self, value: T) -> bool:
        return value == self.default and not isinstance(value, Typed)

    def in_words(self, settings: Any) -> str:
        """The value as a person would read it, for the list of what a shared link holds."""
        return self.write(getattr(settings, self.name))

    @abstractmethod
    def widget(self, settings: Any) -> protocol.Widget:
        """The widget that the frontend shows for this control."""

    def is_lead(self, settings: Any) -> bool:
        return False

    def overridden_text(self, settings: Any) -> str:
        """The text to show in place of the value, if another control overrides part of it."""
        return ""

    def current_label(self, settings: Any) -> str:
        return typeset_for(settings, self.label(settings)) if callable(self.label) else typeset(self.label)

    def current_note(self, settings: Any) -> str:
        """If the note fails on a bad value, it is left out, as the control must still be shown to be corrected."""
        with suppress(InputError):
            return typeset_for(settings, resolve(self.note, settings))
        return ""

    def default_text(self, settings: Any) -> str | None:
        """The default as a link would write it, or None if the default depends on other settings."""
        return None if callable(self.default) else self.write(self.default)

    def copy_with(self, **changes: Any) -> Self:
        """A copy with some arguments changed, for use in a subclass of the settings."""
        return replace(self, **changes)

    def describe(self, settings: Any) -> protocol.Control:
        return {
            "name": self.name,
            "label": self.current_label(settings),
            "value": self.write(getattr(settings, self.name)),
            "displayed": self.overridden_text(settings),
            "default": self.default_text(settings),
            "help": typeset(self.help),
            "note": self.current_note(settings),
            "lead": self.is_lead(settings),
            "rare": self.rare,
            "resets": list(self.resets),
            "words": dict(resolve(self.words, settings)),
            "widget": self.widget(settings),
        }


Amount = TypeVar("Amount", bound=int | Fraction)


@dataclass(eq=False)
class Range(Control[Amount]):
    """The base class of sliders. Dragging moves between `stops`, but a typed value may be anywhere within `limits`."""

    stops: Sequence[Amount] | Callable[[Any], Sequence[Amount]]
    _: KW_ONLY
    limits: tuple[NumberLike, NumberLike] | None = None
    lead: bool | Callable[[Any], bool] = False  # the main slider: it stands above the picture, and loads in advance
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
        """For each stop, its text in a link and its text on the page."""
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
        return whole_number(text, THE_VALUE, *map(int, self.bounds()))


@dataclass(eq=False)
class Slider(Range[Fraction]):
    """A slider for any number. Its value is an exact Fraction that NumPy and SciPy accept as a float."""

    top: str = field(default="", kw_only=True)  # a word that stands for the highest value, such as "flat"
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
        if self.top and text.strip().casefold() == self.top:
            return high
        value = fraction(text, THE_VALUE, lambda number: low <= number <= high)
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
        if self.top and value == self.bounds()[1]:
            return self.top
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


@dataclass(eq=False)
class Seed(Control[int]):
    """The seed of a random number generator. `button_label` is the label of the button that goes to the next seed."""

    button_label: str

    def read(self, text: str) -> int:
        return whole_number(text, THE_VALUE, 0, MAX_SEED)

    def widget(self, settings: Any) -> protocol.Widget:
        return {"kind": "seed", "button_label": self.button_label, "max_seed": MAX_SEED}


@dataclass(eq=False)
class Choice(Control[str]):
    """A menu. `options` maps each key in the link to its label.

    If `options` is a function of the settings, any key is accepted, and the lesson has to check it.
    """

    options: Mapping[str, str] | Callable[[Any], Mapping[str, str]]
    tabs: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        if not callable(self.options) and not isinstance(self.options, Mapping):
            raise LessonError(
                say("Give the options of {label} as a dict from each key to its label.", label=quoted(self.label))
            )

    def read(self, text: str) -> str:
        if callable(self.options):
            return text
        if text.casefold() not in self.options:
            raise InputError(say("It must be one of {options}.", options=joined(self.options)))
        return text.casefold()

    def in_words(self, settings: Any) -> str:
        value = getattr(settings, self.name)
        return resolve(self.options, settings).get(value, value)

    def widget(self, settings: Any) -> protocol.Widget:
        options = dict(resolve(self.options, settings))
        value = getattr(settings, self.name)
        options.setdefault(value, value)
        return protocol.ChoiceWidget(
            kind="tabs" if self.tabs else "menu", options=option_pairs(typeset_for(settings, options))
        )


def as_options(names: Iterable[str]) -> dict[str, str]:
    """Options that are their own labels, such as a table's columns."""
    return {name: name for name in names}


def option_pairs(options: Mapping[str, str]) -> protocol.Options:
    return [(untranslated(value), label) for value, label in options.items()]


class Switch(Control[bool]):
    """A setting that is on or off."""

    def read(self, text: str) -> bool:
        answers = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
        if text.casefold() not in answers:
            raise InputError(say("It must be 1 or 0."))
        return answers[text.casefold()]

    def write(self, value: bool) -> str:
        return str(int(value))

    def in_words(self, settings: Any) -> str:
        return say("on") if getattr(settings, self.name) else say("off")

    def widget(self, settings: Any) -> protocol.Widget:
        return {"kind": "switch"}


@dataclass(eq=False, kw_only=True)
class Text(Control[str]):
    """A text box. The lesson parses the text itself, so a typing error gets a message and stays in the box.

    A `private` default comes from a visitor's file. It is only shown as a placeholder, so that editing the box does
    not copy it into the link.
    """

    longest: int = 200
    lines: int = 1
    placeholder: str = ""
    private: bool | Callable[[Any], bool] = False
    content_type: Literal["words", "numbers", "letters"] = "words"  # tells the frontend how to translate the text
    overridden: Callable[[Any], str] = lambda settings: ""  # the text to show when a slider overrides part of it

    def __post_init__(self) -> None:
        if not callable(self.default):
            self.default = self.with_messages(self.default)

    def with_messages(self, value: str) -> str:
        return value if callable(self.words) or isinstance(value, Typed) else self.words.get(value, value)

    def overridden_text(self, settings: Any) -> str:
        with suppress(InputError):
            return self.overridden(settings)
        return ""

    def in_words(self, settings: Any) -> str:
        return getattr(settings, self.name)

    def read(self, text: str) -> str:
        if self.words and text.startswith(TYPED):
            text = Typed(text.removeprefix(TYPED))
        if len(text) > self.longest:
            raise InputError(
                plural(
                    "It has {n:,} character, and the limit is {most:,}.",
                    "It has {n:,} characters, and the limit is {most:,}.",
                    len(text),
                    most=self.longest,
                )
            )
        return text

    def write(self, value: str) -> str:
        return TYPED + value if isinstance(value, Typed) else super().write(value)

    def default_text(self, settings: Any) -> str | None:
        return "" if resolve(self.private, settings) else super().default_text(settings)

    def widget(self, settings: Any) -> protocol.Widget:
        placeholder = resolve(self.default, settings) if resolve(self.private, settings) else self.placeholder
        return {"kind": "text", "lines": self.lines, "placeholder": placeholder, "content_type": self.content_type}
