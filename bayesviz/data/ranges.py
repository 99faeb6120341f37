"""Cutting columns of numbers into ranges, for the models that take only categories."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from bayesviz.classifiers.features import as_table
from bayesviz.language.arguments import row_mask
from bayesviz.language.reading import whole_number


def as_categories(table: Any, ranges: int = 4, training: Any = None) -> pd.DataFrame:
    """Columns of many different numbers, cut into ranges that hold about equally many rows.

    With `training`, a mask of rows, those rows alone decide which columns are cut and where. Any other row goes to
    the range of the nearest training value.
    """
    if not isinstance(table, pd.DataFrame):
        table = pd.DataFrame(as_table(table)).infer_objects()
    ranges = whole_number(ranges, "ranges", 1)
    if training is not None:
        training = row_mask(training, len(table), "training")
    cut = table.copy()
    for name in table:
        if not is_numeric_dtype(table[name]):
            continue
        column = table[name].to_numpy(float, na_value=np.nan)
        known = ~np.isnan(column)
        values, counts = np.unique(column[known if training is None else known & training], return_counts=True)
        if len(values) > 2 * ranges:
            first_ranks = counts.cumsum() - counts + 1
            codes = (first_ranks * ranges - 1) // counts.sum()
            # Between two neighbouring floats, the midpoint may round down to the lower one.
            edges = np.maximum((values[:-1] + values[1:]) / 2, np.nextafter(values[:-1], np.inf))
            steps = np.flatnonzero(np.diff(codes))
            cut[name] = np.where(known, codes[np.r_[0, steps + 1]][edges[steps].searchsorted(column, "right")], np.nan)
    return cut
