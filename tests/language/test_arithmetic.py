"""A number may be typed as the arithmetic that a textbook prints."""

import random
from fractions import Fraction as F

import pytest

import bayesviz as bv
from bayesviz.errors import InputError
from bayesviz.language.number_lists import split_numbers
from bayesviz.language.number_parsing import fraction, whole_number
from tests.links import change_settings, export_link, open_link, open_solution

LINK_WITH_PRODUCTS = "hypotheses?table=h_p_data~a_1-0.9_0.2*0.2~b_0.9_(1/2)^3"


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        (F(1, 25), ["0.2*0.2", "0.2 × 0.2", "0.2·0.2", "0.2 ⋅ 0.2", "0,2*0,2", "０．２＊０。２", "0.2 x 0.2"]),
        (F(1, 25), ["(0.2)(0.2)", "0.2²", "20% * 20%", "1/5·1/5", "5^-2", "5^(−2)", "1/5^2", "(1/5)/5"]),
        (F(1, 8), ["(1/2)^3", "（1／2）＾3", "(1/2)³", "(1 - 1/2)^3"]),
        (F(1, 1024), ["0.5**10", "0.5¹⁰"]),
        (F(1, 100), ["1 - 0.99", "1−0,99", "１－０．９９", "1 - 0.9 - 0.09", "1-99e-2"]),
        (F(3, 100_000), ["3×10^-5", "3·10⁻⁵", "3x10^-5", "3e-2*1e-3"]),
        (F(671, 1296), ["1 - (5/6)^4"]),
        (F(364**253, 365**253), ["(364/365)^253"]),
        (F(2, 9), ["2/3^2"]),
        (-4, ["-2^2", "2*-2"]),
        (6, ["2 · 3"]),
        (F(9, 4), ["1.125*2"]),
        (1, ["1^999999999999", "0.3^0"]),
    ],
)
def test_arithmetic_is_exact(expected, spellings):
    assert {text: fraction(text) for text in spellings} == dict.fromkeys(spellings, expected)


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        ("must be a number", ["10-19", "0.2 - 0.3", "1-2", "1-1", "1-0", "1-5%", "2024-01-05", "1-2-2020", "5-"]),
        ("must be a number", ["1/2/3", "1/2/3*4", "(500)", "3x4", "0x10", "2^3^2", "2(3)"]),
        ("must be a number", ["***", "5*", "(2*3", "a*b", "5²0"]),
        (r"could mean 0\*95 or 0\.95", ["0·95", "0·95^2", "2 × 0·95"]),
        ("could mean 1200 or 1.200", ["1,200*2"]),
        ("divides by zero", ["2*1/0", "0^-1"]),
        ("not a whole number", ["2^0.5", "4^(1/2)"]),
        ("more than 1,000 digits", ["9^999999999999", "0.5^1e999", "(9^999)^999", "10^999*10", "10^-1000"]),
        ("at most 60 characters", ["1*" * 30 + "1", "(" * 2_000 + "2*2"]),
    ],
)
def test_other_text_is_refused_with_its_cause(cause, texts):
    for text in texts:
        with pytest.raises(InputError, match=cause):
            fraction(text)


def test_random_text_is_refused_or_agrees_with_python():
    rng, n_accepted = random.Random(0), 0
    numbers = {"1": "F(1)", "3": "F(3)", "0.2": "F(1, 5)", "0.75": "F(3, 4)"}
    for _ in range(3_000):
        tokens = [rng.choice(list(numbers))]
        for _ in range(rng.randint(1, 3)):
            tokens += [rng.choice(["*", "/", "**", "-", "* -"]), rng.choice(list(numbers))]
        start, end = sorted(rng.sample(range(0, len(tokens), 2), 2))
        tokens = rng.choice([tokens, [*tokens[:start], "(", *tokens[start : end + 1], ")", *tokens[end + 1 :]]])
        try:
            value = fraction(" ".join(tokens))
        except InputError:
            continue
        n_accepted += 1
        assert value == eval(" ".join(numbers.get(token, token) for token in tokens), {"F": F}), tokens
    assert n_accepted > 500


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("0.2 * 0.2  1 - 0.9", [F(1, 25), F(1, 10)]),
        ("0,2*0,2; 0,5", [F(1, 25), F(1, 2)]),
        ("0.2*0.2,0.5", [F(1, 25), F(1, 2)]),
        ("1 -0.5", [1, F(-1, 2)]),
        ("1,-2,3", [1, -2, 3]),
    ],
)
def test_arithmetic_is_one_item_of_a_list(typed, values):
    assert [fraction(item) for item in split_numbers(typed)] == values


def test_a_single_product_with_commas_is_ambiguous():
    with pytest.raises(InputError, match="one number or two"):
        split_numbers("2*3,4*5")


def test_the_library_sliders_and_counts_take_arithmetic():
    assert bv.update({"a": 1, "b": 1}, {"a": "0.2*0.2", "b": "0.4^2"}).posterior["a"] == F(1, 5)
    assert open_link("base-rates?base=1 - 0.99").settings.base == F(1, 100)
    assert whole_number("2×10^3", "n") == 2_000


def test_a_cell_keeps_its_arithmetic_as_typed():
    assert open_solution(LINK_WITH_PRODUCTS).answer.value == F(8, 233)  # 0.004 / (0.004 + 0.1125)
    later = change_settings(change_settings(open_link(LINK_WITH_PRODUCTS), chance="0.04"), focus="2")
    assert later.query["table"] == "h_p_data~a_1-0.9_0.2*0.2~b_0.9_(1/2)^3"


@pytest.mark.parametrize(
    ("link", "answer"),
    [
        ("hypotheses?table=h_p_x~a_1_0.5^400~b_1_0.5^401", F(2, 3)),
        ("voting?hypotheses=name_weight_a_b~g_1_0.5^400_1-0.5^400~h_1_0.5^400_1-0.5^400", 1 - F(1, 2**400)),
    ],
)
def test_an_exported_script_computes_a_high_power_exactly(link, answer):
    namespace = {}
    exec(export_link(".py", open_link(link)), namespace)
    assert namespace["answer"] == answer


def test_the_slider_can_return_to_a_high_power():
    link = open_link("hypotheses?table=h_p_x~a_1_0.5^400~b_1_0.5^401")
    stop, _ = link.settings.describe()[0]["widget"]["stops"][1]
    returned = change_settings(change_settings(link, chance="0.5"), chance=stop)
    assert not returned.notices
    assert returned.scene().answer.value == F(2, 3)
