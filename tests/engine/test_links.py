"""Links are read and written correctly, bad values are refused, and a link means the same in every release."""

import contextlib
import io
import re
from functools import partial
from urllib.parse import urlencode

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import bayesviz as bv
from bayesviz.course import COURSE
from bayesviz.engine.lecture import Lecture
from bayesviz.engine.link import Link, Presentation
from bayesviz.engine.sharing import share
from bayesviz.hosts.sweep_queue import sweep
from bayesviz.kit.cells import read_cells, write_cells
from bayesviz.kit.controls import Choice, resolve
from bayesviz.kit.declaration_checks import RESERVED
from bayesviz.kit.sliders import Range
from bayesviz.kit.view_settings import OtherViewControl
from bayesviz.language.languages import ENGLISH
from bayesviz.language.number_lists import split_numbers
from bayesviz.language.number_parsing import fraction
from tests.links import PRESETS, open_frame, open_link, render_page


@pytest.mark.parametrize("preset", PRESETS)
def test_every_example_draws_and_round_trips_through_its_link(preset):
    link = open_link(preset)
    assert open_frame(preset).panels
    assert open_link(link.text).settings.key == link.settings.key
    (lead,) = (control for control in render_page(link)["controls"] if control.get("lead"))
    assert len(sweep(link.lesson, link.settings.without(lead["name"]), lead["name"], ENGLISH)) <= 1_000_000


def test_the_kit_reserves_the_names_that_every_link_has():
    assert Presentation.controls.keys() <= RESERVED


@pytest.mark.parametrize(
    "bad",
    [
        "k=0",
        "k=abc",
        "k=1e9",
        "k=1.5",
        "seed=nan",
        "seed=-1",
        "model=svm",
        "variance=0",
        "point=1",
        "paint=x",
        "present=maybe",
    ],
)
def test_a_bad_value_is_reported_and_the_other_values_apply(bad):
    link = open_link(f"boundaries?{bad}&n=60")
    assert bad in " ".join(link.notices.values())
    assert link.query == {"n": "60"}


def test_unknown_names_and_overlong_links_are_reported():
    assert "“kk”" in open_link("boundaries?kk=3").notices[""]
    link = open_link("urns?replace=0", draws="r" * 100_000)
    assert "7,800 bytes" in link.notices["draws"]
    assert link.query == {"replace": "0"}


def test_a_typo_leaves_the_control_at_its_previous_value():
    assert Link.read(COURSE.lessons["boundaries"], {"k": "x"}, before={"k": "5"}).settings.k == 5


def test_the_stated_limits_fit_in_a_link():
    urns = "red_black_white_green_blue_yellow" + "".join(f"~1000_1000_1000_1000_1000_{990 - i}" for i in range(12))
    for link in (
        open_link("urns", urns=urns, draws="rb" * 1000),
        open_link("text", message="奖" * 800),
        open_link("boundaries", paint="~".join(["m_-1.234_-1.234_-2.345_-2.345"] * 250)),
    ):
        assert not link.notices
        assert len(link.text) < 7_900
        assert "The working" in render_page(link)["html"]


def test_a_link_made_from_a_file_never_shows_another_visitors_data():
    owner = open_link("boundaries?k=1", b"secret,b,y\n1,2,a\n3,4,b\n2,2,a\n4,4,b\n")
    assert "secret" in str(render_page(owner))
    other = open_link("boundaries", b"u,v,y\n1,2,a\n3,4,b\n").settings.upload
    for other_visitor in open_link(owner.text), Link.read(owner.lesson, owner.query, {other.fingerprint: other}):
        assert "made from a file" in other_visitor.lesson.frame_at(other_visitor.settings).headline
        assert "secret" not in str(render_page(other_visitor))


def test_seeded_data_follows_the_documented_recipe():
    # The first normal draws of RandomState(0) are 1.76405235, 0.40015721, 0.97873798 and 2.2408932.
    # Its first uniform draws are 0.5488135, 0.71518937 and 0.60276338.
    population = bv.population("mixture", 0)
    assert population.centres[[0, 10]] == pytest.approx(np.array([[2.76405235, 0.40015721], [0.97873798, 3.2408932]]))
    X, y = population.sample(200, 0)
    assert X[0] == pytest.approx(population.centres[5] + 0.2**0.5 * stats.norm.ppf([0.71518937, 0.60276338]))
    assert y.tolist() == [0, 1] * 100


def test_an_empty_data_set_offers_only_valid_sample_sizes():
    link = open_link("overfitting?view=curves&data=blank")
    (size,) = (control for control in link.settings.describe() if control["name"] == "size")
    assert [stop for stop, _ in size["widget"]["stops"]] == ["2"]


def test_sharing_gives_the_public_url():
    shared = share("https://demo.streamlit.app/~/+/lecture", open_link("urns?draws=rr&slide=2&predict=1&guess=1"))
    assert (shared["url"], shared["remarks"]) == ("https://demo.streamlit.app/urns?draws=rr&predict=1", [])
    assert shared["qr_code"].startswith("data:image/png")
    assert "phones cannot reach" in share("http://127.0.0.1:8501/course/urns", open_link("urns"))["remarks"][0]
    long = share("https://demo.example/urns", open_link("urns", draws="r" * 600))
    assert not long["qr_code"]
    assert "too long" in long["remarks"][0]


EDGE_CASES = st.sampled_from(
    [
        "",
        "0",
        "1",
        "2",
        "-1",
        "0.5",
        "1e9",
        "1e-12",
        "1e-300",
        "nan",
        "1/0",
        "999",
        "~",
        "_",
        "1_1",
        "1e30_-1e30",
        "0_1_1~1_1_1",
        "1 2",
        "0 0 1",
        "1/2 3/3",
    ]
) | st.text(max_size=12)
CELLS = st.sampled_from(["0", "1", "2", "0.5", "", "a", "b", "?", "1e90", "-1"])
TABLES = (
    st.integers(1, 5)
    .flatmap(lambda width: st.lists(st.lists(CELLS, min_size=width, max_size=width), min_size=2, max_size=6))
    .map(lambda cells: write_cells([list("uvwxy")[: len(cells[0])], *cells]))
)


def value_strategy(control, defaults):
    """Return a strategy for the control's valid values, including its bounds, and for invalid ones."""
    if isinstance(control, Range):
        stops = [*resolve(control.stops, defaults)[:5], *control.bounds()]
        return st.sampled_from([str(stop) for stop in stops if control.name != "n" or stop < 1_000]) | EDGE_CASES
    if isinstance(control, Choice):
        with contextlib.suppress(bv.InputError):
            return st.sampled_from(list(resolve(control.options, defaults))) | EDGE_CASES
    return TABLES | EDGE_CASES if hasattr(control, "columns") else EDGE_CASES


@pytest.mark.parametrize("slug", COURSE.lessons)
@given(st.data())
@pytest.mark.slow
def test_any_link_gives_a_result_or_an_error_message(slug, data):
    lesson = COURSE.lessons[slug]
    presets = [each for each in PRESETS if each.startswith(slug) and "200" not in each]
    query = dict(open_link(data.draw(st.sampled_from(presets))).query)
    names = [*lesson.settings.controls, "pin", "predict", "guess", "practice"]
    all_defaults = [lesson.defaults(view) for view in lesson.views]
    for name in data.draw(st.lists(st.sampled_from(names), max_size=4)):
        # Find the view that declares this control.
        defaults = next(each for each in all_defaults if not isinstance(each.controls.get(name), OtherViewControl))
        query[name] = data.draw(value_strategy(defaults.controls.get(name), defaults))
    link = Link.read(lesson, query)
    result, picture = render_page(link), lesson.frame_at(link.settings)
    assert picture.headline.endswith((".", ". "))
    assert "<table>" in result["html"] or result["quiz"] or picture.is_error
    if "nan" not in urlencode(query).lower():
        assert not re.search(r"\b(nan|inf)\b", picture.headline + picture.note + result["html"])
    assert Link.read(lesson, link.query).query == link.query


@given(st.lists(st.lists(st.text(), min_size=1), min_size=1))
def test_table_cells_round_trip_through_a_link(cells):
    assert read_cells(write_cells(cells)) == tuple(map(tuple, cells))


@pytest.mark.parametrize(
    "parse",
    [
        lambda text: bv.read_table(io.BytesIO(text.encode())),
        split_numbers,
        partial(Lecture.read, COURSE),
        bv.tokenise,
        fraction,
    ],
    ids=["table", "numbers", "lecture", "words", "number"],
)
@given(
    st.text()
    | st.text('01,.;\t\n\r" -e%/a?')
    | st.lists(CELLS | st.sampled_from(",,;\n\n\t"), max_size=40).map("".join)
)
def test_any_text_is_parsed_or_refused_with_a_message(parse, text):
    try:
        parsed = parse(text)
    except bv.InputError as error:
        assert str(error).endswith(".")
    else:
        assert parsed is not None


@pytest.mark.parametrize(
    "link",
    [
        "boundaries?k=1&model=all&point=1_1",
        *(f"overfitting?k=1&view={v}" for v in ("k", "curves", "degree", "noise", "costs")),
        "naive-bayes",
        "text",
        "dependence",
        "dependence?view=repair",
    ],
)
@given(
    st.lists(st.tuples(CELLS, CELLS, CELLS, st.sampled_from(["a", "b", "c", ""])), min_size=1, max_size=9),
    st.booleans(),
)
@pytest.mark.slow
def test_any_table_gives_a_result_or_an_error_message(link, cells, numeric):
    text = "".join(
        ",".join(re.sub("[ab]", "3", cell) if numeric and j < 2 else cell for j, cell in enumerate(row)) + "\n"
        for row in cells
    )
    link = open_link(link, f"u,v,w,class\n{text}".encode())
    assert not re.search(r"\b(nan|inf)\b", link.frame().headline + render_page(link)["html"])


def test_huge_scores_still_give_a_picture():
    link = open_link("boundaries?k=1&model=all&point=1_1", b"u,v,class\n0,0,a\n0,0,b\n0,1e90,b\n0,1,b\n")
    assert link.frame().panels
