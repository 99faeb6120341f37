"""Binning columns of numbers into ranges, for the models that take only categories."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from bayesviz.classifiers.features import as_table
from bayesviz.language.arguments import row_mask
from bayesviz.language.reading import whole_number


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
