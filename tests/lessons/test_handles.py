"""A dragged handle's track tells the frontend where the next picture will have it."""

import pytest

from bayesviz.kit.marks import Handle
from tests.links import opened, shown, touched

OWN = "hypotheses?table=h_prior_fever"
LINKS = [
    "urns?priors=0.003 0.5 0.497",
    "voting",
    "bandits",
    "estimation?values=1000000000.2 1000000003.1&width=flat",
    "estimation?values=0.0000000012 0.0000000049&sigma=0.000000001&width=flat",
    "estimation?view=experiments&chance=0.003",
    f"{OWN}~flu_0.6_0.9~cold_0.1_0.02~none_0.3_0.01",
    f"{OWN}~flu_1_0.003~cold_0_0.002~none_0_0.001",
    f"{OWN}_rash~flu_0.3_0.6_0.2~cold_0.3_0.4_0.5~none_0.4_0.1_0.003",
    "curves?view=prior&at=3",
    "naive-bayes?view=density&data=bus",
    "network?view=logistic",
    "boundaries?data=gaussian&centred=1",
]


def draggable_handles(link):
    """Each handle that can be dragged, with its panel."""
    return {
        mark.id: (mark, panel)
        for panel in shown(link).panels
        for mark in panel.marks
        if isinstance(mark, Handle) and len(mark.x) == 1 and (mark.across or mark.up)
    }


def two_steps_away(track):
    """A value two steps away, and how far along the axis that is said to be."""
    if not track:
        return 0, 0
    direction = -1 if track.value + 3 * track.step > track.high else 1
    value = float(f"{(round(track.value / track.step) + 2 * direction) * track.step:.15g}")
    return value, (value - track.value) * track.scale


@pytest.mark.parametrize("text", LINKS)
def test_the_picture_puts_a_handle_where_it_was_dragged(text):
    link = opened(text)
    assert draggable_handles(link)
    for handle, panel in draggable_handles(link).values():
        (x, right), (y, higher) = two_steps_away(handle.across), two_steps_away(handle.up)
        after, _ = draggable_handles(touched(link, handle.says, x=x, y=y))[handle.id]
        for track, axis, start, shift, end in [
            (handle.across, panel.x, handle.x[0], right, after.x[0]),
            (handle.up, panel.y, handle.y[0], higher, after.y[0]),
        ]:
            if track:
                assert axis.share(end) == pytest.approx(axis.share(start + shift), abs=1e-6), handle.says
                assert abs(track.step * track.scale) <= (axis.high - axis.low) / 20


@pytest.mark.parametrize(("chance", "step"), [("0.4", 0.01), ("0", 0.01), ("0.003", 0.001), ("0.99995", 0.00001)])
def test_the_steps_of_a_probability_suit_its_size(chance, step):
    handle, _ = draggable_handles(opened("voting", weight=chance))["weight 0"]
    assert handle.across.step == step


def test_a_handle_stands_at_the_likelihood_that_it_sets_and_the_picture_names_it():
    link = opened(f"{OWN}_smoke~fire_0.1_0.985_0.9~toast_0.3_0.31_0.7~nothing_0.6_0.02_0.001")
    for each in link, touched(link, "prior of fire", x=0.2):
        handle, panel = draggable_handles(each)["likelihood 1"]
        assert (handle.says, handle.y[0], handle.up.scale) == ("Drag P(fever | toast)", 0.31, 1)
        assert [mark.name for mark in panel.marks if mark.name] == ["Drag: likelihood of fever alone"]
