"""The catalogues, and what Russian and Chinese readers get from them."""

import csv
import json
import re
from collections import defaultdict
from fractions import Fraction as F
from xml.etree import ElementTree

import pytest
from babel.messages import Message

import bayesviz as bv
from bayesviz.cli import main
from bayesviz.course import COURSE
from bayesviz.data.word_counts import tokenise
from bayesviz.engine.page import build_page
from bayesviz.engine.replies import reply_to
from bayesviz.language.languages import CODES, forms_of, language_of
from bayesviz.language.messages import joined, plural, say, sentences, translated
from bayesviz.language.number_formatting import both, decimal, latex, percent, translate_latex
from bayesviz.language.number_parsing import fraction
from tests.catalogues import mismatch, read, template
from tests.language.test_messages import flattened, page_text, unpack_header
from tests.links import PRESETS, initial_request, open_link, open_solution

RU, ZH = language_of("ru"), language_of("zh")


@pytest.mark.parametrize("code", CODES[1:])
def test_a_catalogue_has_every_message_with_its_fields(code):
    """To mend a failure, run `python -m tests.catalogues` and translate what is empty."""
    catalogue, source_messages = read(code), template()
    assert {(each.context, each.id) for each in catalogue} == {(each.context, each.id) for each in source_messages}
    problems = {
        each.id: "it is fuzzy" if each.fuzzy else mismatch(each, forms_of(each.string), catalogue.num_plurals)
        for each in catalogue
        if each.id
    }
    assert {message: problem for message, problem in problems.items() if problem} == {}


@pytest.mark.parametrize(
    ("translation", "problem"),
    [
        ("{n:,} {n:шар|шара|шаров}", ""),
        ("", "a form is missing"),
        ("шары", "its fields differ"),
        ("{n} шаров", "its fields differ"),
        ("{n:,} {m:шар|шара|шаров}", "its fields differ"),
        ("{n:,} {n:шар|шара}", "a word lacks a plural form"),
        (r"{n:,} \cdot", "its LaTeX differs"),
    ],
)
def test_a_faulty_translation_is_caught(translation, problem):
    assert mismatch(Message("{n:,} balls", locations=[("urns.py", 1)]), (translation,), 3) == problem


@pytest.mark.parametrize("code", CODES[1:])
def test_the_words_of_an_example_have_distinct_translations(code):
    """Editing an example turns the translations into the table's cells, so no two may be equal."""
    texts = defaultdict(list)
    for message in read(code):
        if message.context:
            texts[message.context].append(message.string)
    assert {context: words for context, words in texts.items() if len(set(words)) < len(words)} == {}


def test_no_russian_has_strayed_into_the_chinese_catalogue():
    def has_russian(forms):
        return re.search("[а-я]", str(forms))

    assert [each.id for each in read("zh") if has_russian(each.string) and not has_russian(each.id)] == []


def test_russian_has_three_plural_forms():
    texts = [translated(plural("{n:,} row", "{n:,} rows", n), RU) for n in (1, 2, 5, 11, 21, 1_002)]
    assert texts == ["1 строка", "2 строки", "5 строк", "11 строк", "21 строка", "1\xa0002 строки"]


def test_a_word_takes_the_plural_form_of_any_number(monkeypatch):
    monkeypatch.setattr(RU, "wording", lambda *_: "{x} {x:шар|шара|шаров}")
    texts = [translated(say("{x} balls", x=x), RU) for x in (21, 12, decimal(1_001), decimal(0.5), F(1, 3))]
    assert texts == ["21 шар", "12 шаров", "1\xa0001 шар", "0,5 шара", "1/3 шара"]


def test_russian_numbers_have_a_decimal_comma_and_semicolons_between():
    numbers = joined([both(F(1, 3)), percent(0.125), decimal(-12_345.6), decimal(2.5e-7)])
    assert translated(numbers, RU) == "1/3 ≈ 0,333; 12,5%; −12\xa0346; 2,5e-7"
    assert translated(numbers, ZH) == "1/3 ≈ 0.333、12.5%、−12,346、2.5e-7"
    assert translate_latex(rf"\min(0.5, {latex(1_250.0)})", RU) == r"\min(0{,}5; 1\,250)"


def test_chinese_has_a_space_only_beside_digits_and_latin_letters(monkeypatch):
    monkeypatch.setattr(ZH, "wording", lambda *_: "类别 {label} 的后验。")
    both_kinds = sentences(say("{label}", label="猫 狗"), say("{label}", label="cat"))
    assert translated(both_kinds, ZH) == "类别猫 狗的后验。类别 cat 的后验。"


def link_values(page):
    """Return every value on the page that can end up in a link."""
    controls = [(each["name"], each["value"], each["default"], each["displayed"]) for each in page["controls"]]
    widgets = [each["widget"] for each in page["controls"]]
    offered = [each.get("stops") or each.get("options") or [] for each in widgets]
    offered += [options or [] for each in widgets for _, options in each.get("fields", [])]
    marks = [
        [part.get(name) for name in ("id", "sets", "changes_on_click", "tone", "x", "y")]
        for part in unpack_header(page["frame"])["parts"]
    ]
    return json.dumps(
        [
            [page[name] for name in ("values", "link", "pin", "next_problem", "presentation_values")],
            [(each["id"], each["changes"]) for each in (*page["actions"], *page["prompts"])],
            [values for _, values in page["examples"]],
            [[value for value, _ in each] for each in offered],
            controls,
            sorted(set(map(json.dumps, marks))),
        ]
    )


@pytest.mark.parametrize("text", PRESETS, ids=lambda text: text[:40])
def test_a_link_names_the_same_settings_and_numbers_in_every_language(text):
    link = open_link(text, guess="1")
    english, russian, chinese = (build_page(COURSE, link, language_of(code)) for code in ("en", "ru", "zh"))
    assert link_values(english) == link_values(russian) == link_values(chinese)
    answers = [page["answer_key"] and page["answer_key"]["answer"] for page in (english, russian, chinese)]
    assert answers[0] == answers[1] == answers[2]


@pytest.mark.parametrize("code", CODES[1:])
def test_user_text_is_not_translated_even_if_it_equals_a_message(code):
    def visible_text(link, file=None, **values):
        return page_text(build_page(COURSE, open_link(link, file, **values), language_of(code)))

    assert "Undo" in visible_text("urns", names="Undo_v1.5") and "v1.5" in visible_text("urns", names="Undo_v1.5")
    assert "P(posterior | sun)" in visible_text("hypotheses", table="h_p_posterior~sun_1_0.5~rain_1_1")
    assert "P(yes | weather = sun)" in visible_text("naive-bayes", b"weather,goes\nsun,yes\nsun,yes\nrain,no\n")
    page = reply_to(
        COURSE, "lecture", initial_request({"title": "Which urn?", "note": "0.5"}), language=language_of(code)
    )
    assert (page["page"]["title"], page["page"]["caption"]["note"]) == ("Which urn?", "0.5")


def test_a_zero_count_names_the_examples_column_in_russian():
    link = open_link("naive-bayes", table="weather_member_goes~sun_yes_yes~snow_no_no", row="sun_no")
    assert "«погода», «абонемент»" in translated(link.frame().headline, RU)


def test_the_built_in_lecture_is_translated_into_russian():
    page = reply_to(COURSE, "lecture", initial_request({"slide": "2"}), language=RU)["page"]
    texts = flattened(
        [page["title"], page["caption"]["html"], page["speaker_notes"]["html"], page["speaker_notes"]["next"]]
    )
    assert not re.search("[A-Za-z]", re.sub("<.*?>", "", texts))


def test_the_russian_letters_yo_and_ye_are_equivalent():
    assert tokenise("Ёлка, ЕЛКА и е\u0308лка") == ["елка", "елка", "и", "елка"]
    trees = "вид,где\nёлка,лес\nёлка,лес\nёлка,сад\nгруша,сад\n".encode()
    assert open_solution("naive-bayes?alpha=0&row=елка", trees).answer.value == F(
        1, 3
    )  # One of the three is in the garden.


def test_a_russian_csv_export_suits_a_russian_excel(tmp_path, capsys):
    assert main(["export", "urns?lang=ru", "-o", str(tmp_path / "urns.csv")]) == 0
    rows = list(csv.reader((tmp_path / "urns.csv").read_text("utf-8-sig").splitlines(), delimiter=";"))
    assert next(row for row in rows if row[:1] == ["Урна 1"])[-1] == "0,3"
    assert not re.search("[A-Za-z]", capsys.readouterr().out.replace(str(tmp_path / "urns.csv"), ""))


@pytest.mark.parametrize("arguments", [["--lang", "zh", "export", "urns?lang=ru"], ["export", "urns", "--lang=zh"]])
def test_the_lang_option_works_in_any_position_and_overrides_the_link(arguments, tmp_path):
    assert main([*arguments, "-o", str(tmp_path / "urns.json")]) == 0
    content = json.loads((tmp_path / "urns.json").read_text("utf-8"))
    assert ("后验" in content["headline"], content["answer"]["exact"]) == (True, "1/2")


def test_the_errors_and_help_of_the_command_are_translated(capsys):
    assert main(["export", "nowhere", "-o", "x.csv", "--lang", "ru"]) == 1
    assert "«nowhere»" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["exercises", "--lang", "ru", "--help"])
    assert "по умолчанию" in capsys.readouterr().out
    with pytest.raises(SystemExit):
        main(["--lang", "xx"])
    assert "There is no language “xx”" in capsys.readouterr().err


def test_a_moodle_question_bank_has_the_same_answers_in_every_language(tmp_path):
    banks = {}
    for code in CODES:
        assert main(["exercises", "base-rates", "--students=4", f"--lang={code}", "-o", f"{tmp_path}/{code}.xml"]) == 0
        banks[code] = ElementTree.parse(tmp_path / f"{code}.xml")
    answers = [[each.text for each in bank.iterfind("question/answer/text")] for bank in banks.values()]
    assert answers[0] == answers[1] == answers[2] != []
    assert "0,667" in banks["ru"].findtext("question/questiontext/text")


def test_a_figure_follows_its_links_language():
    figure = bv.figure("urns?lang=ru")
    assert (figure.layout.separators, figure.layout.title.text[:6]) == (",\xa0", "Вынуто")
    assert bv.show("urns?draws=rr&lang=zh").link == "urns?draws=rr&lang=zh"


def test_numbers_from_a_chinese_keyboard_are_read():
    assert [fraction(text) for text in ("0。79", "79％", "０．３５", "1／3")] == [
        F(79, 100),
        F(79, 100),
        F(7, 20),
        F(1, 3),
    ]
    assert open_solution("urns?draws=", priors="0.5，0.3，0.2").answer.value == F(1, 5)


def test_a_files_numbers_have_a_decimal_comma_in_russian():
    page = build_page(COURSE, open_link("naive-bayes", b"a;b;c\n1,5;2;x\n2,5;3;x\n3,5;5;y\n4,5;7;y\n"), RU)
    assert page["file"]["parsed"]["preview"]["columns"][0]["cells"][0] == "1,5"
    assert "a = 1,5; b = 2" in page_text(page)
