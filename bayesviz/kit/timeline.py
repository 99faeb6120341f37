"""Dates along an x axis. Charts and models see plain numbers: the time since a start, in years, days or hours."""

import re
from datetime import datetime, timedelta
from fractions import Fraction
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from bayesviz.arrays import Array
from bayesviz.data.dates import as_dates
from bayesviz.data.report import AmbiguousError
from bayesviz.errors import InputError
from bayesviz.kit.panel import Axis
from bayesviz.kit.scripts import code
from bayesviz.kit.sliders import Slider
from bayesviz.language.messages import say

# A moment is a whole number of microseconds since 1970, and so is a length of time.
MILLISECOND, SECOND = 10**3, 10**6
MINUTE, HOUR, DAY = 60 * SECOND, 3_600 * SECOND, 86_400 * SECOND
YEAR = 1_461 * DAY // 4  # 365.25 days
EPOCH = datetime(1970, 1, 1)
EARLIEST, LATEST = np.array(["0001-01-01", "9999-12-31"], "datetime64[us]").astype(np.int64).tolist()
# The round distances between ticks, for each of NumPy's units of time.
TICK_STEPS = {
    "ms": (1, 2, 5, 10, 20, 50, 100, 200, 500),
    "s": (1, 2, 5, 10, 15, 30),
    "m": (1, 2, 5, 10, 15, 30),
    "h": (1, 2, 3, 6, 12),
    "D": (1, 2, 7, 14),
    "M": (1, 2, 3, 6),
    "Y": (1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000),
}
AXIS_PIXELS = 400  # the rough length of an axis on the screen
MAX_TICKS = 9  # A narrow panel leaves some of them out.


class Moment(Fraction):
    """A date and time as the value of a slider. It is written as ISO 8601 does, which reads alike in any language."""

    __slots__ = ()

    @classmethod
    def of(cls, date: np.datetime64) -> Self:
        return cls(int(date.astype("datetime64[us]").astype(np.int64)))

    def __str__(self) -> str:
        text = (EPOCH + timedelta(microseconds=int(self))).isoformat(" ", "microseconds")
        return text.rstrip("0").removesuffix(".").removesuffix(":00").removesuffix(" 00:00")


def moments_of(dates: pd.Series) -> Array:
    """Return the dates as microseconds since 1970."""
    return dates.to_numpy("datetime64[us]").astype(np.int64)


class Timeline(NamedTuple):
    """A conversion between dates and x, in which x is 0 at the moment `start` and grows by 1 in each `unit` of time."""

    start: int
    unit: int

    @classmethod
    def of(cls, moments: Array) -> Self:
        """Start at the earliest moment, and count in the largest unit of time that the moments roughly span."""
        span = np.ptp(moments) or DAY
        return cls(int(moments.min()), next((u for u in (YEAR, DAY, HOUR, MINUTE) if span >= 0.99 * u), SECOND))

    def x(self, moments: Array | Fraction) -> Array:
        return (np.asarray(moments, np.int64) - self.start) / self.unit

    def moment(self, x: float) -> Moment:
        """Over centuries a float cannot tell microseconds apart, so this rounds to the millisecond."""
        return Moment(self.start + MILLISECOND * round(x * self.unit / MILLISECOND))

    def limits(self) -> tuple[float, float]:
        """Return the x of the years 1 and 9999, between which dates can be written."""
        return (EARLIEST - self.start) / self.unit, (LATEST - self.start) / self.unit

    def resolution(self, length: float) -> int:
        """Return the largest unit of time that takes about a pixel or less on an axis of this length."""
        units = DAY, HOUR, MINUTE, SECOND
        return next((unit for unit in units if length * self.unit >= AXIS_PIXELS * unit), MILLISECOND)

    def rounded(self, x: float, length: float) -> float:
        """Return the x of the nearest whole day, hour or minute, as suits an axis of this length."""
        resolution = self.resolution(length)
        return (round((self.start + x * self.unit) / resolution) * resolution - self.start) / self.unit

    def precision(self, x: Array) -> str:
        """Return the largest of NumPy's units in which all these dates are whole, such as "M" for month starts."""
        dates = np.datetime64(self.start, "us") + np.round(x * self.unit / MILLISECOND).astype("timedelta64[ms]")
        units = reversed(TICK_STEPS)
        return next((unit for unit in units if (dates.astype(f"datetime64[{unit}]") == dates).all()), "ms")

    def round_dates(self, low: float, high: float, limit: int, finest: str = "ms") -> Array:
        """Return at most `limit` round dates between two x, as close together as that limit allows."""
        ends = np.array([int(self.moment(low)), int(self.moment(high))], "datetime64[us]")
        units = list(TICK_STEPS)
        for unit in units[units.index(finest) :]:
            # Steps count from the year 2000, except that days count from 1 January 2001, which was a Monday.
            zero = np.datetime64("2001" if unit == "D" else "2000").astype(f"datetime64[{unit}]")
            first, last = (ends.astype(zero.dtype) - zero).astype(np.int64).tolist()
            first += bool(zero + first < ends[0])  # The conversion rounded down, to a date that may lie before `low`.
            for size in TICK_STEPS[unit]:
                # The multiples of `size` from `first` to `last`. Adding `-first % size` rounds up to a multiple.
                if len(counts := range(first + -first % size, last + 1, size)) <= limit:
                    return zero + np.array(counts, np.int64) if counts else ends[:1]
        return ends[:1]

    def axis(self, low: float, high: float, title: str) -> Axis:
        dates = self.round_dates(low, high, MAX_TICKS)
        positions = self.x(dates.astype("datetime64[us]").astype(np.int64)).tolist()
        return Axis(low, high, title, ticks=dict(zip(positions, map(_tick, dates), strict=True)), dates=self)

    def rate(self) -> str:
        """Return the unit of a slope, such as "per year"."""
        rates = {YEAR: say("per year"), DAY: say("per day"), HOUR: say("per hour"), MINUTE: say("per minute")}
        return rates.get(self.unit, say("per second"))

    def meaning(self) -> str:
        date = str(Moment(self.start))
        meanings = {
            YEAR: say("Here x is the time since {date}, in years of 365.25 days.", date=date),
            DAY: say("Here x is the time since {date}, in days.", date=date),
            HOUR: say("Here x is the time since {date}, in hours.", date=date),
            MINUTE: say("Here x is the time since {date}, in minutes.", date=date),
        }
        return meanings.get(self.unit, say("Here x is the time since {date}, in seconds.", date=date))

    def script(self) -> str:
        """Return Python code that defines `start` and `unit`, and converts the NumPy array `dates` into `x`."""
        return code(
            """
            start, unit = np.datetime64("{start}"), np.timedelta64({seconds}, "s")
            x = (dates - start) / unit
            """,
            start=str(Moment(self.start)),
            seconds=self.unit // SECOND,
        )


def _tick(date: np.datetime64) -> str:
    """Write the label of a tick, with any time of day above the date."""
    day, _, time = str(date).partition("T")
    return f"{time if ':' in time else time + ':00'}\n{day}" if time else day


def read_dates(texts: list[str]) -> pd.Series | None:
    """Parse typed dates, or return None if they are not dates.

    1/2000 is read as a fraction and not as January 2000, because saved URLs may hold such fractions.
    """
    if all(re.fullmatch(r"\s*-?\d+([./]\d+)?\s*", text) for text in texts):
        return None
    try:
        return as_dates(pd.Series(texts, dtype=object))
    except AmbiguousError:
        raise InputError(say("The day and the month could be in either order. Write a date as 2024-01-31.")) from None


class DateSlider(Slider):
    """A slider whose value may be a number or a Moment."""

    def read(self, text: str) -> Fraction:
        if (dates := read_dates([text])) is not None:
            return Moment(int(moments_of(dates)[0]))
        try:
            return super().read(text)
        except InputError:
            if re.search(r"\d{4}-\d|\d[-/.]\d+[-/.]\d", text):  # It looks like a date, as 2023-02-30 does.
                raise InputError(say("The calendar has no such date. Write a date as 2024-01-31.")) from None
            raise

    def write(self, value: Fraction) -> str:
        return str(value) if isinstance(value, Moment) else super().write(value)

    def display_text(self, value: Fraction) -> str:
        return str(value) if isinstance(value, Moment) else super().display_text(value)
