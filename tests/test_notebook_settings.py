"""`bv.figure` and `bv.show` take settings as keywords."""

from fractions import Fraction
from urllib.parse import parse_qsl

import numpy as np
import pytest

import bayesviz as bv


def query_of(link, **settings):
    lesson = bv.show(link, **settings)
    lesson.close()
    return dict(parse_qsl(lesson.link.partition("?")[2]))


@pytest.mark.parametrize(
    ("link", "settings", "same_link"),
    [
        ("boundaries", {"k": 5}, "boundaries?k=5"),
        ("boundaries?k=9&n=40#top", {"k": np.int64(5)}, "boundaries?k=5&n=40"),
        ("boundaries", {"k": 5.0, "point": (0.5, -1)}, "boundaries?k=5&point=0.5_-1"),
        ("urns", {"draws": "rr", "replace": False}, "urns?draws=rr&replace=0"),
        ("urns?replace=0", {"draws": "rr", "replace": np.True_}, "urns?draws=rr"),
        ("urns", {"urns": [["red", "black"], [3, 1], [1, 1]]}, "urns?urns=red_black~3_1~1_1"),
        ("urns", {"priors": np.array([1, 2, 5])}, "urns?priors=1+2+5"),
        ("estimation", {"view": "die", "alpha": Fraction(1, 2)}, "estimation?view=die&alpha=0.5"),
        ("urns?lang=zh", {"lang": "ru"}, "urns?lang=ru"),
        ("urns?lang=ru", {"draws": "b"}, "urns?draws=b&lang=ru"),
        ("urns", {"step": 2}, "urns?step=2"),
        ("lecture", {"slide": 2, "lang": "ru"}, "lecture?slide=2&lang=ru"),
    ],
)
def test_keywords_mean_the_same_as_a_link(link, settings, same_link):
    assert query_of(link, **settings) == query_of(same_link)
    assert bv.figure(link, **settings).to_json() == bv.figure(same_link).to_json()


def test_a_table_given_as_lists_gives_the_expected_posterior():
    # A red ball has the probabilities 3/4 and 1/2, so the first urn has the posterior 3/5.
    assert "3/5" in bv.figure("urns", urns=[["red", "black"], [3, 1], [1, 1]], draws="r").layout.title.text


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.1 + 0.2, "0.3"), (1 / 3, "1/3"), (np.float32(0.1), "0.1"), (1.125, "1.125"), (2**0.5, "1.414213562373")],
)
def test_a_float_is_read_as_it_was_meant(value, text):
    assert query_of("estimation", sigma=value)["sigma"] == text


def test_url_delimiters_survive_in_text_and_in_cells():
    assert query_of("text", message="50% off & more #1?")["message"] == "50% off & more #1?"
    table = [["name", "weight", "yes", "no"], ["a_b~c", 1, 1, 0], ["d", 1, 0, 1]]
    assert "a_b~c" in str(bv.figure("voting", hypotheses=table).to_dict())


def test_a_keyword_changes_one_setting_of_a_story_step():
    assert query_of("urns?step=2", draws="bbb") == query_of("urns?step=2") | {"draws": "bbb"}


def test_the_other_parameters_keep_their_meaning():
    flowers = bv.examples.iris()
    assert bv.figure("boundaries", 1, data=flowers, k=5) == bv.figure("boundaries?k=5", 1, data=flowers)


@pytest.mark.parametrize("function", [bv.figure, bv.show])
@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"kk": 5}, "no setting called “kk”"),
        ({"k": 0}, "“k=0” was not applied"),
        ({"k": True}, "“k=True” was not applied"),
        ({"k": np.nan}, "“k=nan” was not applied"),
        ({"k": []}, "“k=” was not applied"),
        ({"n": 1.125}, "“n=1.1250” was not applied"),
        ({"k": None}, "“k” cannot take “None”"),
        ({"k": {"a": 1}}, "“k” cannot take"),
        ({"point": [1, [2]]}, "“point” cannot take"),
        ({"model": "straight"}, "“model=straight” was not applied"),
    ],
)
def test_a_bad_keyword_is_named_with_the_settings_that_exist(function, settings, cause):
    with pytest.raises(bv.InputError, match=f"{cause}.*The settings of “boundaries” are .* k, "):
        function("boundaries", **settings)


@pytest.mark.parametrize(
    ("link", "settings", "cause"),
    [
        ("urns", {"lang": "xx"}, "no language “xx”"),
        ("estimation", {"view": "dice"}, "“view=dice” was not applied.* die"),
        ("urns", {"urns": [["red", "black"], [3], [1, 1]]}, "Row 1 has 1 cell"),
        ("lecture", {"k": 5}, "a whole lecture"),
        (5, {"k": 5}, "Give a link as text"),
    ],
)
def test_other_mistakes_get_an_error_message(link, settings, cause):
    with pytest.raises(bv.InputError, match=cause):
        bv.figure(link, **settings)
