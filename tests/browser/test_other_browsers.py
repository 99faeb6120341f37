"""The main ways through the app in Firefox and in WebKit, Safari's engine. Playwright cannot drive Debian's builds."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.harness import Server
from tests.links import export, opened
from tests.needs import lacking

pytestmark = pytest.mark.slow

FLOWERS = "длина;ширина;вид\n" + "".join(f"{i % 7},5;{i % 5},25;{'роза' if i % 2 else 'мак'}\n" for i in range(30))
COLOURS = """
const [canvas] = arguments, { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
return new Set(new Uint32Array(data.buffer)).size;
"""
# WebKit's driver takes a new address for a new page, and fails the command under way. So addresses are only noted.
COMMAND = """
from bayesviz.cli import main
from bayesviz.hosts.streamlit import front_page

front_page._SHIMS += '''
window.address = location.href;
history.pushState = history.replaceState = (state, title, url) => (window.address = new URL(url, location).href);
'''
main()
"""
# Mesa's stand-in for a graphics card crashes now and then, in WebKit's painting and in its compositor.
WITHOUT_OPENGL = "WEBKIT_SKIA_ENABLE_CPU_RENDERING", "WEBKIT_DISABLE_COMPOSITING_MODE", "WEBKIT_DISABLE_DMABUF_RENDERER"


def program(*names):
    """Given a driver's path, Selenium downloads nothing."""
    path = next(filter(None, map(shutil.which, names)), None)
    return path or lacking(f"{names[0]} is not on PATH")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    path = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            display |= dict.fromkeys(WITHOUT_OPENGL, "1")
            with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(path, env=os.environ | display)) as driver:
                yield driver
        finally:
            screen.terminate()


class Visitor:
    def __init__(self, driver, address):
        self.driver, self.address = driver, address

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, 20, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), f"Waited for {what}")

    def find(self, selector, text=""):
        def found():
            elements = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in elements if text in each.get_property("textContent")), None)

        return self.until(found, f"{selector} {text}")

    def open(self, link):
        self.driver.get(link if "://" in link else f"{self.address}/{link}")
        self.find(".bv .main-svg")
        self.settle()

    def settle(self):
        self.find(".bv[data-settled]:not([data-busy])")

    @property
    def link(self):
        self.settle()
        return self.driver.execute_script("return window.address")

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.link).query))

    def press(self, label):
        self.find(".bv button", label).click()

    def drag(self, element, start, *moves):
        """From an offset to the element's middle. The button stays down."""
        actions = ActionChains(self.driver, duration=20).move_to_element_with_offset(element, *start).click_and_hold()
        for move in moves:
            actions.move_by_offset(*move)
        actions.perform()

    def hold_slider(self, way):
        """To one end. WebKit's driver misplaces an element with `zoom`, so this aims at the slider's row."""
        row = self.find(".lead .slider")
        self.drag(row, (0, 0), *[(way * int(row.size["width"] / 8), 0)] * 4)

    def release(self):
        ActionChains(self.driver).release().perform()

    def drawn(self):
        canvas = self.find(".bv .figure canvas")
        self.until(lambda: self.driver.execute_script(COLOURS, canvas) > 10, "marks on the canvas")


@pytest.fixture(scope="module")
def app():
    with Server([sys.executable, "-c", COMMAND, "--port", "{port}", "--no-browser"]) as running:
        yield running


@pytest.fixture(scope="module", params=[firefox, webkit], ids=lambda start: start.__name__)
def me(request):
    with request.param() as driver:
        driver.set_window_size(1366, 900)
        yield Visitor(driver, request.getfixturevalue("app").address)


def test_a_lesson_opens_styled_and_answers(me):
    me.open("urns")
    me.find(".headline", "3/10, 1/5, 1/2")
    me.drawn()
    assert me.find(".bv header").value_of_css_property("display") == "flex"
    assert me.find(".term").value_of_css_property("text-decoration-line") == "underline"
    assert me.find(".formula mfrac").size["height"] > 20
    assert not me.driver.find_element(By.ID, "bv-too-old").is_displayed()
    me.press("Draw red")
    me.find(".headline", "9/38")
    assert me.query == {"draws": "rr"}


def test_a_slider_moves_the_picture_while_held(me):
    me.open("boundaries")
    me.hold_slider(-1)
    me.find(".headline", "k = 1: training error 0%")
    me.release()
    assert me.query == {"k": "1"}


def test_a_handle_is_dragged(me):
    me.open("estimation")
    me.drag(me.find(".handle[aria-label^='Drag the value 2.9']"), (0, 0), (-30, 0), (-30, 0))
    me.release()
    assert "values" in me.query


def test_points_are_painted(me):
    me.open("boundaries?data=blank")
    me.press("+ blue")
    me.drag(me.find(".bv .figure canvas"), (-60, 0), (40, 0), (40, 0))
    me.release()
    assert len(me.query["paint"].split("~")) == 3


def test_a_file_is_uploaded_and_outlives_a_reload(me, tmp_path):
    (file := tmp_path / "flowers.csv").write_text(FLOWERS, encoding="utf-8")
    me.open("boundaries")
    me.find(".bv summary", "Your own data").click()
    me.find(".bv [type=file]").send_keys(str(file))
    me.find(".xtitle", "длина")
    me.open(me.link)
    me.find(".xtitle", "длина")


def test_a_shared_link_opens_the_same_picture(me):
    me.open("urns?draws=rr")
    me.press("Share")
    code = me.find("dialog[open] img")
    me.until(lambda: code.get_property("naturalWidth"), "the QR code")
    assert me.find("dialog[open]").size["height"] < code.size["height"] + 120
    me.open(me.find("dialog[open] input").get_property("value"))
    me.find(".headline", "9/38")


def test_an_offline_file_follows_its_slider(me, tmp_path):
    (file := tmp_path / "page.html").write_text(export(".html", opened("apples")), encoding="utf-8")
    me.open(file.as_uri())
    me.find(".headline", "winner is (1,2)")
    me.drawn()
    me.hold_slider(1)
    me.release()
    me.until(lambda: "winner is (1,2)" not in me.find(".headline").text, "another winner")
