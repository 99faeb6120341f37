"""Comments and descriptions above a table are skipped, but data that only looks like a comment is kept."""

import pytest

from tests.data.test_questions import read

pytestmark = pytest.mark.filterwarnings("ignore:.*For yes, add")

NUMBERS = "0.1  0.2\n338.8  337.4\n10.07E0  77.6E0\n"

DESCRIPTION = """Dataset Name:  Pond
Reference:     "Depths of a pond", a report, 1999.
Data:          1 Response Variable (y)
               3 Observations
        B0        -0.26     0.23
        B1         1.00     0.42E-03
Residual     34     26.6   0.78

Data:       y          x
"""


@pytest.mark.parametrize(
    ("preamble", "options"),
    [
        ('# one, two, "three\n' * 3_000 + "# y x\n", {}),
        ("Our own title\n" + "% a, b; c\n" * 700 + "y x\n", {}),
        (DESCRIPTION, {}),
        ('Prose, with commas, and an "open quote\n' * 9 + "y x\n", {"skip": range(1, 10)}),
    ],
    ids=["comments", "a title and comments", "a description", "skipped prose"],
)
def test_a_preamble_of_any_length_does_not_affect_the_separator(preamble, options):
    table = read(preamble + NUMBERS, **options)
    assert table.to_dict("list") == {"y": [0.1, 338.8, 10.07], "x": [0.2, 337.4, 77.6]}


def test_cells_that_begin_like_a_comment_stay():
    assert list(read("# of children,rent\n1,500\n2,650\n")) == ["# of children", "rent"]
    assert read("tag,n,note\nsun,1,a\n#1 seed,2,\n# of cats,3,b\n").tag.tolist() == ["sun", "#1 seed", "# of cats"]
    assert read("#ff0000,red\n#00ff00,green\n#aa0000,red\n").shape == (3, 2)


def test_a_row_that_begins_like_a_comment_keeps_its_quoted_cells():
    assert list(read('# of cats,"rent, monthly"\n1,500\n2,650\n')) == ["# of cats", "rent, monthly"]
    table = read('team,note\n#1 seed,"a, b"\n#2 seed,"say ""hi"""\n')
    assert table["note"].tolist() == ["a, b", 'say "hi"']


@pytest.mark.parametrize(("comment", "header"), [("# 7 8", None), ("# our data", False)])
def test_a_comment_that_fits_the_columns_but_is_not_a_header_is_skipped(comment, header):
    assert read(f"{comment}\n1 2\n3 4\n", header=header).to_numpy().tolist() == [[1, 2], [3, 4]]


def test_a_header_in_a_comment_is_recognised_when_it_is_repeated():
    assert read("# x y\n1 2\n3 4\nx y\n5 6\n").to_dict("list") == {"x": [1, 3, 5], "y": [2, 4, 6]}


def test_a_lone_comment_mark_that_is_not_skipped_is_a_name():
    assert list(read("#\n1\n2\n", separator=" ", skip=[])) == ["#"]
