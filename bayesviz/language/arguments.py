"""Checks and converts the arguments of the library's functions, with a clear error for one of the wrong type.

The parameter `what` is the name by which an error message calls the argument.
"""

from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np
import pandas as pd

from bayesviz.arrays import Array
from bayesviz.errors import InputError, InputTypeError
from bayesviz.language.messages import quoted, say
from bayesviz.language.reading import whole_number


def as_list(values: Any, what: str) -> list[Any]:
    """Return the items of an ordered collection, or the rows of a table."""
    # These types are iterable too, but would give letters, keys, or items in no fixed order.
    if isinstance(values, str | bytes | Mapping | Set) or not np.iterable(values):
        raise InputTypeError(say("{what} must be a list, not {text}.", what=what, text=quoted(values)))
    is_table = hasattr(values, "columns")  # Iterating over a DataFrame would give the names of its columns.
    return list(np.asarray(values) if is_table else values)


def labelled_series_to_dict(values: Any) -> Any:
    """Turn a Series with a labelled index into a dict. Return anything else, such as an unlabelled Series, as it is."""
    is_labelled = isinstance(values, pd.Series) and list(values.index) != list(range(len(values)))
    return values.to_dict() if is_labelled else values


def as_pair(values: Any, what: str) -> tuple[Any, Any]:
    if len(pair := as_list(values, what)) != 2:
        raise InputError(say("{what} must be a pair of numbers, not {text}.", what=what, text=quoted(values)))
    return pair[0], pair[1]


def numeric_array(values: Any, what: str) -> Array:
    """Return an array with NaN for masked values, and refuse dates.

    NumPy alone would drop the mask, and would turn a date into a number in whatever unit it is stored.
    """
    array = np.asarray(values)
    if array.dtype.kind in "mM":
        raise InputTypeError(
            say("{what} holds dates or durations. Turn them into numbers, such as days since the first.", what=what)
        )
    if np.ma.is_masked(values):
        return np.where(np.ma.getmaskarray(values), np.nan, array)
    return array


def row_mask(values: Iterable[Any], rows: int, what: str) -> Array:
    """Return a boolean array, after checking that there is True or False for each row."""
    flags = values if isinstance(values, np.ndarray) else np.array(as_list(values, what), dtype=object)
    if flags.shape != (rows,) or not (flags.dtype == bool or all(isinstance(each, bool | np.bool_) for each in flags)):
        raise InputError(say("{what} must be a list with True or False for each row.", what=what))
    return flags.astype(bool, copy=False)


def random_state(seed: Any) -> np.random.RandomState:
    """Return a random number generator for any seed that NumPy takes, or for a seed given as text."""
    try:
        return np.random.RandomState(seed)
    except (TypeError, ValueError):
        return np.random.RandomState(whole_number(seed, say("The seed"), 0, 2**32 - 1))
