"""What the benchmarks share: the servers, a watch on their memory, and the table that they print."""

import sys
import threading
import time

import psutil

from tests.browser.harness import ROOT, Server

BASELINE_APP = ROOT / "bench" / "baseline_app.py"
MB = 10**6

# Every view that has a lead slider of its own.
VIEWS = [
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
    """The server of the `bayesviz` command."""
    return Server([sys.executable, "-m", "bayesviz", "--no-browser", "--port={port}"])


def baseline_server():
    """Stock Streamlit, serving the kNN page as one would write it with `st.slider` and `st.plotly_chart`."""
    return Server(Server.streamlit(BASELINE_APP), cwd=BASELINE_APP.parent)


def report(what, figure, met=True):
    print(f"{what:<58} {figure}{'' if met else '   MISSED'}", flush=True)


def seconds(work, repeats=1):
    """The best of some runs."""

    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(repeats))


class Memory:
    """Watches a process's resident memory, in MB."""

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
