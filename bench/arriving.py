"""A first visit to the `bayesviz` command's server, with nothing cached, over a slow line."""

import statistics

from bench.sliders import chromium
from bench.slow_line import SlowLine
from bench.tools import MB, RELEASE, command, released, report
from tests.browser.harness import ROOT, Visitor

RATE, ROUND_TRIP, VISITS = 5e6 / 8, 0.1, 3

# Notes when each stage of the picture is first there. The marks are there once the canvas has any ink.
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
  if (seen.marks && document.querySelector(".js-plotly-plot .xtick")) {
    seen.axes = performance.now();
    clearInterval(timer);
  }
}, 25);
"""


def _visit(browser, server):
    """Seconds until the marks and the headline, and until Plotly's axes too; and the MB once the sweep is there."""
    with SlowLine(server.port, ROUND_TRIP, RATE) as line, browser.new_page() as page:
        page.add_init_script(WATCH)
        page.goto(f"{line.address}/urns", wait_until="commit")
        seen = page.wait_for_function("window.seen?.axes && seen", polling=100, timeout=90_000).json_value()
        page.wait_for_selector(".bv:not([data-swept=''])")
        page.wait_for_load_state("networkidle")
        return seen["marks"] / 1000, seen["axes"] / 1000, line.received / MB


def arriving():
    with chromium() as browser, command(ROOT) as ours, command(released()) as theirs:
        for server in ours, theirs:
            with browser.new_page() as page:
                Visitor(page, server.address).open("urns")  # This warms the server.
        rounds = [(_visit(browser, ours), _visit(browser, theirs)) for _ in range(VISITS)]
    (marks, axes, size), (marks_then, axes_then, size_then) = (
        map(statistics.median, zip(*visits, strict=True)) for visits in zip(*rounds, strict=True)
    )

    def compared(now, then):
        return f"{now:.1f} s; {RELEASE} {then:.1f} s: {now / then:.2f}"

    report("A first visit to /urns", f"{size:.2f} MB; {RELEASE} {size_then:.2f} MB", size <= 2.8)
    report("Its marks and headline, at 5 Mbit/s and 100 ms", compared(marks, marks_then), marks <= 0.6 * marks_then)
    report("Its picture with Plotly's axes", compared(axes, axes_then))
