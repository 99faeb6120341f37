"""The value of a slider, which is exact in ordinary arithmetic and a float to NumPy and SciPy."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz.arrays import Array


def _arithmetic(name: str, reflected: bool = False) -> Callable[..., Any]:
    """The method for an operator such as "add". A fraction that results is a SliderValue again."""
    operation = getattr(operator, name)
    exact = getattr(Fraction, f"__r{name}__" if reflected else f"__{name}__")

    def method(self: "SliderValue", *others: Any) -> Any:
        if others and isinstance(other := others[0], np.ndarray):
            number = Fraction(self) if other.dtype == object else float(self)
            return operation(other, number) if reflected else operation(number, other)
        # NumPy's integers would overflow silently as the terms of a fraction.
        result = exact(self, *(int(each) if isinstance(each, np.integer) else each for each in others))
        return SliderValue(result) if type(result) is Fraction else result

    return method


class SliderValue(Fraction):
    """A Fraction that NumPy can convert. SciPy refuses a plain Fraction with "ufunc not supported"."""

    __slots__ = ()
    __array_priority__ = 100  # NumPy then leaves `array * value` and `np.int64(2) * value` to the methods below.

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(Fraction(self) if dtype == np.dtype(object) else float(self), dtype)

    def __repr__(self) -> str:
        return repr(Fraction(self))  # Lessons write it into Python code for visitors to download.

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)  # Python 3.11 cannot format a Fraction.

    __add__ = _arithmetic("add")
    __radd__ = _arithmetic("add", reflected=True)
    __sub__ = _arithmetic("sub")
    __rsub__ = _arithmetic("sub", reflected=True)
    __mul__ = _arithmetic("mul")
    __rmul__ = _arithmetic("mul", reflected=True)
    __truediv__ = _arithmetic("truediv")
    __rtruediv__ = _arithmetic("truediv", reflected=True)
    __pow__ = _arithmetic("pow")
    __rpow__ = _arithmetic("pow", reflected=True)
    __neg__, __abs__ = _arithmetic("neg"), _arithmetic("abs")
