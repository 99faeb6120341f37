"""Parsing a column of text as dates. One format must fit every cell."""

import re

import numpy as np
import pandas as pd

from bayesviz.data.report import AmbiguousError, Question
from bayesviz.language.messages import quoted, say

_MONTH_NAMES = (
    "january february march april may june july august september october november december "
    "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь "
    "января февраля марта апреля мая июня июля августа сентября октября ноября декабря"
)
# A month may be written in full, or as its first three or four letters.
_MONTH_NUMBERS = {
    name[:length]: i % 12 + 1 for i, name in enumerate(_MONTH_NAMES.split()) for length in (3, 4, len(name))
}
_YEAR = r"(?P<year>(?!0000)\d{4})"
_SHORT_OR_LONG_YEAR = r"(?P<year>(?!0000)\d{4}|\d\d)(?: ?г\.)?"
_MONTH = r"(?P<month>\d\d?)"
_MONTH_NAME = r"(?P<month_name>[a-zа-я]+)\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_CLOCK = r"(?P<hour>[01]?\d|2[0-4]):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:\.\d+)?))? ?(?P<am_pm>[ap]m)?"
_TIME = rf"(?:(?:t|,? +){_CLOCK} ?(?P<zone>z|utc|gmt|[+-][01]\d(?::?[0-5]\d)?)?)?"
_FORMATS = (
    rf"{_YEAR}(?:[-/.]|年 ?){_MONTH}(?:[-/.]|月 ?){_DAY}日?{_TIME}",  # 2020-01-31
    # In 31/01/2020, either number may be the day. A version number such as 1.2.10 is excluded.
    rf"(?!\d\.\d+\.\d\d$|\d+\.\d\.\d\d$)(?P<left>\d\d?)[-/.](?P<middle>\d\d?)[-/.]{_SHORT_OR_LONG_YEAR}{_TIME}",
    rf"{_WEEKDAY}{_DAY}[- /]?{_MONTH_NAME},?[- /]?{_SHORT_OR_LONG_YEAR}{_TIME}",  # 31 Jan 2020
    rf"{_WEEKDAY}{_MONTH_NAME}[- ]{_DAY},?[- ]{_SHORT_OR_LONG_YEAR}{_TIME}",  # Jan 31, 2020
    rf"{_YEAR}(?:[-/](?=\d\d)| ?m|年 ?){_MONTH}月?",  # 2020-01 or 2020M01
    rf"{_YEAR}(?:[- :]?q|年第?)(?P<quarter>[1-4])(?:季度)?",  # 2020 Q1
    rf"{_YEAR}[- ]{_MONTH_NAME}(?:[- ]{_DAY}{_TIME})?",  # 2020 Jan 31
    rf"q(?P<quarter>[1-4])[- /]?{_YEAR}",  # Q1 2020
    rf"{_MONTH_NAME},?[- /]?{_SHORT_OR_LONG_YEAR}",  # Jan 2020
    rf"{_MONTH}[-/]{_YEAR}",  # 01/2020
    r"(?P<year>(?:1[89]|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:\.0)?",  # 20200131
)


def as_dates(column: pd.Series, dayfirst: bool | None = None) -> pd.Series | None:
    """Return the column as dates, or None if some cell is neither a date nor missing.

    `dayfirst` matters only if both orders of day and month fit the whole column.
    """
    texts = column.dropna()
    first_cell = str(texts.iloc[0]).strip().lower() if len(texts) else ""
    if not (date_format := next((each for each in _FORMATS if re.fullmatch(each, first_cell, re.ASCII)), None)):
        return None
    indices, cells = pd.factorize(column)
    parts = pd.Series([str(cell).strip().lower() for cell in cells]).str.extract(rf"(?a)^{date_format}$")
    if parts["year"].isna().any() or parts["year"].str.len().nunique() > 1:
        return None
    # In a date such as 01/02/2020, both orders of day and month are tried. The day-first order comes first.
    orders = [{"left": "day", "middle": "month"}, {"left": "month", "middle": "day"}] if "left" in parts else [{}]
    candidates = [days for order in orders if (days := _parse_days(parts.rename(columns=order))) is not None]
    if not candidates:
        return None
    if dayfirst is None and first_cell.count(".") > 1:
        dayfirst = True  # Every country that writes dates with points puts the day first.
    if dayfirst is None and (differing := candidates[0] != candidates[-1]).any():
        cell = quoted(cells[differing.argmax()])
        date = str(candidates[0][differing].iloc[0].date())
        text = say(
            "In {name}, does the day come first, so that {cell} is {date}?",
            name=quoted(column.name),
            cell=cell,
            date=date,
        )
        raise AmbiguousError(Question(text, yes={"dayfirst": True}, no={"dayfirst": False}))
    days = candidates[0 if dayfirst else -1]
    dates = _add_times(days, parts) if "hour" in parts else days
    return None if dates is None else dates.reindex(indices).set_axis(column.index).rename(column.name)


def _parse_days(parts: pd.DataFrame) -> pd.Series | None:
    """Return midnight of each date, or None if the parts are not clearly dates.

    A month or a quarter stands for its first day. NumPy does the arithmetic, as pandas 2 parses no year before 1677.
    """
    year = parts["year"].astype(int)
    day = parts.reindex(columns=["day"])["day"].astype(float).fillna(1).astype(int)
    if "quarter" in parts:
        month = 3 * parts["quarter"].astype(int) - 2
    else:
        month = parts["month_name"].map(_MONTH_NUMBERS) if "month_name" in parts else parts["month"].astype(int)
    # The cells 2010-11 and 2011-12 are sports seasons or school years, and not November and December.
    are_seasons = "day" not in parts and len(parts) > 1 and (month == (year + 1) % 100).all()
    # In Jan-05, Jan-06 and in 20/01/05, 20/01/06, what was taken for the year may be the day. That is suspected if
    # it is at most 31, and changes from row to row more than twice as often as the month. Any number that was taken
    # for the day must then be the year, which is plausible only from 13 to 29.
    may_be_days = ("day" not in parts or day.between(13, 29).all()) and year.max() <= 31
    may_be_days &= year.diff().abs().gt(0).sum() > 2 * month.diff().abs().gt(0).sum()
    if are_seasons or may_be_days or not month.between(1, 12).all():
        return None
    if len(parts["year"][0]) == 2:
        # Two-digit years wrap around, so the latest is taken to be the one before the widest gap: 03 among 98, 99, 03.
        # It is placed between 1940 and 2039, and the others in the hundred years that end with it.
        years = np.unique(year)
        last = years[np.diff(years, append=years[0] + 100).argmax()]
        year = year + (2000 if last < 40 else 1900) - 100 * (year > last)
    months = (12 * (year - 1970) + month - 1).to_numpy(int).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + (day.to_numpy() - 1)
    # A day that its month does not have, such as 30 February, has spilled into another month.
    return pd.Series(days.astype("datetime64[us]")) if (days.astype("datetime64[M]") == months).all() else None


def _add_times(days: pd.Series, parts: pd.DataFrame) -> pd.Series | None:
    """Add the times as they are written, or in UTC if their zones differ. Return None if only some have a zone."""
    hour, minute, second = parts[["hour", "minute", "second"]].astype(float).fillna(0).to_numpy().T
    hour = np.where(parts["am_pm"].isna(), hour, hour % 12 + 12 * (parts["am_pm"] == "pm"))
    dates = days + np.round(1e6 * (3600 * hour + 60 * minute + second)).astype("timedelta64[us]")
    zones = parts["zone"].replace(["z", "utc", "gmt"], "+00")
    if zones.nunique(dropna=False) == 1 or dates.equals(days):
        return dates
    if zones.isna().any():
        return None
    offsets = zones.map({zone: pd.Timestamp(f"2000-01-01T00:00{zone}").utcoffset() for zone in zones.unique()})
    return (dates - offsets.astype("timedelta64[us]")).dt.tz_localize("UTC")
