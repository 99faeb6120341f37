"""One cache for all visitors, bounded in bytes. Visitors who ask for the same thing share one computation."""

import sys
import threading
from collections.abc import Callable, Hashable
from typing import Any, ParamSpec, TypeVar

import numpy as np
from cachetools import LRUCache, cached

BUDGET = 100 * 2**20
ENTRY = 2_000  # a key, and the cache's own records of it

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def weigh(value: Any, seen: set[int] | None = None) -> int:
    """Bytes kept alive by a value. What two entries share counts twice, which errs on the safe side."""
    seen = set() if seen is None else seen
    if id(value) in seen or callable(value):
        return 0
    seen.add(id(value))
    size = sys.getsizeof(value)
    if isinstance(value, np.ndarray):
        return size + weigh(value.base, seen) + (weigh(value.tolist()) if value.dtype == object else 0)
    if isinstance(value, dict):
        return size + sum(weigh(each, seen) for each in (*value, *value.values()))
    if isinstance(value, list | tuple | set):
        return size + sum(weigh(each, seen) for each in value)
    if hasattr(value, "memory_usage"):  # pandas counts its own contents
        return size
    return size + (weigh(vars(value), seen) if hasattr(value, "__dict__") else 0)


_results: LRUCache[Hashable, Any] = LRUCache(BUDGET, getsizeof=lambda value: ENTRY + weigh(value))
_turns = threading.Condition()


def _key(function: Callable[..., Any], *arguments: Any) -> Hashable:
    # An argument's `key` stands in for it, so that the cache does not keep a visitor's upload alive.
    return (function.__module__, function.__qualname__, *(getattr(each, "key", each) for each in arguments))


def remember(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Cache a pure function of positional arguments. Its results are shared, so nobody may change them."""
    return cached(_results, key=lambda *arguments: _key(function, *arguments), condition=_turns)(function)


def is_remembered(function: Callable[..., Any], *arguments: Any) -> bool:
    with _turns:
        return _key(function, *arguments) in _results
