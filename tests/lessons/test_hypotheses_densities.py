"""The likelihoods on /hypotheses may be probability densities, which can be above 1."""

from fractions import Fraction as F

import pytest
from scipy.stats import norm

from bayesviz.kit.marks import Boxes, Handle
from tests.links import changed, export, frame, opened, scene, shown

# The density of a height of 6 feet, in the usual worked example of Gaussian naive Bayes.
HEIGHT = "hypotheses?table=h_p_height~male_0.5_1.5789~female_0.5_0.22346"


def likelihood_handles(link):
    return [mark for mark in shown(link).panels[0].marks if isinstance(mark, Handle) and mark.up]


def test_the_posterior_of_narrow_gaussians_agrees_with_scipy():
    first, second = norm.pdf(10.01, [10, 10.03], 0.02), norm.pdf(0.502, [0.5, 0.51], 0.004)
    joint = [0.3, 0.7] * first * second
    link = opened(f"hypotheses?table=h_p_x_y_z~a_0.3_{first[0]}_{second[0]}_0.5~b_0.7_{first[1]}_{second[1]}_0.5")
    assert link.scene().answer.value == pytest.approx(joint[0] / joint.sum(), rel=1e-12)
    namespace = {}
    exec(export(".py", link), namespace)
    assert namespace["answer"] == link.scene().answer.value


def test_columns_are_as_high_as_their_densities_on_an_axis_that_stays_still():
    for chance in ("0", "0.1", "1.5789", "2"):
        panel = frame(HEIGHT, chance=chance).panels[0]
        heights = [mark.y2[0] for mark in panel.marks if isinstance(mark, Boxes) and mark.part == "likelihood"]
        assert heights == pytest.approx([float(chance), 0.22346])
        assert panel.y.ticks == {0: "0", 1: "1", 2: "2"}


@pytest.mark.parametrize("values", [{}, {"chance": "0.4"}, {"chance": "30"}, {"cell": "prior", "chance": "0.2"}])
def test_every_handle_can_be_dragged_to_the_end_of_its_track(values):
    link = opened(HEIGHT, **values)
    assert len(likelihood_handles(link)) == 2
    for row, handle in enumerate(likelihood_handles(link)):
        dragged = changed(
            link, **{name: text.replace("{y}", str(handle.up.high)) for name, text in handle.sets.items()}
        )
        assert likelihood_handles(dragged)[row].y[0] == handle.up.high


def test_a_density_is_not_called_a_probability():
    link = opened(HEIGHT)
    assert link.settings.label_of("chance") == "p(height | male)"
    assert "has no complement" in link.frame().note
    assert all("p(D" in step.latex and "P(D" not in step.latex for step in link.scene().working)
    assert "chance of the data" not in str(link.scene())


def test_a_density_that_is_switched_off_is_left_out():
    assert scene("hypotheses?table=h_p_x_y~a_1_8_0.1~b_1_2_0.3&seen=-1_2").answer.value == F(1, 4)


def test_someone_who_types_90_for_90_per_cent_is_helped():
    both_bare = "hypotheses?table=h_p_test~ill_0.01_90~well_0.99_9"
    assert scene(both_bare).answer.value == F(10, 109)  # the same as with 90% and 9%
    assert "add the % sign" in frame(both_bare).note
    assert "Give all a % sign" in frame(both_bare + "%25").headline
    for link in (opened("hypotheses?chance=90"), changed(opened(HEIGHT, cell="prior"), chance="90")):
        assert "add the % sign" in link.notices["chance"]
        assert "chance" not in link.query


def test_the_slider_leaves_a_density_in_its_cell_when_it_moves_to_a_prior():
    link = changed(opened(HEIGHT, chance="1.9"), cell="prior")
    assert not link.notices
    assert link.query == {"cell": "prior", "table": "h_p_height~male_0.5_1.9~female_0.5_0.22346"}


@pytest.mark.parametrize(
    ("cell", "cause"), [("1e13", "above 1,000,000,000,000"), ("150%", "above 100%"), ("-2", "cannot be negative")]
)
def test_an_impossible_likelihood_is_refused(cell, cause):
    assert cause in frame("hypotheses", table=f"h_p_x~a_1_{cell}~b_1_1").headline


def test_a_table_full_of_high_powers_is_refused():
    header = "_".join(["h", "p", *"abcdefghijklmnopqrst"])
    rows = ["_".join([f"h{base}", "1", *[f"{base}^-800"] * 20]) for base in (7, 11, 13)]
    assert "more than 30,000 digits" in frame("hypotheses", table="~".join([header, *rows])).headline
