"""What is shown in a typed table or box is what is used."""

from fractions import Fraction

import pytest

from bayesviz.course import COURSE
from bayesviz.engine.replies import reply_to
from bayesviz.kit.cells import read_cells, write_cells
from tests.links import change_settings, initial_request, open_link, render_page


def in_grid(link, name, cells, rows=None, columns=None):
    """The link after the frontend has sent these cells, and where their rows and columns came from."""
    edit = {"rows": rows or list(range(len(cells) - 1)), "columns": columns or list(range(len(cells[0])))}
    return change_settings(link, {name: edit}, **{name: write_cells(cells)})


def with_cell(link, name, row, column, text):
    cells = [list(each) for each in getattr(link.settings, name)]
    cells[row][column] = text
    return in_grid(link, name, cells)


def control(link, name):
    return next(each for each in render_page(link)["controls"] if each["name"] == name)


def typed_over(link, table, across):
    """Remove or add columns and rows until the shape fits, and type each cell: row by row, or column by column."""
    wanted = read_cells(table)
    height, width = len(wanted), len(wanted[0])
    cells = link.settings.table[:height]
    link = in_grid(link, "table", cells)
    places = [(row, column) for row in range(height) for column in range(width)]
    for row, column in places if across else sorted(places, key=lambda place: place[1]):
        if column == len(link.settings.table[0]):
            header, *rows = link.settings.table
            wider = [(*header, "new"), *((*each, "") for each in rows)]
            link = in_grid(link, "table", wider, columns=[*range(column), None])
        link = with_cell(link, "table", row, column, wanted[row][column])
    return link


def test_the_first_of_two_equal_urns_is_removed_with_its_name_and_prior():
    link = open_link("urns?urns=red_green~2_6~2_6~4_4&names=A_B_C&priors=1 2 5")
    shorter = in_grid(link, "urns", read_cells("red_green~2_6~4_4"), rows=[1, 2])
    assert (shorter.settings.names, shorter.settings.priors) == (("B", "C"), "2 5")
    assert shorter.scene().answer.value == Fraction(5 * 4, 2 * 2 + 5 * 4)


def test_an_urn_that_takes_the_place_of_an_equal_one_is_another_urn():
    values = {"urns": "red_green~2_6~2_6", "names": "A_B"}
    request = initial_request(values) | {"base": values, "grid_edits": {"urns": {"rows": [1, None], "columns": [0, 1]}}}
    assert reply_to(COURSE, "urns", request)["page"]["values"]["names"] == "B_"


@pytest.mark.parametrize(
    ("link", "name", "cells"),
    [
        ("hypotheses?table=h_p_x~a_1_1~b_2_1~c_3_1&focus=2", "table", "h_p_x~a_1_1~mine_2_1"),
        ("voting?hypotheses=n_w_x_y~a_1_1_0~b_2_1_0~c_3_0_1&focus=2", "hypotheses", "n_w_x_y~a_1_1_0~mine_2_1_0"),
    ],
)
def test_the_slider_stays_with_a_row_that_is_renamed_while_another_is_removed(link, name, cells):
    slider = render_page(in_grid(open_link(link), name, read_cells(cells), rows=[0, 1]))["controls"][0]
    assert "mine" in slider["label"]


def test_the_ticks_stay_with_the_second_of_two_observations_of_one_name():
    link = open_link("hypotheses?table=h_p_test_test~a_1_0.9_0.2~b_1_0.3_0.6&seen=-1_2")
    shorter = in_grid(link, "table", read_cells("h_p_test~a_1_0.2~b_1_0.6"), columns=[0, 1, 3])
    assert shorter.scene().answer.value == Fraction(2, 2 + 6)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
@pytest.mark.parametrize(("draws", "names"), [("wr", ("white", "red")), ("bww", ("blue", "white"))])
def test_draws_that_were_typed_ahead_wait_for_their_colours(draws, names, order):
    link = change_settings(open_link("urns"), draws=draws)
    for column in order:
        link = with_cell(link, "urns", 0, column, names[column])
    assert link.settings.draws == draws
    # The urns hold 3 and 3, 2 and 4, and 5 and 1 balls.
    assert link.scene().answer.value == (Fraction(5, 9 + 8 + 5) if draws == "wr" else Fraction(5, 27 + 32 + 5))


def test_the_box_of_priors_shows_what_the_slider_has_made_of_them():
    box = control(open_link("urns?priors=1 3 4&prior=0.2"), "priors")
    assert box["displayed"] == "1/5 3/5 1/5"
    assert not box["note"]


@pytest.mark.parametrize(
    ("link", "name"),
    [
        ("urns?priors={} {} {}", "priors"),
        ("hypotheses?table=h_p_x~a_{}_1~b_{}_1~c_{}_1", "table"),
        ("hypotheses?table=h_p_x~a_{}_1~b_{}_1~c_{}_1&chance=0.5", "table"),
        ("voting?hypotheses=n_w_x_y~a_{}_1_0~b_{}_1_0~c_{}_0_1", "hypotheses"),
        ("naive-bayes?data=iris&priors={}_{}_{}", "priors"),
    ],
)
def test_priors_that_are_normalised_say_so_where_they_were_typed(link, name):
    note = control(open_link(link.format(0.5, 0.3, 0.3)), name)["note"]
    assert "add up to 1.1," in note
    assert "5/11, 3/11, 3/11" in note
    assert "add up to 0.9999999," in control(open_link(link.format(*[0.3333333] * 3)), name)["note"]
    assert not control(open_link(link.format(0.5, 0.3, "20%25")), name)["note"]
    assert not control(open_link(link.format(0.5, 0.3, "slip")), name)["note"]


def test_blank_priors_are_said_to_be_equal():
    assert "1/2" in control(open_link("hypotheses?table=h_p_x~a__1~b__0.5"), "table")["note"]


FRUIT = "species_skin_size_taste~lime_green_small_sour~lime_green_big_sour~plum_blue_small_sweet~plum_green_small_sour"
LOANS = "job_age_home_debt_repaid~a_old_own_low_y~a_young_rent_high_n~b_old_rent_low_y~a_old_own_high_n~b_old_own_low_y"
EXAMS = "course_room_time_passed~art_a_am_1~art_b_am_0~law_a_pm_1~art_a_am_0~art_b_pm_1"


@pytest.mark.parametrize("start", ["naive-bayes", "naive-bayes?row=sun_30_yes"])
@pytest.mark.parametrize(
    ("table", "label", "across"), [(FRUIT, "species", True), (FRUIT, "species", False), (LOANS, "repaid", True)]
)
def test_a_table_typed_over_the_example_has_its_own_label_and_row(table, label, start, across):
    settings = typed_over(open_link(start), table, across).settings
    header, first, *_ = read_cells(table)
    assert settings.label == label
    assert settings.row_cells() == [cell for name, cell in zip(header, first, strict=True) if name != label]


def test_a_table_typed_over_the_example_gives_its_own_answer():
    lime, plum = 1 * Fraction(1, 2) * 1, Fraction(1, 2) * 1 * Fraction(1, 2)  # for a green, small and sour fruit
    assert typed_over(open_link("naive-bayes"), FRUIT, True).scene().answer.value == plum / (lime + plum)
    assert typed_over(open_link("dependence?data=gym"), FRUIT, True).settings.label == "species"


def test_the_examples_sun_leaves_with_its_rows_though_the_columns_keep_their_names():
    link = typed_over(
        open_link("naive-bayes"), "weather_age_member_goes~fog_20_no_no~hail_40_yes_yes~fog_30_no_yes", True
    )
    assert link.settings.row_cells()[0] == "fog"


def test_a_finished_table_keeps_its_label_when_it_gains_a_column():
    link = typed_over(open_link("naive-bayes"), EXAMS, True)
    assert link.settings.label == "passed"
    cells = [(*row, mood) for row, mood in zip(read_cells(EXAMS), ["mood", *"ababa"], strict=True)]
    assert in_grid(link, "table", cells, columns=[0, 1, 2, 3, None]).settings.label == "passed"


def test_an_amended_example_keeps_its_question():
    link = open_link("naive-bayes?data=veto")
    row = next(number for number, cells in enumerate(link.settings.table) if cells[0] == "has")
    assert with_cell(link, "table", row, 0, "lacks").settings.row_cells() == ["has"]


def test_a_cell_chosen_just_after_an_edit_of_the_table_is_kept():
    link = open_link("naive-bayes")
    header, *rows = link.settings.table
    both = change_settings(link, table=write_cells((("sky", *header[1:]), *rows)), row="rain__")
    assert both.settings.row_cells() == ["rain", "", ""]


def test_a_prior_follows_a_class_that_is_retyped_row_by_row():
    def table(*labels):
        return "~".join(["temp_status", *(f"{37 + n}_{label}" for n, label in enumerate(labels))])

    link = open_link("naive-bayes?priors=0.02_0.98&row=38", table=table("sick", "sick", "well", "well"))
    renamed = change_settings(link, table=table("sick", "sick", "healthy", "well"))
    renamed = change_settings(renamed, table=table("sick", "sick", "healthy", "healthy"))
    assert renamed.settings.priors == ("0.98", "0.02")
    # A class that is merged into another does not overwrite the prior of that one.
    link = open_link("naive-bayes?priors=1_2_7&row=38", table=table("cold", "flu", "well", "well"))
    assert change_settings(link, table=table("flu", "flu", "well", "well")).settings.priors == ("2", "7")
