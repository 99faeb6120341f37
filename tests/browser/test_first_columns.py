import pytest
from playwright.sync_api import expect

PUPILS = "编号,side,y,x,passed\n" + "".join(
    f"{i + 1},{('left', 'right')[i % 2]},{1200 + i * 37 % 23}.5,{340 + i * 11 % 17}.25,{int(i % 3 == 0)}\n"
    for i in range(24)
)


@pytest.mark.slow
def test_a_files_columns_go_into_the_address_and_out_with_undo(visitor):
    me = visitor().open("boundaries")
    me.upload(PUPILS.encode())
    expect(me.note).to_contain_text("The label is “passed”")
    taken = me.query
    assert taken.items() >= {("label", "passed"), ("x", "x"), ("y", "y")}
    me.press("Undo")
    assert me.query == {}
    me.open(f"naive-bayes?data=file&file={taken['file']}")
    expect(me.note).to_contain_text("an identifier: “编号”")
    assert me.share_link().endswith("&label=passed&identifiers=1")
    expect(me.page.get_by_text("Taken for identifiers: 编号")).to_be_attached()
