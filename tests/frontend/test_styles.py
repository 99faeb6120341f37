"""Tests that the style sheets work in the oldest browsers that the README names."""

import re
from pathlib import Path

import pytest

import bayesviz

SHEETS = sorted(Path(bayesviz.__file__).parent.rglob("*.css"))


def nested_element_selectors(css):
    """Yield the nested selectors that start with an element's name. Safari drops their rules before 17.2."""
    enclosing = []
    for selector, delimiter in re.findall(r"([^{};]*)([{};])", re.sub(r'/\*.*?\*/|"[^"]*"', "", css, flags=re.S)):
        if delimiter == "}":
            enclosing.pop()
        elif delimiter == "{":
            selector = selector.strip()
            if not selector.startswith("@") and any(not outer.startswith("@") for outer in enclosing):
                while "(" in selector:
                    selector = re.sub(r"\([^()]*\)", "", selector)
                yield from (each.strip() for each in selector.split(",") if each.strip()[0].isalpha())
            enclosing.append(selector)


def test_nested_element_selectors_are_found_in_lists_and_media_queries():
    css = "@media print { p { top: 0 } } .a { top: 0; & b, :is(i, u), em { top: 0 } @media print { h1 { top: 0 } } }"
    assert list(nested_element_selectors(css)) == ["em", "h1"]


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_a_nested_element_selector_has_an_ampersand(sheet):
    assert not list(nested_element_selectors(sheet.read_text(encoding="utf-8")))
