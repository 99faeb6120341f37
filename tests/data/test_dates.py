"""Reading a column of text as dates."""

import random
from datetime import UTC, date, datetime, timedelta

import pandas as pd
import pytest

from bayesviz.data.dates import as_dates
from bayesviz.data.report import AmbiguousError


def parse(cells, dayfirst=None):
    """Parse a column whose cells are separated by "|"."""
    dates = as_dates(pd.Series(cells.split("|"), name="when"), dayfirst)
    return None if dates is None else [each.to_pydatetime() for each in dates]


@pytest.mark.parametrize(
    "text",
    [
        *("2020-01-31", "20200131", "2020.01.31", "1/31/2020", "31/01/2020", "31.01.2020", "31.01.20", "1/31/20"),
        *("31-Jan-20", "31JAN2020", "31 January 2020", "January 31, 2020", "Jan. 31st, 2020", "Fri, 31 Jan 2020"),
        "2020/1/31",
        *("2020-Jan-31", "2020年1月31日", "31 января 2020 г.", " 2020-01-31 00:00:00 ", "2020-01-31T00:00:00Z"),
    ],
)
def test_a_day_is_read_in_its_usual_spellings(text):
    assert parse(text) == [datetime(2020, 1, 31)]


@pytest.mark.parametrize(
    "text",
    [
        *("1949-10", "1949/10", "10/1949", "Oct 1949", "October, 1949", "Oct-49", "1949 OCT", "1949M10", "1949年10月"),
        *("1949Q4", "1949-Q4", "1949 Q4", "Q4 1949", "1949年第4季度", "окт.49", "Октябрь 1949"),
    ],
)
def test_a_month_or_a_quarter_stands_for_its_first_day(text):
    assert parse(text) == [datetime(1949, 10, 1)]


@pytest.mark.parametrize(
    "date_format", ["%Y-%m-%d %H:%M:%S", "%d.%m.%Y %H:%M:%S", "%m/%d/%Y %I:%M:%S %p", "%A, %B %d, %Y, %H:%M:%S"]
)
def test_strftime_output_is_parsed_in_any_century(date_format):
    rng = random.Random(0)
    datetimes = [datetime(1000, 1, 1) + timedelta(seconds=rng.randrange(5 * 10**10)) for _ in range(300)]
    assert parse("|".join(each.strftime(date_format) for each in datetimes)) == datetimes


@pytest.mark.parametrize(
    "cells",
    [
        *("5-|4+", "10-19|20-29", "1-2|3-4", "1.2.10|1.3.11", "10.1.12", "January|February", "12:30|13:30", "2020"),
        *("1990-1999", "2010-11|2011-12", "Marketing 2020", "room 12", "192.168.1.1", "555-12-34"),
        *("2021-02-29", "2020-13", "2020-00-10", "2020-01-00", "2020-01-31 25:00", "13/01/2020|01/13/2020"),
        *("2020-01-31|soon", "2020-01-31|31.01.2020", "1/31/20|1/31/2021", "2020-01-31 10:00Z|2020-01-31 11:00"),
        *("Jan-05|Jan-06|Jan-07", "20/01/05|20/01/06|20/01/07"),
    ],
)
def test_other_text_is_not_a_date(cells):
    assert parse(cells) is None


def test_numbers_and_empty_columns_are_not_dates():
    assert as_dates(pd.Series([20200131, 20200232])) is None
    assert as_dates(pd.Series([2020.5, 2021.5])) is None
    assert as_dates(pd.Series([None, None], dtype=object)) is None


def test_the_order_of_day_and_month_is_asked_only_where_it_matters():
    with pytest.raises(AmbiguousError) as raised:
        parse("01/01/2024|01/02/2024")
    assert "01/02/2024" in raised.value.question.text
    assert parse("01/02/2024", dayfirst=True) == [datetime(2024, 2, 1)]
    assert parse("01/02/2024", dayfirst=False) == [datetime(2024, 1, 2)]
    assert parse("01/02/2024|13/02/2024") == parse("02/01/2024|02/13/2024") == [datetime(2024, 2, d) for d in (1, 13)]
    assert parse("01.02.2024") == [datetime(2024, 2, 1)]
    assert parse("01.02.2024", dayfirst=False) == [datetime(2024, 1, 2)]
    assert parse("1/1/22|2/1/22|1/1/23", dayfirst=True)[1] == datetime(2022, 1, 2)
    assert parse("12/31/19|12/31/20|12/31/21") == [datetime(year, 12, 31) for year in (2019, 2020, 2021)]
    assert parse("01/01/2023|01/01/2024") == [datetime(2023, 1, 1), datetime(2024, 1, 1)]


@pytest.mark.parametrize(("first", "last"), [(1949, 1960), (1965, 1975), (1925, 1945), (1995, 2024), (2001, 2012)])
def test_two_digit_years_stay_consecutive(first, last):
    days = [date(year, month, 1) for year in range(first, last + 1) for month in (3, 9)]
    assert [each.date() for each in parse("|".join(f"{day:%b-%y}" for day in days))] == days


def test_missing_and_repeated_dates_keep_their_rows():
    dates = as_dates(pd.Series([None, "2020-03", "2020-01", None, "2020-03"], index=[9, 7, 5, 3, 1], name="when"))
    assert dates.dt.month.fillna(0).to_dict() == {9: 0, 7: 3, 5: 1, 3: 0, 1: 3}
    assert dates.name == "when"


def test_dates_with_and_without_a_time_can_share_a_column():
    assert parse("2020-01-31|2020-01-31 06:30:00.25") == [
        datetime(2020, 1, 31),
        datetime(2020, 1, 31, 6, 30, 0, 250000),
    ]


def test_times_are_converted_only_where_their_zones_differ():
    assert parse("2020-03-29T01:30+05:30") == [datetime(2020, 3, 29, 1, 30)]
    summer_time = parse("2020-03-29T01:30+01:00|2020-03-29T03:30+0200")
    assert summer_time == [datetime(2020, 3, 29, hour, 30, tzinfo=UTC) for hour in (0, 1)]
    # Daily share prices carry the exchange's zone, but stand for whole days.
    assert parse("2020-03-06 00:00:00-05:00|2020-03-09 00:00:00-04:00") == [datetime(2020, 3, 6), datetime(2020, 3, 9)]
