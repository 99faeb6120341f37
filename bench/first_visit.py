"""Times a first visit, with nothing cached, over a slow network, for bayesviz and for stock Streamlit."""

import statistics

from bench.common import MB, baseline_server, chromium, our_server, report
from bench.slow_proxy import SlowProxy
from tests.browser.visitor import Visitor

BYTES_PER_SECOND = 5e6 / 8
ROUND_TRIP_SECONDS = 0.1
VISITS = 3

# Records when the marks (the shapes on the canvas), their placeholder axes and Plotly's axes first appear.
RECORD_TIMES = """
window.times = {};
const hasPixels = (canvas) => {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  return copy.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
};
const timer = setInterval(() => {
  const [headline, canvas] = [".bv .headline", ".bv .figure canvas"].map((name) => document.querySelector(name));
  const isShown = headline?.textContent && canvas?.checkVisibility() && canvas.width && canvas.height;
  if (!times.marks && isShown && hasPixels(canvas)) times.marks = performance.now();
  if (!times.axes && times.marks && document.querySelector(".bv .figure .axes text")) times.axes = performance.now();
  if (times.axes && document.querySelector(".js-plotly-plot .xtick")) {
    times.plotly = performance.now();
    clearInterval(timer);
  }
}, 25);
"""


def _visit(browser, server):
    """Return the three recorded times in seconds, and the MB downloaded, including the slider's prefetched pictures."""
    with SlowProxy(server.port, ROUND_TRIP_SECONDS, BYTES_PER_SECOND) as proxy, browser.new_page() as page:
        page.add_init_script(RECORD_TIMES)
        page.goto(f"{proxy.address}/urns", wait_until="commit")
        times = page.wait_for_function("window.times?.plotly && times", polling=100, timeout=90_000).json_value()
        Visitor(page, proxy.address).wait_for_sweep()
        page.wait_for_load_state("networkidle")
        return times["marks"] / 1000, times["axes"] / 1000, times["plotly"] / 1000, proxy.downloaded_bytes / MB


def _visit_baseline(browser, server):
    """Return the seconds until stock Streamlit's figure appears, and the MB downloaded."""
    with SlowProxy(server.port, ROUND_TRIP_SECONDS, BYTES_PER_SECOND) as proxy, browser.new_page() as page:
        page.goto(proxy.address, wait_until="commit")
        page.wait_for_selector(".js-plotly-plot .xtick", state="attached", timeout=90_000)
        return page.evaluate("performance.now()") / 1000, proxy.downloaded_bytes / MB


def first_visit():
    with chromium() as browser, our_server() as ours, baseline_server() as stock:
        # The first round only warms the servers.
        rounds = [(*_visit(browser, ours), *_visit_baseline(browser, stock)) for _ in range(1 + VISITS)][1:]
    marks, axes, plotly, megabytes, stock_seconds, stock_megabytes = map(statistics.median, zip(*rounds, strict=True))
    report("A first visit to /urns", f"{megabytes:.2f} MB; stock Streamlit {stock_megabytes:.2f} MB", megabytes <= 2.8)
    report("Its marks and headline, at 5 Mbit/s and 100 ms", f"{marks:.1f} s")
    report("Its picture with axes", f"{axes:.1f} s; stock Streamlit {stock_seconds:.1f} s: {axes / stock_seconds:.2f}")
    report("Plotly has taken over the axes", f"{plotly:.1f} s")
