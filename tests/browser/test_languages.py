"""Russian and Chinese, in the browser."""

import pytest
from playwright.sync_api import expect

from bayesviz.course import COURSE
from bayesviz.engine.lecture import built_in_lecture
from bayesviz.exports.picture import figure_of
from bayesviz.language.languages import language_of
from tests.browser.harness import ROOT, Server
from tests.links import opened
from tests.pseudo import wide, words

pytestmark = pytest.mark.slow

URNS = {"en": "Which urn did", "ru": "Из какой урны", "zh": "哪个罐子"}


def speaks(me, code):
    expect(me.page.locator(".bv h1")).to_contain_text(URNS[code])
    expect(me.page.locator("html")).to_have_attribute("lang", code)
    return me.settle()


def choose(me, code):
    me.page.locator(".bv-language select").select_option(code)
    return speaks(me, code)


def test_the_link_comes_first_then_the_last_choice_then_the_browser(visitor):
    me = visitor(locale="zh-CN")
    assert speaks(me.open("urns"), "zh").query == {}
    assert choose(me, "ru").query == {"lang": "ru"}
    assert speaks(me.open("urns"), "ru").query == {}
    expect(me.page.get_by_role("combobox", name="Язык")).to_be_attached()
    speaks(me.open("urns?lang=en"), "en")
    speaks(me.open("urns"), "ru")
    speaks(visitor(locale="de-DE").open("urns"), "en")


def test_back_undoes_even_the_first_choice_of_language(visitor):
    me = choose(visitor().open("urns?draws=rb"), "ru")
    me.page.go_back()
    assert speaks(me, "en").query["draws"] == "rb"


def test_another_language_keeps_the_work_and_its_undo(visitor):
    me = visitor().open("urns?draws=rb")
    me.type("Exact value: Prior of urn 3", "0.6")
    assert choose(me, "ru").query == {"draws": "rb", "prior": "0.6", "lang": "ru"}
    me.press("Отменить")
    assert me.query == {"draws": "rb", "lang": "ru"}


def test_a_file_outlasts_a_change_of_language_and_keeps_its_words(visitor):
    me = visitor().open("naive-bayes")
    me.upload(b"weather,goes\nsun,yes\nsun,yes\nrain,no\nsun,no\n")
    expect(me.note).not_to_contain_text("gym")
    me.settle().page.locator(".bv-language select").select_option("ru")
    expect(me.headline).to_contain_text("P(yes | weather = sun) = 3/5 = 0,6 при α = 1")  # 3/4 against 2/4


def test_two_visitors_at_once_keep_their_languages(visitor):
    russian, chinese = visitor().open("urns?lang=ru"), visitor().open("urns?lang=zh")
    for me, said in (russian, "Вынуто"), (chinese, "后验"), (visitor().open("urns"), "After 1 red"):
        me.wait_for_sweep("prior")
        me.hold(me.page.locator(".lead [type=range]"), 0.8)
        expect(me.headline).to_contain_text(said)


def test_a_links_language_goes_along_to_other_pages_and_into_share(visitor):
    me = visitor().open("urns?lang=ru&draws=rr")
    me.press("Поделиться")
    expect(me.page.get_by_role("dialog").get_by_role("textbox")).to_have_value(f"{me.address}/urns?draws=rr&lang=ru")
    me.page.keyboard.press("Escape")
    me.page.get_by_role("link", name="Далее: Гипотезы").click()
    expect(me.headline).to_contain_text("дверь 2")
    me.page.get_by_role("link", name="bayesviz").click()
    me.page.locator("a.bv-next-story").click()
    assert me.settle().query["lang"] == "ru"


def test_a_language_can_be_chosen_while_presenting_on_a_phone(visitor):
    me = visitor(phone=True).open("urns?present=1")
    assert choose(me, "zh").query == {"present": "1", "lang": "zh"}


def test_an_unknown_language_is_named(visitor):
    me = speaks(visitor().open("urns?lang=xx"), "en")
    expect(me.page.get_by_text("There is no language “xx”. The languages are en, ru and zh.")).to_be_visible()


def test_an_example_is_shown_in_russian_and_keeps_those_words_once_it_is_edited(visitor):
    me = visitor().open("urns?lang=ru")
    draws = me.page.get_by_role("textbox", name="Вынутые шары")
    expect(draws).to_have_value("к")
    draws.fill("кЧк")
    draws.press("Enter")
    assert me.query == {"draws": "rbr", "lang": "ru"}
    me.page.locator(".grid input").nth(2).fill("4")
    me.page.keyboard.press("Enter")
    assert me.query == {"urns": "красный_чёрный~4_3~2_4~5_1", "draws": "кчк", "lang": "ru"}
    me.press("Отменить")
    assert me.query == {"draws": "rbr", "lang": "ru"}

    cells = me.open("bandits?lang=ru").page.locator(".grid input")
    expect(cells.nth(4)).to_have_value("Колокол")
    expect(cells.nth(5)).to_have_value("0,5")
    for cell, typed in (5, "0,25"), (12, "ВИШНЯ"), (8, "Кошка"):
        cells.nth(cell).fill(typed)
        me.settle().page.keyboard.press("Enter")
    assert me.query["machines"].endswith("~Колокол_0.25_0_0~Кошка_0.7_0_0~ВИШНЯ_0.3_0_0")


def switch(me, code):
    me.page.locator(".bv-language select").select_option(code)
    expect(me.page.locator(".bv")).to_have_attribute("lang", code)
    return me.settle()


def type_rows(me, first, *rows):
    """Type over the cells of the grid, from the start of the row with this number."""
    for number, row in enumerate(rows, first):
        for column, text in enumerate(row):
            cell = me.page.locator(".grid tr").nth(number).locator("input").nth(column)
            cell.fill(text)
            cell.press("Enter")


def grid_texts(me):
    return me.settle().page.locator(".grid input").evaluate_all("boxes => boxes.map((box) => box.value)")


def test_one_table_is_typed_on_both_sides_of_a_language_switch(visitor):
    me = visitor().open("naive-bayes?lang=ru&table=age_member_goes" + "~24_no_yes~31_yes_no~45_no_no" * 2)
    type_rows(me, 0, ("жара", "билет", "едет"), ("20,5", "да", "да"), ("22,5", "да", "да"), ("20,5", "да", "нет"))
    switch(me, "en")
    type_rows(me, 4, ("21,5", "да", "да"), ("22.5", "нет", "нет"), ("２１。５", "нет", "нет"))
    me.type("жара", "21,5")
    me.settle().page.get_by_role("combobox", name="билет", exact=True).first.select_option("да")
    # The classes have three rows each and the same three numbers. So only the ticket counts: 3/3 against 1/3.
    expect(me.headline).to_contain_text("P(да | жара = 21.5, билет = да) = 0.75")
    assert me.query["table"] == (
        "жара_билет_едет~20.5_да_да~22.5_да_да~20.5_да_нет~21,5_да_да~22.5_нет_нет~２１。５_нет_нет"
    )
    expect(switch(me, "ru").headline).to_contain_text("P(да | жара = 21,5; билет = да) = 0,75")


def test_english_words_that_were_edited_or_typed_stay_english(visitor):
    me = visitor().open("naive-bayes")
    me.type("age of row 1", "25")
    typed = grid_texts(me)
    assert grid_texts(switch(me, "ru")) == typed
    expect(me.headline).to_contain_text("P(yes | weather = sun) = 3/4")

    me.open("base-rates?lang=ru").page.get_by_text("Другие настройки").click()
    name = me.page.get_by_role("textbox", name="Название для A")
    for text in "ill", "negative", "болен":
        name.fill(text)
        name.press("Enter")
        expect(me.headline).to_contain_text(f"P({text} | есть слово «супер»)")
    expect(switch(me, "en").headline).to_contain_text("P(болен | says “super”)")


def test_names_and_counts_keep_their_points_and_commas(visitor):
    me = visitor().open("hypotheses?lang=ru")
    rows = ("h", "p", "1,5"), ("0,25", "1", "0,5"), ("2.10", "1", "0,1")
    type_rows(me, 0, *rows)
    assert me.query["table"].startswith("h_p_1,5~0,25_1_0.5~2.10_1_0.1~")
    assert grid_texts(me)[:9] == [text for row in rows for text in row]

    type_rows(me.open("bandits?lang=ru"), 1, ("1.5", "0,25", "1,200"))
    assert grid_texts(switch(me, "zh"))[4:7] == ["1.5", "0.25", "1,200"]

    me.open("urns?lang=ru&names=2.10__").page.get_by_text("Другие настройки").click()
    me.type("урна 2", "0,25")
    assert me.query["names"] == "2.10_0,25_"
    expect(me.page.get_by_label("урна 1", exact=True)).to_have_value("2.10")


def test_a_new_row_of_a_typed_table_is_named_in_the_pages_language(visitor):
    me = visitor().open("hypotheses?lang=ru&table={typed}h_p_x~ill_1_0.9~гипотеза 3_1_0.1")
    me.press("Добавить гипотезу")
    assert grid_texts(me)[-3:] == ["гипотеза 4", "1", "0,1"]


def test_a_long_example_fits_its_link_in_chinese_words(visitor):
    me = visitor().open("naive-bayes?data=iris&lang=zh")
    expected = grid_texts(me)
    expected[5:10] = "5.2", "3.5", "1.4", "0.2", "我的花"
    type_rows(me, 1, expected[5:10])
    assert grid_texts(switch(me, "en").reload()) == expected


def test_a_language_switch_keeps_text_that_is_not_yet_applied(visitor):
    me = visitor().open("naive-bayes")
    me.type("weather of row 1", refused := "fog " * 21)
    me.settle().page.get_by_text("Your own data", exact=True).click()
    me.page.get_by_label("Or paste cells").fill("x\ty\n1\t2")
    switch(me, "ru")
    expect(me.page.locator("details[open] textarea")).to_have_value("x\ty\n1\t2")
    expect(me.page.locator(".grid input").nth(4)).to_have_value(refused)
    expect(me.page.locator(".recap")).to_contain_text("80 символов")

    me.open("urns?predict=1&lang=ru").page.locator(".quiz input").fill("2/7")
    expect(switch(me, "zh").page.locator(".quiz input")).to_have_value("2/7")


@pytest.mark.parametrize(("code", "term"), [("ru", "Априорная вероятность"), ("zh", "先验")])
def test_terms_are_found_in_their_forms(visitor, code, term):
    expect(visitor().open(f"urns?lang={code}").note.locator(".term").first).to_contain_text(term)


# The texts of a Plotly figure that leave it, are cut short, or run into another of their kind.
CLIPPED = """figure => {
  const edge = figure.getBoundingClientRect();
  const texts = [...figure.querySelectorAll("svg text")].filter((text) => text.textContent);
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 5 && b.top < a.bottom - 5;
  const ticks = [...figure.querySelectorAll(".xtick text, .x2tick text, .x3tick text")];
  return texts.filter((text) => {
    const box = text.getBoundingClientRect();
    const touches = (other) => other !== text && meet(box, other.getBoundingClientRect());
    const outside = box.left < edge.left - 2 || box.right > edge.right + 2;
    return outside || text.textContent.includes("…") || (ticks.includes(text) && ticks.some(touches));
  }).map((text) => text.textContent);
}"""


@pytest.mark.parametrize("code", ["ru", "zh"])
def test_no_text_of_a_saved_picture_is_clipped(visitor, code):
    me = visitor().open("urns")
    for slug, lesson in COURSE.lessons.items():
        for view in lesson.views:
            link = opened(f"{slug}?view={view.slug}" if view.slug else slug)
            figure = me.page.evaluate_handle(
                "json => Plotly.newPlot(document.body.appendChild(document.createElement('div')), JSON.parse(json))",
                figure_of(link, language=language_of(code)).to_json(),
            )
            assert figure.evaluate(f"plot => ({CLIPPED})(plot.firstChild.firstChild)") == [], link.text


@pytest.mark.parametrize("link", ["urns", "base-rates", "naive-bayes", "dependence?view=repair"])
def test_long_russian_words_fit_a_phone(visitor, link):
    me = visitor(phone=True, locale="ru-RU").open(link)
    assert me.page.locator(".bv .main .figure").evaluate(CLIPPED) == []
    me.page.wait_for_function("""() => [...document.querySelectorAll(".bv .headline, .bv .chips button")]
      .every((box) => box.scrollWidth <= box.clientWidth + 1 && box.scrollHeight <= box.clientHeight + 2)""")


PSEUDO_APP = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
import streamlit as st
from bayesviz.engine import urls
from bayesviz.hosts.streamlit import Website
from tests.pseudo import Pseudo

pseudo = Pseudo()
urls.language_of = lambda tag: pseudo
site = Website()
app = st.App(lambda: site.show(), routes=site.routes())
"""
# Shown or not: all text, and what screen readers and tooltips say. Typed values and formulas are left to other tests.
TEXT = """main => {
  const copy = main.cloneNode(true), said = ["aria-label", "title", "placeholder", "alt"];
  const unsaid = "style, math, textarea, .bv-language > *";
  copy.querySelectorAll(unsaid).forEach((each) => each.remove());
  return [...copy.querySelectorAll("*")].flatMap((each) => [
    ...[...each.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data),
    ...said.map((name) => each.getAttribute(name)),
  ]).join(" ");
}"""


def test_no_english_is_left_on_a_page_in_a_pseudo_language(visitor, tmp_path):
    (app := tmp_path / "pseudo_app.py").write_text(PSEUDO_APP, encoding="utf-8")
    with Server(Server.streamlit(app), cwd=tmp_path) as pseudo:
        me = visitor(pseudo.address)

        def english():
            return words(me.page.get_by_test_id("stMainBlockContainer").evaluate(TEXT)) - {"bayesviz"}

        me.page.goto(pseudo.address)
        expect(me.page.locator(".bv-cover canvas")).to_have_count(len(COURSE.lessons))
        assert english() == set()
        for link in (
            "apples?predict=1&guess=0.5&pin=%3F",
            "urns",
            "apples?practice=1",
            "apples?step=3",
            "boundaries?step=4",
        ):
            me.open(link)
            assert english() == set(), link
        me.open("boundaries?k=1").page.locator("[type=file]").set_input_files(
            {"name": "表", "mimeType": "text/csv", "buffer": "横;纵;类\n0;0;甲\n1;1;甲\n4;5;乙\n5;6;乙\n".encode()}
        )
        expect(me.page.locator(".xtitle")).to_have_text("横")
        assert english() <= {"utf", "UTF"}
        for tool in "Present", "Share":
            me.settle().press(wide(tool))
            expect(me.page.get_by_role("dialog")).to_be_visible()
            assert english() <= {"utf", "UTF"} | words(me.query["file"]), tool
            me.page.keyboard.press("Escape")
        me.page.goto(f"{pseudo.address}/lecture")
        me.page.get_by_role("button", name=wide("Add its scenes to mine")).first.click()
        expect(me.page.locator(".slides canvas")).to_have_count(len(built_in_lecture(COURSE, "shipped").slides))
        assert english() == set()
