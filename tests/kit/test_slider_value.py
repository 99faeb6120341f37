"""A slider's value is exact, and NumPy and SciPy take it as it is."""

import math
from fractions import Fraction as F

import numpy as np
import pytest
from scipy import special, stats

from bayesviz import kit


class Rates(kit.Settings):
    rate = kit.Slider("Rate", 0.5, kit.steps(0, 3, 0.5))


@pytest.fixture(params=[{}, {"rate": "1/2"}, {"rate": "0.50"}])
def rate(request):
    return Rates.read(request.param)[0].rate


def test_scipy_takes_the_value_and_what_is_calculated_from_it(rate):
    assert stats.poisson.pmf(0, rate) == pytest.approx(math.exp(-0.5))
    assert stats.gamma(2 * rate, scale=1 / (F(3, 2) + rate)).pdf([0, 1]) == pytest.approx([2, 2 * math.exp(-2)])
    assert stats.norm(-rate, rate**2).cdf(-0.5) == 0.5
    assert stats.beta(abs(rate - 1), 1 - rate).mean() == 0.5
    assert special.gamma(rate) == pytest.approx(math.sqrt(math.pi))


def test_numpy_makes_floats_of_it(rate):
    x = np.array([0.0, 2.0])
    assert np.exp(-rate * x) == pytest.approx([1, math.exp(-1)])
    assert np.log(x + rate) == pytest.approx([math.log(0.5), math.log(2.5)])
    assert np.sqrt(8 * rate) == 2
    assert {each.dtype for each in (x / rate, x**rate, np.linspace(0, rate), np.array([rate, 1]))} == {np.dtype(float)}


def test_arithmetic_with_whole_numbers_and_fractions_stays_exact(rate):
    results = [rate / 3, np.int64(1) / (12 * rate), F(1, 3) * rate, (np.array([F(1, 3)]) * rate)[0]]
    assert [(isinstance(each, F), each) for each in results] == [(True, F(1, 6))] * 4
    assert np.int64(2**62) * (8 * rate) == 2**64
    assert (repr(rate), str(rate), kit.both(rate)) == ("Fraction(1, 2)", "1/2", "1/2 = 0.5")


def test_it_can_be_formatted_as_a_float(rate):
    assert f"{rate:.2f} {3 * rate:.0%} {rate}" == "0.50 150% 1/2"


@pytest.mark.parametrize(
    ("template", "value"),
    [
        ("{r}**2", 0.25),
        ("1 / {r}", 2),
        ("4 ** {r}", 2),
        ("{n} ** 2", 9),
        ("2 * {r} + {n}", -2),
        ("len({{1}}) / {r}", 2),
    ],
)
def test_a_script_keeps_a_fraction_or_a_negative_number_whole(template, value, rate):
    assert eval(kit.code(template, r=rate, n=-3)) == value
