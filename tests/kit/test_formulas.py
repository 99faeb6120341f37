"""An author's formulas between dollar signs are shown as symbols. Prices and visitors' text stay as they are."""

import pytest

from bayesviz import kit
from bayesviz.data.upload import Upload
from bayesviz.engine.course import Course
from bayesviz.engine.link import Link
from bayesviz.engine.page import build_page
from bayesviz.kit.formulas import typeset


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\sigma^2/n", "σ²/n"),
        (r"p(\lambda \mid x_1, x_n) \propto \lambda^{a-1}", "p(λ ∣ x₁, xₙ) ∝ λ^(a−1)"),
        (r"\hat\theta_{MAP}=\frac{a+k}{b+n}", "θ̂_MAP = (a + k)/(b + n)"),
        (r"\bar x \pm 1.96\sqrt{\frac{\sigma^2}{n}}", "x̄ ± 1.96√(σ²/n)"),
        (r"\frac{1}{2}x", "(1/2)x"),
        (r"2\frac{1}{3}", "2(1/3)"),
        (r"\frac{1}{2x}", "1/(2x)"),
        (r"\frac{a}{b}^2", "(a/b)²"),
        (r"{a+b}^2", "(a + b)²"),
        (r"\left(a+b\right)^2", "(a + b)²"),
        (r"\log p(x) - \exp(-x)", "log p(x) − exp(−x)"),
        (r"P(\text{ill} | +)", "P(ill|+)"),
        (r"\lambda = -1,250.5", "λ = −1,250.5"),
        (r"x=1.2e-5", "x = 1.2e-5"),
    ],
)
def test_a_formula_becomes_one_line_that_means_the_same(latex, shown):
    assert typeset(f"So ${latex}$.") == f"So {shown}."


@pytest.mark.parametrize(
    "text", ["$5 or $10", "from $5-$10", "cost ($) and price ($)", "US$ or AU$", r"$\fraq$", "$x^$"]
)
def test_what_is_no_formula_stays(text):
    assert typeset(text) is text


class Named(kit.Settings):
    rate = kit.Slider(r"Rate $\lambda$", 1, [1, 2], help=r"$\lambda$", note=r"$\lambda$")
    kind = kit.Choice("Kind", "a", {"a": r"$\lambda$"})
    name = kit.Text("Name", "calls")
    data = kit.DataSource("Data", "rates", {"rates": kit.Example(r"Known $\lambda$", {"rate": [1, 2]})})


def frame(settings):
    marks = [kit.Labels([0], [0], [r"$\mu$"], name=r"$\nu$")]
    panel = kit.Panel(r"$\alpha$", kit.Axis(title=r"$\beta$"), kit.Axis(ticks={0: r"$\pi$"}), marks)
    return kit.Frame(rf"$\lambda$ of {settings.name}", [panel])


def scene(settings):
    table = kit.Table(r"$\lambda$", [r"$\lambda$"], [[r"$\lambda$"]])
    return kit.Scene(r"$\lambda$", kit.Answer(r"$\lambda$?", 1), [table], [kit.Step(r"$\lambda$", "1")])


TEXTS = {"problem": lambda settings: r"$\lambda$", "idea": r"$\lambda$", "prompts": [kit.Action("a", r"$\lambda$")]}
VIEW = kit.View(r"$\lambda$?", Named, lambda settings: settings, frame, scene, **TEXTS)
LESSON = kit.Lesson("rate", r"$\lambda$", VIEW, examples={r"$\lambda$ = 2": "rate=2"})


@pytest.mark.parametrize("values", [{}, {"predict": "1"}])
def test_no_text_of_the_page_is_left_raw(values):
    page = build_page(Course({"": ["rate"]}, {"rate": LESSON}, ""), Link.read(LESSON, values))
    assert page["title"] == "λ?"
    assert "$" not in str(page)


def test_every_text_of_the_picture_is_shown_as_symbols():
    shown = Link.read(LESSON, {}).frame()
    (panel,) = shown.panels
    assert (shown.headline, panel.title, panel.x.title, panel.y.ticks) == ("λ of calls", "α", "β", {0: "π"})
    assert (panel.marks[0].texts, panel.marks[0].name) == (["μ"], "ν")


@pytest.mark.parametrize(
    ("mark", "field", "expected"),
    [
        (kit.Dots([0], [0], letter=r"$\mu$"), "letter", "μ"),
        (kit.Words(["mean"], [r"$\mu$"], ["ink"], [1]), "captions", ["μ"]),
        (kit.Handle([0], [0], "mean", r"Drag $\mu$", {}), "says", "Drag μ"),
    ],
)
def test_a_formula_is_found_even_if_it_is_the_only_one_in_the_picture(mark, field, expected):
    picture = kit.Frame("Mean", [kit.Panel("", kit.Axis(0, 1), kit.Axis(0, 1), [mark])])
    view = kit.View("?", Named, lambda settings: settings, lambda result: picture, scene)
    assert getattr(view.frame_at(Named()).panels[0].marks[0], field) == expected


def test_a_visitors_text_is_never_taken_for_a_formula():
    assert Link.read(LESSON, {"name": "$a_1$"}).frame().headline.endswith("of $a_1$")


class OwnTable(kit.Settings):
    data = kit.DataSource("Data", "file", {})


@pytest.mark.parametrize(("column", "shown"), [("calls", "λ of calls"), ("$a_1$", r"$\lambda$ of $a_1$")])
def test_the_words_of_a_visitors_file_are_never_taken_for_a_formula(column, shown):
    upload = Upload("calls.csv", f"{column},hour\n3,1\n5,2\n".encode())
    settings, _ = OwnTable.read({"file": upload.fingerprint}, {upload.fingerprint: upload})
    view = kit.View(
        "?", OwnTable, lambda s: s.data.table.columns[0], lambda name: kit.Frame(rf"$\lambda$ of {name}"), scene
    )
    assert view.frame_at(settings).headline == shown
