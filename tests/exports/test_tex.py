"""The LaTeX export compiles with the engine that it names, and its PDF has the words that were typed."""

import re
import shutil
import subprocess

import pytest

from bayesviz.cli import main
from bayesviz.course import COURSE
from bayesviz.exports.tex_text import escape_formula, escape_text
from bayesviz.hosts.formats import export_text
from bayesviz.kit.cells import write_cells
from bayesviz.language.languages import Language
from tests.exports.test_exports import LINKS_WITH_MARKUP
from tests.links import export_link, open_link
from tests.pseudo import FIELDS_AND_COMMANDS

LINKS = [
    *COURSE.lessons,
    "overfitting?view=degree",
    "overfitting?view=variance",
    "dependence?view=repair",
    "estimation?view=coin",
    "estimation?view=die",
    "curves?view=prior",
    "urns?draws=" + "r" * 99,
]
PROVERB = "千里之行始于足下，学而时习之不亦说乎。"


class OneWordLanguage(Language):
    """A language that translates every English word as the same word, even in formulas."""

    def __init__(self, word):
        super().__init__("en")
        self.word = word

    def wording(self, forms, n=1, context=""):
        parts = FIELDS_AND_COMMANDS.split(forms[-1])
        return "".join(part if i % 2 else re.sub("[A-Za-z]{2,} ?", self.word, part) for i, part in enumerate(parts))


def tex_of_table(*rows):
    link = open_link("naive-bayes", table=write_cells(rows))
    assert not link.notices
    return export_link(".tex", link)


def run(program, *arguments, folder):
    if not shutil.which(program):
        pytest.skip(f"{program} is not on PATH")
    options = {"stdin": subprocess.DEVNULL, "capture_output": True, "encoding": "utf-8", "errors": "replace"}
    return subprocess.run([program, *arguments], cwd=folder, **options)


def engine(document):
    return re.match(r"% !TeX program = (\w+)\n", document)[1]


def compile_cleanly(document, folder, *options, program=None):
    """Compile the document, and check that no character is missing and that nothing runs into the margin."""
    (folder / "scene.tex").write_text(document, encoding="utf-8")
    process = run(program or engine(document), *options, "-halt-on-error", "scene.tex", folder=folder)
    assert process.returncode == 0, process.stdout[-1500:]
    log = (folder / "scene.log").read_text("utf-8", "replace")
    assert "Missing character" not in log
    assert "Overfull" not in log


def pdf_text(document, folder, program=None):
    """Return the text of the PDF without spaces, because pdftotext only guesses where they are."""
    compile_cleanly(document, folder, program=program)
    return "".join(run("pdftotext", "-raw", "-enc", "UTF-8", "scene.pdf", "-", folder=folder).stdout.split())


@pytest.mark.parametrize("text", LINKS, ids=lambda text: text[:30])
def test_our_lessons_in_english_need_only_pdflatex(text, tmp_path):
    document = export_link(".tex", open_link(text))
    assert engine(document) == "pdflatex"
    compile_cleanly(document, tmp_path, "-draftmode")


@pytest.mark.parametrize(
    "link", [*LINKS_WITH_MARKUP.values(), open_link("text?data=scripts")], ids=lambda link: link.lesson.slug
)
def test_markup_and_other_alphabets_in_labels_compile(link, tmp_path):
    compile_cleanly(export_link(".tex", link), tmp_path)


def test_european_accents_need_only_pdflatex_and_suit_xelatex_too(tmp_path):
    document = tex_of_table(["Größe", "«année»"], ["Łódź", "Dvořák"], ["5 €, 20 °C", "ı ğ ő ų þ"])
    assert engine(document) == "pdflatex"
    compile_cleanly(document, tmp_path, "-draftmode")
    assert "Łódź" in pdf_text(document, tmp_path, "xelatex")


def test_alphabets_mix_in_one_table_and_missing_characters_print_as_code_points(tmp_path):
    words = ["Ёлка", "天气", "класс№1", "λόγος", "綠色的黃球", "Dvořák", "ещё", "Việt", "«да»", "ґїў"]
    code_points = {
        "क": "[U+0915]",
        "😀": "[U+1F600]",
        "한": "[U+D55C]",
        "\U00020000": "[U+20000]",
        "\ue000": "[U+E000]",
    }
    document = tex_of_table(words[:3], words[3:6], words[6:9], [words[9], "".join(code_points), "мои\u0306"])
    assert engine(document) == "xelatex"
    text = pdf_text(document, tmp_path)
    assert [word for word in (*words, "".join(code_points.values()), "мой") if word not in text] == []


def test_russian_alone_asks_for_no_chinese_fonts_and_the_wrong_engine_is_reported(tmp_path):
    document = tex_of_table(["погода", "игра"], ["дождь", "нет"], ["ясно", "да"])
    assert "Fandol" not in document
    assert "дождь" in pdf_text(document, tmp_path)
    process = run("pdflatex", "scene.tex", folder=tmp_path)
    assert process.returncode
    assert "XeTeX is required" in process.stdout


def test_long_chinese_cells_wrap_and_stay_on_the_page(tmp_path):
    rows = [[f"{kind}{PROVERB * 2}" for kind in kinds] for kinds in ("甲乙丙丁", "戊己庚辛", "壬癸子丑")]
    text = pdf_text(tex_of_table(*rows), tmp_path)
    assert [cell for row in rows for cell in row if cell not in text] == []


@pytest.mark.parametrize("word", ["ещё слово ", "概率"])
def test_a_whole_document_in_another_language(word, tmp_path):
    text = pdf_text(export_text(COURSE, open_link("text"), ".tex", OneWordLanguage(word)), tmp_path)
    # In English, the denominator of P(w | c) is “words in c + αV”.
    assert f"{word * 2}c+αV".replace(" ", "") in text


def test_a_lone_greek_letter_is_a_symbol_and_a_word_is_not():
    assert escape_text("α, αλφα, x₁²") == r"\ensuremath{\alpha}, αλφα, x\ensuremath{{}_1}\ensuremath{{}^2}"


def test_non_latin_letters_in_a_formula_become_text():
    assert escape_formula(r"P(Ж \mid \text{два слова}) + 红") == r"P(\text{Ж} \mid \text{два слова}) + \text{红}"


@pytest.mark.parametrize(("link", "name"), [("urns", "pdfLaTeX"), ("text?data=scripts", "XeLaTeX")])
def test_the_command_names_the_engine(link, name, tmp_path, capsys):
    assert main(["export", link, "-o", str(file := tmp_path / "scene.tex")]) == 0
    assert f"with {name}." in capsys.readouterr().out
    assert engine(file.read_text("utf-8")) == name.lower()
