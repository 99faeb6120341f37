"""The names that docs/record.py and tests/hosts import."""

from tests.browser.server import Server
from tests.browser.visitor import Visitor
from tests.browser.visitor import launch_chromium as launch

__all__ = ["Server", "Visitor", "launch"]
