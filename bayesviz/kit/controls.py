"""Kinds of control. Each reads and writes its part of a link, and describes itself to the frontend."""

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
from bayesviz.language.messages import Numeral, joined, plural, quoted, say, untranslated
from bayesviz.language.reading import Written, fraction, whole_number
from bayesviz.language.writing import brief

T = TypeVar("T")
MAX_SEED = 2**32 - 1
THE_VALUE = say("It")  # a fault follows the control's label, so it need not name the control again
MAX_DENOMINATOR = 10**12  # a fraction whose denominator divides this is written as a decimal
TYPED = "{typed}"  # a link has this before text of the visitor's own that could be taken for an example's


class Typed(str):
    """Text that is never translated, although an example has the same words. A table is marked by its first cell."""


def resolve(value: T | Callable[[Any], T], settings: Any) -> T:
    """Labels, defaults, stops and options may be functions of the other settings."""
    return value(settings) if callable(value) else value


@dataclass(eq=False)
class Control(ABC, Generic[T]):
    label: str | Callable[[Any], str]
    default: T | Callable[[Any], T]
    _: KW_ONLY
    help: str = ""
    note: str | Callable[[Any], str] = ""  # stands under the control, and says how its value is used
    when: bool | Callable[[Any], bool] = True
    rare: bool = False  # behind "More settings"
    resets: tuple[str, ...] = ()  # controls whose values stop making sense when this one changes
    check: Callable[[Any], object] | None = None  # raises InputError to refuse a change by hand
    words: Mapping[str, str] | Callable[[Any], Mapping[str, str]] = field(default_factory=dict)  # a `vocabulary`
    name: str = field(init=False, default="")

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, settings: None, owner: type) -> Self: ...
    @overload
    def __get__(self, settings: object, owner: type) -> T: ...
    def __get__(self, settings: Any, owner: type) -> Any:
        if settings is None:
            return self
        return settings.chosen[self.name] if self.name in settings.chosen else resolve(self.default, settings)

    @abstractmethod
    def read(self, text: str) -> T:
        """The value of a link's text. Raises InputError."""

    def write(self, value: T) -> str:
        return untranslated(str(value))

    def with_messages(self, value: T) -> T:
        """With its built-in examples' words as messages."""
        return value

    def is_default(self, value: T) -> bool:
        return value == self.default and not isinstance(value, Typed)

    def spelled(self, settings: Any) -> str:
        """All that its part of the link tells a reader, in the page's own words."""
        return self.write(getattr(settings, self.name))

    @abstractmethod
    def widget(self, settings: Any) -> protocol.Widget:
        """What the frontend is to show."""

    def leads(self, settings: Any) -> bool:
        return False

    def displayed(self, settings: Any) -> str:
        return ""

    def current_note(self, settings: Any) -> str:
        """A value that cannot be used has no note, but its control must stay so that it can be corrected."""
        with suppress(InputError):
            return resolve(self.note, settings)
        return ""

    def unset(self, settings: Any) -> str | None:
        """The text that need not be in the link, unless that depends on other settings."""
        return None if callable(self.default) else self.write(self.default)

    def changed(self, **changes: Any) -> Self:
        """A copy for a subclass of the settings, with some of its declaration changed."""
        return replace(self, **changes)

    def describe(self, settings: Any) -> protocol.Control:
        return {
            "name": self.name,
            "label": resolve(self.label, settings),
            "value": self.write(getattr(settings, self.name)),
            "displayed": self.displayed(settings),
            "default": self.unset(settings),
            "help": self.help,
            "note": self.current_note(settings),
            "lead": self.leads(settings),
            "rare": self.rare,
            "resets": list(self.resets),
            "words": dict(resolve(self.words, settings)),
            "widget": self.widget(settings),
        }


Amount = TypeVar("Amount", bound=int | Fraction)


@dataclass(eq=False)
class Range(Control[Amount]):
    """A slider. It rests on its `stops`, while a link or a typed value may be anywhere within the `limits`."""

    stops: Sequence[Amount] | Callable[[Any], Sequence[Amount]]
    _: KW_ONLY
    limits: tuple[Written, Written] | None = None
    lead: bool | Callable[[Any], bool] = False  # stands above the picture, and has its frames fetched ahead
    play: bool = False
    show: Callable[[Amount], str] | None = None

    def __post_init__(self) -> None:
        if callable(self.stops) and not self.limits:
            raise LessonError(
                say("The stops of {label} are a function, so give it limits=(low, high).", label=quoted(self.label))
            )
        if not callable(self.stops) and not len(self.stops):
            raise LessonError(
                say("{label} has no stops. Give some, as with kit.steps(0, 1, 0.1).", label=quoted(self.label))
            )

    def leads(self, settings: Any) -> bool:
        return resolve(self.lead, settings)

    def bounds(self) -> tuple[Fraction, Fraction]:
        ends: Any = self.limits or self.stops
        return fraction(ends[0]), fraction(ends[-1])

    def shown(self, value: Amount) -> str:
        return self.show(value) if self.show else Numeral(self.write(value))

    def spelled(self, settings: Any) -> str:
        return self.shown(getattr(settings, self.name))

    def widget(self, settings: Any) -> protocol.Widget:
        value = getattr(settings, self.name)
        if callable(self.stops) or value not in self.stops:
            stops = self._labelled([*resolve(self.stops, settings), value])
        else:
            stops = self._fixed_stops
        return {"kind": "slider", "stops": stops, "unit": "%" if self.show is as_percent else "", "play": self.play}

    def _labelled(self, stops: Iterable[Amount]) -> list[tuple[str, str]]:
        """Each stop as a link has it and as it is shown."""
        return [(self.write(stop), self.shown(stop)) for stop in sorted(dict.fromkeys(stops))]

    @cached_property
    def _fixed_stops(self) -> list[tuple[str, str]]:
        assert not callable(self.stops)
        return self._labelled(self.stops)


class Count(Range[int]):
    def write(self, value: int) -> str:
        return f"{value:.15g}"  # also of NumPy's numbers, and of 4.0

    def read(self, text: str) -> int:
        return whole_number(text, THE_VALUE, *map(int, self.bounds()))


@dataclass(eq=False)
class Slider(Range[Fraction]):
    top: str = field(default="", kw_only=True)  # a word that stands for the highest value, such as "flat"
    decimals: int = field(default=12, kw_only=True)  # exact arithmetic slows as they grow

    def __post_init__(self) -> None:
        """So that an author may write 0.75 or "3/4"."""
        super().__post_init__()
        if not callable(self.default):
            self.default = fraction(self.default)
        if not callable(self.stops):
            self.stops = sorted(fraction(f"{stop:.12g}" if isinstance(stop, float) else stop) for stop in self.stops)

    def read(self, text: str) -> Fraction:
        low, high = self.bounds()
        if self.top and text.strip().casefold() == self.top:
            return high
        value = fraction(text, THE_VALUE, lambda number: low <= number <= high)
        if not low <= value <= high:
            ends = {"low": self.shown(low), "high": self.shown(high)}
            if self.show:  # in another unit, perhaps, than was typed
                raise InputError(say("It must be from {low} to {high}, not {value}.", value=self.shown(value), **ends))
            raise InputError(say("It must be from {low} to {high}.", **ends))
        if value.denominator > 10**self.decimals:
            raise InputError(say("It may be no finer than {step}.", step=self.shown(Fraction(1, 10**self.decimals))))
        return value

    def write(self, value: Fraction) -> str:
        value = value if isinstance(value, Fraction) else fraction(value)
        if self.top and value == self.bounds()[1]:
            return self.top
        return (
            str(value) if MAX_DENOMINATOR % value.denominator else f"{Decimal(value.numerator) / value.denominator:f}"
        )


def steps(low: Written, high: Written, step: Written, *also: Written) -> list[Fraction]:
    low, high, step = map(fraction, (low, high, step))
    return sorted({*(low + i * step for i in range(math.floor((high - low) / step) + 1)), *map(fraction, also)})


def fractions(text: str) -> list[Fraction]:
    return [fraction(each) for each in text.split()]


def as_percent(value: Fraction) -> str:
    if MAX_DENOMINATOR % value.denominator:
        return brief(value)
    return Numeral(f"{Decimal(100 * value.numerator) / value.denominator:f}%")


@dataclass(eq=False)
class Seed(Control[int]):
    """Picks one of many random draws. Its button, labelled `renew`, moves on to the next."""

    renew: str

    def read(self, text: str) -> int:
        return whole_number(text, THE_VALUE, 0, MAX_SEED)

    def widget(self, settings: Any) -> protocol.Widget:
        return {"kind": "seed", "renew": self.renew, "most": MAX_SEED}


@dataclass(eq=False)
class Choice(Control[str]):
    """One of `options`, which maps link text to label. Options that depend on data are checked by the lesson."""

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

    def spelled(self, settings: Any) -> str:
        value = getattr(settings, self.name)
        return resolve(self.options, settings).get(value, value)

    def widget(self, settings: Any) -> protocol.Widget:
        options, value = dict(resolve(self.options, settings)), getattr(settings, self.name)
        options.setdefault(value, value)
        return protocol.ChoiceWidget(kind="tabs" if self.tabs else "menu", options=paired(options))


def as_options(names: Iterable[str]) -> dict[str, str]:
    """Options that are their own labels, such as a table's columns."""
    return {name: name for name in names}


def paired(options: Mapping[str, str]) -> protocol.Options:
    return [(untranslated(value), label) for value, label in options.items()]


class Switch(Control[bool]):
    def read(self, text: str) -> bool:
        answers = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
        if text.casefold() not in answers:
            raise InputError(say("It must be 1 or 0."))
        return answers[text.casefold()]

    def write(self, value: bool) -> str:
        return str(int(value))

    def spelled(self, settings: Any) -> str:
        return say("on") if getattr(settings, self.name) else say("off")

    def widget(self, settings: Any) -> protocol.Widget:
        return {"kind": "switch"}


@dataclass(eq=False, kw_only=True)
class Text(Control[str]):
    """Kept as typed. The lesson parses it, so that a slip gets a sentence and stays there to be mended.

    A `private` default comes from a visitor's file. It stands in the box as a hint, so that no edit copies it.
    """

    longest: int = 200
    lines: int = 1
    placeholder: str = ""
    private: bool | Callable[[Any], bool] = False
    holds: Literal["words", "numbers", "letters"] = "words"  # which says how another language spells it
    in_use: Callable[[Any], str] = lambda settings: ""  # the text as a slider has overridden it

    def __post_init__(self) -> None:
        if not callable(self.default):
            self.default = self.with_messages(self.default)

    def with_messages(self, value: str) -> str:
        return value if callable(self.words) or isinstance(value, Typed) else self.words.get(value, value)

    def displayed(self, settings: Any) -> str:
        with suppress(InputError):
            return self.in_use(settings)
        return ""

    def spelled(self, settings: Any) -> str:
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

    def unset(self, settings: Any) -> str | None:
        return "" if resolve(self.private, settings) else super().unset(settings)

    def widget(self, settings: Any) -> protocol.Widget:
        placeholder = resolve(self.default, settings) if resolve(self.private, settings) else self.placeholder
        return {"kind": "text", "lines": self.lines, "placeholder": placeholder, "holds": self.holds}
