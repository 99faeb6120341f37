"""Guessing what each column of a table is for, and making it fit for that."""

import re
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from bayesviz.arrays import Array
from bayesviz.data.columns import TEXT
from bayesviz.errors import InputError
from bayesviz.language.arguments import as_list
from bayesviz.language.messages import joined, listed, plural, quoted, say

LABEL_NAMES = ("label", "class", "target", "species", "outcome")
# Names decide only what values cannot: a customer's number against an amount, or doses 1, 2, 3 against row numbers.
ID_NAME = re.compile(r"(?i:(^|[\W_])(id|no|nr|index|row|#|№)\.?$|^(unnamed: \d+|patient|student|subject)$)|[a-z]I[dD]$")
QUANTITY_NAME = re.compile(r"^[xyYt]$|(?i:(^|[\W_])(age|dose|time|hour|week|month|year)s?($|[\W_]))")
SHORT_RUN, LONG_RUN = 8, 25  # the rows that it takes to recognise row numbers in order, and in any order
YEARS = 1500, 2600


def as_text(column: pd.Series | Sequence[Any]) -> pd.Series:
    """A column as names of categories, so that 1.0 is “1”."""
    if not isinstance(column, pd.Series):
        column = pd.Series(as_list(column, "column"))
    if not is_numeric_dtype(column):
        return column
    codes, numbers = pd.factorize(column)
    names = pd.array([f"{number:.15g}" for number in numbers.tolist()], dtype=TEXT)
    return pd.Series(names.take(codes, allow_fill=True), column.index, name=column.name)


def class_names(column: pd.Series) -> Array:
    """A label as text, with one string for each class and not one for each row."""
    codes, classes = pd.factorize(as_text(column))
    return np.array(list(classes), dtype=object)[codes]


def respelt(name: str, classes: Sequence[str]) -> str | None:
    """The class that holds this one after a file was read again, which may have merged “m” into “M”."""
    return name if name in classes else next((each for each in classes if each.casefold() == name.casefold()), None)


def _are_row_numbers(values: pd.Series) -> bool:
    """Whether whole numbers count the rows. A long count may have been shuffled, or have lost some of its rows."""
    first, n = values.min(), len(values)
    in_order = n >= SHORT_RUN and (values.diff().iloc[1:] == 1).all()
    dense = n >= LONG_RUN and values.is_unique and values.max() - first < 1.5 * n
    # A count starts at 0, 1, 101 or the like, or at a long serial number. Ages from 20 to 49 do not.
    starts_a_count = first == 0 or (first > 0 and first % 100 == 1) or first > YEARS[1]
    return bool((in_order or dense) and starts_a_count)


def is_identifier(column: pd.Series, table: pd.DataFrame | None = None) -> bool:
    """Whether a column names its rows instead of describing them. The rest of its `table` settles doubtful cases."""
    values, name, names = column.dropna(), str(column.name), [] if table is None else list(table)
    if len(values) < 4 or values.nunique() < 0.9 * len(values):
        return False
    if not is_numeric_dtype(values):
        return len(values) >= SHORT_RUN
    values = values.astype(float)
    if (values % 1 != 0).any():
        return False
    if ID_NAME.search(name):
        return True
    # R calls a column of row numbers X, so that name is a coordinate only beside a Y.
    if QUANTITY_NAME.search(name) or (name == "X" and "Y" in names) or values.between(*YEARS).all():
        return False
    if name == "column 1":
        is_only_nameless = bool(names) and "column 2" not in names  # as R and pandas write their row names
        are_serials = len(values) >= LONG_RUN and values.max() >= 10**6 and (values % 10 > 0).mean() > 0.7
        if is_only_nameless or are_serials:
            return True
    return len(names) != 2 and _are_row_numbers(values)  # of two columns, both are needed


def label_columns(table: pd.DataFrame, most_classes: int) -> list[str]:
    """Columns that could be the label, likeliest first."""
    names = [name for name in table.columns[::-1] if 2 <= table[name].nunique() <= most_classes]
    # A column of remarks after the label is mostly empty, or always the same.
    filled = (
        name for name in table.columns[::-1] if table[name].nunique() > 1 and table[name].count() > len(table) / 2
    )
    first, last = table.columns[0], next(filled, table.columns[-1])

    def called(*words: str) -> list[str]:
        return [name for word in words for name in names if name.casefold() == word]

    has_x = "x" in map(str.casefold, table)  # beside an x, numbers called y are a coordinate
    y = [name for name in called("y") if not (has_x and is_numeric_dtype(table[name]))]
    # Without a header, as in the UCI sets, the last column may have any two numbers for its classes.
    has_two_numbers = is_numeric_dtype(table[last]) and table[last].nunique() == 2
    is_coded = has_two_numbers and (set(table[last].dropna()) == {0, 1} or last == f"column {table.shape[1]}")
    coded = [last] if is_coded and not y else []
    text_first = sorted(names, key=lambda name: (is_numeric_dtype(table[name]), name not in (first, last)))
    ranked = called(*LABEL_NAMES) + coded + called("category") + y + text_first
    return list(dict.fromkeys(ranked))


def number_columns(table: pd.DataFrame) -> list[str]:
    return [name for name in table if is_numeric_dtype(table[name]) and table[name].notna().any()]


def axis_order(table: pd.DataFrame, names: Sequence[str]) -> list[str]:
    """These columns, led by the likeliest x and y. Those of two values come late, and identifiers last."""
    identifiers = [name for name in names if is_identifier(table[name], table)]
    others = sorted((name for name in names if name not in identifiers), key=lambda name: table[name].nunique() <= 2)
    return x_and_y_first(others) + identifiers


def x_and_y_first(names: Sequence[str]) -> list[str]:
    """A column called x or X moves to the first place, and one called y or Y to the second."""
    x, y = ([name for name in names if name.casefold() == axis][:1] for axis in "xy")
    ordered = x + [name for name in names if name not in x + y]
    return ordered[:1] + y + ordered[1:]


def check_columns(table: pd.DataFrame, columns: Collection[str]) -> None:
    if absent := [name for name in columns if name not in table]:
        raise InputError(
            say(
                "The table has no column {name}. It has {names}.",
                name=quoted(absent[0]),
                names=listed(map(quoted, table), 12),
            )
        )


def complete_rows(table: pd.DataFrame, columns: Collection[str]) -> tuple[pd.DataFrame, str]:
    """The rows with a value in each of these columns, and a sentence on the others."""
    check_columns(table, columns)
    missing = table[list(dict.fromkeys(columns))].isna()
    left_out = missing.any(axis=1)
    if left_out.all():
        raise InputError(say("No row has a value in each of {columns}.", columns=joined(map(quoted, columns))))
    if not left_out.any():
        return table, ""
    lacking = joined([quoted(name) for name in missing if missing[name].any()], say(" or "))
    return table[~left_out], plural(
        "{n:,} of {total:,} rows is left out for having no {columns}.",
        "{n:,} of {total:,} rows are left out for having no {columns}.",
        int(left_out.sum()),
        total=len(table),
        columns=lacking,
    )
