"""Finding the columns of a table that can be the x and y of a curve, where x may be a column of dates."""

from dataclasses import dataclass
from itertools import takewhile

import pandas as pd

from bayesviz.cache import remember
from bayesviz.data.column_guessing import YEAR_RANGE, axis_order, is_identifier, number_columns, x_and_y_first
from bayesviz.data.dates import as_dates
from bayesviz.data.report import AmbiguousError, Question
from bayesviz.errors import InputError
from bayesviz.kit.data_source import Data
from bayesviz.language.messages import listed, quoted, say, sentences
from bayesviz.progress import with_progress


@dataclass(frozen=True)
class SeriesColumns:
    numbers: list[str]  # The likeliest x and y come first.
    dates: dict[str, pd.Series | Question]  # by column; a Question if it is unclear whether day or month is first
    time_series: tuple[str, str] | None  # the time and the measurement, if the table is a time series
    identifier: str  # the column that holds row IDs, if it is one of only two columns of numbers; otherwise ""

    def questions(self, column: str) -> list[Question]:
        """Return the question on the order of day and month in this column, if it is open."""
        return [question] if isinstance(question := self.dates.get(column), Question) else []

    def dates_in(self, column: str) -> pd.Series:
        if isinstance(dates := self.dates[column], Question):
            raise AmbiguousError(dates)
        return dates

    def default(self) -> tuple[str, str]:
        """Return x and y for a URL that names no columns. Unlike `first_guess`, this prefers numbers to dates.

        Such URLs were saved before dates could be drawn, and must still show the same picture.
        """
        if self.identifier:
            raise InputError(
                say(
                    "The table needs two columns of numbers, and {name} looks like an identifier. If it is a "
                    "measurement, rename it.",
                    name=quoted(self.identifier),
                )
            )
        x, y, *_ = self.numbers if len(self.numbers) > 1 else (next(iter(self.dates)), *self.numbers)
        return x, y

    def first_guess(self) -> tuple[str, str]:
        """Return x and y for a new file."""
        has_x = len(self.numbers) > 1 and self.numbers[0].casefold() == "x"
        return self.time_series if self.time_series and not has_x else self.default()


@remember
def series_columns(data: Data) -> SeriesColumns:
    """Find the columns that can be x and y. Raise InputError if the table has no such pair."""
    table = data.table
    numbers = number_columns(table)
    texts = [name for name in table if name not in numbers]
    dates: dict[str, pd.Series | Question] = {}
    for name in with_progress(list(table), say("Finding the dates")):
        try:
            if (parsed := as_dates(table[name], data.file.options.dayfirst)) is not None:
                dates[name] = parsed
        except AmbiguousError as error:
            dates[name] = error.question
    if len({*numbers, *list(dates)[:1]}) < 2:  # Dates can only be x, so at most one column of them counts.
        texts = [name for name in texts if name not in dates]
        others = say("These hold text: {texts}.", texts=listed(map(quoted, texts))) if texts else ""
        causes = [cause for name in texts[:10] if (cause := _why_not_dates(table[name]))][:2]
        needs = say("The table needs two columns of numbers, or one of dates and one of numbers.")
        raise InputError(sentences(needs, *(causes or [others])))
    ranked = axis_order(table, numbers)
    calendar = _calendar_columns(table[numbers])
    # The candidates for the time, best first: dates, then years, then the calendar column with the most values.
    times = [*dates, *sorted(calendar, key=lambda name: (table[name].min() < YEAR_RANGE[0], -table[name].nunique()))]
    measured = sorted((name for name in ranked if name not in times), key=lambda name: name.casefold() != "y")
    series = (times[0], measured[0]) if times and measured else None
    if len(numbers) != 2:
        return SeriesColumns(ranked, dates, series, identifier="")
    # With only two columns of numbers, one that counts up in steps of 1 is no identifier: it may count days.
    identifiers = (name for name in numbers if is_identifier(table[name], table) and table[name].diff().max() > 1)
    return SeriesColumns(x_and_y_first(numbers), dates, series, "" if dates else next(identifiers, ""))


def _calendar_columns(numbers: pd.DataFrame) -> list[str]:
    """Return the first columns, if they are a year and a month, with any day or decimal year that follows."""

    def is_year(name: str) -> bool:
        return bool(numbers[name].between(*YEAR_RANGE).all())

    def is_day_or_year(name: str) -> bool:
        return is_year(name) or bool(numbers[name].isin(range(1, 32)).all() and numbers[name].max() >= 28)

    names = list(numbers)
    if len(names) < 3 or not is_year(names[0]) or numbers[names[0]].is_unique:
        return []
    if not numbers[names[1]].isin(range(1, 13)).all():
        return []
    return [*names[:2], *takewhile(is_day_or_year, names[2:4])]


def _holds_dates(column: pd.Series) -> bool:
    """Tell whether the column reads as dates, with either the day or the month first."""
    return as_dates(column, dayfirst=True) is not None


def _why_not_dates(column: pd.Series) -> str:
    """If only the start of a column reads as dates, find the first cell that does not fit, and say so."""
    cells = column.dropna()
    first, suspects = cells[:1], cells[1:]
    if suspects.empty or not _holds_dates(first):
        return ""
    while len(suspects) > 1:  # Bisect: keep the half that has the first bad cell.
        early, late = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        suspects = late if _holds_dates(pd.concat([first, early])) else early
    if not _holds_dates(suspects):
        return say(
            "In {name}, {cell} is no date in the calendar. Correct it, or name it as a code for missing.",
            name=quoted(column.name),
            cell=quoted(suspects.iloc[0]),
        )
    return say(
        "The column {name} is not read as dates, because {first} and {other} are not both dates in one spelling with "
        "a clear year.",
        name=quoted(column.name),
        first=quoted(first.iloc[0]),
        other=quoted(suspects.iloc[0]),
    )
