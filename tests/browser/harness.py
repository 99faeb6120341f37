"""Starts a real server on localhost, and drives its pages as a visitor would. The benchmarks use this too."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import Error, expect

ROOT = Path(__file__).parents[2]
BROWSERS = "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge"
expect.set_options(timeout=15_000)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def launch(playwright):
    """Launch a browser from PATH, or else install and launch Playwright's own. Raise Error if neither works."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path and not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    return playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


class Server:
    health = "_stcore/health"

    def __init__(self, command=None, prefix="", cwd=ROOT, environment=None):
        self.port = free_port()
        self.address = f"http://127.0.0.1:{self.port}{prefix}"
        self.command = [part.format(port=self.port) for part in command or self.streamlit(ROOT / "app.py")]
        self.cwd, self.environment = cwd, os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": prefix} | (environment or {})

    @staticmethod
    def streamlit(app):
        options = (
            "server.port={port}",
            "server.address=127.0.0.1",
            "server.headless=true",
            "browser.gatherUsageStats=false",
            "logger.level=warning",
            "runner.fastReruns=true",  # Community Cloud forces this option.
        )
        return [sys.executable, "-m", "streamlit", "run", str(app), *(f"--{option}" for option in options)]

    def __enter__(self):
        self.process = subprocess.Popen(self.command, cwd=self.cwd, env=self.environment, stdout=subprocess.DEVNULL)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(300):
            try:
                direct.open(f"{self.address}/{self.health}", timeout=1).close()
                return self
            except OSError:
                time.sleep(0.1)
        self.stop()
        raise Error("The server did not start.")

    def stop(self, *_):
        self.process.terminate()
        self.process.wait()

    __exit__ = stop


class SlowConnection:
    """Can hold back a server's answers, to force an order of events. Create it before the page is opened."""

    def __init__(self, page):
        self.held = None
        page.route_web_socket("**/_stcore/stream", self._connect)
        page.route(re.compile("/_bayesviz/[^/]+/(?!ping)"), lambda route: self._pass(route.fallback))

    def _connect(self, route):
        route.connect_to_server().on_message(lambda message: self._pass(partial(route.send, message)))

    def _pass(self, deliver):
        if self.held is None:
            deliver()
        else:
            self.held.append(deliver)

    @contextmanager
    def holding(self):
        """Hold back every answer except those to pings, until the block ends."""
        self.held = []
        yield
        while self.held:
            self.held.pop(0)()
        self.held = None


class Visitor:
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.headline, self.note = page.locator(".bv .headline"), page.locator(".bv .note")

    def open(self, link):
        self.page.goto(f"{self.address}/{link}")
        self.page.wait_for_selector(".bv .main-svg", state="attached")
        return self.settle()

    def settle(self):
        self.page.wait_for_selector(".bv[data-settled]:not([data-busy])")
        return self

    def wait_for_sweep(self, name):
        self.page.wait_for_selector(f".bv[data-sweeps~={name}]")

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.settle().page.evaluate("location.href")).query, keep_blank_values=True))

    def slider(self, name):
        return self.page.get_by_role("slider", name=name)

    def press(self, name):
        if name in ("Reset", "Share") and self.page.viewport_size["width"] < 632:
            self.press("Tools")
        self.page.get_by_role("button", name=name, exact=True).click()

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def slider_point(self, slider, fraction=None):
        """Return the page coordinates of a fraction of a slider's track, or else of its thumb."""
        slider.scroll_into_view_if_needed()
        box = slider.bounding_box()
        fraction = slider.evaluate("s => (s.value - s.min) / (s.max - s.min)") if fraction is None else fraction
        return box["x"] + 10 + fraction * (box["width"] - 20), box["y"] + box["height"] / 2

    def hold(self, slider, fraction, steps=8):
        """Drag a slider to a fraction of its track, and keep the button down."""
        self.page.mouse.move(*self.slider_point(slider))
        self.page.mouse.down()
        self.page.mouse.move(*self.slider_point(slider, fraction), steps=steps)

    def touch(self, *points, lift=True):
        session = self.page.context.new_cdp_session(self.page)
        for i, (x, y) in enumerate(points):
            session.send(
                "Input.dispatchTouchEvent",
                {"type": "touchMove" if i else "touchStart", "touchPoints": [{"x": x, "y": y}]},
            )
        if lift:
            session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def picture(self):
        self.page.evaluate("document.fonts.ready.then(() => {})")
        return self.page.locator(".bv canvas").evaluate("canvas => canvas.toDataURL()")

    def upload(self, file):
        chooser = self.page.get_by_label("A table: CSV")
        if not chooser.is_visible():
            self.page.get_by_text("Your own data", exact=True).click()
        given = file if isinstance(file, Path) else {"name": "data.csv", "mimeType": "text/csv", "buffer": file}
        chooser.set_input_files(given)

    def download(self, label):
        with self.page.expect_download(timeout=90_000) as started:
            self.page.get_by_role("button", name=label).first.click()
        return started.value

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector(".bv .main-svg", state="attached")
        return self.settle()

    def share_link(self):
        """Return the link that Share gives, without the server's address. The dialog stays open."""
        self.press("Share")
        return self.page.get_by_label("Link", exact=True).input_value().removeprefix(f"{self.address}/")

    def add_slide(self, title):
        if not self.page.get_by_label("Title of the scene").is_visible():
            self.page.get_by_text("Export, or add").click()
        self.page.get_by_label("Title of the scene").fill(title)
        self.press("Add to my lecture")
        expect(self.page.get_by_text("Added as scene")).to_be_visible()

    def paint(self, tool, *points):
        """Choose a tool, and drag it through points on the canvas."""
        self.press(tool)
        box = self.page.locator(".bv .figure canvas").bounding_box()
        first, *rest = ((box["x"] + x, box["y"] + y) for x, y in points)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up()
