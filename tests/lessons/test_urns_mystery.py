"""Tests that no change to the settings alters the hidden urn of the mystery game, or the balls drawn from it."""

import pytest

from tests.links import change_settings, open_link, render_page, use_handle

GAME = "urns?mystery=1&taken=5"


def hidden_urn_and_draws(link):
    result = link.view.compute(link.settings)
    return result.hidden_urn, [result.urns.colours.index(colour) for colour in result.urns.draws]


@pytest.mark.parametrize("seed", "0123")
@pytest.mark.parametrize(
    "changes",
    [
        [{"priors": "98 1 1"}, {"priors": "1 1 98"}],
        [{"priors": "1 x"}, {"priors": "1 98 1"}],
        [{"prior": "0.98"}, {"focus": "1"}],
        [{"mystery": None}, {"priors": "98 1 1"}, {"mystery": "1"}],
        [{"urns": "red_black~3_3~2_4~5_1~5_1"}, {"urns": "red_black~3_3~2_4~5_1~9_70"}],
        [{"urns": "green_red_blue~3_3_0~2_4_0~5_1_0"}],
    ],
)
def test_changing_priors_or_names_keeps_the_hidden_urn_and_its_draws(seed, changes):
    link = before = open_link(GAME, seed=seed)
    for change in changes:
        link = change_settings(link, **change)
    assert hidden_urn_and_draws(link) == hidden_urn_and_draws(open_link(link.text)) == hidden_urn_and_draws(before)


def test_dragging_a_prior_keeps_the_hidden_urn_and_its_draws():
    before = open_link(GAME)
    link = use_handle(use_handle(before, "prior of urn 1", x=0.97), "prior of urn 2", x=0.01)
    assert hidden_urn_and_draws(link) == hidden_urn_and_draws(before)


@pytest.mark.parametrize(
    "change", [{"replace": "0"}, {"urns": "red_black~3_3~2_40~5_1"}, {"urns": "red_black~3_3~5_1"}]
)
def test_changing_the_balls_restarts_the_game_with_a_notice(change):
    link = change_settings(open_link(GAME, revealed="1"), **change)
    assert not link.query.keys() & {"taken", "revealed"}
    assert "has started again" in render_page(link)["notices"][0]


def test_a_typo_in_a_count_is_refused_and_the_search_goes_on():
    link = change_settings(open_link(GAME), urns="red_black~3_3~2_4x~5_1")
    assert (link.query, render_page(link)["refused"]) == (open_link(GAME).query, ["urns"])


def test_the_next_hidden_urn_is_picked_by_the_new_priors():
    link = change_settings(open_link(GAME), priors="0 0 1")
    assert hidden_urn_and_draws(link)[0] == 1
    link = change_settings(link, **link.settings.changes({"seed": "1"}))
    assert (hidden_urn_and_draws(link), link.notices) == ((2, []), {})
