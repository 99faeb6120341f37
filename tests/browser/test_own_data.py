import os
import re
import sys
import time
from pathlib import Path
from urllib.parse import unquote_plus

import pytest
from playwright.sync_api import expect

import bayesviz as bv
from tests.browser.harness import Server, SlowConnection
from tests.links import HOSTILE

FLOWERS = "длина;ширина;вид\n" + "".join(f"{i % 7},5;{i % 5},25;{'роза' if i % 2 else 'мак'}\n" for i in range(30))
PATIENTS = "postcode,illness,town,class\n" + "".join(
    f"{91234 + i % 3},{('HIV', 'flu')[i % 2]},{('Nitra', 'Martin')[i // 6]},{'ab'[i % 4 > 0]}\n" for i in range(12)
)
MESSAGES = "label,text\nspam,Call Jana on 0905 now\nham,See you at lunch\nspam,Win cash now\nham,Lunch is late\n"


@pytest.mark.slow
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
    expect(me.page.locator(".pointer-tools")).to_contain_text("+ Adelie+ Chinstrap+ Gentoo")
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


@pytest.mark.slow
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


def with_flowers(me):
    connection = SlowConnection(me.page)
    me.open("boundaries").upload(FLOWERS.encode("cp1251"))
    me.settle().page.get_by_role("combobox", name="Across").select_option("ширина")
    me.settle()
    return connection


@pytest.mark.slow
def test_a_picker_and_a_change_made_before_its_answer_both_hold(visitor):
    connection = with_flowers(me := visitor())
    with connection.holding():
        me.page.get_by_role("combobox", name="Encoding").select_option("cp1251")
        me.type("Name of column 1 of the file", "length")
        me.page.get_by_role("combobox", name="Across").select_option("длина")
    assert me.query.items() >= {("encoding", "cp1251"), ("x", "length")}


@pytest.mark.slow
def test_a_name_taken_back_before_its_answer_leaves_the_column_chosen(visitor):
    connection = with_flowers(me := visitor())
    before = me.query
    with connection.holding():
        me.type("Name of column 2 of the file", "width")
        me.type("Name of column 2 of the file", "")
    assert me.query == before


@pytest.mark.slow
def test_a_pickers_late_answer_does_not_bring_back_a_file_that_was_left(visitor):
    connection = with_flowers(me := visitor())
    with connection.holding():
        me.page.get_by_role("combobox", name="Encoding").select_option("cp1251")
        me.page.get_by_role("combobox", name="Header").select_option("yes")
        me.press("Reset")
    assert me.query == {}


@pytest.mark.slow
def test_the_frontend_is_behind_from_the_moment_that_a_file_is_chosen(visitor):
    me = visitor().open("naive-bayes")
    me.wait_for_sweep("alpha")  # After this, no pending reply can mark the page as busy.
    me.page.evaluate("() => { File.prototype.arrayBuffer = () => new Promise(() => {}) }")
    me.upload(FLOWERS.encode())
    assert me.page.locator(".bv[data-busy]").count() == 1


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


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_typed_message_is_judged_as_it_is_typed(visitor):
    me = visitor().open("text")
    me.page.get_by_label("Your message").clear()
    me.page.keyboard.type("lunch after the lecture", delay=20)
    expect(me.headline).to_contain_text("P(ham")
    assert me.query == {"message": "lunch after the lecture"}


@pytest.mark.parametrize("lesson", ["naive-bayes", "dependence"])
@pytest.mark.slow
def test_only_the_cell_that_was_entered_leaves_with_a_link_a_pin_or_a_lecture(visitor, lesson):
    me = visitor().open(lesson)
    me.upload(PATIENTS.encode())
    me.page.get_by_role("combobox", name="town", exact=True).select_option("Martin")
    me.press("Pin")
    me.settle().add_slide("Patients")
    link, headline = me.share_link(), me.headline.inner_text()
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


@pytest.mark.slow
def test_an_edit_never_copies_a_message_of_the_file(visitor):
    me = visitor().open("text")
    me.upload(MESSAGES.encode())
    expect(me.page.get_by_role("cell", name="jana", exact=True)).to_be_visible()
    me.page.get_by_label("Your message").press("End")
    me.page.keyboard.type(" lunch")
    assert me.query["message"] == " lunch"
    assert "Jana" not in unquote_plus(me.share_link())


@pytest.mark.slow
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
    me.wait_for_sweep("k")


@pytest.mark.slow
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
            me.settle().page.get_by_text("Lesson 10 of").click()
            me.page.get_by_role("link", name="Voting").click()
            expect(me.page.get_by_label("Exact value: Posterior of h1")).to_have_value("0.7")


@pytest.mark.slow
def test_another_tab_is_not_given_the_file(visitor):
    me = visitor().open("boundaries")
    me.upload(FLOWERS.encode())
    expect(me.page.locator(".xtitle")).to_have_text("длина")
    other = me.page.context.new_page()
    other.goto(f"{me.address}/{me.share_link()}")
    expect(other.get_by_role("button", name="Choose a file")).to_be_visible()
    other.wait_for_selector(".bv[data-settled]:not([data-busy])")
    expect(other.locator(".headline")).to_contain_text("made from a file")


@pytest.mark.slow
def test_the_decimal_mark_of_a_refused_file_can_be_chosen(visitor):
    me = visitor().open("naive-bayes")
    me.upload(b'pay,class\n"$52,000",a\n"$61,000",a\n"$48,000",b\n"$31,000",b\n')
    expect(me.page.locator(".question")).to_contain_text("a whole number, over a thousand?")
    me.page.get_by_role("combobox", name="Decimal mark").select_option("point")
    me.type("pay", "55,000")
    expect(me.headline).to_contain_text("pay = 55000")


@pytest.mark.slow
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


@pytest.mark.slow
def test_headerless_iris_and_tab_separated_spam_need_no_choice(visitor, reference):
    me = visitor().open("boundaries")
    me.upload(bv.examples.iris().to_csv(header=False, index=False).encode())
    expect(me.page.locator(".pointer-tools")).to_contain_text("+ setosa+ versicolor+ virginica")
    expect(me.page.locator(".warnings")).to_have_text("No header was found, so the columns are numbered.")
    spam = bv.read_table(reference / "sms_spam.csv")
    me.open("text").upload("".join(f"{label}\t{' '.join(text.split())}\n" for label, text in spam.to_numpy()).encode())
    expect(me.note).to_contain_text("Held-out accuracy: 98")
    expect(me.page.get_by_text("5,574 rows and 2 columns")).to_be_visible()


@pytest.mark.slow
def test_the_preview_corrects_the_reader_and_its_choices_go_with_the_link(visitor):
    file = b"0,1,target\n" + b"".join(b"%d.5,%d,%c\n" % (i % 7, i % 5, b"ab"[i % 2]) for i in range(20))
    me = visitor().open("boundaries")
    me.upload(file)
    expect(me.page.locator(".question")).to_contain_text("name the columns?")
    me.page.get_by_role("combobox", name="Header").select_option("yes")
    me.page.get_by_role("combobox", name="Across").select_option("1")
    me.settle().type("Name of column 2 of the file", "dose")
    expect(me.page.locator(".xtitle")).to_have_text("dose")
    me.settle().type("Rows to skip, as in 1-3, 250", "2-5")
    expect(me.page.locator(".warnings")).to_have_text("Skipped rows 2–5: as chosen.")
    me.settle().page.get_by_role("combobox", name="Separator").select_option("tab")
    expect(me.page.get_by_role("alert")).to_contain_text("was not used")
    me.page.get_by_role("combobox", name="Separator").select_option("")
    expect(me.page.get_by_label("Name of column 2 of the file")).to_have_value("dose")
    reader = visitor().open(me.share_link())
    reader.upload(file)
    expect(reader.page.locator(".xtitle")).to_have_text("dose")
    expect(reader.page.get_by_text("16 rows and 3 columns")).to_be_visible()


def test_a_file_is_chosen_in_place_of_the_picture_or_dropped_on_it_and_a_refusal_stays_on_its_page(visitor):
    me = visitor().open("naive-bayes")
    me.page.get_by_role("combobox", name="Data", exact=True).select_option("file")
    expect(me.page.get_by_role("button", name="Choose a file")).to_be_in_viewport()
    drop = "text => { const files = new DataTransfer(); files.items.add(new File([text], 'a.csv')); return files; }"
    figure = me.page.locator(".bv .figure")
    figure.dispatch_event("drop", {"dataTransfer": me.page.evaluate_handle(drop, FLOWERS)})
    expect(me.headline).to_contain_text("длина")
    figure.dispatch_event("drop", {"dataTransfer": me.page.evaluate_handle(drop, "<html>\n</html>")})
    expect(me.page.get_by_role("alert")).to_be_in_viewport()
    me.settle().page.get_by_role("link", name="Next: Text").first.click()
    expect(me.headline).to_contain_text("multinomial")
    me.page.get_by_text("Your own data", exact=True).click()
    expect(me.page.get_by_role("alert")).to_have_count(0)


@pytest.mark.slow
def test_long_work_shows_its_progress_and_can_be_stopped(visitor):
    me = visitor().open("naive-bayes")
    wide = (
        ",".join(f"q{i}" for i in range(500))
        + "\n"
        + "".join(",".join("12"[i % 2] * 500) + "\n" for i in range(12_000))
    )
    me.upload(wide.encode())
    expect(
        me.page.get_by_role("status").filter(has_text=re.compile(r"file: [\d,]+ rows|(columns|numbers): \d+%"))
    ).to_be_visible(timeout=60_000)
    me.press("Stop")
    assert me.query == {}
    me.type("Exact value: Smoothing, α", "1")
    expect(me.headline).to_contain_text("at α = 1")
    assert me.query == {"alpha": "1"}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists a process's nameless files")
@pytest.mark.slow
def test_a_file_leaves_the_server_with_its_visitor(visitor, tmp_path):
    def temporary_files():
        links = Path(f"/proc/{server.process.pid}/fd").iterdir()
        return [link for link in links if os.path.realpath(link).startswith(str(tmp_path))]

    with Server(environment={"TMPDIR": str(tmp_path)}) as server:
        me = visitor(server.address).open("naive-bayes")
        me.upload(("words,class\n" + f"{'a' * 5_000},x\n{'b' * 5_000},y\n" * 150).encode())
        expect(me.page.get_by_text("300 rows and 2 columns")).to_be_visible()
        assert temporary_files()
        me.page.goto("about:blank")
        deadline = time.monotonic() + 30
        while temporary_files() and time.monotonic() < deadline:
            me.page.wait_for_timeout(100)
        assert not temporary_files()
