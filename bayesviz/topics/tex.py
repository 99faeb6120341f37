"""Functions that write arithmetic as LaTeX, for worked solutions."""

from collections.abc import Collection, Iterable
from fractions import Fraction

from bayesviz import kit


def operand(value: kit.Number) -> str:
    """Write a number, in brackets if it is negative, so that it can follow an operator."""
    return f"({kit.latex(value)})" if value < 0 else kit.latex(value)


def product(*factors: kit.Number) -> str:
    return r" \cdot ".join(map(operand, factors))


def weighted_sum(weights: Iterable[kit.Number], values: Iterable[kit.Number]) -> str:
    return " + ".join(product(weight, value) for weight, value in zip(weights, values, strict=True))


def frac(numerator: object, denominator: object) -> str:
    return rf"\frac{{{numerator}}}{{{denominator}}}"


def mean(terms: Collection[object]) -> str:
    return frac(" + ".join(map(str, terms)), len(terms))


def division(dividend: int | Fraction, divisor: int | Fraction) -> str:
    """Write a division together with its exact result, as in 2 ÷ 6 = 1/3."""
    return rf"{kit.latex(dividend)} \div {kit.latex(divisor)} = {kit.latex(Fraction(dividend, divisor))}"
