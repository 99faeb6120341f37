"""A formula in an author's text is shown as a symbol on pages, in every export and in homework."""

import json

import pytest

from bayesviz.cli import main
from bayesviz.engine.link import Link
from bayesviz.engine.page import build_page
from bayesviz.engine.sharing import share
from bayesviz.engine.site import describe_site
from bayesviz.exports.link_figure import build_figure
from bayesviz.exports.tex_text import engine_for, escape_text
from bayesviz.hosts.course_file import CourseFile
from bayesviz.hosts.formats import export_text
from bayesviz.kit.formulas import typeset
from bayesviz.language.languages import ENGLISH
from tests.links import embedded_text

FORMULA = r"$\lambda$"
# Each @ stands for the formula.
LESSON = r'''r"""A course on @."""
from bayesviz import kit

class Rates(kit.Settings):
    rate = kit.Count(r"Rate @", 2, (1, 5), help=r"Help @")
    size = kit.Choice(r"Size @", "small", {"small": r"Small @", "large": r"Large @"})

def scene(rate):
    table = kit.Table(r"Table @", [r"Column @"], [[r"Cell @"]])
    answer = kit.Answer(r"What is @?", rate, [kit.Slip("more", r"Slip @", rate + 1)], hint=r"Hint @")
    steps = [kit.Step(r"Step @")]
    return kit.Scene(rf"@ is {rate}.", answer, tables=[table], given=[table], working=steps, script="answer = 2")

def frame(rate):
    line = kit.Line([0, 1], [0, 1], name=r"Line @")
    return kit.Frame(r"Headline @", [kit.Panel(r"Panel @", kit.Axis(0, 1, r"x @"), kit.Axis(0, 1, r"y @"), [line])])

view = kit.View(r"Question @", Rates, lambda s: s.rate, frame, scene, title=lambda s: r"Title @", idea=r"Idea @")
exercise = kit.Exercise("guess", r"Exercise @", lambda rng: scene(int(rng.randint(1, 99))))
rates = kit.Lesson("rates", r"Lesson @", view, exercises=[exercise])
'''.replace("@", FORMULA)


@pytest.fixture
def file(tmp_path):
    (file := tmp_path / "rates.py").write_text(LESSON)
    return file


def assert_is_typeset(content):
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
    assert "λ" in text
    assert "lambda" not in text


@pytest.mark.parametrize("link_text", ["rates?size=large", "rates?exercise=guess&practice=1&answered=1"])
def test_pages_and_exports(link_text, file):
    course = CourseFile(file).course()
    link = Link.read(*course.parse_link(link_text))
    assert_is_typeset(build_page(course, link))
    assert_is_typeset(build_figure(link).to_plotly_json()["layout"])
    assert_is_typeset(embedded_text(export_text(course, link, ".html")))
    for suffix in ".csv", ".json", ".py":
        assert_is_typeset(export_text(course, link, suffix))
    document = export_text(course, link, ".tex")
    assert r"\ensuremath{\lambda}" in document
    assert r"\$" not in document


def test_the_home_page_and_the_share_dialog(file):
    course = CourseFile(file).course()
    assert_is_typeset(describe_site(course, "", {}, ENGLISH))
    link = Link.read(*course.parse_link("rates?size=large"))
    assert share("https://demo.example/rates", link)["contents"] == ["Size λ: Large λ"]


@pytest.mark.parametrize("output", ["sheets", "bank.xml"])
def test_homework(output, file, tmp_path):
    folder = tmp_path / "homework"
    assert main(["exercises", "rates", "--course", str(file), "--students", "1", "-o", str(folder / output)]) == 0
    for path in folder.rglob("*.*"):
        assert_is_typeset(path.read_text("utf-8"))


def test_common_symbols_need_no_special_font_in_latex():
    assert engine_for(escape_text(typeset(r"$P(x_n \mid \theta) \sim \sum_i 2 \cdot x^k$"))) == "pdfLaTeX"
