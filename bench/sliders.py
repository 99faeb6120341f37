"""How sliders and drags feel in Chromium, and how soon the first picture comes."""

import statistics
from contextlib import contextmanager
from itertools import product

from playwright.sync_api import sync_playwright

from bench import probe
from bench.slow_line import SlowLine
from bench.tools import BASELINE_APP, VIEWS, report
from tests.browser.harness import ROOT, Server, Visitor, launch
from tests.links import opened

ROUNDS, MOVES = 3, 60
SLOWDOWN = 4  # of the browser's processor, as on a modest phone

# As the probe's watcher, but it also counts the frame that says why a stop has no picture.
WATCH = """() => {
  const clear = CanvasRenderingContext2D.prototype.clearRect;
  let waiting = false;
  window.painted = [];
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    if (!waiting) requestAnimationFrame(() => setTimeout(() => { waiting = false; painted.push(1); }));
    waiting = true;
    clear.apply(this, area);
  };
}"""

# Counts the times that the headline or the note under the picture is written anew.
COUNT_NUMBERS = """() => {
  window.numbers = 0;
  const observer = new MutationObserver(() => numbers++);
  for (const caption of document.querySelectorAll(".bv .headline, .bv .note")) {
    observer.observe(caption, { subtree: true, childList: true, characterData: true });
  }
}"""

CURVES = [link for link in VIEWS if link.startswith("curves")]
# Towards the left, as a point in the middle hardly changes the digits of a line's slope.
NEW_POINT = "Add or drag points", 120, 90

# What is dragged, on which page, from where, and by how many pixels a move.
DRAGS = [
    *(("A point dragged down", link, NEW_POINT, (0, 2)) for link in CURVES),
    *(("A point dragged sideways", link, NEW_POINT, (2, 0)) for link in CURVES),
    ("Painting", "boundaries", ("+ blue", 150, 90), (3, 2)),
    ("A centre dragged", "boundaries?centred=1", "Drag centre 1,", (1, 1)),
    ("The weights dragged", "network?view=logistic", "Drag the weights", (-1, 0.5)),
]

# The least that a page can do for a slider, and so the most frames that this machine can give.
BARE = """<input type=range min=0 max=100 style="width: 700px"><p>50</p><canvas width=1000 height=470></canvas><script>
  const pen = document.querySelector("canvas").getContext("2d");
  oninput = ({ target: { value } }) => {
    pen.clearRect(0, 0, 1000, 470);
    pen.fillRect(9 * value, 0, 20, 20);
    document.querySelector("p").firstChild.data = value;
  };
</script>"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield launch(playwright)


def feel():
    """The probe's measurements of the k slider, alternating between our app and stock Streamlit."""
    pages = (ROOT / "app.py", "boundaries", r"\bk\b"), (BASELINE_APP, "", "k")
    times = {"step_ms": "k: key to picture, ms", "cold_s": "Cold start, s", "warm_s": "Warm start, s"}
    with chromium() as browser:
        for slowdown in 1, SLOWDOWN:
            rounds = [[probe.measure(browser, *page, slowdown) for page in pages] for _ in range(ROUNDS)]
            ours, stock = map(_medians, zip(*rounds, strict=True))
            held = f"{ours['held_fps']} frames/s; stock Streamlit {stock['held_fps']}"
            report(f"k: held, slowed {slowdown} times", held, ours["held_fps"] >= (45 if slowdown == 1 else 30))
            if slowdown == 1:
                for name, what in times.items():
                    report(what, f"{ours[name]}; stock Streamlit {stock[name]}: {ours[name] / stock[name]:.2f}")


def _medians(runs):
    return {name: statistics.median(run[name] for run in runs) for name in runs[0]}


@contextmanager
def visit(browser, address, link, slowdown=1):
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        me = Visitor(page, address).open(link)
        page.wait_for_selector(".bv:not([data-sweeps=''])")
        page.locator(".bv .sidebar details").evaluate("more => more.open = true")
        _watch(page, slowdown)
        yield me


def _watch(page, slowdown):
    page.evaluate(WATCH)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})


def _stops(me, slider):
    """Where each stop is on the page, and at which one the thumb stands."""
    last, at = slider.evaluate("s => [s.max - s.min, s.value - s.min]")
    (left, y), (right, _) = me.slider_point(slider, 0), me.slider_point(slider, 1)
    return [(left + (right - left) * stop / last, y) for stop in range(last + 1)], at


def held_rate(me, slider):
    """Pictures a second, with the thumb held and every move of the mouse reaching another stop."""
    stops, at = _stops(me, slider)
    there_and_back = [*range(at + 1, len(stops)), *range(len(stops) - 2, -1, -1), *range(1, at + 1)] * MOVES
    me.page.mouse.move(*stops[at])
    me.page.mouse.down()
    began = me.page.evaluate("painted = [], performance.now()")
    for stop in there_and_back[:MOVES]:
        me.page.mouse.move(*stops[stop])
    rate = me.page.evaluate("began => 1000 * painted.length / (performance.now() - began)", began)
    me.page.mouse.move(*stops[at])
    me.page.mouse.up()
    return rate


def first_move(me, slider):
    """Milliseconds from grabbing a slider, with no hovering first, until the picture is that of the next stop."""
    stops, at = _stops(me, slider)
    me.page.mouse.move(*stops[at])
    began = me.page.evaluate("performance.now()")
    me.page.mouse.down()
    me.page.mouse.move(*stops[at + 1 if at + 1 < len(stops) else at - 1])
    caught_up = me.page.wait_for_function("!document.querySelector('.bv[data-busy]') && performance.now()")
    delay = caught_up.json_value() - began
    me.page.mouse.move(*stops[at])
    me.page.mouse.up()
    return delay


def _bare_rate(browser):
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.set_content(BARE)
        _watch(page, SLOWDOWN)
        return statistics.median(held_rate(Visitor(page, ""), page.get_by_role("slider")) for _ in range(ROUNDS))


def _lead_rate(browser, address, link):
    with visit(browser, address, link, SLOWDOWN) as me:
        return held_rate(me, me.page.locator(".lead [type=range]"))


def leads():
    """Each lead slider held on a slowed browser, and k as a share of a bare page's frame rate."""
    with chromium() as browser, Server() as server:
        rounds = [(_bare_rate(browser), _lead_rate(browser, server.address, "boundaries")) for _ in range(7)]
        bare_rate = statistics.median(bare for bare, _ in rounds)
        share = statistics.median(ours / bare for bare, ours in rounds)
        report("A bare page with a slider and one square, slowed", f"{bare_rate:.0f} frames/s")
        report("k held, slowed, as a share of that", f"{share:.2f}", share >= 0.6)
        for link in VIEWS:
            rate = _lead_rate(browser, server.address, link)
            report(f"Lead slider of {link}", f"{rate:.0f} frames/s: {rate / bare_rate:.2f}", rate >= 30)


def drag_rates(me, start, step):
    """Frames and new headlines a second, while the mouse is held down and moves by `step` pixels at a time.

    `start` is the name of a handle, or the button to press first and a place on the canvas.
    """
    if isinstance(start, str):
        box = me.page.get_by_role("button", name=start).first.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    else:
        tool, across, down = start
        me.press(tool)
        box = me.page.locator(".bv .figure canvas").bounding_box()
        x, y = box["x"] + across, box["y"] + down
    me.page.mouse.move(x, y)
    me.page.mouse.down()
    me.page.evaluate(COUNT_NUMBERS)
    began = me.page.evaluate("painted = [], performance.now()")
    for move in range(2 * MOVES):
        me.page.mouse.move(x + move * step[0], y + move * step[1])
    frames, numbers, now = me.page.evaluate("[painted.length, numbers, performance.now()]")
    me.page.mouse.up()
    return 1000 * frames / (now - began), 1000 * numbers / (now - began)


def points():
    """Only Python computes the numbers of a drag, so each new headline is a round trip."""
    with chromium() as browser, Server() as server:
        for (what, link, start, step), slowdown in product(DRAGS, (1, SLOWDOWN)):
            with visit(browser, server.address, link, slowdown) as me:
                frames, numbers = drag_rates(me, start, step)
            figure = f"{numbers:.0f} numbers/s, {frames:.0f} frames/s"
            report(f"{what} on {link}, slowed {slowdown} times", figure, numbers >= 15 or link not in CURVES)


def _delays(browser, address, link):
    """For each slider but the lead, the milliseconds to its first new picture, and then its frames a second."""
    controls = opened(link).settings.describe()
    with visit(browser, address, link) as me:
        for control in (each for each in controls if each["widget"]["kind"] == "slider" and not each["lead"]):
            slider = me.settle().page.get_by_role("slider", name=control["label"], exact=True)
            delay = first_move(me, slider)
            me.wait_for_sweep(control["name"])
            yield control["name"], delay, held_rate(me.settle(), slider)  # no frames if only tables change


def others():
    delays = []
    with chromium() as browser, Server() as server:
        for link in VIEWS:
            for name, delay, rate in _delays(browser, server.address, link):
                report(f"{name} of {link}", f"moves after {delay:.0f} ms, then {rate:.0f} frames/s", delay <= 200)
                delays.append(delay)
    quick = sum(delay <= 100 for delay in delays)
    figure = f"{quick} of {len(delays)}; median {statistics.median(delays):.0f} ms, slowest {max(delays):.0f} ms"
    report("Sliders that move within 100 ms", figure)


def delay():
    with chromium() as browser, Server() as server, SlowLine(server.port, 0.2) as slow:
        rates = []
        for address in server.address, slow.address:
            with visit(browser, address, "boundaries") as me:
                rates.append(statistics.median(held_rate(me, me.slider("Neighbours")) for _ in range(5)))
    report(
        "k held, with 200 ms of delay",
        f"{rates[1]:.0f} frames/s, and {rates[0]:.0f} without",
        rates[1] > 0.9 * rates[0],
    )
