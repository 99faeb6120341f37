from urllib.parse import unquote_plus

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Server
from tests.links import HOSTILE

FLOWERS = "длина;ширина;вид\n" + "".join(f"{i % 7},5;{i % 5},25;{'роза' if i % 2 else 'мак'}\n" for i in range(30))
PATIENTS = "postcode,illness,town,class\n" + "".join(
    f"{91234 + i % 3},{('HIV', 'flu')[i % 2]},{('Nitra', 'Martin')[i // 6]},{'ab'[i % 4 > 0]}\n" for i in range(12)
)
MESSAGES = "label,text\nspam,Call Jana on 0905 now\nham,See you at lunch\nspam,Win cash now\nham,Lunch is late\n"


def test_the_esl_sample_fitted_whole(visitor, reference):
    me = visitor().open("boundaries?k=15")
    me.upload(reference / "esl/train.csv")
    me.type("Exact value: Held out for testing", "0")
    expect(me.headline).to_have_text("kNN with k = 15: training error 15.5%.")
    expect(me.page.get_by_role("row", name="Least squares")).to_contain_text("0.27")
    expect(me.page.get_by_role("row", name="Naive Bayes")).to_contain_text("0.265")


def test_penguins_stay_with_their_visitor_and_survive_a_failed_upload(visitor, reference):
    me = visitor().open("boundaries")
    me.upload(reference / "penguins.csv")
    expect(me.note).to_contain_text("2 of 344 rows are left out")
    expect(me.page.locator(".brushes")).to_contain_text("+ Adelie+ Chinstrap+ Gentoo")
    expect(me.page.get_by_text("344 rows and 8 columns")).to_be_visible()
    me.type("Exact value: Neighbours, k", "3")
    link, picture = me.settle().page.evaluate("location.href").rpartition("/")[2], me.picture()
    me.upload(b"a,b\n1,2,3\n4,5\n")
    expect(me.page.get_by_role("alert")).to_contain_text("was not used")
    assert me.picture() == picture
    reader = visitor().open(link)
    expect(reader.headline).to_contain_text("made from a file")
    reader.upload(reference / "penguins.csv")
    expect(reader.headline).to_have_text(me.headline.inner_text())


def test_an_upload_comes_back_after_a_preset_and_in_the_next_lesson(visitor):
    me = visitor().open("boundaries?k=1")
    me.upload(FLOWERS.encode())
    expect(me.page.locator(".xtitle")).to_have_text("длина")
    me.page.get_by_label("Load a worked example").select_option(label="XOR: no line will do")
    me.settle().page.get_by_role("link", name="Next: Overfitting").click()
    expect(me.headline).to_contain_text("cross-validation")
    me.page.get_by_role("combobox", name="Data", exact=True).select_option("file")
    expect(me.page.locator(".xtitle")).to_have_text("длина")


def test_the_picker_settles_an_encoding(visitor):
    me = visitor().open("naive-bayes")
    me.upload(FLOWERS.encode("cp1251"))
    expect(me.page.get_by_text("30 rows and 3 columns")).to_be_visible()
    me.settle().page.get_by_role("combobox", name="Encoding").select_option("cp1251")
    expect(me.page.get_by_role("columnheader", name="ширина").first).to_be_visible()
    me.page.wait_for_url("**encoding=cp1251**")


def test_pasted_markup_shows_as_typed(visitor):
    markup, formula, maths, _ = HOSTILE
    me = visitor().open("boundaries?k=1")
    me.page.get_by_text("Your own data", exact=True).click()
    me.page.get_by_label("Or paste cells").fill(
        f"{markup}\t{maths}\tclass\n" + "".join(f"{i % 7}\t{i % 5}\t{(markup, formula)[i % 2]}\n" for i in range(20))
    )
    me.page.keyboard.press("Control+Enter")
    expect(me.page.locator(".xtitle")).to_have_text(markup)
    expect(me.page.locator(".ytitle")).to_have_text(maths)
    expect(me.page.get_by_role("cell", name=markup).first).to_be_visible()
    expect(me.page.locator("b")).to_have_count(0)


def test_from_the_gym_to_overconfidence_to_the_votes(visitor, reference):
    me = visitor().open("naive-bayes")
    expect(me.headline).to_contain_text("3/4")
    me.type("goes of row 4", "yes")
    expect(me.headline).to_contain_text("sun) = 1 ")
    me.open("dependence").slider("Extra copies").press("ArrowRight")
    expect(me.headline).to_contain_text("1323/1387")
    me.press("Repair")
    me.settle().upload(reference / "vote.csv")
    expect(me.headline).to_contain_text("With 15 links in TAN")


def test_a_typed_message_is_judged_as_it_is_typed(visitor):
    me = visitor().open("text")
    me.page.get_by_label("Your message").clear()
    me.page.keyboard.type("lunch after the lecture", delay=20)
    expect(me.headline).to_contain_text("P(ham")
    assert me.query == {"message": "lunch after the lecture"}


@pytest.mark.parametrize("lesson", ["naive-bayes", "dependence"])
def test_only_the_cell_that_was_entered_leaves_with_a_link_a_pin_or_a_lecture(visitor, lesson):
    me = visitor().open(lesson)
    me.upload(PATIENTS.encode())
    me.page.get_by_role("combobox", name="town", exact=True).select_option("Martin")
    me.press("Pin")
    me.settle().add_scene("Patients")
    link, headline = me.shared(), me.headline.inner_text()
    expect(me.page.get_by_role("dialog")).to_contain_text("The row to classify: town = Martin")
    reader = visitor().open(link)
    reader.upload(PATIENTS.encode())
    expect(reader.headline).to_have_text(headline)
    expect(reader.page.get_by_role("combobox", name="illness", exact=True)).to_have_value("HIV")
    me.page.goto(f"{me.address}/lecture")
    for text in link, me.download("Save my lecture").path().read_text(encoding="utf-8"):
        assert "Martin" in text
        assert "HIV" not in text
        assert "91234" not in text


def test_an_edit_never_copies_a_message_of_the_file(visitor):
    me = visitor().open("text")
    me.upload(MESSAGES.encode())
    expect(me.page.get_by_role("cell", name="jana", exact=True)).to_be_visible()
    me.page.get_by_label("Your message").press("End")
    me.page.keyboard.type(" lunch")
    assert me.query["message"] == " lunch"
    assert "Jana" not in unquote_plus(me.shared())


def test_a_large_file_survives_a_key_press_while_it_is_read_and_a_reload(visitor):
    rows = "".join(f"{i % 977 / 7:.9f},{i % 313 / 3:.9f},{'ab'[i % 2]}\n" for i in range(90_000))
    me = visitor().open("boundaries")
    me.page.set_default_timeout(90_000)
    me.upload(f"left,right,class\n{rows}".encode())
    for _ in range(5):
        me.slider("Neighbours").press("ArrowRight")
    expect(me.page.locator(".xtitle")).to_have_text("left", timeout=90_000)
    assert me.query["k"] == "17"
    me.page.reload()
    expect(me.note).to_contain_text("67,500 rows train", timeout=90_000)


def test_a_file_and_the_other_lessons_come_back_after_a_restart_as_cloud_runs_it(visitor):
    with Server(environment={"STREAMLIT_RUNNER_FAST_RERUNS": "true"}) as restarting:
        me = visitor(restarting.address).open("voting?weight=0.7").open("boundaries")
        me.upload(FLOWERS.encode())
        expect(me.page.locator(".xtitle")).to_have_text("длина")
        me.settle()
        restarting.stop()
        with restarting:
            me.page.set_default_timeout(70_000)
            me.type("Exact value: Held out for testing", "0")
            expect(me.note).to_contain_text("All 30 rows train", timeout=70_000)
            me.settle().page.get_by_text("Lesson 7 of 11").click()
            me.page.get_by_role("link", name="Voting").click()
            expect(me.page.get_by_label("Exact value: Posterior of h1")).to_have_value("0.7")


def test_another_tab_is_not_given_the_file(visitor):
    me = visitor().open("boundaries")
    me.upload(FLOWERS.encode())
    expect(me.page.locator(".xtitle")).to_have_text("длина")
    other = me.page.context.new_page()
    other.goto(f"{me.address}/{me.shared()}")
    expect(other.get_by_role("button", name="Choose a file")).to_be_visible()
    other.wait_for_selector(".bv[data-settled]:not([data-behind])")
    expect(other.locator(".headline")).to_contain_text("made from a file")


def test_the_decimal_mark_of_a_refused_file_can_be_chosen(visitor):
    me = visitor().open("naive-bayes")
    me.upload(b'pay,class\n"$52,000",a\n"$61,000",a\n"$48,000",b\n"$31,000",b\n')
    expect(me.page.get_by_role("alert")).to_contain_text("decimal mark")
    me.page.get_by_role("combobox", name="Decimal mark").select_option("point")
    me.type("pay", "55,000")
    expect(me.headline).to_contain_text("pay = 55000")


def test_a_file_its_columns_and_a_painting_follow_to_overfitting(visitor):
    me = visitor().open("boundaries")
    me.upload(FLOWERS.encode())
    expect(me.page.locator(".xtitle")).to_have_text("длина")
    me.page.get_by_role("combobox", name="Across").select_option("ширина")
    me.page.get_by_role("combobox", name="Up", exact=True).select_option("длина")
    me.settle().paint("+ мак", (300, 200))
    me.page.get_by_role("link", name="Next: Overfitting").first.click()
    expect(me.headline).to_contain_text("cross-validation")
    expect(me.page.locator(".xtitle")).to_have_text("ширина")
    me.paint("+ роза", (200, 200))
    assert [stroke[0] for stroke in me.query["paint"].split("~")] == ["0", "1"]
