"""The `remember` decorator, and the two caches behind it: one for built-in data, and one for visitors' files.

Both caches are limited in bytes. Visitors who ask for the same result at the same time share one computation.
"""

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
from bayesviz.progress import CHECKPOINT_WAIT_SECONDS, checkpoint

# The cache for files has room for everything that the largest allowed file needs at once.
FILE_CACHE_BYTES = 140 * 2**20
# The cache for built-in data may grow to this size, which holds data for every student of a large class. It shrinks
# when the two caches together would exceed TOTAL_CACHE_BYTES.
BUILT_IN_CACHE_BYTES = 100 * 2**20
# Streamlit Community Cloud may give an app as little as 690 MB of memory. With both caches at this total, such a server
# still has the 100 MB that it takes to read the largest allowed file.
TOTAL_CACHE_BYTES = 170 * 2**20
ENTRY_OVERHEAD_BYTES = 2_000  # an entry's key and the cache's bookkeeping
LARGE_ARRAY_BYTES = 4_000  # A larger array is counted only once, even if several entries share it.

_SCALAR_TYPES = {str, Numeral, bytes, int, float, bool, type(None)}
Key = tuple[Hashable, ...]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def size_in_bytes(value: Any) -> int:
    """Return the number of bytes that a value keeps alive."""
    arrays: list[Array] = []
    return _size_without_large_arrays(value, set(), arrays) + sum(map(sys.getsizeof, arrays))


def _size_without_large_arrays(value: Any, seen: set[int], arrays: list[Array]) -> int:
    """Return the size of a value in bytes, leaving out its large arrays, which are appended to `arrays`."""
    if type(value) in _SCALAR_TYPES:
        return sys.getsizeof(value)
    if id(value) in seen or callable(value):
        return 0
    seen.add(id(value))
    size = sys.getsizeof(value)
    parts: Iterable[Any] = ()
    if isinstance(value, np.ndarray):
        parts = (value.base, *value.flat) if value.dtype == object else (value.base,)
        if size > LARGE_ARRAY_BYTES:
            arrays.append(value)
            size = 0
    elif isinstance(value, dict):
        parts = (*value, *value.values())
    elif isinstance(value, list | tuple | set):
        parts = value
    elif hasattr(value, "__dict__") and not hasattr(value, "memory_usage"):  # pandas counts its own contents.
        parts = vars(value).values()
        size += sys.getsizeof(vars(value))
    return size + sum([_size_without_large_arrays(each, seen, arrays) for each in tuple(parts)])


class _Cache(LRUCache[Key, Any]):
    """An LRU cache that counts the bytes of its entries, and refuses a value that is larger than its whole limit.

    A large array is counted once, however many entries refer to it. For example, all samples of one population share
    its test points. Anything else that two entries share is counted twice, which errs on the safe side.
    """

    def __init__(self, max_bytes: int) -> None:
        super().__init__(math.inf)
        self._max_bytes, self.used_bytes = max_bytes, 0
        self._sizes: dict[Key, tuple[int, list[Array]]] = {}  # (bytes without the large arrays, those arrays)
        # The number of entries that hold each large array. An array cannot be hashed, so the key is its id().
        self._references = Counter[int]()

    def __setitem__(self, key: Key, value: Any) -> None:
        arrays: list[Array] = []
        own_bytes = ENTRY_OVERHEAD_BYTES + _size_without_large_arrays(value, set(), arrays)
        if own_bytes + sum(map(sys.getsizeof, arrays)) > self._max_bytes:
            raise ValueError("The value is too large to keep.")  # `cached` then returns the value without storing it.
        self.pop(key, None)
        super().__setitem__(key, value)
        self._sizes[key] = own_bytes, arrays
        self.used_bytes += own_bytes + self._unreferenced_bytes(arrays)
        self._references.update(id(array) for array in arrays)
        _evict()

    def __delitem__(self, key: Key) -> None:
        super().__delitem__(key)
        own_bytes, arrays = self._sizes.pop(key)
        for array in arrays:
            self._references[id(array)] -= 1
            if not self._references[id(array)]:
                del self._references[id(array)]
        self.used_bytes -= own_bytes + self._unreferenced_bytes(arrays)

    def _unreferenced_bytes(self, arrays: list[Array]) -> int:
        """Return the total size of those arrays that no entry holds."""
        return sum(sys.getsizeof(array) for array in arrays if id(array) not in self._references)


class _InterruptibleCondition(threading.Condition):
    """A thread that waits for another's result calls `checkpoint` regularly, so that the wait can be cancelled."""

    def wait_for(self, predicate: Callable[[], Any], timeout: float | None = None) -> Any:
        while not super().wait_for(predicate, CHECKPOINT_WAIT_SECONDS):
            checkpoint()
        return True


_condition = _InterruptibleCondition()
_built_in_cache, _file_cache = _Cache(BUILT_IN_CACHE_BYTES), _Cache(FILE_CACHE_BYTES)


def _evict() -> None:
    """Drop the least recently used entries until both caches are within their limits."""
    while _file_cache.used_bytes > FILE_CACHE_BYTES:
        _file_cache.popitem()
    while _built_in_cache.used_bytes > min(BUILT_IN_CACHE_BYTES, TOTAL_CACHE_BYTES - _file_cache.used_bytes):
        _built_in_cache.popitem()


def _file_digest(arguments: tuple[Any, ...]) -> str:
    """Return the digest (hash) of the uploaded file that one of the arguments uses, or "" if none uses a file."""
    for each in arguments:
        if digest := getattr(each, "digest", ""):
            return digest
    return ""


def _key(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Key:
    # The key holds the function itself, because a name cannot tell apart two closures, or two versions of a function.
    # Settings, data and uploads have a `key`, which is stored in their place, so that the cache keeps no file alive.
    return _file_digest(arguments), function, *[getattr(each, "key", each) for each in arguments]


def remember(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Cache a pure function of positional arguments. Its results are shared, so nobody may change them."""
    on_built_in_data, on_file = (
        cached(cache, key=lambda *arguments: _key(function, arguments), condition=_condition)(function)
        for cache in (_built_in_cache, _file_cache)
    )

    @wraps(function)
    def remembered(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        if keywords:  # The cache key is made of the positional arguments alone.
            raise TypeError(f"{function.__name__}() is cached by remember, so it takes no keyword arguments")
        return (on_file if _file_digest(arguments) else on_built_in_data)(*arguments)

    return remembered


def is_remembered(function: Callable[..., Any], *arguments: Any) -> bool:
    with _condition:
        return _key(unwrap(function), arguments) in (_file_cache if _file_digest(arguments) else _built_in_cache)


def forget_files(keep: Callable[[str], bool]) -> None:
    """Drop every cached result that came from a file, unless `keep` returns True for the file's digest."""
    with _condition:
        for key in [key for key in _file_cache if not keep(str(key[0]))]:
            del _file_cache[key]
