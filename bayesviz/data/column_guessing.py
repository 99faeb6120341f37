"""Guessing which columns of a table are the label, the axes or mere identifiers."""

import re
from collections.abc import Sequence

import pandas as pd
from pandas.api.types import is_numeric_dtype

LABEL_NAMES = ("label", "class", "target", "species", "outcome")
# A column's name decides only what its values cannot: whether they are customer numbers or amounts, and whether
# 1, 2, 3 are doses or row numbers.
ID_NAME = re.compile(r"(?i:(^|[\W_])(id|no|nr|index|row|#|№)\.?$|^(unnamed: \d+|patient|student|subject)$)|[a-z]I[dD]$")
QUANTITY_NAME = re.compile(r"^[xyYt]$|(?i:(^|[\W_])(age|dose|time|hour|week|month|year)s?($|[\W_]))")
# the fewest rows in which identifiers can be recognised
MIN_ORDERED_IDS = 8
MIN_SHUFFLED_IDS = 25
YEAR_RANGE = 1500, 2600  # Whole numbers in this range may be years.


def _are_row_numbers(values: pd.Series) -> bool:
    """Return whether whole numbers just count the rows. In a long table they may be shuffled or have gaps."""
    lowest, n = values.min(), len(values)
    in_order = n >= MIN_ORDERED_IDS and (values.diff().iloc[1:] == 1).all()
    is_dense = n >= MIN_SHUFFLED_IDS and values.is_unique and values.max() - lowest < 1.5 * n
    # Row numbers start at 0, 1, 101 or the like, or at a long serial number, unlike ages from 20 to 49.
    starts_like_row_numbers = lowest == 0 or (lowest > 0 and lowest % 100 == 1) or lowest > YEAR_RANGE[1]
    return bool((in_order or is_dense) and starts_like_row_numbers)


def is_identifier(column: pd.Series, table: pd.DataFrame) -> bool:
    """Return whether a column names its rows instead of describing them. The `table` settles doubtful cases."""
    values = column.dropna()
    name = str(column.name)
    # Identifiers are nearly all different, and a few rows cannot show that.
    if len(values) < 4 or values.nunique() < 0.9 * len(values):
        return False
    if not is_numeric_dtype(values):
        return len(values) >= MIN_ORDERED_IDS
    values = values.astype(float)
    if (values % 1 != 0).any():
        return False
    if ID_NAME.search(name):
        return True
    # R calls a column of row numbers X, so that name is a coordinate only beside a Y.
    if QUANTITY_NAME.search(name) or (name == "X" and "Y" in table) or values.between(*YEAR_RANGE).all():
        return False
    if name == "column 1":  # `read_table` gives this name to a first column that has none.
        is_the_only_unnamed = "column 2" not in table  # R and pandas save row names this way.
        # Large amounts tend to be round, whereas nine in ten serial numbers do not end in 0.
        are_serial_numbers = (
            len(values) >= MIN_SHUFFLED_IDS and values.max() >= 10**6 and (values % 10 > 0).mean() > 0.7
        )
        if is_the_only_unnamed or are_serial_numbers:
            return True
    return len(table.columns) != 2 and _are_row_numbers(values)  # With only two columns, neither can be spared.


def label_columns(table: pd.DataFrame, max_classes: int) -> list[str]:
    """Return the columns that could be the label, the likeliest first."""
    names = [name for name in table.columns[::-1] if 2 <= table[name].nunique() <= max_classes]
    # The label is often last, but remarks may follow it. A column of remarks is mostly empty, or constant.
    informative = (
        name for name in table.columns[::-1] if table[name].nunique() > 1 and table[name].count() > len(table) / 2
    )
    first = table.columns[0]
    last = next(informative, table.columns[-1])

    def columns_named(*words: str) -> list[str]:
        return [name for word in words for name in names if name.casefold() == word]

    has_x = "x" in map(str.casefold, table)  # Beside an x, a numeric y is a coordinate.
    y = [name for name in columns_named("y") if not (has_x and is_numeric_dtype(table[name]))]
    # Without a header, as in UCI's data sets, the last column may have any two numbers for its classes.
    has_two_numbers = is_numeric_dtype(table[last]) and table[last].nunique() == 2
    last_holds_classes = has_two_numbers and (set(table[last].dropna()) == {0, 1} or last == f"column {table.shape[1]}")
    numeric_label = [last] if last_holds_classes and not y else []
    text_first = sorted(names, key=lambda name: (is_numeric_dtype(table[name]), name not in (first, last)))
    ranked = columns_named(*LABEL_NAMES) + numeric_label + columns_named("category") + y + text_first
    return list(dict.fromkeys(ranked))


def number_columns(table: pd.DataFrame) -> list[str]:
    return [name for name in table if is_numeric_dtype(table[name]) and table[name].notna().any()]


def axis_order(table: pd.DataFrame, names: Sequence[str]) -> list[str]:
    """Sort column names so that the likeliest x and y come first, two-valued columns late, and identifiers last."""
    identifiers = [name for name in names if is_identifier(table[name], table)]
    others = sorted((name for name in names if name not in identifiers), key=lambda name: table[name].nunique() <= 2)
    return x_and_y_first(others) + identifiers


def x_and_y_first(names: Sequence[str]) -> list[str]:
    """Move a column called x or X to the first place, and one called y or Y to the second."""
    x, y = ([name for name in names if name.casefold() == axis][:1] for axis in "xy")
    ordered = x + [name for name in names if name not in x + y]
    return ordered[:1] + y + ordered[1:]
