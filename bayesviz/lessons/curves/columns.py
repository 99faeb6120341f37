"""The columns of a file that can be x and y. Dates can only be x."""

from dataclasses import dataclass
from itertools import takewhile

import pandas as pd

from bayesviz import kit
from bayesviz.data.dates import as_dates
from bayesviz.data.reading import AmbiguousError, Question
from bayesviz.data.roles import YEARS, axis_order, is_identifier, number_columns, x_and_y_first
from bayesviz.kit import say


@dataclass(frozen=True)
class Columns:
    """The `numbers` are led by the likeliest x and y."""

    numbers: list[str]
    dates: dict[str, pd.Series | Question]  # The question is on the order of day and month.
    series: tuple[str, str] | None  # The time and the measurement, if the file is a time series.
    identifier: str  # If there are only two columns of numbers, one of them that names the rows, or else "".

    def default(self) -> tuple[str, str]:
        """For a link that names no columns. Such links were made when dates could not be drawn."""
        if self.identifier:
            raise kit.InputError(
                say(
                    "The table needs two columns of numbers, and {name} looks like an identifier. If it is a "
                    "measurement, rename it.",
                    name=kit.quoted(self.identifier),
                )
            )
        x, y, *_ = self.numbers if len(self.numbers) > 1 else (next(iter(self.dates)), *self.numbers)
        return x, y

    def first(self) -> tuple[str, str]:
        """For a newly taken file."""
        has_x = len(self.numbers) > 1 and self.numbers[0].casefold() == "x"
        return self.series if self.series and not has_x else self.default()


@kit.remember
def columns_of(settings: kit.Uploaded) -> Columns:
    table = settings.uploaded()
    numbers = number_columns(table)
    texts = [name for name in table if name not in numbers]
    dates: dict[str, pd.Series | Question] = {}
    for name in kit.with_progress(list(table), say("Finding the dates")):
        try:
            if (parsed := as_dates(table[name], settings.reading.dayfirst)) is not None:
                dates[name] = parsed
        except AmbiguousError as error:
            dates[name] = error.question
    if len({*numbers, *list(dates)[:1]}) < 2:
        texts = [name for name in texts if name not in dates]
        others = say("These hold text: {texts}.", texts=kit.listed(map(kit.quoted, texts))) if texts else ""
        causes = [cause for name in texts[:10] if (cause := _why_not_dates(table[name]))][:2]
        needs = say("The table needs two columns of numbers, or one of dates and one of numbers.")
        raise kit.InputError(kit.sentences(needs, *(causes or [others])))
    ranked = axis_order(table, numbers)
    calendar = _calendar_columns(table[numbers])
    times = [*dates, *sorted(calendar, key=lambda name: (table[name].min() < YEARS[0], -table[name].nunique()))]
    measured = sorted((name for name in ranked if name not in times), key=lambda name: name.casefold() != "y")
    series = (times[0], measured[0]) if times and measured else None
    if len(numbers) != 2:
        return Columns(ranked, dates, series, "")
    # Of two columns the first is x, even if it only counts the rows: it may count the days of a series.
    codes = (name for name in numbers if is_identifier(table[name], table) and table[name].diff().max() > 1)
    return Columns(x_and_y_first(numbers), dates, series, "" if dates else next(codes, ""))


def _calendar_columns(numbers: pd.DataFrame) -> list[str]:
    """The first columns, if they are a year and a month, with any day or decimal year that follows."""

    def is_year(name: str) -> bool:
        return bool(numbers[name].between(*YEARS).all())

    def is_day_or_year(name: str) -> bool:
        return is_year(name) or bool(numbers[name].isin(range(1, 32)).all() and numbers[name].max() >= 28)

    names = list(numbers)
    if len(names) < 3 or not is_year(names[0]) or numbers[names[0]].is_unique:
        return []
    if not numbers[names[1]].isin(range(1, 13)).all():
        return []
    return [*names[:2], *takewhile(is_day_or_year, names[2:4])]


def _holds_dates(column: pd.Series) -> bool:
    """With the day first or with the month first."""
    return as_dates(column, dayfirst=True) is not None


def _why_not_dates(column: pd.Series) -> str:
    """For a column that only begins with a date, a sentence that names a cell which does not go with that one."""
    cells = column.dropna()
    first, suspects = cells[:1], cells[1:]
    if suspects.empty or not _holds_dates(first):
        return ""
    while len(suspects) > 1:
        early, late = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        suspects = late if _holds_dates(pd.concat([first, early])) else early
    if not _holds_dates(suspects):
        return say(
            "In {name}, {cell} is no date in the calendar. Correct it, or name it as a code for missing.",
            name=kit.quoted(column.name),
            cell=kit.quoted(suspects.iloc[0]),
        )
    return say(
        "The column {name} is not read as dates, because {first} and {other} are not both dates in one spelling with "
        "a clear year.",
        name=kit.quoted(column.name),
        first=kit.quoted(first.iloc[0]),
        other=kit.quoted(suspects.iloc[0]),
    )
