"""Measures frame rates and delays in Chromium, while sliders and parts of the picture are dragged."""

import statistics
from contextlib import contextmanager
from itertools import cycle, islice, product

from bench import probe
from bench.common import BASELINE_APP, VIEW_LINKS, chromium, report
from bench.slow_proxy import SlowProxy
from tests.browser.server import ROOT, Server
from tests.browser.visitor import LAPTOP, Visitor
from tests.links import open_link

ROUNDS, MOVES = 3, 60
SLOWDOWN = 4  # of the browser's processor, as on a modest phone

# Counts each time that the canvas is cleared. Unlike probe.py, this includes frames that only show an error message.
COUNT_FRAMES = """() => {
  const clear = CanvasRenderingContext2D.prototype.clearRect;
  let waiting = false;
  window.painted = [];
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    if (!waiting) requestAnimationFrame(() => setTimeout(() => { waiting = false; painted.push(1); }));
    waiting = true;
    clear.apply(this, area);
  };
}"""

# Counts the times that the headline or the note under the picture changes.
COUNT_TEXT_UPDATES = """() => {
  window.updates = 0;
  const observer = new MutationObserver(() => updates++);
  for (const caption of document.querySelectorAll(".bv .headline, .bv .note")) {
    observer.observe(caption, { subtree: true, childList: true, characterData: true });
  }
}"""

CURVE_LINKS = [link for link in VIEW_LINKS if link.startswith("curves")]
# A tool and a pixel. It is towards the left, as a point in the middle hardly changes the digits of a line's slope.
NEW_POINT = "Add or drag points", 120, 90

# Each drag has a label, a link, and the `start` and `step` of `drag_rates`.
DRAGS = [
    *(("A point dragged down", link, NEW_POINT, (0, 2)) for link in CURVE_LINKS),
    *(("A point dragged sideways", link, NEW_POINT, (2, 0)) for link in CURVE_LINKS),
    ("Painting", "boundaries", ("+ blue", 150, 90), (3, 2)),
    ("A centre dragged", "boundaries?centred=1", "Drag centre 1,", (1, 1)),
    ("The weights dragged", "network?view=logistic", "Drag the weights", (-1, 0.5)),
]

# The simplest page with a slider, which shows the highest frame rate that this machine can reach.
MINIMAL_PAGE = """<input type=range min=0 max=100 style="width: 700px"><p>50</p>
<canvas width=1000 height=470></canvas><script>
  const pen = document.querySelector("canvas").getContext("2d");
  oninput = ({ target: { value } }) => {
    pen.clearRect(0, 0, 1000, 470);
    pen.fillRect(9 * value, 0, 20, 20);
    document.querySelector("p").firstChild.data = value;
  };
</script>"""


def k_slider_against_baseline():
    """Run probe.py on the k slider, alternating between our app and stock Streamlit."""
    pages = (ROOT / "app.py", "boundaries", r"\bk\b"), (BASELINE_APP, "", "k")
    times = {"step_ms": "k: key to picture, ms", "cold_s": "Cold start, s", "warm_s": "Warm start, s"}
    with chromium() as browser:
        for slowdown in 1, SLOWDOWN:
            rounds = [[probe.measure(browser, *page, slowdown) for page in pages] for _ in range(ROUNDS)]
            ours, stock = map(_medians, zip(*rounds, strict=True))
            frame_rates = f"{ours['held_fps']} frames/s; stock Streamlit {stock['held_fps']}"
            report(f"k: held, slowed {slowdown} times", frame_rates, ours["held_fps"] >= (45 if slowdown == 1 else 30))
            if slowdown == 1:
                for name, label in times.items():
                    report(label, f"{ours[name]}; stock Streamlit {stock[name]}: {ours[name] / stock[name]:.2f}")


def _medians(runs):
    return {name: statistics.median(run[name] for run in runs) for name in runs[0]}


@contextmanager
def open_and_count_frames(browser, address, link, slowdown=1):
    with browser.new_page(viewport=LAPTOP) as page:
        visitor = Visitor(page, address).open(link)
        visitor.wait_for_sweep()
        page.locator(".bv .sidebar details").evaluate("more => more.open = true")
        _count_frames(page, slowdown)
        yield visitor


def _count_frames(page, slowdown):
    page.evaluate(COUNT_FRAMES)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})


def _slider_positions(visitor, slider):
    """Return the page coordinates of each of a slider's positions, and the index of the current one."""
    last, current = slider.evaluate("s => [s.max - s.min, s.value - s.min]")
    (left, y), (right, _) = visitor.slider_point(slider, 0), visitor.slider_point(slider, 1)
    return [(left + (right - left) * index / last, y) for index in range(last + 1)], current


def drag_frame_rate(visitor, slider):
    """Return the frames per second during a drag in which every mouse move reaches another position."""
    positions, current = _slider_positions(visitor, slider)
    last = len(positions) - 1
    there_and_back = [*range(current + 1, last + 1), *range(last - 1, -1, -1), *range(1, current + 1)]
    visitor.page.mouse.move(*positions[current])
    visitor.page.mouse.down()
    start_ms = visitor.page.evaluate("painted = [], performance.now()")
    for index in islice(cycle(there_and_back), MOVES):
        visitor.page.mouse.move(*positions[index])
    rate = visitor.page.evaluate("start => 1000 * painted.length / (performance.now() - start)", start_ms)
    visitor.page.mouse.move(*positions[current])
    visitor.page.mouse.up()
    return rate


def first_move_ms(visitor, slider):
    """Return the time from grabbing a slider, without hovering first, to the picture for the next position."""
    positions, current = _slider_positions(visitor, slider)
    visitor.page.mouse.move(*positions[current])
    start_ms = visitor.page.evaluate("performance.now()")
    visitor.page.mouse.down()
    visitor.page.mouse.move(*positions[current + 1 if current + 1 < len(positions) else current - 1])
    caught_up = visitor.page.wait_for_function("!document.querySelector('.bv[data-busy]') && performance.now()")
    delay = caught_up.json_value() - start_ms
    visitor.page.mouse.move(*positions[current])
    visitor.page.mouse.up()
    return delay


def _minimal_page_rate(browser):
    with browser.new_page(viewport=LAPTOP) as page:
        page.set_content(MINIMAL_PAGE)
        _count_frames(page, SLOWDOWN)
        return statistics.median(drag_frame_rate(Visitor(page, ""), page.get_by_role("slider")) for _ in range(ROUNDS))


def _lead_rate(browser, address, link):
    with open_and_count_frames(browser, address, link, SLOWDOWN) as visitor:
        return drag_frame_rate(visitor, visitor.lead_slider)


def lead_sliders():
    """Drag the main slider of each view in a slowed browser, and compare its frame rate with the minimal page's."""
    with chromium() as browser, Server() as server:
        rounds = [(_minimal_page_rate(browser), _lead_rate(browser, server.address, "boundaries")) for _ in range(7)]
        minimal_rate = statistics.median(minimal for minimal, _ in rounds)
        ratio = statistics.median(ours / minimal for minimal, ours in rounds)
        report("A bare page with a slider and one square, slowed", f"{minimal_rate:.0f} frames/s")
        report("k held, slowed, as a share of that", f"{ratio:.2f}", ratio >= 0.6)
        for link in VIEW_LINKS:
            rate = _lead_rate(browser, server.address, link)
            report(f"Lead slider of {link}", f"{rate:.0f} frames/s: {rate / minimal_rate:.2f}", rate >= 30)


def drag_rates(visitor, start, step):
    """Return the frames and the text updates per second, while the mouse drags by `step` pixels at a time.

    `start` is the name of a handle, or the button to press first and a place on the canvas.
    """
    if isinstance(start, str):
        box = visitor.page.get_by_role("button", name=start).first.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    else:
        tool, canvas_x, canvas_y = start
        visitor.click(tool)
        box = visitor.canvas.bounding_box()
        x, y = box["x"] + canvas_x, box["y"] + canvas_y
    visitor.page.mouse.move(x, y)
    visitor.page.mouse.down()
    visitor.page.evaluate(COUNT_TEXT_UPDATES)
    start_ms = visitor.page.evaluate("painted = [], performance.now()")
    for move in range(2 * MOVES):
        visitor.page.mouse.move(x + move * step[0], y + move * step[1])
    frames, updates, now = visitor.page.evaluate("[painted.length, updates, performance.now()]")
    visitor.page.mouse.up()
    return 1000 * frames / (now - start_ms), 1000 * updates / (now - start_ms)


def drags_on_picture():
    """The numbers in the headline are computed by the server, so each update of it takes a round trip."""
    with chromium() as browser, Server() as server:
        for (label, link, start, step), slowdown in product(DRAGS, (1, SLOWDOWN)):
            with open_and_count_frames(browser, server.address, link, slowdown) as visitor:
                frames, updates = drag_rates(visitor, start, step)
            result = f"{updates:.0f} numbers/s, {frames:.0f} frames/s"
            report(f"{label} on {link}, slowed {slowdown} times", result, updates >= 15 or link not in CURVE_LINKS)


def _measure_other_sliders(browser, address, link):
    """For each slider but the main one, yield its name, the milliseconds to its first picture, and its frame rate."""
    controls = open_link(link).settings.describe()
    sliders = [control for control in controls if control["widget"]["kind"] == "slider" and not control["lead"]]
    with open_and_count_frames(browser, address, link) as visitor:
        for control in sliders:
            slider = visitor.wait_until_idle().page.get_by_role("slider", name=control["label"], exact=True)
            delay = first_move_ms(visitor, slider)
            visitor.wait_for_sweep(control["name"])
            # The frame rate is zero for a slider that only changes tables.
            yield control["name"], delay, drag_frame_rate(visitor.wait_until_idle(), slider)


def other_sliders():
    delays = []
    with chromium() as browser, Server() as server:
        for link in VIEW_LINKS:
            for name, delay, rate in _measure_other_sliders(browser, server.address, link):
                report(f"{name} of {link}", f"moves after {delay:.0f} ms, then {rate:.0f} frames/s", delay <= 200)
                delays.append(delay)
    quick = sum(delay <= 100 for delay in delays)
    result = f"{quick} of {len(delays)}; median {statistics.median(delays):.0f} ms, slowest {max(delays):.0f} ms"
    report("Sliders that move within 100 ms", result)


def k_slider_with_latency():
    with chromium() as browser, Server() as server, SlowProxy(server.port, 0.2) as proxy:
        rates = []
        for address in server.address, proxy.address:
            with open_and_count_frames(browser, address, "boundaries") as visitor:
                rates.append(
                    statistics.median(drag_frame_rate(visitor, visitor.slider("Neighbours")) for _ in range(5))
                )
    direct, delayed = rates
    report("k held, with 200 ms of delay", f"{delayed:.0f} frames/s, and {direct:.0f} without", delayed > 0.9 * direct)
