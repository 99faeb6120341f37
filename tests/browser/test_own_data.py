from playwright.sync_api import expect

from tests.links import HOSTILE

FLOWERS = "длина;ширина;вид\n" + "".join(f"{i % 7},5;{i % 5},25;{'роза' if i % 2 else 'мак'}\n" for i in range(30))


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
    reader.page.locator("input[type=file]").set_input_files(reference / "penguins.csv")
    expect(reader.headline).to_have_text(me.headline.inner_text())


def test_an_upload_comes_back_after_a_preset_and_in_the_next_lesson(visitor):
    me = visitor().open("boundaries?k=1")
    me.upload(FLOWERS.encode())
    expect(me.page.locator(".xtitle")).to_have_text("длина")
    me.press("Compare all four on XOR")
    me.settle().page.get_by_role("link", name="Next: Overfitting").click()
    expect(me.headline).to_contain_text("cross-validation")
    me.page.get_by_role("combobox", name="Data").select_option("file")
    expect(me.page.locator(".xtitle")).to_have_text("длина")


def test_the_picker_settles_an_encoding(visitor):
    me = visitor().open("naive-bayes")
    me.upload(FLOWERS.encode("cp1251"))
    expect(me.page.get_by_text("30 rows and 3 columns")).to_be_visible()
    me.page.get_by_role("combobox", name="Encoding").click()
    me.page.get_by_role("option", name="Windows-1251").click()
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
