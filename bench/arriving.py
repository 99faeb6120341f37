"""A first visit to the `bayesviz` command's server, with nothing cached, over a slow line."""

import math
import statistics

from bench.sliders import chromium
from bench.slow_line import SlowLine
from bench.tools import MB, RELEASE, command, released, report
from tests.browser.harness import ROOT, Visitor

RATE, ROUND_TRIP, VISITS = 5e6 / 8, 0.1, 3

# Notes when each frontend of the picture is first there. The marks are there once the canvas has any ink.
WATCH = """
window.seen = {};
const inked = (canvas) => {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  return copy.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
};
const timer = setInterval(() => {
  const [headline, canvas] = [".bv .headline", ".bv .figure canvas"].map((name) => document.querySelector(name));
  const isShown = headline?.textContent && canvas?.checkVisibility() && canvas.width && canvas.height;
  if (!seen.marks && isShown && inked(canvas)) seen.marks = performance.now();
  if (!seen.axes && seen.marks && document.querySelector(".bv .figure .axes text")) seen.axes = performance.now();
  if (seen.axes && document.querySelector(".js-plotly-plot .xtick")) {
    seen.plotly = performance.now();
    clearInterval(timer);
  }
}, 25);
"""


def _visit(browser, server):
    """Seconds until the marks, until their axes too, and until Plotly; and the MB once the sweep is there."""
    with SlowLine(server.port, ROUND_TRIP, RATE) as line, browser.new_page() as page:
        page.add_init_script(WATCH)
        page.goto(f"{line.address}/urns", wait_until="commit")
        seen = page.wait_for_function("window.seen?.plotly && seen", polling=100, timeout=90_000).json_value()
        page.wait_for_selector(".bv:not([data-swept=''])")
        page.wait_for_load_state("networkidle")
        return seen["marks"] / 1000, seen["axes"] / 1000, seen["plotly"] / 1000, line.received / MB


def arriving():
    with chromium() as browser, command(ROOT) as ours, command(released()) as theirs:
        for server in ours, theirs:
            with browser.new_page() as page:
                Visitor(page, server.address).open("urns")  # This warms the server.
        rounds = [(_visit(browser, ours), _visit(browser, theirs)) for _ in range(VISITS)]
    now, then = ([*map(statistics.median, zip(*visits, strict=True))] for visits in zip(*rounds, strict=True))
    report("A first visit to /urns", f"{now[3]:.2f} MB; {RELEASE} {then[3]:.2f} MB", now[3] <= 2.8)
    stages = "Its marks and headline, at 5 Mbit/s and 100 ms", "Its whole picture, with axes", "Plotly has taken over"
    for what, ours, theirs, most in zip(stages, now, then, (math.inf, 0.6, math.inf), strict=False):
        report(what, f"{ours:.1f} s; {RELEASE} {theirs:.1f} s: {ours / theirs:.2f}", ours <= most * theirs)
