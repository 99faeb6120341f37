"""A table keeps the words and numbers that were typed, whichever language is on."""

from fractions import Fraction
from urllib.parse import urlencode

import pytest

from bayesviz.engine.link import MAX_QUERY_BYTES
from bayesviz.kit.cells import read_cells, write_cells
from bayesviz.kit.controls import resolve
from bayesviz.kit.grid import Grid
from bayesviz.language.languages import language_of
from bayesviz.language.messages import translated
from bayesviz.language.number_lists import split_numbers, split_weights
from bayesviz.language.number_parsing import fraction
from tests.kit.test_typed_tables import FRUIT, control, in_grid, typed_over
from tests.links import PRESETS, change_settings, open_frame, open_link, render_page

RU, ZH = language_of("ru"), language_of("zh")


def grid_of(link):
    controls = link.settings.controls.values()
    return next((each for each in controls if isinstance(each, Grid) and resolve(each.when, link.settings)), None)


def first_edit(link, language, cell=None, **others):
    """The link after the frontend sent an example's table in the words shown, perhaps with a (row, column, text)."""
    grid = grid_of(link)
    translations = translated(dict(resolve(grid.translations, link.settings)), language)
    cells = [[translations.get(text, text) for text in row] for row in getattr(link.settings, grid.name)]
    if cell:
        cells[cell[0]][cell[1]] = cell[2]
    edit = {"rows": list(range(len(cells) - 1)), "columns": list(range(len(cells[0]))), "words": translations}
    return change_settings(link, {grid.name: edit}, **{grid.name: write_cells(cells)}, **others)


def headline(link, language):
    return translated(link.frame().headline, language)


NAMING = [
    "naive-bayes?row=rain_30_no&priors=9_1&alpha=1",
    "naive-bayes?label=member&row=snow__no",
    "naive-bayes?view=density&data=iris&column=petal_width&priors=1_2_7",
    "dependence?data=tennis&copied=humidity&copies=3",
    "dependence?data=tennis&view=repair&parent=windy",
    "urns?urns=blue_black_brown~1_2_3~3_1_1&draws=bllr",
]


@pytest.mark.parametrize("language", [RU, ZH], ids=["ru", "zh"])
def test_an_example_says_the_same_when_its_shown_words_become_its_own(language):
    links = [link for link in map(open_link, PRESETS + NAMING) if grid_of(link)]
    assert len(links) > 30
    for link in links:
        edited = first_edit(link, language)
        assert not edited.notices, link.text
        assert len(urlencode(edited.query)) < MAX_QUERY_BYTES
        before, after = link.scene().answer, edited.scene().answer
        # Of two classes, naive Bayes asks about the second in alphabetical order, and names it.
        asks_the_same = translated(after.question, language) == translated(before.question, language)
        assert asks_the_same or link.lesson.slug == "naive-bayes", link.text
        assert after.value == pytest.approx(before.value if asks_the_same else 1 - before.value), link.text


def test_the_row_and_the_priors_keep_their_meaning_though_the_classes_change_places():
    link = first_edit(open_link("naive-bayes?row=snow__&priors=9_1"), RU, (15, 3, "да"))
    # Snow is on 1 of the 9 days with yes, and 3 of the 6 with no.
    assert link.scene().answer.value == Fraction(9 * 3, 6) / (Fraction(9 * 3, 6) + Fraction(1, 9))
    assert link.frame().headline.startswith("P(нет | погода = снег)")


def test_changes_that_travel_with_the_first_edit_are_put_into_its_words():
    assert first_edit(open_link("naive-bayes"), RU, row="rain__no").settings.row == ("дождь", "", "нет")
    assert first_edit(open_link("urns"), RU, (1, 1, "4"), draws="rbb").settings.draws == "кчч"
    assert first_edit(open_link("urns?draws=бr"), RU, (0, 1, "белый")).settings.draws == "бк"
    elsewhere = first_edit(open_link("dependence?data=gym&row=snow__"), RU, view="correlation")
    assert elsewhere.query["row"] == "снег__"


def test_a_first_edit_that_spoils_the_table_does_not_cost_the_row():
    link = first_edit(open_link("naive-bayes?priors=1_3"), RU, (0, 1, ""))
    assert link.settings.row == ("солнце", "", "")


def test_balls_keep_their_colours_under_translated_names():
    for language in RU, ZH:
        link = first_edit(open_link("urns?urns=vanilla_chocolate_pink~1_1_1~1_2_1&draws="), language)
        assert [style.tone for style in link.settings.ball_styles().values()] == ["vanilla", "chocolate", "pink"]


@pytest.mark.parametrize("across", [True, False])
def test_a_table_typed_over_a_translated_example_has_its_own_label_and_row(across):
    settings = typed_over(first_edit(open_link("naive-bayes"), RU), FRUIT, across).settings
    assert (settings.label, settings.row_cells()) == ("species", ["green", "small", "sour"])


def test_a_new_row_is_not_given_a_name_that_is_taken_in_another_language():
    link = open_link("hypotheses", table="h_p_x~гипотеза 2_1_1~гипотеза 3_1_1")
    longer = in_grid(link, "table", (*link.settings.table, link.settings.table[-1]), rows=[0, 1, None])
    assert translated(longer.settings.names(), RU) == ["гипотеза 2", "гипотеза 3", "гипотеза 4"]


@pytest.mark.parametrize(
    ("lesson", "name", "text", "word"),
    [
        ("naive-bayes", "table", "weather_goes~sun_yes~rain_no", "yes"),
        ("urns", "urns", "red_black~3_3~2_4~5_1", "red"),
        ("hypotheses", "table", "h_p_x~ill_1_0.9~healthy_1_0.1", "ill"),
        ("base-rates", "a", "negative", "negative"),
    ],
)
def test_words_that_are_marked_as_typed_are_not_translated(lesson, name, text, word):
    example, typed = open_link(lesson, **{name: text}), open_link(lesson, **{name: "{typed}" + text})
    assert word not in headline(example, RU)
    assert word in headline(typed, RU)
    assert typed.frame().headline == example.frame().headline
    assert typed.query[name] == "{typed}" + text


@pytest.mark.parametrize("text", ["naive-bayes?table={typed}weather_goes~sun_yes~rain_no", "voting?focus=2&weight=0.5"])
def test_a_table_stays_the_visitors_own_when_the_lesson_rewrites_it(text):
    link = open_link(text)
    if link.lesson.slug == "voting":
        link = open_link(text, hypotheses="{typed}name_weight_man_woman~h1_1_1_0~h2_1_0_1")
        assert change_settings(link, focus="1").query["hypotheses"].startswith("{typed}name_")
    else:
        assert link.view.actions_at(link.settings)[0]["changes"]["table"].startswith("{typed}weather_")


def test_a_notice_quotes_a_refused_table_without_its_mark():
    refused = change_settings(open_link("urns"), urns="{typed}red_" + "b" * 21 + "~1_1~2_2")
    assert "“red_bbb" in refused.notices["urns"]


def test_a_long_table_spells_a_russian_word_once_and_keeps_braces_that_were_typed():
    cells = (("а", "b"), *[("да", "{1}"), ("нет", "yes")] * 20)
    assert write_cells(cells).startswith("а_b~да_%7B1}~нет_yes~{1}_%7B1}~{2}_yes~")
    assert read_cells(write_cells(cells)) == cells
    assert read_cells("a~{1}~{7}") == (("a",), ("{1}",), ("{7}",))


def column_of(*cells, beside="a"):
    table = "~".join(["x_other_class", *(f"{cell}_{beside}_{'uv'[row % 2]}" for row, cell in enumerate(cells))])
    return open_link("naive-bayes", table=table)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (("20,5", "20.5", "7", "-0,25"), [20.5, 20.5, 7, -0.25]),
        (("1.250", "20,5", "3", "4"), [1.25, 20.5, 3, 4]),
        (("1,250", "20,5", "3", "4"), [1.25, 20.5, 3, 4]),
        (("1,250", "20.5", "3", "4"), [1250, 20.5, 3, 4]),
        (("－２", "1．5", "2。5", "3,5"), [-2, 1.5, 2.5, 3.5]),
        (("52，5", "20.5", "3", "4"), [52.5, 20.5, 3, 4]),
        (("1，250", "20.5", "3", "4"), [1250, 20.5, 3, 4]),
        (("1.250,5", "20,5", "3", "4"), [1250.5, 20.5, 3, 4]),
    ],
)
def test_a_typed_column_takes_either_decimal_mark(cells, numbers):
    assert column_of(*cells).settings.data.table["x"].tolist() == numbers


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("20，5 21，5 22，5", [20.5, 21.5, 22.5]),
        ("20,5; 21,5; 22，5", [20.5, 21.5, 22.5]),
        ("20，5；21，5", [20.5, 21.5]),
        ("20，5、21，5", [20.5, 21.5]),
        ("1，2，3", [1, 2, 3]),
        ("1，2", [1, 2]),
        ("1，2，-3；", [1, 2, -3]),
        ("1， 2 ，3", [1, 2, 3]),
        ("1， 2， 3", [1, 2, 3]),
        ("1.5，2.5", [1.5, 2.5]),
        ("1.5，2.5 3", [1.5, 2.5, 3]),
        ("1 / 2，3", [0.5, 3]),
    ],
)
def test_a_chinese_comma_parts_a_list_only_if_nothing_else_does(text, numbers):
    assert list(map(fraction, split_numbers(text))) == numbers


def test_a_chinese_comma_is_a_decimal_mark_in_a_cell_and_in_a_ratio():
    assert fraction("52，5") == 52.5
    assert list(map(fraction, split_weights("0，5：1，5"))) == [0.5, 1.5]


def test_a_decimal_comma_in_one_column_does_not_make_thousands_of_another():
    assert column_of("1.250", "2.125", beside="20,5").settings.data.table["x"].tolist() == [1.25, 2.125]


def test_a_typed_column_of_words_keeps_its_commas():
    assert column_of("1,5", "low", "high", "2.5").settings.data.table["x"].tolist() == ["1,5", "low", "high", "2.5"]


def test_a_full_width_question_mark_is_missing_in_the_table_and_in_the_row():
    table = "x_colour_class~1_a_u~3_a_u~？_？_u~5_b_v~7_a_v~9_b_v"
    # The colour a is in 2 of the 2 rows of u that have a colour, and in 1 of the 3 of v.
    assert open_frame("naive-bayes", table=table, row="？_a").headline.startswith("P(u | colour = a) = 3/4")


@pytest.mark.parametrize(
    ("cells", "named"),
    [
        (("AA", "Aa", "aa", "Bb"), "“Aa”"),
        (("5-", "4", "5", "3"), "“5-”"),
        (("NA", "EU", "AS", "SA"), "“NA”"),
        (("1.1", "1.10", "1.2", "1.9"), "“1.10”"),
        (("20.5", "2O", "21", "19"), "“2O”"),
    ],
)
def test_doubtful_cells_stay_as_typed_and_the_page_says_why(cells, named):
    link = column_of(*cells)
    assert link.settings.data.table["x"].tolist() == list(cells)
    for said in render_page(link)["warnings"], control(link, "table")["note"]:
        assert named in said
        assert "retype those cells" in said


def test_a_comma_that_reads_both_ways_is_to_be_retyped():
    assert "type it with digits only" in column_of("1,250", "2,125").frame().headline


def test_numbers_with_both_marks_give_the_posterior_by_hand():
    # Both classes have the same three numbers, so only the ticket counts: 3/3 against 1/3.
    table = "t_ticket_goes~20.5_да_да~22.5_да_да~20.5_да_нет~21,5_да_да~22,5_нет_нет~21.5_нет_нет"
    assert open_frame("naive-bayes", table=table, row="21,5_да").headline.startswith(
        "P(да | t = 21.5, ticket = да) = 0.75"
    )
