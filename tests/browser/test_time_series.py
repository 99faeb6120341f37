"""A file of dates on /curves."""

from datetime import date

from playwright.sync_api import expect

# Over three centuries, a pixel is half a year wide.
CENTURIES = b"when,spots\n31.01.1749,97\n31.12.1850,60\n29.02.1952,22\n31.08.2019,1"


def test_a_point_tells_its_day_and_the_prediction_is_dragged_to_a_date(visitor):
    me = visitor().open("curves?view=prior&degree=1")
    me.upload(CENTURIES)
    expect(me.headline).to_contain_text("For 1890-01-01 it expects")
    expect(me.page.locator(".bv .xtick").filter(has_text="1900")).to_be_visible()

    me.page.locator(".bv .figure canvas").focus()
    for key in ("Shift+ArrowDown", "Shift+ArrowDown", "Shift+ArrowRight"):
        me.page.keyboard.press(key)
    expect(me.page.get_by_text("when: 1850-12-31")).to_be_visible()

    knob = me.page.get_by_role("button", name="Drag the place to predict at")
    knob.hover()
    box = knob.bounding_box()
    me.page.mouse.down()
    me.page.mouse.move(box["x"] + 150, box["y"], steps=4)
    me.page.mouse.up()
    at = date.fromisoformat(me.query["at"])
    assert at.year in range(1920, 2040, 10) and (at.month, at.day) == (1, 1)
    expect(me.reload().headline).to_contain_text(f"For {at} it expects")
    me.page.get_by_text("More settings").click()
    assert me.page.get_by_label("Exact value: Predict at date").evaluate("box => box.scrollWidth <= box.clientWidth")
