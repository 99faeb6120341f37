"""Caches bounded in bytes. Visitors who ask for the same thing share one computation."""

import math
import sys
import threading
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from inspect import unwrap
from typing import Any, ParamSpec, TypeVar

import numpy as np
from cachetools import LRUCache, cached

from bayesviz.arrays import Array
from bayesviz.language.messages import Numeral
from bayesviz.progress import checkpoint

# What comes from files has a cache of its own, with room for all that one file at the limits needs at once.
# Built-in data has what files leave of the total, up to its own budget, which holds a sample for each of a large class.
# The total leaves room within 690 MB for the 100 MB that reading the largest file takes.
BUDGET, FILES_BUDGET, TOTAL_BUDGET = 100 * 2**20, 140 * 2**20, 170 * 2**20
ENTRY = 2_000  # a key, and the cache's own records of it
LARGE_ARRAY = 4_000  # bytes

_PLAIN = {str, Numeral, bytes, int, float, bool, type(None)}
Key = tuple[Hashable, ...]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def weigh(value: Any) -> int:
    """Bytes kept alive by a value."""
    arrays: list[Array] = []
    return _weigh(value, set(), arrays) + sum(map(sys.getsizeof, arrays))


def _weigh(value: Any, seen: set[int], arrays: list[Array]) -> int:
    """The bytes of a value apart from its large arrays, which are added to `arrays`."""
    if type(value) in _PLAIN:
        return sys.getsizeof(value)
    if id(value) in seen or callable(value):
        return 0
    seen.add(id(value))
    size = sys.getsizeof(value)
    parts: Iterable[Any] = ()
    if isinstance(value, np.ndarray):
        parts = (value.base, *value.flat) if value.dtype == object else (value.base,)
        if size > LARGE_ARRAY:
            arrays.append(value)
            size = 0
    elif isinstance(value, dict):
        parts = (*value, *value.values())
    elif isinstance(value, list | tuple | set):
        parts = value
    elif hasattr(value, "__dict__") and not hasattr(value, "memory_usage"):  # pandas counts its own contents
        parts = vars(value).values()
        size += sys.getsizeof(vars(value))
    return size + sum([_weigh(each, seen, arrays) for each in tuple(parts)])


class _Cache(LRUCache[Key, Any]):
    """Counts the bytes that its entries use, and refuses a value that is larger than its whole budget.

    A large array counts once, however many entries hold it, as all samples of one population hold its test points.
    Anything else that two entries share counts twice, which errs on the safe side.
    """

    def __init__(self, budget: int) -> None:
        super().__init__(math.inf)
        self._budget, self.used = budget, 0
        self._weights: dict[Key, tuple[int, list[Array]]] = {}
        self._holders = Counter[int]()  # how many entries hold each array, by its id

    def __setitem__(self, key: Key, value: Any) -> None:
        arrays: list[Array] = []
        own = ENTRY + _weigh(value, set(), arrays)
        if own + sum(map(sys.getsizeof, arrays)) > self._budget:
            raise ValueError("The value is too large to keep.")  # `cached` then returns it without keeping it.
        self.pop(key, None)
        super().__setitem__(key, value)
        self._weights[key] = own, arrays
        self.used += own + self._unheld(arrays)
        self._holders.update(map(id, arrays))
        _make_room()

    def __delitem__(self, key: Key) -> None:
        super().__delitem__(key)
        own, arrays = self._weights.pop(key)
        for array in map(id, arrays):
            self._holders[array] -= 1
            if not self._holders[array]:
                del self._holders[array]
        self.used -= own + self._unheld(arrays)

    def _unheld(self, arrays: list[Array]) -> int:
        """The bytes of those arrays that no entry holds."""
        return sum(sys.getsizeof(array) for array in arrays if id(array) not in self._holders)


class _Turns(threading.Condition):
    """Waiting for another thread's result is work like any other: it passes checkpoints, and can be abandoned."""

    def wait_for(self, predicate: Callable[[], Any], timeout: float | None = None) -> Any:
        while not super().wait_for(predicate, 0.1):
            checkpoint()
        return True


_turns = _Turns()
_common, _of_files = _Cache(BUDGET), _Cache(FILES_BUDGET)


def _make_room() -> None:
    """Drop the least recently used entries until both caches are within their budgets."""
    while _of_files.used > FILES_BUDGET:
        _of_files.popitem()
    while _common.used > min(BUDGET, TOTAL_BUDGET - _of_files.used):
        _common.popitem()


def _digest(arguments: tuple[Any, ...]) -> str:
    """Of the file that an argument works on, if any."""
    for each in arguments:
        if digest := getattr(each, "digest", ""):
            return digest
    return ""


def _key(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Key:
    # The function itself is in the key, as its name would not tell an edited one, or a second closure, from the first.
    # An argument's `key` stands in for it, so that the cache does not keep a visitor's upload alive.
    return _digest(arguments), function, *[getattr(each, "key", each) for each in arguments]


def remember(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Cache a pure function of positional arguments. Its results are shared, so nobody may change them."""
    common, of_files = (
        cached(cache, key=lambda *arguments: _key(function, arguments), condition=_turns)(function)
        for cache in (_common, _of_files)
    )

    @wraps(function)
    def remembered(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        return (of_files if _digest(arguments) else common)(*arguments, **keywords)

    return remembered


def is_remembered(function: Callable[..., Any], *arguments: Any) -> bool:
    with _turns:
        return _key(unwrap(function), arguments) in (_of_files if _digest(arguments) else _common)


def forget_files(with_values: Callable[[str], bool]) -> None:
    """Drop all that came from files, but for those with these digests."""
    with _turns:
        for key in [key for key in _of_files if not with_values(str(key[0]))]:
            del _of_files[key]
