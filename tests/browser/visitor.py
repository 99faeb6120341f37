"""Drives the app in Chromium as a visitor would, for the browser tests and the benchmarks."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

BROWSERS = "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge"
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
TOOLBAR_MIN_WIDTH = 632  # In a window with fewer pixels, Reset and Share are in the Tools menu.
SLIDER_THUMB_WIDTH = 20
K_SLIDER = re.compile(r"\bk\b")
expect.set_options(timeout=15_000)


def launch_chromium(playwright):
    """Launch a browser from PATH, or else install and launch Playwright's own. Raise its Error if neither works."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path and not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    return playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


def centre_of(element):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class PausableConnection:
    """Can delay a server's replies, to force an order of events. Create it before the page is opened."""

    def __init__(self, page):
        self.queue = None
        page.route_web_socket("**/_stcore/stream", self._connect)
        page.route(re.compile("/_bayesviz/[^/]+/(?!ping)"), lambda route: self._deliver_or_queue(route.fallback))

    def _connect(self, route):
        route.connect_to_server().on_message(lambda message: self._deliver_or_queue(partial(route.send, message)))

    def _deliver_or_queue(self, deliver):
        if self.queue is None:
            deliver()
        else:
            self.queue.append(deliver)

    @contextmanager
    def paused(self):
        """Delay every reply except those to pings, until the block ends."""
        self.queue = []
        yield
        while self.queue:
            self.queue.pop(0)()
        self.queue = None


class Visitor:
    """One tab with the app. A `link` is an address without the server, such as "urns?draws=rr"."""

    def __init__(self, page, address, pausable=False):
        self.page, self.address = page, address
        self.connection = PausableConnection(page) if pausable else None
        self.title = page.locator(".bv h1")
        self.headline = page.locator(".bv .headline")  # the result, in a sentence above the picture
        self.note = page.locator(".bv .note")  # the explanation under the picture
        self.canvas = page.locator(".bv .figure canvas")
        self.x_axis_title = page.locator(".xtitle")
        self.lead_slider = page.locator(".lead [type=range]")  # the page's main slider
        self.alert = page.get_by_role("alert")
        self.outage_notice = page.get_by_text("The server is not answering")

    def new_tab(self):
        return Visitor(self.page.context.new_page(), self.address)

    def goto(self, link):
        """Go to any page, which need not have a picture."""
        self.page.goto(f"{self.address}/{link}")
        return self

    def open(self, link):
        return self.goto(link)._wait_for_picture()

    def reload(self):
        self.page.reload()
        return self._wait_for_picture()

    def _wait_for_picture(self):
        self.page.wait_for_selector(".bv .main-svg", state="attached")
        return self.wait_until_idle()

    def wait_until_idle(self):
        """Wait until the page shows the server's reply to the latest change."""
        self.page.wait_for_selector(".bv[data-settled]:not([data-busy])")
        return self

    def wait_for_sweep(self, name=None):
        """Wait for the sweep of the named slider, or of any. A sweep holds the pictures for all of its positions."""
        self.page.wait_for_selector(f".bv[data-sweeps~={name}]" if name else ".bv:not([data-sweeps=''])")

    @property
    def query(self):
        """The parameters in the address bar, once the page is idle."""
        url = self.wait_until_idle().page.evaluate("location.href")
        return dict(parse_qsl(urlsplit(url).query, keep_blank_values=True))

    def slider(self, name):
        return self.page.get_by_role("slider", name=name)

    def handle(self, label):
        """Return a part of the picture that can be clicked or dragged."""
        return self.wait_until_idle().page.get_by_role("button", name=label).first

    def click(self, button):
        if button in ("Reset", "Share") and self.page.viewport_size["width"] < TOOLBAR_MIN_WIDTH:
            self.click("Tools")
        self.page.get_by_role("button", name=button, exact=True).click()

    def enter(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def select_language(self, code):
        self.page.locator(".bv-language select").select_option(code)
        return self

    def wait_for_language(self, code):
        expect(self.page.locator(".bv")).to_have_attribute("lang", code)
        return self.wait_until_idle()

    def canvas_point(self, x, y):
        """Return the page coordinates of a pixel of the canvas."""
        self.canvas.scroll_into_view_if_needed()
        box = self.canvas.bounding_box()
        return box["x"] + x, box["y"] + y

    def slider_point(self, slider, fraction=None):
        """Return the page coordinates of a fraction of a slider's track, or else of its thumb."""
        slider.scroll_into_view_if_needed()
        box = slider.bounding_box()
        if fraction is None:
            fraction = slider.evaluate("s => (s.value - s.min) / (s.max - s.min)")
        x = box["x"] + SLIDER_THUMB_WIDTH / 2 + fraction * (box["width"] - SLIDER_THUMB_WIDTH)
        return x, box["y"] + box["height"] / 2

    def drag_and_hold(self, slider, fraction, steps=8):
        """Drag a slider to a fraction of its track, and keep the mouse button down."""
        self.page.mouse.move(*self.slider_point(slider))
        self.page.mouse.down()
        self.page.mouse.move(*self.slider_point(slider, fraction), steps=steps)

    def drag_by(self, element, dx, dy=0):
        x, y = centre_of(element)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + dx, y + dy, steps=6)
        self.page.mouse.up()

    def touch(self, *points, release=True):
        """Put a finger on the first point, and move it through the others."""
        session = self.page.context.new_cdp_session(self.page)
        for i, (x, y) in enumerate(points):
            event = {"type": "touchMove" if i else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            session.send("Input.dispatchTouchEvent", event)
        if release:
            session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def picture(self):
        """Return the canvas's pixels as text, so that two pictures can be compared."""
        self.page.evaluate("document.fonts.ready.then(() => {})")
        return self.page.locator(".bv canvas").evaluate("canvas => canvas.toDataURL()")

    def upload(self, file):
        """Upload a table, given as a path or as bytes."""
        chooser = self.page.get_by_label("A table: CSV")
        if not chooser.is_visible():
            self.page.get_by_text("Your own data", exact=True).click()
        if not isinstance(file, Path):
            file = {"name": "data.csv", "mimeType": "text/csv", "buffer": file}
        chooser.set_input_files(file)

    def download(self, button):
        with self.page.expect_download(timeout=90_000) as download:
            self.page.get_by_role("button", name=button).first.click()
        return download.value

    def share_link(self):
        """Return the link that the Share dialog shows. The dialog stays open."""
        self.click("Share")
        return self.page.get_by_label("Link", exact=True).input_value().removeprefix(f"{self.address}/")

    def add_slide(self, title):
        if not self.page.get_by_label("Title of the scene").is_visible():
            self.page.get_by_text("Export, or add").click()
        self.page.get_by_label("Title of the scene").fill(title)
        self.click("Add to my lecture")
        expect(self.page.get_by_text("Added as scene")).to_be_visible()

    def paint(self, tool, *points):
        """Choose a tool, and drag it through points on the canvas."""
        self.click(tool)
        box = self.canvas.bounding_box()
        first, *rest = ((box["x"] + x, box["y"] + y) for x, y in points)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up()
