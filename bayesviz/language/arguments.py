"""Reading the arguments of the library's functions, so that one of the wrong kind gets a sentence."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np
import pandas as pd

from bayesviz.arrays import Array
from bayesviz.errors import InputError, InputTypeError
from bayesviz.language.messages import quoted, say
from bayesviz.language.reading import whole_number


def as_list(values: Any, what: str) -> list[Any]:
    """The items of an ordered collection, or the rows of a table."""
    # Python could loop over these too, but it would give letters, keys, or the items in no fixed order.
    if isinstance(values, str | bytes | Mapping | Set) or not np.iterable(values):
        raise InputTypeError(say("{what} must be a list, not {text}.", what=what, text=quoted(values)))
    is_table = hasattr(values, "columns")  # a loop over a DataFrame would give its columns' names
    return list(np.asarray(values) if is_table else values)


def by_name(values: Any) -> Any:
    """A Series as a dict, since its index says what each value belongs to. One numbered from 0 is a list."""
    is_named = isinstance(values, pd.Series) and list(values.index) != list(range(len(values)))
    return values.to_dict() if is_named else values


def as_pair(values: Any, what: str) -> tuple[Any, Any]:
    if len(pair := as_list(values, what)) != 2:
        raise InputError(say("{what} must be a pair of numbers, not {text}.", what=what, text=quoted(values)))
    return pair[0], pair[1]


def plain_array(values: Any, what: str) -> Array:
    """An array to take numbers from. NumPy by itself would drop a mask, and count a date in any unit that it has."""
    array = np.asarray(values)
    if array.dtype.kind in "mM":
        raise InputTypeError(
            say("{what} holds dates or durations. Turn them into numbers, such as days since the first.", what=what)
        )
    if np.ma.is_masked(values):
        return np.where(np.ma.getmaskarray(values), np.nan, array)
    return array


def row_mask(values: Iterable[Any], rows: int, what: str) -> Array:
    flags = values if isinstance(values, np.ndarray) else np.array(as_list(values, what), dtype=object)
    if flags.shape != (rows,) or not (flags.dtype == bool or all(isinstance(each, bool | np.bool_) for each in flags)):
        raise InputError(say("{what} must be a list with True or False for each row.", what=what))
    return flags.astype(bool, copy=False)


def random_state(seed: Any) -> np.random.RandomState:
    """From any seed that NumPy takes, or one that is written as a text."""
    try:
        return np.random.RandomState(seed)
    except (TypeError, ValueError):
        return np.random.RandomState(whole_number(seed, say("The seed"), 0, 2**32 - 1))
