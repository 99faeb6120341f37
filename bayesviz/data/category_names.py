"""Treating the values of a column as names of categories or classes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from bayesviz.arrays import Array
from bayesviz.data.text_column import TEXT_DTYPE
from bayesviz.language.arguments import as_list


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
