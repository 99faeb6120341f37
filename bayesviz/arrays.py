"""The array type of every signature, and a helper for working through a long array in chunks."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]


def chunks(length: int, size: int) -> list[slice]:
    """Split `range(length)` into slices of `size` items. The last one may be shorter."""
    return [slice(start, start + size) for start in range(0, length, size)]
