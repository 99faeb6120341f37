"""A first visit to the `bayesviz` command's server, with nothing cached, over a slow line."""

import statistics

from bench.sliders import chromium
from bench.slow_line import SlowLine
from bench.tools import MB, baseline_server, our_server, report

BYTES_PER_SECOND = 5e6 / 8
ROUND_TRIP_SECONDS = 0.1
VISITS = 3

# Notes when each part of the picture is first there. The marks are there once the canvas has any ink.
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
    with SlowLine(server.port, ROUND_TRIP_SECONDS, BYTES_PER_SECOND) as line, browser.new_page() as page:
        page.add_init_script(WATCH)
        page.goto(f"{line.address}/urns", wait_until="commit")
        seen = page.wait_for_function("window.seen?.plotly && seen", polling=100, timeout=90_000).json_value()
        page.wait_for_selector(".bv:not([data-sweeps=''])")
        page.wait_for_load_state("networkidle")
        return seen["marks"] / 1000, seen["axes"] / 1000, seen["plotly"] / 1000, line.received / MB


def _visit_baseline(browser, server):
    """Seconds until stock Streamlit's figure is there, and the MB that it takes."""
    with SlowLine(server.port, ROUND_TRIP_SECONDS, BYTES_PER_SECOND) as line, browser.new_page() as page:
        page.goto(line.address, wait_until="commit")
        page.wait_for_selector(".js-plotly-plot .xtick", state="attached", timeout=90_000)
        return page.evaluate("performance.now()") / 1000, line.received / MB


def arriving():
    with chromium() as browser, our_server() as ours, baseline_server() as stock:
        # The first round only warms the servers.
        rounds = [(*_visit(browser, ours), *_visit_baseline(browser, stock)) for _ in range(1 + VISITS)][1:]
    marks, axes, plotly, size, stock_time, stock_size = map(statistics.median, zip(*rounds, strict=True))
    report("A first visit to /urns", f"{size:.2f} MB; stock Streamlit {stock_size:.2f} MB", size <= 2.8)
    report("Its marks and headline, at 5 Mbit/s and 100 ms", f"{marks:.1f} s")
    report("Its picture with axes", f"{axes:.1f} s; stock Streamlit {stock_time:.1f} s: {axes / stock_time:.2f}")
    report("Plotly has taken over the axes", f"{plotly:.1f} s")
