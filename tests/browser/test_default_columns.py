"""Tests that the columns chosen automatically for an uploaded file are written into the link."""

import pytest
from playwright.sync_api import expect

PUPILS = "编号,side,y,x,passed\n" + "".join(
    f"{i + 1},{('left', 'right')[i % 2]},{1200 + i * 37 % 23}.5,{340 + i * 11 % 17}.25,{int(i % 3 == 0)}\n"
    for i in range(24)
)


@pytest.mark.slow
def test_the_chosen_columns_are_added_to_the_address_and_undo_removes_them(new_visitor):
    visitor = new_visitor().open("boundaries")
    visitor.upload(PUPILS.encode())
    expect(visitor.note).to_contain_text("The label is “passed”")
    query = visitor.query
    assert query.items() >= {("label", "passed"), ("x", "x"), ("y", "y")}
    visitor.click("Undo")
    assert visitor.query == {}
    visitor.open(f"naive-bayes?data=file&file={query['file']}")
    expect(visitor.note).to_contain_text("an identifier: “编号”")
    assert visitor.share_link().endswith("&label=passed&identifiers=1")
    expect(visitor.page.get_by_text("Taken for identifiers: 编号")).to_be_attached()
