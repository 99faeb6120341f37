"""Tests the yes-or-no questions about how to read an uploaded file."""

from playwright.sync_api import expect

from tests.data.test_questions import SURVEY, true_error


def test_a_click_answers_one_question_and_the_link_keeps_the_answers(visitor):
    me = visitor().open("curves?degree=1")
    question = me.page.get_by_role("group", name="A question on your file")
    me.upload(SURVEY.encode())
    expect(question).to_contain_text("“Total”")
    expect(question).to_be_in_viewport()
    question.get_by_role("button", name="Yes").dblclick()
    expect(question).to_contain_text("2 cells hold -999")
    me.settle().press("Yes")
    expect(me.headline).to_contain_text(f"training error {true_error():.3g},")
    me.settle().press("Undo")
    expect(question).to_contain_text("-999")
    me.settle().type("Codes for missing in column 2 of the file", "-999")
    expect(question).to_contain_text("“5-” is -5")
    me.settle().page.get_by_role("combobox", name="Text in cells").select_option("1")
    expect(me.page.locator(".warnings")).to_contain_text("1 open question")
    me.settle().press("No")
    expect(question).to_be_hidden()
    assert (
        me.reload().query.items()
        >= {"skip": "10", "missing_in": "~2_-999", "verbatim": "1", "types": "~3_text"}.items()
    )
    expect(question).to_be_hidden()


def test_a_file_that_needs_an_answer_waits_for_it_beside_the_earlier_picture(visitor):
    me = visitor().open("curves")
    question, earlier = me.page.get_by_role("group", name="A question on your file"), me.headline.inner_text()
    file = b"dose,effect\n1,2\n2,n.d.\n3,7\n5,8\n"
    me.upload(file)
    expect(question).to_contain_text("was not used")
    expect(me.headline).to_have_text(earlier)
    me.settle().page.get_by_role("combobox", name="Data", exact=True).select_option("line")
    expect(question).to_be_hidden()
    me.settle().upload(file)
    me.press("Yes")
    expect(me.page.locator(".ytitle").first).to_have_text("effect")
    expect(question).to_be_hidden()
