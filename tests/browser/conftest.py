import subprocess
import sys
import zipfile
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.harness import ROOT, Server, Visitor, launch
from tests.needs import lacking


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except Error as error:
            lacking(f"no Chromium was found, and none could be installed: {error}")
        yield chromium


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A folder outside the checkout, in which the wheel is installed."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def visitor(browser, server):
    """Create visitors. None may meet a script error, a traceback, or a request to another host."""
    contexts, faults = [], []

    def new(address=server.address, phone=False, **options):
        options.setdefault("viewport", {"width": 390, "height": 844} if phone else {"width": 1366, "height": 768})
        contexts.append(context := browser.new_context(has_touch=phone, **options))
        page = context.new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on(
            "request",
            lambda request: urlsplit(request.url).hostname in (None, "127.0.0.1") or faults.append(request.url),
        )
        return Visitor(page, address)

    yield new
    for context in contexts:
        faults += context.pages[0].get_by_test_id("stException").all_inner_texts()
        context.close()
    assert not faults
