"""Treating the values of a column as categories or classes: numbers become names, or are binned into ranges."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from bayesviz.arrays import Array
from bayesviz.classifiers.features import as_table
from bayesviz.data.text_column import TEXT_DTYPE
from bayesviz.language.arguments import as_list, row_mask
from bayesviz.language.number_parsing import whole_number


def as_text(column: pd.Series | Sequence[Any]) -> pd.Series:
    """Convert a column of numbers to names of categories, so that 1.0 becomes "1".

    Parameters
    ----------
    column : pandas.Series or sequence
        The values. A column that is not numeric stays as it is.

    Returns
    -------
    pandas.Series
        The names, with the same index. Missing values stay missing.

    Examples
    --------
    >>> import bayesviz as bv
    >>> bv.as_text([1.0, 2.5, 1.0]).tolist()
    ['1', '2.5', '1']
    """
    if not isinstance(column, pd.Series):
        column = pd.Series(as_list(column, "column"))
    if not is_numeric_dtype(column):
        return column
    codes, numbers = pd.factorize(column)
    names = pd.array([f"{number:.15g}" for number in numbers.tolist()], dtype=TEXT_DTYPE)
    return pd.Series(names.take(codes, allow_fill=True), column.index, name=column.name)


def class_names(column: pd.Series) -> Array:
    """Return each row's class as text. The rows of a class share one string object, which saves memory."""
    codes, classes = pd.factorize(as_text(column))
    return np.array(list(classes), dtype=object)[codes]


def find_class(name: str, classes: Sequence[str]) -> str | None:
    """Return the class with this name, or else one that differs only in case.

    When a file is read, spellings such as “m” and “M” may be merged into one.
    """
    return name if name in classes else next((each for each in classes if each.casefold() == name.casefold()), None)


def as_categories(table: Any, ranges: int = 4, training: Any = None) -> pd.DataFrame:
    """Cut numeric columns into ranges that hold about equally many rows.

    Parameters
    ----------
    table : pandas.DataFrame or array-like of shape (n_rows, n_columns)
        The table, which is not changed.
    ranges : int, default=4
        The number of ranges. A column is cut only if it has more than twice as many distinct numbers.
    training : array-like of bool, optional
        A mask of the rows that decide which columns are cut, and where. Any other row goes to the range of the nearest
        training value. By default, all rows decide.

    Returns
    -------
    pandas.DataFrame
        A copy in which each cut column holds the number of the range, from 0. Missing values stay missing.

    Examples
    --------
    >>> import bayesviz as bv
    >>> bv.as_categories([[18], [25], [31], [47], [52], [90]], ranges=2)[0].tolist()
    [0.0, 0.0, 0.0, 1.0, 1.0, 1.0]
    """
    if not isinstance(table, pd.DataFrame):
        table = pd.DataFrame(as_table(table)).infer_objects()
    ranges = whole_number(ranges, "ranges", 1)
    if training is not None:
        training = row_mask(training, len(table), "training")
    binned = table.copy()
    for name in table:
        if not is_numeric_dtype(table[name]):
            continue
        column = table[name].to_numpy(float, na_value=np.nan)
        known = ~np.isnan(column)
        values, counts = np.unique(column[known if training is None else known & training], return_counts=True)
        if len(values) > 2 * ranges:
            # Each distinct value goes to the range of its first row in sorted order, so equal values stay together.
            first_ranks = counts.cumsum() - counts + 1
            range_numbers = (first_ranks * ranges - 1) // counts.sum()
            # Between two neighbouring floats, the midpoint may round down to the lower one.
            midpoints = np.maximum((values[:-1] + values[1:]) / 2, np.nextafter(values[:-1], np.inf))
            last_of_range = np.flatnonzero(np.diff(range_numbers))
            used_ranges = range_numbers[np.r_[0, last_of_range + 1]]  # Many equal values can leave a range empty.
            binned[name] = np.where(known, used_ranges[midpoints[last_of_range].searchsorted(column, "right")], np.nan)
    return binned
