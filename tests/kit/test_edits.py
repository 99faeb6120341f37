"""Settings that refer to a table keep their meaning when it is edited."""

from fractions import Fraction

import pytest

from bayesviz.kit.cells import write_cells
from tests.links import change_settings, open_link


def edited(link, name, edit):
    before = open_link(link)
    return change_settings(before, **{name: write_cells(edit([list(row) for row in getattr(before.settings, name)]))})


def renaming(column, name):
    return lambda cells: [[name if j == column else cell for j, cell in enumerate(cells[0])], *cells[1:]]


def without_column(column):
    return lambda cells: [row[:column] + row[column + 1 :] for row in cells]


def with_row(cells):
    return [*cells, cells[-1]]


def test_draws_follow_their_colour():
    link = "urns?urns=red_green_black~3_1_3~2_1_4~5_1_1&draws=b&focus=1"
    assert edited(link, "urns", renaming(0, "blue")).scene().answer.value == Fraction(3, 3 + 4 + 1)
    assert edited("urns?urns=blue_black~1_2~2_1&draws=bl", "urns", without_column(0)).settings.draws == "?b"


def test_priors_follow_their_urn():
    assert edited("urns?priors=1 2 3", "urns", with_row).settings.priors == "1 2 3 3"
    shorter = edited("urns?priors=1 2 3&focus=2&prior=0.9", "urns", lambda cells: [cells[0], *cells[2:]]).settings
    assert (shorter.priors, shorter.focus, shorter.prior) == ("2 3", "1", Fraction(9, 10))
    assert edited("urns?prior=0.9", "urns", with_row).settings.focus == "3"


def test_an_added_hypothesis_gets_a_new_name():
    assert edited("voting", "hypotheses", with_row).scene().answer.value == Fraction(4, 6)


@pytest.mark.parametrize(
    "edit", [lambda cells: [[*row, "" if i else "mood"] for i, row in enumerate(cells)], renaming(3, "trains")]
)
def test_the_label_stays_the_label(edit):
    assert edited("naive-bayes", "table", edit).scene().answer.value == Fraction(3, 4)


def test_the_row_to_classify_keeps_its_columns():
    link = "naive-bayes?row=sun_30_yes"
    yes, no = Fraction(8, 15) * Fraction(3, 8) * Fraction(6, 8), Fraction(7, 15) * Fraction(1, 7) * Fraction(2, 7)
    assert edited(link, "table", without_column(1)).scene().answer.value == yes / (yes + no)
    assert open_link(link, kinds="_left out_").scene().answer.value == yes / (yes + no)


def test_a_mistyped_number_is_named():
    link = edited("naive-bayes", "table", lambda cells: [cells[0], ["sun", "2o", "yes", "yes"], *cells[2:]])
    assert "“age” hold numbers, so that “2o” is missing? If so, retype" in link.settings.data.warnings


@pytest.mark.parametrize("link", ["boundaries?data=blank", "overfitting?view=noise&data=blank"])
def test_k_stays_while_points_are_painted(link):
    strokes = [f"{i % 2}_0.{i}_1" for i in range(1, 20)]
    few = open_link(link, paint="~".join(strokes[:5]))
    assert few.settings.k == 3
    assert change_settings(few, paint="~".join(strokes)).settings.k == 3
    assert open_link(link, paint="~".join(strokes)).settings.k == 12  # a link's default is as it was
