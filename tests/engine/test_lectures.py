"""Tests of lectures: Markdown notes, slides with only text, speaker notes, and the link that shares a slide."""

import io
import json
import re
from base64 import b64decode
from urllib.parse import urlsplit
from xml.etree import ElementTree

import numpy as np
import pytest
import zxingcpp
from PIL import Image

from bayesviz.cli import main
from bayesviz.course import COURSE
from bayesviz.engine.lecture import LIMITS, Lecture, built_in_lecture
from bayesviz.engine.notes import escape_markdown, render_note
from bayesviz.engine.replies import reply_to
from bayesviz.engine.sharing import share
from bayesviz.errors import InputError
from bayesviz.hosts.link_arguments import lecture_or_link
from bayesviz.hosts.offline import lecture_html
from bayesviz.kit.settings import parse_query
from tests.frontend.test_frontend import needs_node, node
from tests.links import change_settings, embedded_data, export_link, initial_request, open_link, render_page

LECTURE_URL = "https://demo.example/lecture"
SLIDES = [
    {"title": "Week 3", "note": "*Welcome*", "speaker": "SECRET one"},
    {"title": "Guess", "note": "Think of $p$.", "speaker": "SECRET two", "link": "urns?predict=1"},
    {"note": "The end"},
]


def lecture(slides, version=2):
    return Lecture.read(COURSE, json.dumps({"format": "bayesviz lecture", "version": version, "scenes": slides}))


def request_slide(number, slides=SLIDES):
    """Request a slide of the visitor's own lecture, as the frontend does."""
    position = lecture(slides).position(number)
    slide = {**position.slide, "slide_count": position.slide_count, "next_title": position.next_title}
    return reply_to(COURSE, "lecture", initial_request({"lecture": "own", "slide": str(number)}) | {"slide": slide})


def page_at(url):
    parts = urlsplit(url)
    return reply_to(COURSE, parts.path.strip("/"), initial_request(parse_query(parts.query)))["page"]


def html_tree(note):
    return ElementTree.fromstring(f"<div>{render_note(note)['html']}</div>")


def random_strings(pieces, count, max_pieces):
    rng = np.random.RandomState(0)
    return ["".join(rng.choice(pieces, rng.randint(1, max_pieces))) for _ in range(count)]


@pytest.mark.parametrize(
    ("note", "html"),
    [
        ("*a*, _b_ and **c**", "<p><em>a</em>, <em>b</em> and <strong>c</strong></p>"),
        ("One\nTwo\n\nThree", "<p>One<br>Two</p><p>Three</p>"),
        ("- a\n- b\n\n3. c", '<ul><li>a</li><li>b</li></ul><ol start="3"><li>c</li></ol>'),
        ("$x$ is 5", '<p><span class="maths"><math><mi>x</mi></math></span> is 5</p>'),
        ("So\n$$x$$\nthen", '<p>So<span class="formula"><math><mi>x</mi></math></span>then</p>'),
        ("**注意：**先验", "<p><strong>注意：</strong>先验</p>"),
        ("这是*“先验”*和**（后验）**P", "<p>这是<em>“先验”</em>和<strong>（后验）</strong>P</p>"),
        ("*甲：**乙**丙*", "<p><em>甲：<strong>乙</strong>丙</em></p>"),
        (r"2$\times$2", '<p>2<span class="maths"><math><mo>×</mo></math></span>2</p>'),
        ("2$n$ for $5", '<p>2<span class="maths"><math><mi>n</mi></math></span> for $5</p>'),
        (r"\*a\* \$b\$", "<p>*a* $b$</p>"),
    ],
)
def test_a_note_renders_emphasis_lists_and_formulas(note, html):
    assert render_note(note)["html"].replace("\n", "") == html


@pytest.mark.parametrize(
    "note",
    [
        "costs $5 or $10",
        "$5-$10",
        "5$ to 10$",
        "it costs $5 or $10",
        "5$或10$，5$US/10$US",
        "先验 * 似然 * 常数",
        "2*3*4 = (1/2)*(6)*(8), and a_b_c",
        "<img src=x onerror=f()> <script>f()</script> &amp;",
        "[a](javascript:f()) ![b](c.png) <https://example.org> `d`",
        "# 5–10 min.",
    ],
)
def test_other_markup_stays_plain_text(note):
    (paragraph,) = html_tree(note)
    assert (paragraph.text, len(paragraph)) == (note, 0)


@pytest.mark.parametrize(
    ("latex", "symbols"),
    [
        (r"\frac{P(d \mid h)}{\theta^2}", "P(d∣h)θ2"),
        (r"\arg\max_h", "argmaxh"),
        ("50% + 1", "50%+1"),
        (r"\begin{aligned}a&=1\\b&=2\end{aligned}", "a=1b=2"),
        (r"\text{<b>}", "<b>"),
    ],
)
def test_a_formula_keeps_all_its_symbols(latex, symbols):
    (formula,) = html_tree(f"${latex}$").iter("span")
    assert "".join(formula.itertext()) == symbols


@pytest.mark.parametrize(
    "latex",
    [
        *(r"\href{javascript:f()}{a}", r"\style{position:fixed}{a}", r"\class{tip}{a}", r"\includegraphics{a.png}"),
        *(r"\def\a{xx}\a\a", r"\newcommand{\a}{xx}\a", r"\cancel{2}", r"1\\2", r"\begin{gather}1\end{gather}"),
        *(r"\frac{1}", "x^", "{a", r"\left(a", r"\thetta"),
    ],
    ids=lambda latex: latex[:20],
)
def test_an_unsupported_formula_is_shown_as_typed_with_a_warning(latex):
    (paragraph,) = html_tree(f"See ${latex}$.")
    assert [(each.tag, each.text, len(each)) for each in paragraph] == [("code", f"${latex}$", 0)]
    assert latex[:30] in render_note(f"${latex}$")["warning"]


def test_random_latex_never_raises_or_produces_a_link_or_a_style():
    commands = "frac href style class color text left right sqrt over hspace rule unicode begin{cases} end{cases}"
    pieces = [*(f"\\{name}" for name in commands.split()), *'{{}}^_&<>"x1( ', "{a}", "{1em}", "\\\\"]
    formulas = 0
    for latex in random_strings(pieces, 2_000, 8):
        for element in html_tree(f"${latex}$").iter():
            assert re.fullmatch("div|p|span|code|em|strong|m[a-z]+", element.tag), latex
            assert not {"href", "style", "src", "id"} & element.attrib.keys(), latex
            assert element.get("class", "maths") == "maths", latex
            formulas += element.tag == "span"
    assert formulas > 100


PLAIN_TEXTS = random_strings([*"\\**__$$-+.)1a< \t\n\r", "\n", "- ", "12. ", "&amp;", "\u2028", "é"], 2_000, 14)


def words_by_line(text):
    return [line.split() for line in re.split("[\r\n]", text) if line.split()]


def test_a_version_one_note_renders_as_plain_text():
    for text in PLAIN_TEXTS:
        note = lecture([{"note": text, "link": "urns"}], version=1).slides[0]["note"]
        shown = ElementTree.fromstring("<div>{}</div>".format(render_note(note)["html"].replace("<br>", "\n")))
        assert {element.tag for element in shown.iter()} <= {"div", "p"}, text
        assert words_by_line("".join(shown.itertext())) == words_by_line(text)


@needs_node
def test_javascript_and_python_escape_markdown_alike():
    assert node("escape.js", json.dumps(PLAIN_TEXTS).encode()) == [escape_markdown(text) for text in PLAIN_TEXTS]


@pytest.mark.parametrize("note", ["*" * 2_000, "w_1*x_1 + " * 190], ids=["stars", "sum"])
def test_the_longest_note_of_version_one_is_saved_opened_presented_and_shared(note):
    upgraded = lecture([{"note": note, "link": "urns"}], version=1)
    reopened = Lecture.read(COURSE, json.dumps(upgraded.content()))
    assert request_slide(1, reopened.slides)["page"]["caption"]["html"] == f"<p>{note.strip()}</p>"
    assert not open_link("urns?present=1", note=reopened.slides[0]["note"][:2_400]).notices


def test_the_largest_lecture_that_the_editor_allows_opens():
    link = "urns?draws=" + "r" * (LIMITS["link"] - 11)
    slide = {part: "贝" * LIMITS[part] for part in ("title", "note", "speaker")} | {"link": link}
    content = lecture([]).content() | {"scenes": [slide] * LIMITS["slides"]}
    assert len(Lecture.read(COURSE, json.dumps(content, ensure_ascii=False, indent=2).encode()).slides) == 200


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("key", ["titel", "Note", "url"])
def test_a_misspelt_key_is_reported(key, version):
    with pytest.raises(InputError, match=f"Scene 2 .* unknown key, “{key}”. The keys are “title”, “note”"):
        lecture([{"link": "urns"}, {"link": "urns", key: "Week 3"}], version)
    with pytest.raises(InputError, match=f"The lecture is damaged. It has an unknown key, “{key}”"):
        Lecture.read(COURSE, json.dumps(lecture([]).content() | {key: "Week 3"}))


def test_a_version_one_lecture_opens_and_a_damaged_one_is_refused():
    saved = (
        '{"format": "bayesviz lecture", "version": 1, "title": "T", "scenes": [{"title": "A", "note": "B", '
        '"link": "urns?draws=rr"}]}'
    )
    parsed = Lecture.read(COURSE, saved)
    assert (parsed.title, parsed.slides[0]["title"], parsed.slides[0]["note"]) == ("T", "A", "B")
    assert parsed.links({})[1].settings.draws == "rr"
    assert Lecture.read(COURSE, json.dumps(parsed.content())) == parsed
    for damaged, cause in (
        (saved[:50], "damaged"),
        (saved.replace(": 1,", ": 3,"), "newer"),
        ("[]", "not a bayesviz"),
        (saved.replace("urns", "x"), "Scene 1"),
        ("[" * 99_999, "damaged"),
        (f"[{'[],' * 3_000_000}0]", "too many values"),
    ):
        with pytest.raises(InputError, match=cause):
            Lecture.read(COURSE, damaged)


def test_a_damaged_slide_is_reported_by_number():
    with pytest.raises(InputError, match=r"Scene 2 .*“speaker” must be text of at most 2,000"):
        lecture([{}, {"speaker": "x" * 2_001}])
    with pytest.raises(InputError, match="Scene 1 is damaged"):
        lecture([{"title": "No link"}], version=1)


def test_a_text_slide_is_shown_at_its_position_and_has_no_link():
    first, second, third = (request_slide(number)["page"] for number in (1, 2, 3))
    assert (first["lesson"], first["title"], first["position_label"]) == ("", "Week 3", "1 / 3")
    assert first["caption"]["html"] == "<p><em>Welcome</em></p>"
    assert first["values"] == {"present": "1", "lecture": "own", "slide": "1"}
    assert first["speaker_notes"] == {"html": "<p>SECRET one</p>", "next": "Next: Guess"}
    assert (second["speaker_notes"]["next"], third["speaker_notes"]["next"]) == (
        "Next: scene 3",
        "This is the last scene.",
    )
    assert list(lecture(SLIDES).links({})) == [2]


def test_an_offline_page_holds_speaker_notes_only_on_request():
    assert "SECRET" not in json.dumps(for_students := embedded_data(lecture_html(lecture(SLIDES), {})))
    assert [slide["page"]["position_label"] for slide in for_students["slides"]] == ["1 / 3", "2 / 3", "3 / 3"]
    own = embedded_data(lecture_html(lecture(SLIDES), {}, speaker_notes=True))["slides"][1]
    assert own["page"]["speaker_notes"]["html"] == own["quiz_page"]["speaker_notes"]["html"] == "<p>SECRET two</p>"


@pytest.mark.parametrize("name", COURSE.lectures)
def test_a_built_in_lecture_has_no_timings_in_its_notes_and_no_invalid_formulas(name):
    for slide in built_in_lecture(COURSE, name).slides:
        assert "min." not in slide["note"]
        assert not render_note(slide["note"])["warning"] + render_note(slide["speaker"])["warning"]


def test_the_text_of_a_guided_tour_is_not_rendered_as_markdown():
    step_page = reply_to(COURSE, "urns", initial_request({"step": "1"}))["page"]
    assert (step_page["introduction"], step_page["caption"], step_page["speaker_notes"]) == (
        COURSE.lessons["urns"].story[0].text,
        None,
        None,
    )


def test_a_links_title_and_note_are_kept_only_while_presenting():
    link = open_link("urns?present=1&title=Mine&note=*So*")
    moved = render_page(change_settings(link, prior="1/2"))
    assert (moved["title"], moved["caption"]["html"]) == ("Mine", "<p><em>So</em></p>")
    assert embedded_data(export_link(".html", link))["slides"][0]["page"]["title"] == "Mine"
    assert render_page(link)["link"] == "urns?present=1"
    assert change_settings(link, present=None).query == {}
    elsewhere = request_slide(1, [{"link": link.text}])["page"]
    assert (elsewhere["values"].keys(), elsewhere["caption"]["html"]) == ({"present", "lecture", "slide"}, "")


def test_a_shared_slide_of_text_needs_no_lecture():
    shared = share(LECTURE_URL, None, "Week 3", "a & b")
    assert shared["url"] == f"{LECTURE_URL}?present=1&title=Week+3&note=a+%26+b"
    assert shared["contents"] == ["Title of the scene: Week 3", "Note of the scene: a & b"]
    shared_page = page_at(shared["url"])
    assert (shared_page["title"], shared_page["caption"]["html"], shared_page["adjacent_slides"]) == (
        "Week 3",
        "<p>a &amp; b</p>",
        None,
    )
    assert "the limit is 120" in page_at(f"{LECTURE_URL}?title={'x' * 121}")["notices"][0]
    with pytest.raises(InputError, match="no words"):
        share(LECTURE_URL, None)
    with pytest.raises(InputError, match="text alone"):
        lecture_or_link(COURSE, shared["url"])


def test_a_long_note_is_dropped_from_the_qr_code_first_and_then_from_the_url():
    link, short = open_link("urns?draws=rr&present=1"), "https://demo.example/urns?draws=rr&present=1&title=T"
    shared = share(LECTURE_URL, link, "T", "я" * 200)
    assert page_at(shared["url"])["caption"]["note"] == "я" * 200
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(b64decode(shared["qr_code"].partition(",")[2]))))
    assert code.text == short
    assert "QR code leaves out" in shared["remarks"][0]
    shared = share(LECTURE_URL, link, "T", "я" * 1_300)  # Each letter takes six bytes in a URL.
    assert shared["url"] == short
    assert "no room" in shared["remarks"][0]


def test_the_cli_keeps_speaker_notes_only_on_request(tmp_path):
    (file := tmp_path / "talk.json").write_text(json.dumps(lecture(SLIDES).content()))
    for name, options in ("hall.html", []), ("mine.html", ["--speaker-notes"]):
        assert main(["export", str(file), "-o", str(tmp_path / name), *options]) == 0
        assert ("SECRET" in (tmp_path / name).read_text("utf-8")) == bool(options)
