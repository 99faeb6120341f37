"""What the benchmarks share: servers, a browser, measurements of memory and processor time, and the report."""

import threading
from contextlib import contextmanager

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.server import BAYESVIZ, ROOT, SERVER_OPTIONS, Server, streamlit_command
from tests.browser.visitor import launch_chromium

BASELINE_APP = ROOT / "bench" / "baseline_app.py"
MB = 10**6
MEMORY_LIMIT_MB = 690  # Streamlit Community Cloud guarantees this much.

# A link to every view (a tab of a lesson) that has its own lead slider, which is the main slider of a page.
VIEW_LINKS = [
    "urns",
    "hypotheses",
    "base-rates",
    "estimation",
    "estimation?view=coin",
    "estimation?view=experiments",
    "estimation?view=die",
    "apples",
    "voting",
    "sampling",
    "bandits",
    "bandits?view=play&plays=" + "123" * 20,
    *(f"curves?view={view}" for view in ("fit", "prior", "line", "evidence")),
    "boundaries",
    "boundaries?model=kernel",
    *(f"overfitting?view={view}" for view in ("k", "variance", "curves", "degree", "noise", "costs")),
    "network",
    "network?view=logistic",
    "naive-bayes",
    "naive-bayes?view=density&data=bus&held=0.5&kinds=kernel",
    "text",
    *(f"dependence?view={view}" for view in ("copy", "correlation", "repair")),
]


def our_server():
    return Server([*BAYESVIZ, *SERVER_OPTIONS])


def baseline_server():
    """Stock Streamlit, serving the kNN page as one would write it with `st.slider` and `st.plotly_chart`."""
    return Server(streamlit_command(BASELINE_APP), cwd=BASELINE_APP.parent)


def report(label, result, goal_met=True):
    print(f"{label:<58} {result}{'' if goal_met else '   MISSED'}", flush=True)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@contextmanager
def on_one_core(server):
    """Pin the server to the last core, and this process to the others."""
    *client_cores, server_core = range(psutil.cpu_count())
    for thread in psutil.Process(server.process.pid).threads():
        psutil.Process(thread.id).cpu_affinity([server_core])
    psutil.Process().cpu_affinity(client_cores)
    try:
        yield
    finally:
        psutil.Process().cpu_affinity([])


def cpu_seconds(server):
    times = psutil.Process(server.process.pid).cpu_times()
    return times.user + times.system


class MemoryMonitor:
    """Records a process's resident memory, in MB, at the start of a `with` block and at its peak."""

    def __init__(self, pid):
        self.process, self.done = psutil.Process(pid), threading.Event()
        self.start = self.peak = self.now()

    def now(self):
        return self.process.memory_info().rss / MB

    def watch(self):
        while not self.done.wait(0.02):
            self.peak = max(self.peak, self.now())

    def __enter__(self):
        self.watcher = threading.Thread(target=self.watch)
        self.watcher.start()
        return self

    def __exit__(self, *_):
        self.done.set()
        self.watcher.join()
