import subprocess
import sys
import zipfile
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.server import ROOT, Server
from tests.browser.visitor import LAPTOP, PHONE, Visitor, launch_chromium
from tests.resources import skip_or_fail_in_ci


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright)
        except Error as error:
            skip_or_fail_in_ci(f"no Chromium was found, and none could be installed: {error}")
        yield chromium


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def wheel_folder(tmp_path_factory):
    """A folder outside the checkout, in which the wheel is installed."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def new_visitor(browser, server):
    """A function that creates a visitor with an empty browser profile.

    The test fails if any visitor meets a script error, sees a traceback, or sends a request to another host.
    """
    contexts, problems = [], []

    def check_host(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            problems.append(request.url)

    def create(address=server.address, phone=False, pausable=False, **options):
        options.setdefault("viewport", PHONE if phone else LAPTOP)
        contexts.append(context := browser.new_context(has_touch=phone, **options))
        page = context.new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("request", check_host)
        return Visitor(page, address, pausable)

    yield create
    for context in contexts:
        problems += context.pages[0].get_by_test_id("stException").all_inner_texts()
        context.close()
    assert not problems
