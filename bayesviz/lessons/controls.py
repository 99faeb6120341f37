"""Kinds of control. Each reads and writes its part of a link, and describes itself to the stage."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any, Generic, Self, TypeVar, overload

from bayesviz.data.painting import Stroke
from bayesviz.errors import InputError, quoted
from bayesviz.exact import Written, brief, count, fraction

T = TypeVar("T")
Cells = tuple[tuple[str, ...], ...]
LAST_SEED = 2**32 - 1
FINEST = 10**12  # a fraction whose denominator divides this is written as a decimal


def resolve(value: T | Callable[[Any], T], settings: Any) -> T:
    """Labels, defaults, stops and options may be functions of the other settings."""
    return value(settings) if callable(value) else value


@dataclass(eq=False)
class Control(ABC, Generic[T]):
    label: str | Callable[[Any], str]
    default: T | Callable[[Any], T]
    _: KW_ONLY
    help: str = ""
    when: bool | Callable[[Any], bool] = True
    rare: bool = False  # behind "More settings"
    resets: tuple[str, ...] = ()  # controls whose values stop making sense when this one changes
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
        return str(value)

    @abstractmethod
    def details(self, settings: Any) -> dict[str, Any]:
        """The `kind` of widget that the stage is to show, and what that kind needs."""

    def changed(self, **changes: Any) -> Self:
        """A copy for a subclass of the settings, with some of its declaration changed."""
        return replace(self, **changes)

    def describe(self, settings: Any) -> dict[str, Any]:
        return {
            "name": self.name,
            "label": resolve(self.label, settings),
            "value": self.write(getattr(settings, self.name)),
            "default": None if callable(self.default) else self.write(self.default),
            "help": self.help,
            "rare": self.rare,
            "resets": self.resets,
            **self.details(settings),
        }


Amount = TypeVar("Amount", bound=int | Fraction)


@dataclass(eq=False)
class Range(Control[Amount]):
    """A slider. It rests on its `stops`, while a link or a typed value may be anywhere within the `limits`."""

    stops: Sequence[Amount] | Callable[[Any], Sequence[Amount]]
    _: KW_ONLY
    limits: tuple[Written, Written] | None = None
    lead: bool | Callable[[Any], bool] = False
    play: bool = False
    show: Callable[[Amount], str] | None = None

    def bounds(self) -> tuple[Fraction, Fraction]:
        ends: Any = self.limits or self.stops
        return fraction(ends[0]), fraction(ends[-1])

    def details(self, settings: Any) -> dict[str, Any]:
        stops = sorted({*resolve(self.stops, settings), getattr(settings, self.name)})
        texts = [(self.write(stop), (self.show or self.write)(stop)) for stop in stops]
        return {"kind": "slider", "stops": texts, "lead": resolve(self.lead, settings), "play": self.play}


class Count(Range[int]):
    def read(self, text: str) -> int:
        return read_count(text, *map(int, self.bounds()))


@dataclass(eq=False)
class Slider(Range[Fraction]):
    top: str = field(default="", kw_only=True)  # a word that stands for the highest value, such as "flat"
    decimals: int = field(default=12, kw_only=True)  # exact arithmetic slows as they grow

    def read(self, text: str) -> Fraction:
        low, high = self.bounds()
        value = high if self.top and text.strip().casefold() == self.top else fraction(text, "It")
        if not low <= value <= high:
            raise InputError(f"It must be from {self.write(low)} to {self.write(high)}.")
        if value.denominator > 10**self.decimals:
            raise InputError(f"It may have at most {self.decimals} decimals.")
        return value

    def write(self, value: Fraction) -> str:
        if self.top and value == self.bounds()[1]:
            return self.top
        return str(value) if FINEST % value.denominator else f"{Decimal(value.numerator) / value.denominator:f}"


def read_count(text: str, least: int, most: int) -> int:
    # As a count, 1,000 is a thousand; read as a decimal it would silently be 1.
    grouped = re.fullmatch(r"\s*[1-9]\d{0,2}([,. ]\d{3})+\s*", text)
    return count(re.sub(r"\D", "", text) if grouped else text, "It", least, most)


def steps(low: Written, high: Written, step: Written, *also: Written) -> list[Fraction]:
    low, high, step = map(fraction, (low, high, step))
    return sorted({*(low + i * step for i in range(math.floor((high - low) / step) + 1)), *map(fraction, also)})


def amounts(text: str) -> list[Fraction]:
    return [fraction(each) for each in text.split()]


def as_percent(value: Fraction) -> str:
    return f"{float(100 * value):.10g}%" if FINEST % value.denominator == 0 else brief(value)


@dataclass(eq=False)
class Seed(Control[int]):
    """Picks one of many random draws. Its button, labelled `renew`, moves on to the next."""

    renew: str

    def read(self, text: str) -> int:
        return read_count(text, 0, LAST_SEED)

    def details(self, settings: Any) -> dict[str, Any]:
        return {"kind": "seed", "renew": self.renew, "most": LAST_SEED}


@dataclass(eq=False)
class Choice(Control[str]):
    """One of `options`, which maps link text to label. Options that depend on data are checked by the lesson."""

    options: Mapping[str, str] | Callable[[Any], Mapping[str, str]]
    tabs: bool = field(default=False, kw_only=True)

    def read(self, text: str) -> str:
        if callable(self.options):
            return text
        if text.casefold() not in self.options:
            raise InputError(f"It must be one of {', '.join(self.options)}.")
        return text.casefold()

    def details(self, settings: Any) -> dict[str, Any]:
        options, value = dict(resolve(self.options, settings)), getattr(settings, self.name)
        options.setdefault(value, value)
        return {"kind": "tabs" if self.tabs else "menu", "options": list(options.items())}


class Switch(Control[bool]):
    def read(self, text: str) -> bool:
        answers = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
        if text.casefold() not in answers:
            raise InputError("It must be 1 or 0.")
        return answers[text.casefold()]

    def write(self, value: bool) -> str:
        return str(int(value))

    def details(self, settings: Any) -> dict[str, Any]:
        return {"kind": "switch"}


@dataclass(eq=False, kw_only=True)
class Text(Control[str]):
    """Kept as typed. The lesson parses it, so that a slip gets a sentence and stays there to be mended."""

    longest: int = 200
    lines: int = 1
    placeholder: str = ""

    def read(self, text: str) -> str:
        if len(text) > self.longest:
            raise InputError(f"It has {len(text):,} characters, and the limit is {self.longest:,}.")
        return text

    def details(self, settings: Any) -> dict[str, Any]:
        return {"kind": "text", "lines": self.lines, "placeholder": self.placeholder}


def read_cells(text: str) -> Cells:
    """Rows are joined by ~ and cells by _, which an address leaves as they are. %7E, %5F and %25 escape them."""
    unescape = {"%7E": "~", "%5F": "_", "%25": "%"}
    return tuple(
        tuple(re.sub("%7E|%5F|%25", lambda found: unescape[found[0]], cell) for cell in row.split("_"))
        for row in text.split("~")
    )


def write_cells(cells: Cells) -> str:
    escape = str.maketrans({"~": "%7E", "_": "%5F", "%": "%25"})
    return "~".join("_".join(cell.translate(escape) for cell in row) for row in cells)


@dataclass(eq=False, kw_only=True)
class Grid(Control[Cells]):
    """An editable table of text. Its first row is the header."""

    rows: tuple[int, int]
    columns: tuple[int, int]
    row_name: str = "row"
    column_name: str = "column"
    blank: str = ""  # what a new column holds
    spare_names: Sequence[str] = ()  # for new columns
    kept: int = 0  # this many first columns cannot be removed
    longest: int = 40

    def read(self, text: str) -> Cells:
        cells = read_cells(text)
        count(len(cells) - 1, f"The number of {self.row_name}s", *self.rows)
        count(len(cells[0]), f"The number of {self.column_name}s", *self.columns)
        for number, row in enumerate(cells):
            if len(row) != len(cells[0]):
                raise InputError(f"Row {number} has {len(row)} cells, but the header has {len(cells[0])}.")
            if len(longest := max(row, key=len)) > self.longest:
                raise InputError(f"The cell {quoted(longest)} is over {self.longest} characters long.")
        return cells

    def write(self, value: Cells) -> str:
        return write_cells(value)

    def details(self, settings: Any) -> dict[str, Any]:
        shape = ("rows", "columns", "row_name", "column_name", "blank", "spare_names", "kept", "longest")
        return {"kind": "grid", **{name: getattr(self, name) for name in shape}}


def read_coordinates(cells: Sequence[str]) -> tuple[float, ...]:
    values = [fraction(cell, "A coordinate") for cell in cells]
    if any(abs(value) > 1e30 for value in values):
        raise InputError("A coordinate is beyond 1e30.")
    return tuple(map(float, values))


class Point(Control[tuple[float, ...]]):
    """Where the picture was clicked: (x, y), or () for nowhere."""

    def read(self, text: str) -> tuple[float, ...]:
        if text and text.count("_") != 1:
            raise InputError("It must be two numbers, as in 0.5_-1.")
        return read_coordinates(text.split("_")) if text else ()

    def write(self, value: tuple[float, ...]) -> str:
        return "_".join(map(repr, value))

    def details(self, settings: Any) -> dict[str, Any]:
        return {"kind": "point"}


@dataclass(eq=False, kw_only=True)
class Paint(Control[tuple[Stroke, ...]]):
    """Points added, moved and erased on the picture, in order. `brushes` names the classes."""

    brushes: Callable[[Any], Sequence[str]]
    most: int = 250

    def read(self, text: str) -> tuple[Stroke, ...]:
        strokes = read_cells(text) if text else ()
        if len(strokes) > self.most:
            raise InputError(f"A link holds at most {self.most} painted changes. Undo or clear some.")
        for tool, *places in strokes:
            if not re.fullmatch("[0-7em]", tool) or len(places) != (4 if tool == "m" else 2):
                raise InputError("A painted change is class_x_y, e_x_y to erase, or m_x_y_x_y to move.")
        return tuple((tool, read_coordinates(places)) for tool, *places in strokes)

    def write(self, value: tuple[Stroke, ...]) -> str:
        return write_cells(tuple((tool, *map(repr, places)) for tool, places in value))

    def details(self, settings: Any) -> dict[str, Any]:
        return {"kind": "paint", "brushes": self.brushes(settings), "most": self.most}


@dataclass(eq=False, kw_only=True)
class Row(Control[tuple[str, ...]]):
    """A value for each of `fields`, which maps a name to its options, or to None where a number is typed."""

    fields: Callable[[Any], Mapping[str, Sequence[str] | None]]
    blank: str = "unknown"

    def read(self, text: str) -> tuple[str, ...]:
        return read_cells(text)[0]

    def write(self, value: tuple[str, ...]) -> str:
        return write_cells((value,))

    def details(self, settings: Any) -> dict[str, Any]:
        return {"kind": "row", "blank": self.blank, "fields": list(self.fields(settings).items())}
