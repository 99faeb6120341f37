"""The style sheets against the oldest browsers that the README names."""

import re
from pathlib import Path

import pytest

import bayesviz

SHEETS = sorted(Path(bayesviz.__file__).parent.rglob("*.css"))


def bare_nested(css):
    """Nested selectors that start with an element's name. Safari drops their rules before 17.2."""
    around = []
    for prelude, mark in re.findall(r"([^{};]*)([{};])", re.sub(r'/\*.*?\*/|"[^"]*"', "", css, flags=re.S)):
        if mark == "}":
            around.pop()
        elif mark == "{":
            prelude = prelude.strip()
            if not prelude.startswith("@") and any(not outer.startswith("@") for outer in around):
                while "(" in prelude:
                    prelude = re.sub(r"\([^()]*\)", "", prelude)
                yield from (each.strip() for each in prelude.split(",") if each.strip()[0].isalpha())
            around.append(prelude)


def test_bare_nesting_is_found_wherever_it_stands():
    css = "@media print { p { top: 0 } } .a { top: 0; & b, :is(i, u), em { top: 0 } @media print { h1 { top: 0 } } }"
    assert list(bare_nested(css)) == ["em", "h1"]


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_a_nested_element_selector_has_an_ampersand(sheet):
    assert not list(bare_nested(sheet.read_text(encoding="utf-8")))
